"""Making new inputs that are like a challenge's own. Begin with `inputs`.

The inputs of the cases are the *samples*. From them, `inference` works out a *domain*: the values
that the challenge seems to allow, such as sorted lists of positive integers. A domain can list its
simplest values, draw one, change one a little, and offer smaller ones.

A domain is narrowed by the *traits* that the samples could hardly all have by chance.
"""
