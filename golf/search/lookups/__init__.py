"""The search for what golfers write for a table that has no short formula.

An expression has three layers, as in `b"ABCD"[int(s,36)%31%4]`. A key makes a number of the row,
a hash makes that number small, and a container holds the answers. The hash may also give the
answers by itself, or one large dividend may. A dialect knows how one language writes keys
and containers.
"""

from golf.search.lookups.search import lookups

__all__ = ["lookups"]
