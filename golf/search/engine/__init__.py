"""The compiled search for a formula, which sees a few rows of a table.

Short expressions are built from the leaves up, and kept in a bank. A longer one is found from the
goal down: operators are taken off it until what is left, the hole, can be filled from the bank.

Read docs/engine.md first. It follows one example through every step, explains the words that are
used here, and says which file does what.
"""
