"""Running a function inside its language's template, as `languages.templates` describes.

For `function(n)return n*2 end` in Lua:

1. The runtime's plan says that the code looks like a function, and that it has a template.
2. A `WrappedFunction` puts the code in the template, and has that prepared as a whole program.
3. Its `check` starts that program and sends an empty call. An answer proves that it is a function.
4. A `LastingRunner` sends the probes and the cases to that one `TemplateProcess`.
5. The judge confirms what it finds in new processes, which are `started_afresh`.
"""

import logging
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress

from golf import values
from golf.errors import Refused
from golf.languages import templates, wire
from golf.languages.bundles import VERSION_VARIABLE
from golf.languages.footers import Demonstration
from golf.languages.plan import Plan
from golf.languages.wire import NO_ARGUMENTS, Fact, Form, Outcome, Pattern, Reply, Signature, Verb
from golf.running.limits import Budget
from golf.running.program import Definition, Program
from golf.running.replies import Decoder
from golf.running.runner import Lines, Replies, Runner
from golf.running.waiting import wait_for
from golf.running.workers import FramingWorker, Worker, new_mark
from golf.sandbox import Command
from golf.verdict import Verdict

# An answer is a value in JSON, unless it begins with one of these.
FAILURES = {b"error: ": Outcome.RAISED, b"misfit: ": Outcome.MISFIT}
NO_CALL = ""  # any answer to this shows that the function is defined, and the template running

NO_ANSWER = "the template did not answer its first call with the label, an answer and a newline"

log = logging.getLogger(__name__)

Build = Callable[[Program], Command]  # raises Refused if the program does not compile


class TemplateProcess(FramingWorker):
    """A template's process. The label of each request is a mark, so its answer can be found."""

    def __init__(self, command: Command, decoder: Decoder) -> None:
        super().__init__(command, decoder, new_mark(), call_count=0)
        self._answer = re.compile(rb"%s(.*)\n" % self._mark.encode())
        self._is_last_request = False
        self._is_defining = False

    def request(self, calls: Sequence[str], is_last: bool = False) -> None:
        """Begin to send the calls. After the last ones, it finds its stdin at an end."""
        text = "".join(templates.request(self._mark, call) for call in calls)
        self._is_last_request = is_last
        self._begin(text.encode(errors="replace"), len(calls))

    def request_all(self, calls: Sequence[str]) -> None:
        """Begin to send all the calls that a new process is to make."""
        self.request([NO_CALL, *calls], is_last=True)
        # The first answer only marks off what the definition prints, and is no reply.
        self._call_count -= 1
        self._is_defining = True

    def write(self) -> None:
        super().write()
        if self._is_last_request and not self.outbox:
            self.process.close_stdin()

    def _take_replies(self, new_bytes: int) -> None:
        if b"\n" not in self._inbox[-new_bytes:]:
            return
        *parts, rest = self._answer.split(bytes(self._inbox))
        if not parts:
            return
        self._inbox[:] = rest
        self.stopwatch.end_call(len(self.replies))
        printed = parts[::2]  # before each answer
        answers = parts[1::2]
        frames = list(zip(printed, answers, strict=True))
        if self._is_defining:
            del frames[0]
            self._is_defining = False
        decoded = {frame: self._reply(*frame) for frame in set(frames)}
        self._accept([decoded[frame] for frame in frames])

    def _reply(self, printed: bytes, answer: bytes) -> Reply:
        for opening, outcome in FAILURES.items():
            if answer.startswith(opening):
                return self.decoder.reply(printed, outcome.encode() + answer.removeprefix(opening))
        if not _is_json(answer):
            complaint = b"the template's answer is not JSON: " + answer
            return self.decoder.reply(printed, Outcome.RAISED.encode() + complaint)
        return self.decoder.reply(printed, Outcome.RETURNED.encode() + answer)


def _is_json(answer: bytes) -> bool:
    try:
        values.decode(answer.decode(errors="replace"))
    except (ValueError, RecursionError):
        return False
    return True


class WrappedFunction:
    """A function and its template. Where that has gaps for types, each signature is built apart."""

    def __init__(self, program: Program, plan: Plan, build: Build) -> None:
        assert program.language.functions
        self.program = program
        self.settings = program.language.functions
        self.facts: set[Fact] = set()
        self._plan = plan
        self._build = build
        self._name = templates.name_of(plan.function, program.code)
        self._commands: dict[str, Command | Refused] = {}  # by a signature's types
        self._builds: dict[bytes, Command] = {}  # by the whole program's code
        self._idle: dict[int, TemplateProcess] = {}  # what `check` has left, by its command's id

    def close(self) -> None:
        for process in self._idle.values():
            process.close()

    def check(self) -> Definition:
        """Run it with no call to make. Return the function, if that shows it to be one."""
        command = self._first_command()
        process = TemplateProcess(command, self.program.decoder)
        self._idle[id(command)] = process
        # A program that was taken for a function would wait for more input, unless that ends.
        process.request([NO_CALL], is_last=self.program.may_read_stdin)
        wait_for([process], self._seconds_to_start)
        if self.program.may_read_stdin:
            process.close()
        (reply,) = process.replies
        has_crashed = reply.outcome == Outcome.DIED and reply.status != 0
        if has_crashed:
            return Definition(failure=reply)
        if reply.is_halt or reply.outcome == Outcome.DIED:
            # It ran on or ended without an answer, as a program would. So would a faulty template.
            if self.program.language.is_shipped:  # whose template is known to be sound
                return Definition()
            return Definition(failure=Reply(Outcome.RAISED, NO_ANSWER))
        if not (reply.printed or self._may_print_when_given_input):
            self.facts.add(Fact.NO_PROGRAM)
        return Definition(self._plan.function)

    def signatures(self, pattern: Pattern) -> Sequence[Signature]:
        """Return the likeliest of the signatures for these arguments that compiles, if any does."""
        for signature in self._plan.signatures_for(pattern):
            with suppress(Refused):
                self.command(signature.types)
                return [signature]
        return []

    def command(self, types: str) -> Command:
        """Return the command that takes calls of these types. It is built when first asked for."""
        if types not in self._commands:
            try:
                self._commands[types] = self._built(types)
            except Refused as refusal:
                self._commands[types] = refusal
        command = self._commands[types]
        if isinstance(command, Refused):
            raise command
        return command

    def calls(self, lines: Lines) -> list[str]:
        """Return the lines, as `wire` writes them, as the template reads them."""
        written = []
        for call, types, watched in map(wire.call_in, lines):
            writer = templates.call_writer(self.settings, self._name, types)
            written.append(writer.call(call, watched))
        return written

    def started(self, command: Command, count: int) -> list[TemplateProcess]:
        """Return so many processes that have defined the function, and have had no call."""
        if count <= 0:
            return []
        idle = self._idle.pop(id(command), None)
        kept = [idle] if idle and idle.is_alive else []
        new = [TemplateProcess(command, self.program.decoder) for _ in range(count - len(kept))]
        for process in new:
            process.request([NO_CALL])
        wait_for(new, self._seconds_to_start)
        if ended := [process for process in new if not process.is_alive]:
            for process in kept + new:
                process.close()
            cause = ended[0].replies[0].text or "it took too long, or its template does not flush"
            raise Refused(Verdict.ERROR, f"it was defined once, but not again: {cause}")
        return kept + new

    @property
    def _may_print_when_given_input(self) -> bool:
        """Code with a named function may go on to call it. Code whose value is one does not."""
        reads_input = self.program.may_read_stdin or self.program.may_read_arguments
        return reads_input and not templates.is_nameless(self._plan.function)

    @property
    def _seconds_to_start(self) -> float:
        program = self.program
        return program.limits.seconds + program.start_seconds + self.settings.warm_up_seconds

    def _built(self, types: str) -> Command:
        calling = Demonstration(self.program.code, self._plan.function, Signature(types), calls=())
        whole = self.program.stand_alone(calling)
        if whole.code not in self._builds:
            log.info("in its template it is:\n%s", whole.code.decode(errors="replace"))
            self._builds[whole.code] = self._build(whole)
        return self._builds[whole.code]

    def _first_command(self) -> Command:
        """Return the likeliest signature's command that compiles, or else raise the first error."""
        if not self.program.language.compile:
            return self.command("")
        refusals = []
        for pattern in (*self.program.interface.every_pattern(), NO_ARGUMENTS):
            for signature in self._plan.signatures_for(pattern):
                try:
                    return self.command(signature.types)
                except Refused as refusal:
                    refusals.append(refusal)
        if refusals:
            raise refusals[0]
        raise Refused(Verdict.INVALID, "its parameters cannot take this challenge's arguments")


class BundledFunctions(WrappedFunction):
    """Many versions of a function in one build. A call's `types` is the number of its version."""

    def __init__(self, program: Program, plan: Plan, built: Command) -> None:
        super().__init__(program, plan, lambda whole: built)
        self._command = built

    def command(self, types: str) -> Command:
        return self._command.with_variables(**{VERSION_VARIABLE: types})


class LastingRunner(Runner):
    """The quick runner: one process for each build, which takes every call.

    Nothing is reset between its probes. As with a driver, new processes confirm what it finds.
    """

    is_real = False

    def __init__(self, function: WrappedFunction, budget: Budget) -> None:
        super().__init__(function.program, Form.FUNCTION, budget)
        self.start_seconds = function.settings.warm_up_seconds
        self._function = function
        # They are listed by their command's id.
        self._processes: dict[int, list[TemplateProcess]] = defaultdict(list)

    def probe(self, lines: Lines, seconds: float, lanes: int = 0) -> Replies:
        """Probe one build after another, since a process takes only its own build's calls."""
        by_command = defaultdict(list)
        for line in lines:
            by_command[id(_command_for(self._function, line))].append(line)
        reply_to: dict[str, Reply | None] = {}
        for group in by_command.values():
            replies = super().probe(group, seconds, lanes)
            reply_to.update(zip(group, replies, strict=True))
        return [reply_to[line] for line in lines]

    def close(self) -> None:
        while self._processes:
            _, processes = self._processes.popitem()
            for process in processes:
                process.close()

    def _set_to_work(self, verb: Verb, groups: Sequence[Lines]) -> list[TemplateProcess]:
        command = _command_for(self._function, groups[0][0])
        processes = self._processes[id(command)]
        processes[:] = [process for process in processes if process.is_alive]
        processes += self._function.started(command, len(groups) - len(processes))
        for process, lines in zip(processes, groups, strict=False):
            process.request(self._function.calls(lines))
        return processes[: len(groups)]


@contextmanager
def started_afresh(function: WrappedFunction, lines: Lines) -> Iterator[Worker]:
    """Start a new process that makes these calls, and no others."""
    command = _command_for(function, lines[0])
    with closing(TemplateProcess(command, function.program.decoder)) as process:
        process.request_all(function.calls(lines))
        yield process


def _command_for(function: WrappedFunction, line: str) -> Command:
    return function.command(wire.call_in(line).types)
