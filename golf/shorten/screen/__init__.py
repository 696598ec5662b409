"""The screen, which rejects nearly all candidates in far less time than the judge would take.

| Module | Has |
|---|---|
| `screen` | the one question: on which case does this candidate first fail? |
| `cases` | how a case is put to a candidate, and what counts as right |
| `killers` | the few cases that every candidate is given, with a time limit for each |
| `harness` | what any way to run candidates must do, and the way that suits every language |
| `evaluating` | the way for a language that can evaluate text: candidates share a process |
| `bundling` | the way for a language that compiles: candidates share a compile |
"""
