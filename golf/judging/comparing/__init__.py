"""Comparing an entry that has passed the cases with an *oracle*, on generated inputs.

An oracle is other code for the same challenge: its reference, or another entry. Begin with
`compare`, which gives the steps. Each of the two is a `Side` while it is being asked.
"""
