"""From an entry to its verdict. Begin with `judge`; docs/glossary.md has every term.

An `Attempt` is one way in which the entry may be meant. Within it, a *convention* is one way to
give the entry its input, such as `f(9, 7, 10)`, and a *reading* is one way to take its answer, such
as a printed ratio. A *pin* is the user's or the challenge's choice of one part of either.

A `Trial` is the entry's replies under one convention, scored. A `Finding` is what came of a whole
attempt: its best trial, or why it has none. A `Result` is the best finding, with words for it.

A call is *halted* when the judge has to stop it, for time, memory or output.
"""
