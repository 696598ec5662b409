"""What a candidate must be, what it counts for, and putting it to the judge."""

import io
import tokenize
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from golf.challenges.challenge import Challenge
from golf.challenges.entry import Entry
from golf.errors import GolfError
from golf.judging.judge import judge
from golf.judging.options import Options
from golf.judging.result import Result
from golf.running.workspace import Workspace
from golf.shorten.packing.packers import repacked
from golf.shorten.packing.unpacking import unpacked
from golf.shorten.sketch import Span
from golf.source import scoring
from golf.source.scoring import Score

Pause = Callable[[], Any]  # called many times a second; it may raise an exception to stop the work


class Referee:
    """The entry has `passed`. With `at`, only that text in it may change."""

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
        self.seconds = passed.seconds
        self.at = at
        source = unpacked(passed.source) or passed.source
        self._is_packed = source != passed.source
        self.encoding = "utf-8"
        if entry.language.shortening.has_python_syntax and not self._is_packed:
            self.encoding = tokenize.detect_encoding(io.BytesIO(source).readline)[0]
        self.code = code = source.decode(self.encoding, "surrogateescape")
        if at is not None and not (at and at in code):
            raise GolfError(f"the entry does not contain {at!r}")
        # The text's sign and brackets go with it.
        self._before = code.partition(at)[0].rstrip("(+- ") if at else ""
        self._after = code.rpartition(at)[2].lstrip(") ") if at else ""

    def focus(self, code: str) -> Span:
        return Span(len(self._before), len(code) - len(self._after))

    def allows(self, code: str) -> bool:
        forbidden = not self._is_packed and self.challenge.forbidden
        is_framed = code.startswith(self._before) and code.endswith(self._after)
        return is_framed and not (forbidden and forbidden.search(code))

    def score(self, code: str) -> int:
        if self.challenge.score == Score.CHARS:
            return scoring.characters(self._saved(code))
        return scoring.score(
            self._saved(code), self.challenge.counts_code_page(self.entry.language)
        )

    def judged(
        self,
        code: str,
        challenge: Challenge,
        options: Options,
        workspace: Workspace | None,
        pause: Pause,
    ) -> Result:
        entry = replace(self.entry, saved=self._saved(code))
        options = replace(options, exact=True, looks_for_denials=False)
        return judge(entry, challenge, options, workspace, lambda *_: pause())

    def accepted(self, code: str, pause: Pause) -> Result | None:
        """The result that `golf check` would give, if it is a pass in the entry's own division."""
        result = self.judged(code, self.challenge, self.options, None, pause)
        return result if result.passed and result.division == self.passed.division else None

    def _saved(self, code: str) -> bytes:
        source = code.encode(self.encoding, "surrogateescape")
        tools = self.entry.language.shortening
        return repacked(source, tools, self.challenge.score) if self._is_packed else source
