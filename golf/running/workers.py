"""One confined process that answers calls, as the judge sees it.

A `Driver` lasts, and is sent its calls. A `StandAlone` has them in its source. A `Script` is a
program on one input. None of them blocks: `waiting.wait_for` tells each when to read or write.
"""

import os
import re
from abc import ABC, abstractmethod
from collections.abc import Sequence

from golf.languages.language import Traits
from golf.languages.wire import HALTS, Outcome, Reply, Verb
from golf.running.program import Enough
from golf.running.replies import Decoder, without_folders
from golf.running.stopwatch import Stopwatch
from golf.sandbox import Command
from golf.sandbox.process import Process

READ_SIZE = 64 * 1024  # all that a pipe holds
# A read of this much shows that a pipe is filling fast, so the judge must not nap.
BUSY_STDOUT = READ_SIZE // 4
BUSY_STDERR = READ_SIZE // 2
STDERR_KEPT = 4096  # bytes from its start, and as many from its end
FRAME_ROOM = 8192  # bytes of a reply that are neither output nor a value
WATCHING_SECONDS = 0.2  # if a program is going to end after its last term, it does so by then
FAR_ON = 1000  # characters past the known terms, which is more than a golfer would list
ENDS_A_REQUEST = (Outcome.DIED, Outcome.UNFIT, *HALTS)
WARNING = r"(?m)\b\w*Warning: .{1,200}"  # as in "SyntaxWarning: invalid decimal literal"
CARETS = r"[ ~^]*\^[ ~^]*\n"  # a line such as "  ~~^^", with which Python points at the one above


def new_mark() -> str:
    """Return a secret to frame replies with, so that nothing an entry prints is taken for one."""
    return os.urandom(8).hex()


class Worker(ABC):
    """A process, and the replies that it has given to the calls that it was last set."""

    outcome_of_ending: Outcome  # the reply's, when the process ends during a call

    def __init__(self, command: Command, decoder: Decoder, call_count: int) -> None:
        self.decoder = decoder
        self.process = Process(command)
        self.stopwatch = Stopwatch(self.process)
        self.replies: list[Reply] = []
        self.outbox = memoryview(b"")  # what is yet to be written to it
        self.is_alive = True
        self.is_stderr_open = True
        self._call_count = call_count
        self._inbox = bytearray()  # what it has written since its last reply
        self._stderr = b""
        self._is_stdout_busy = False
        self._is_stderr_busy = False

    @property
    def awaited(self) -> int:
        """How many replies are still to come."""
        return self._call_count - len(self.replies)

    @property
    def can_be_left(self) -> bool:
        """Whether it can work on for a moment without filling a pipe, or emptying its own."""
        return not (self._is_stdout_busy or self._is_stderr_busy or self.outbox)

    @property
    def stdout(self) -> str:
        return "".join(reply.printed for reply in self.replies)

    @property
    def stderr(self) -> str:
        return without_folders(self._stderr.decode(errors="replace"))

    def time_limit(self, seconds: float) -> float:
        """Return how long the call under way may take, where a usual one has `seconds`."""
        return seconds

    def write(self) -> None:
        """Write as much of the outbox as its pipe will take."""
        try:
            written = os.write(self.process.stdin, self.outbox)
        except BlockingIOError:
            return
        except BrokenPipeError:  # reading will show that it has ended
            written = len(self.outbox)
        self.outbox = self.outbox[written:]

    def read(self) -> None:
        """Read from its stdout, which must be ready, and take any replies that are now whole."""
        data = os.read(self.process.stdout, READ_SIZE)
        if not data:
            self._end()
            return
        self._is_stdout_busy = len(data) >= BUSY_STDOUT
        self._inbox += data
        self._take_replies(len(data))
        # A function may both print and return, each up to the limit.
        if self.awaited and len(self._inbox) > 2 * self.decoder.limits.output + FRAME_ROOM:
            self.stop(self.decoder.too_much_output)

    def read_stderr(self) -> None:
        """Read what is waiting on its stderr. Only the start and the end of it all are kept."""
        if not self.is_alive:
            return
        try:
            data = os.read(self.process.stderr, READ_SIZE)
        except BlockingIOError:
            return
        self.is_stderr_open = bool(data)
        self._is_stderr_busy = len(data) > BUSY_STDERR
        self._stderr += data
        if len(self._stderr) > 2 * STDERR_KEPT:
            self._stderr = self._stderr[:STDERR_KEPT] + b"\n" + self._stderr[-STDERR_KEPT:]

    def take_warnings(self) -> list[str]:
        """Return the interpreter's warnings since this was last called."""
        self.read_stderr()
        if not self._stderr:
            return []
        whole_lines, _, _ = self.stderr[:STDERR_KEPT].rpartition("\n")
        self._stderr = b""
        return re.findall(WARNING, whole_lines)

    def stop(self, last_reply: Reply | None = None) -> None:
        """End the process. The calls after `last_reply` get none."""
        self._drop_other_calls(last_reply)
        self.close()

    def close(self) -> None:
        self.read_stderr()
        self.is_alive = False
        self.process.close()

    @abstractmethod
    def _take_replies(self, new_bytes: int) -> None:
        """Take any whole replies from the inbox, which has just grown by so many bytes."""

    def _drop_other_calls(self, last_reply: Reply | None) -> None:
        if last_reply:
            self.replies.append(last_reply)
        self._call_count = len(self.replies)

    def _end(self) -> None:
        self.close()
        self._drop_other_calls(self._last_reply())

    def _last_reply(self) -> Reply:
        """Return the reply to the call during which the process ended."""
        letter = self.outcome_of_ending.encode()
        report = b"%s%d\n%s" % (letter, self.process.status or 0, self._stderr)
        return self.decoder.reply(bytes(self._inbox), report)


class Script(Worker):
    """A program on one input. Its one reply comes when it ends."""

    outcome_of_ending = Outcome.EXITED

    def __init__(self, command: Command, decoder: Decoder) -> None:
        super().__init__(command, decoder, call_count=1)
        self.outbox = memoryview(command.stdin or b"")
        self.write()

    def write(self) -> None:
        super().write()
        if not self.outbox:
            self.process.close_stdin()

    def _take_replies(self, new_bytes: int) -> None:
        """It has none until it ends."""


class EndlessScript(Script):
    """A program that should never end. After its known terms, it is watched for a moment."""

    def __init__(
        self, command: Command, decoder: Decoder, known_terms_in: Enough, traits: Traits
    ) -> None:
        super().__init__(command, decoder)
        self._traits = traits
        self._known_terms_in = known_terms_in
        self._known_terms: str | None = None  # once it has printed them all

    def time_limit(self, seconds: float) -> float:
        return seconds if self._known_terms is None else WATCHING_SECONDS

    def stop(self, last_reply: Reply | None = None) -> None:
        """Once it has given the known terms, a limit only ends the watch, and is no fault."""
        if last_reply and self._known_terms is not None:
            last_reply = Reply(Outcome.EXITED, printed=self._known_terms, is_endless=True)
        elif last_reply:
            last_reply = last_reply._replace(printed=self._printed)
        super().stop(last_reply)

    @property
    def _printed(self) -> str:
        return self._traits.unlabelled(self._inbox.decode(errors="replace"))

    def _take_replies(self, new_bytes: int) -> None:
        if self._known_terms is None:
            self.stopwatch.begin_call()  # so that each term has the time of one input
            self._known_terms = self._known_terms_in(self._printed)

    def _last_reply(self) -> Reply:
        """It has ended. That is excused if it crashed far on, as when its stack was full."""
        known_terms = self._known_terms_in(self._printed + "\n")  # its last term is now whole
        if known_terms is None:
            return super()._last_reply()
        further_characters = len(self._printed) - len(known_terms)
        is_far_on = further_characters >= max(len(known_terms), FAR_ON)
        has_crashed = bool(self.process.status)
        return Reply(Outcome.EXITED, printed=known_terms, is_endless=has_crashed and is_far_on)


class FramingWorker(Worker):
    """A process that frames each reply with a mark, as docs/drivers.md describes."""

    outcome_of_ending = Outcome.DIED

    def __init__(self, command: Command, decoder: Decoder, mark: str, call_count: int) -> None:
        super().__init__(command, decoder, call_count)
        self._mark = mark
        self._separator = f"{mark}:".encode()
        self._terminator = f"{mark};".encode()

    def _begin(self, request: bytes, call_count: int) -> None:
        """Begin to send a request, which gets so many replies."""
        self.outbox = memoryview(request)
        self._inbox.clear()
        self._call_count = call_count
        self.replies = []
        self.stopwatch.begin_request()
        self.write()

    def _take_replies(self, new_bytes: int) -> None:
        # A terminator may have begun in the bytes that came before.
        unsearched = new_bytes + len(self._terminator)
        if self._inbox.find(self._terminator, -unsearched) < 0:
            return
        *frames, rest = bytes(self._inbox).split(self._terminator)
        self._inbox[:] = rest
        self.stopwatch.end_call(len(self.replies))
        # Few frames are distinct, so each is decoded once.
        decoded = {frame: self._decode(frame) for frame in set(frames)}
        self._accept([decoded[frame] for frame in frames])

    def _decode(self, frame: bytes) -> Reply:
        printed, _, report = frame.rpartition(self._separator)
        # A driver writes an extra separator after any output that belongs to no call.
        _stray, _, printed = printed.rpartition(self._separator)
        return self.decoder.reply(printed, report)

    def _accept(self, replies: list[Reply]) -> None:
        for reply in replies[: self.awaited]:
            if reply.outcome not in ENDS_A_REQUEST:
                self.replies.append(reply)
            elif reply.outcome == Outcome.DIED:  # a fork of the driver did, and the driver lives on
                self._drop_other_calls(reply)
                return
            else:
                self.stop(reply)
                return


class Driver(FramingWorker):
    """Our own program, inside an interpreter. It answers one request after another."""

    def __init__(self, command: Command, decoder: Decoder) -> None:
        super().__init__(command, decoder, new_mark(), call_count=0)
        self._greeting = f"{self._mark}\n".encode()  # goes before the first request

    def request(self, verb: Verb, lines: Sequence[str]) -> None:
        """Begin to send the lines, each of which gets one reply."""
        body = "\n".join(lines).encode()
        header = f"{verb} {len(body)}\n".encode()
        self._begin(self._greeting + header + body, len(lines))
        self._greeting = b""


class StandAlone(FramingWorker):
    """A function between a header and a footer, which make its calls and know the mark."""

    _printed_while_defining = ""

    @property
    def stdout(self) -> str:
        return self._printed_while_defining + super().stdout

    @property
    def stderr(self) -> str:
        """Its stderr, less a traceback's lines for our footer, which say nothing to a golfer."""
        footer_line = rf"(?m)^.*{self._mark}.*\n(?:{CARETS})?"
        return re.sub(footer_line, "", super().stderr)

    def _accept(self, replies: list[Reply]) -> None:
        if replies[0].outcome == Outcome.READY:  # which is sent before the first call
            self._printed_while_defining = replies.pop(0).printed
        super()._accept(replies)
