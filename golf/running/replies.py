"""Turning what a process wrote for one call into a reply of bounded size."""

import re
import signal
from dataclasses import dataclass

from golf.languages.language import Errors
from golf.languages.wire import Outcome, Reply
from golf.running.limits import Limits
from golf.sandbox.host import host
from golf.sandbox.process import TOO_MUCH_MEMORY

LONGEST_CAUSE = 1000  # characters of an error's message
VALUE_FRAME = len('v""')  # the letter and the quotes around a returned string are not its output
STATUS = re.compile(r"-?[0-9]{1,3}")  # an exit code, or minus a signal
GARBLED_STATUS = 1  # an entry can write over a driver's report, and that counts as a failure


@dataclass(frozen=True)
class Decoder:
    """Makes replies from one program's bytes, by its limits and its language's habits."""

    limits: Limits
    errors: Errors = Errors()  # how the language words them
    undecodable: str = "replace"  # what becomes of printed bytes that are not UTF-8
    line_end: str = ""  # what a site reads as a newline too

    @property
    def too_much_output(self) -> Reply:
        size = f"{self.limits.output // 1024:,} KiB"
        return Reply(Outcome.LIMIT, f"more than {size} of output for one input")

    def reply(self, printed: bytes, report: bytes) -> Reply:
        """Return the reply for a call. `report` is a letter and its text, as in docs/drivers.md."""
        if max(len(printed), len(report) - VALUE_FRAME) > self.limits.output:
            return self.too_much_output
        output = self._kept(printed.decode(errors=self.undecodable))
        if self.line_end:
            output = output.replace(self.line_end, "\n")
        letter = report[:1].decode(errors="replace")
        text = report[1:].decode(errors="replace")
        try:
            outcome = Outcome(letter)
        except ValueError:
            return Reply(Outcome.RAISED, "its reply was garbled", output)
        match outcome:
            case Outcome.RETURNED:
                return Reply(outcome, self._kept(text), output)
            case Outcome.LIMIT:
                return Reply(outcome, TOO_MUCH_MEMORY)
            case Outcome.EXITED | Outcome.DIED:
                return self._ending(outcome, text, output)
        return Reply(outcome, without_folders(text)[:LONGEST_CAUSE], output)

    def _ending(self, outcome: Outcome, text: str, printed: str) -> Reply:
        """Return the reply for a process that ended. `text` is its exit code, then its stderr."""
        number, _, stderr = text.partition("\n")
        status = int(number) if STATUS.fullmatch(number) else GARBLED_STATUS
        if outcome == Outcome.EXITED and status == 0:
            return Reply(outcome, "", printed)
        if self.errors.out_of_memory and self.errors.out_of_memory.search(text):
            return Reply(Outcome.LIMIT, TOO_MUCH_MEMORY)
        cause = without_folders(self._cause(stderr, status))
        return Reply(outcome, cause[:LONGEST_CAUSE], printed, status)

    def _kept(self, text: str) -> str:
        """Cut short an answer that is too long to be right, even without its white space."""
        most = self.limits.kept
        if len(text) > most and len("".join(text.split())) > most:
            return text[:most] + "..."
        return text

    def _cause(self, stderr: str, status: int) -> str:
        """Return what happened to a process, in one line."""
        if error := self.errors.error_in(stderr):
            return error
        _, _, last_line = stderr.strip().rpartition("\n")
        if last_line:
            return f"{last_line.strip()} ({described(status)})"
        return described(status)


def described(status: int) -> str:
    """Return words for an exit code, or for a signal, whose status is negative."""
    if status >= 0:
        return f"exit {status}"
    if -status in set(signal.Signals):
        return signal.Signals(-status).name
    return f"signal {-status}"


def without_folders(message: str) -> str:
    """Remove the paths of temporary folders, which mean nothing to a golfer."""
    return re.sub(re.escape(f"{host().root}/") + r"[^/\s]+/", "", message)
