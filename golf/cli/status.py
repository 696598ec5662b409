"""The statuses with which a command exits. Of several entries, the highest status counts."""

from golf.verdict import Verdict

ALL_PASSED = 0
NOT_PASSED = 1
NOT_JUDGED = 2

# For the commands that search.
FOUND = 0
NOT_FOUND = 1


def of_verdict(verdict: Verdict) -> int:
    if verdict == Verdict.PASS:
        return ALL_PASSED
    if verdict == Verdict.UNAVAILABLE:
        return NOT_JUDGED
    return NOT_PASSED
