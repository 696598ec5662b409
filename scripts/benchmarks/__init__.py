"""The sections of scripts/benchmark.py, one in each file.

A section is a function `rows`, which is given an empty folder and yields the rows of a table.
They all share `measuring`, which times commands, and `samples`, which has entries to time them on.

A section imports golf itself only inside a function. The script may start outside .venv, and a
child's peak memory starts from its parent's.
"""
