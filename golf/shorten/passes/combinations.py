"""The pass that makes many changes at once, from those that have each shortened some variant."""

from golf.shorten.proposing import Candidate, Context
from golf.shorten.variants import Variant


def combinations(start: Variant, context: Context) -> list[Candidate]:
    """Return the code with each saving alone, with the two biggest, the three biggest and so on.

    If `x+0` has become `x` in one variant and `y*1` has become `y` in another, then a candidate
    has both. The shortest comes first.
    """
    savings = list(dict.fromkeys(context.savings))
    context.savings.clear()
    savings.sort(key=lambda saving: len(saving.new) - len(saving.old))

    candidates = []
    combined = start.code
    changes: dict[str, None] = {}  # in order, and each once
    for old, new, change in savings:
        candidates.append(Candidate(start.code.replace(old, new, 1), change))
        if old in combined:
            combined = combined.replace(old, new, 1)
            changes[change] = None
            candidates.append(Candidate(combined, "; ".join(changes)))
    return sorted(candidates, key=lambda candidate: len(candidate.code))
