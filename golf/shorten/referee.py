"""What a candidate must be, what it counts for, and putting it to the judge."""

import io
import tokenize
from collections.abc import Callable
from dataclasses import replace

from golf.challenges.entry import Entry
from golf.errors import GolfError
from golf.judging.judge import judge
from golf.judging.options import Options
from golf.judging.result import Result
from golf.shorten.packing.packers import repacked
from golf.shorten.packing.unpacking import unpacked
from golf.shorten.sketch import Span
from golf.source import scoring
from golf.source.scoring import Score

# This is called many times a second, and may raise to stop the work.
Checkpoint = Callable[[], None]


class Referee:
    """Knows the entry, which has `passed`. With `at`, only that text in it may change.

    Candidates are text, as the entry's `code` is. If the entry is packed, that is its source.
    """

    def __init__(
        self, entry: Entry, options: Options, passed: Result, at: str | None = None
    ) -> None:
        assert passed.usage
        assert passed.program
        self.entry = entry
        self.options = options
        self.passed = passed
        self.usage = passed.usage
        self.challenge = passed.challenge
        self.program = passed.program
        self.tools = entry.language.shortening

        source = unpacked(passed.source) or passed.source
        self._is_packed = source != passed.source
        self._encoding = "utf-8"
        if self.tools.has_python_syntax and not self._is_packed:
            self._encoding, _ = tokenize.detect_encoding(io.BytesIO(source).readline)
        self.code = self._decoded(source)
        self._before, self._after = _frame(self.code, at)

    def focus(self, code: str) -> Span:
        """Return the part of a candidate that may change."""
        return Span(len(self._before), len(code) - len(self._after))

    def allows(self, code: str) -> bool:
        """Return whether it changes only what it may, and has nothing that is forbidden."""
        if not (code.startswith(self._before) and code.endswith(self._after)):
            return False
        forbidden = self.challenge.forbidden
        return self._is_packed or not (forbidden and forbidden.search(code))

    def score(self, code: str) -> int:
        if self.challenge.score == Score.CHARS:
            return scoring.characters(self.saved(code))
        has_code_page = self.challenge.counts_code_page(self.entry.language)
        return scoring.score(self.saved(code), has_code_page)

    def saved(self, code: str) -> bytes:
        """Return the candidate as a file. It is packed if the entry was."""
        source = self._encoded(code)
        return repacked(source, self.tools, self.challenge.score) if self._is_packed else source

    def whole(self, code: str) -> str:
        """Return the candidate with any header and footer that the entry was run with.

        A function that reads stdin, or is endless, is run inside a program that calls it.
        """
        if not self.program.is_stand_alone:
            return code
        return self._decoded(self.program.code).replace(self._decoded(self.passed.source), code)

    def runnable(self, code: str) -> bytes:
        return self._encoded(self.whole(code))

    def accepted(self, code: str, checkpoint: Checkpoint) -> Result | None:
        """Return what `golf check` would give, if that is a pass in the entry's own division."""
        entry = replace(self.entry, saved=self.saved(code))
        options = replace(self.options, exact=True, looks_for_denials=False)
        result = judge(entry, self.challenge, options, progress=lambda done, total: checkpoint())
        is_accepted = result.passed and result.division == self.passed.division
        return result if is_accepted else None

    def _encoded(self, code: str) -> bytes:
        return code.encode(self._encoding, "surrogateescape")

    def _decoded(self, source: bytes) -> str:
        return source.decode(self._encoding, "surrogateescape")


def _frame(code: str, at: str | None) -> tuple[str, str]:
    """Return the code before and after a text in it. The text's sign and brackets go with it."""
    if at is None:
        return "", ""
    if not at or at not in code:
        raise GolfError(f"the entry does not contain {at!r}")
    before, _, _ = code.partition(at)
    _, _, after = code.rpartition(at)
    return before.rstrip("(+- "), after.lstrip(") ")
