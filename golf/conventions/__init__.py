"""How a case is written for an entry, and how its answer is read back.

A `convention` is one way to write cases, and a `vocabulary` lists a challenge's conventions. A
`reading` is one way to read replies, and a `comparator` says whether what it reads is right.
"""
