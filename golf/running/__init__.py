"""Running an entry, confined. The way in is `workspace`.

A `Workspace` builds a `Program` into a `Prepared`, which offers `Runner`s. A runner takes calls and
gives replies. It shares the calls among `Worker`s, each of which is one process, and `waiting`
reads from those and holds them to their limits.

| Module | Has |
|---|---|
| `program` | code, and all that it takes to run it. That may be a function |
| `folder` | that code on disk. Its runtime gets it as a `Job`, and answers with a `Plan` |
| `prepared` | the runners that the plan allows: those of `drivers`, `wrapped` and `real` |
| `starting` | what an empty program shows of an interpreter's needs |

A function's *handle* is its name, or whatever else its language needs in order to call it.
"""
