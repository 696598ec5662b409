"""An interval is the least and the greatest value that something may have."""

from math import inf

from golf.search.engine.compiler import inlined

Interval = tuple[float, float]

# The places of the two ends, where an interval is kept in an array.
LOW = 0
HIGH = 1

ANY = (-inf, inf)
EMPTY = (inf, -inf)  # as is any interval whose ends are the wrong way round
ROUNDING = 1e-9  # more than a logarithm or a sum of fractions can be out by


@inlined
def any_if(is_possible: bool) -> Interval:
    """Return the bounds on an x that makes no difference: either every x will do, or none."""
    return ANY if is_possible else EMPTY


@inlined
def between(one_end: float, other_end: float) -> Interval:
    return min(one_end, other_end), max(one_end, other_end)


@inlined
def untruncated(low: float, high: float) -> Interval:
    """Return bounds on a number that is from `low` to `high` once its fraction is cut off."""
    least = low - 1 if low <= 0 else low
    most = high + 1 if high >= 0 else high
    return least, most
