"""What `golf shorten` prints: what candidates are held to, each gain, and a summary."""

from collections import Counter

from golf import text
from golf.cli.output import terminal
from golf.judging.result import Result

LONGEST_CHANGE = 300  # characters that describe it; a gain may be many edits at once


class GainPrinter:
    """Prints a run of the shortener. As JSON there is a line for each gain, and nothing else.

    `original` is the result of the entry itself. `generated` is the number of inputs, beyond the
    cases, on which each candidate must agree with it.
    """

    def __init__(self, original: Result, generated: int, as_json: bool) -> None:
        self._original = original
        self._generated = generated
        self._as_json = as_json

    def beginning(self) -> None:
        if not self._as_json:
            terminal.say(f"holding to {self._standard()}")

    def gain(self, result: Result, change: str) -> None:
        if not self._as_json:
            _show_code(f"{_size(result)}  {text.shortened(change, LONGEST_CHANGE)}", result)
            return
        encoding = "utf-8" if text.as_text(result.source) else "latin-1"
        fields = {
            "code": result.source.decode(encoding),
            "bytes": result.size,
            "chars": result.chars,
            "change": change,
            "division": result.division,
            "generated": self._generated,
        }
        terminal.say_json(fields)

    def ending(self, cause: str, best: Result, tried: Counter[str], seconds: float) -> None:
        """Say how many candidates each pass had, why the run ended, and what came of it."""
        if self._as_json:
            return
        total = text.counted(tried.total(), "candidate")
        overall = f"tried {total}, {tried.total() / seconds:,.0f} a second"
        by_pass = [f"{name} {count:,}" for name, count in tried.items()]
        terminal.say("; ".join([overall, *by_pass]))
        if best is self._original:
            terminal.say(f"{cause}; found nothing shorter than {_size(best)}")
        else:
            _show_code(f"{cause}; from {self._original.score:,} to {_size(best)}", best)

    def _standard(self) -> str:
        cases = text.counted(len(self._original.task.cases), "case")
        if not self._generated:
            return f"{cases} alone"
        compared = self._original.compared
        if compared and compared.agreed:
            answers = f"the answers of {compared.oracle}"
        else:
            answers = "the entry's own answers"
        return f"{cases}, and to {answers} on {self._generated:,} generated inputs"


def _size(result: Result) -> str:
    return result.challenge.score.counted(result.score)


def _show_code(heading: str, result: Result) -> None:
    terminal.say(heading)
    terminal.write(text.copyable(result.source))
