"""The shortest pass in each division, among the versions that --each or --watch has checked."""

from collections.abc import Sequence

from golf.conventions.pins import CUSTOM
from golf.judging.result import Result


class Bests:
    """Keeps a best for each division, since an easier one leaves an entry less to do."""

    def __init__(self, divisions: Sequence[str]) -> None:
        self._hardest_first: list[str | None] = [*divisions, CUSTOM]
        self._shortest: dict[str | None, Result] = {}

    def add(self, *results: Result) -> None:
        for result in results:
            if result.passed:
                best = self._shortest.get(result.division, result)
                self._shortest[result.division] = min(best, result, key=_preference)

    def results(self) -> list[Result]:
        """Return the best of each division that has a pass, from the hardest to the easiest."""
        return sorted(self._shortest.values(), key=self._ease)

    def warning_for(self, result: Result) -> str:
        """Return a warning, which is empty unless another has passed in a harder division."""
        if not (result.passed and self._shortest):
            return ""
        hardest = self.results()[0]
        if self._ease(result) <= self._ease(hardest):
            return ""
        return f"passes only as {result.division}, an easier division than {hardest.division}"

    def _ease(self, passed: Result) -> int:
        return self._hardest_first.index(passed.division)


def _preference(passed: Result) -> tuple[bool, int]:
    """Put a pass that differs from its oracle after all that do not, since it may be wrong."""
    return bool(passed.disagreement), passed.score
