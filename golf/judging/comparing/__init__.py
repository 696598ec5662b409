"""Comparing an entry that has passed the cases with an *oracle*, on generated inputs.

An oracle is other code for the same challenge: its reference, or another entry. Begin with
`compare`, which gives the steps. Each of the two is a `Side` while it is being asked.

Inputs and answers here are always as the challenge's own cases have them. That matters for a
sequence, where an entry may count from another index, or give many terms at once. Only a side
translates. If the cases have `3 -> 6`, an entry that counts from 0 is `posed` 2, and if it gives
`[1, 3, 6]`, its `written_answer` is 6.
"""
