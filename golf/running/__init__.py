"""Running an entry, confined. The way in is `workspace`.

A `Workspace` builds a `Program` into a `Prepared`, which offers `Runner`s. A runner takes calls and
gives replies. It shares the calls among `Worker`s, each of which is one process, and `waiting`
reads from those and holds them to their limits.

A function's *handle* is its name, or whatever else its language needs in order to call it.
"""
