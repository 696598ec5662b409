"""A challenge's reference solution. It may be a stranger's code, so it is run as an entry is."""

import atexit
import contextlib
import threading
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any

from golf import languages, values
from golf.cases.limits import MOST_BYTES, MOST_CASES
from golf.challenges.reference_source import ACCEPTS, INPUTS, ReferenceSource
from golf.errors import GolfError
from golf.languages import wire
from golf.languages.python.installed import own_interpreter
from golf.languages.wire import Form, Outcome, Reply
from golf.running.limits import Budget, Limits, OutOfTime
from golf.running.prepared import Prepared
from golf.running.program import Program
from golf.running.runner import GaveUp, Runner
from golf.running.workspace import Workspace
from golf.values import Case, Value

LIMITS = Limits(seconds=10, output=MOST_BYTES, kept=MOST_BYTES)
GENERATED_TERMS = 100  # that are taken from a sequence's generator
SHOWN_OF_AN_ARGUMENT = 60  # characters
SHOWN_OF_A_REPLY = 80

# A question for the reference is a function, which is added to it as its last line.
ISLICE = "__import__('itertools').islice"
# This one gives the arguments for each input. It takes one too many, to show that there are more.
LISTING = f"lambda:[x if type(x) is tuple else [x] for x in {ISLICE}({INPUTS}, {MOST_CASES + 1})]"


def _written(args: Sequence[Value]) -> str:
    shown = [values.shown(argument, SHOWN_OF_AN_ARGUMENT) for argument in args]
    return f"({', '.join(shown)})"


def _is_nothing(value: Value) -> bool:
    """Return whether it is None, or a list of nothing else, as `[print(x) for x in xs]` is."""
    if isinstance(value, list):
        return bool(value) and all(map(_is_nothing, value))
    return value is None


class Reference:
    """Asks a reference for its inputs and answers. Any failure of its own raises GolfError.

    `function` is the name that the challenge gives its solution, if any.
    """

    def __init__(self, code: bytes, function: str = "", limits: Limits = LIMITS) -> None:
        source = ReferenceSource(code)
        self.has_accepts = source.defines(ACCEPTS)
        self._has_inputs = source.mentions(INPUTS)
        self._solution = function if source.defines(function) else source.solution()
        self._code = code
        self._limits = limits
        self._lock = threading.Lock()  # entries that are judged side by side share `_accepting`

    def as_an_entry(self) -> bytes:
        """Return its code with a last line that names the solution, so that a judge calls that."""
        return self._ending_with(self._solution)

    def inputs(self) -> list[list[Value]]:
        """Return the arguments for each item of its INPUTS."""
        if not self._has_inputs:
            return []
        listed: list[list[Value]] = self._value(self._called(LISTING), f"while listing {INPUTS}")
        if len(listed) > MOST_CASES:
            raise GolfError(f"{INPUTS} has more than {MOST_CASES:,} items; does it ever end?")
        return listed

    def answers(self, inputs: Sequence[Sequence[Value]]) -> list[Value]:
        """Return its answers to all of a challenge's inputs. It must return them, not print."""
        replies = self._replies(inputs)
        if sum(len(reply.text) for reply in replies if reply) > MOST_BYTES:
            raise GolfError("the reference's answers come to more than 64 MiB")
        answers = list(map(self._value, replies, inputs))
        # If some call both prints and returns an answer, its printing is only a trace.
        printing = [at for at, reply in enumerate(replies) if reply and reply.printed]
        if printing and all(_is_nothing(answers[at]) for at in printing):
            place = _written(inputs[printing[0]])
            raise GolfError(f"the reference prints its answer on {place}; it must return it")
        if _is_nothing(answers):
            raise GolfError("the reference returns nothing but None; is a `return` missing?")
        return answers

    def answer(self, args: Sequence[Value]) -> Value:
        """Return its answer to one further input, which may well be None."""
        (reply,) = self._replies([args])
        answer: Value = self._value(reply, args)
        return answer

    def output(self) -> Value:
        """Return what it prints as a program, or else what its function gives with no arguments."""
        output = self._printed_as_a_program() or self._given_by_its_function()
        if _is_nothing(output):
            raise GolfError("the reference neither prints nor returns anything")
        return output.removesuffix("\n") if isinstance(output, str) else output

    def yielded_terms(self) -> list[Value]:
        """Return the first terms that it yields, when it is called with no arguments."""
        taking = f"lambda:[*{ISLICE}(({self._solution})(), {GENERATED_TERMS})]"
        terms = self._value(self._called(taking), f"as a generator, having no {INPUTS}")
        if not terms or _is_nothing(terms):
            raise GolfError("the reference yields no terms")
        return list(terms)

    def accepts(self, answer: Any, case: Case) -> bool:
        """Ask its `accepts`. An answer that makes that raise an error is a wrong one."""
        try:
            line = wire.function_line([[list(case.args), _as_value(answer)]])
        except TypeError:
            return False
        with self._lock, self._explained():
            (reply,) = self._accepting.run([line]).replies
        if reply and reply.outcome == Outcome.RAISED:
            return False
        return bool(self._value(reply, f"in {ACCEPTS}, on {_written(case.args)}"))

    def _printed_as_a_program(self) -> str:
        with self._prepared() as prepared:
            reply = prepared.transcript(Form.PROGRAM, wire.program_line("")).reply
        if reply.is_error or reply.is_halt:
            raise self._failure(reply, "with no input")
        return reply.printed

    def _given_by_its_function(self) -> Value:
        """Return what the solution returns with no arguments, or else what it prints."""
        reply = self._called(self._solution)
        returned: Value = self._value(reply, "with no input")
        if reply and reply.printed and _is_nothing(returned):
            return reply.printed
        return returned

    def _replies(self, inputs: Sequence[Sequence[Value]]) -> Sequence[Reply | None]:
        with self._runner(self._solution) as runner:
            return runner.run([wire.function_line([args]) for args in inputs]).replies

    def _called(self, expression: str) -> Reply | None:
        """Return the reply of the function for which this stands, when it gets no arguments."""
        with self._runner(expression) as runner:
            return runner.run([wire.function_line([[]])]).replies[0]

    @cached_property
    def _accepting(self) -> Runner:
        """A runner for `accepts`, which lasts until the judge exits and has no total limit."""
        held = contextlib.ExitStack()
        atexit.register(held.close)
        question = f"lambda *given: bool({ACCEPTS}(*given))"
        return held.enter_context(self._runner(question, Budget()))

    @contextlib.contextmanager
    def _runner(self, expression: str, budget: Budget | None = None) -> Iterator[Runner]:
        """Yield a runner that calls the function for which this expression stands."""
        budget = budget or Budget(self._limits.total_seconds)
        with self._prepared(expression, budget) as prepared, self._explained():
            function, failure = prepared.definition
            if failure:
                raise self._failure(failure, "while it is being defined")
            if not function:
                raise GolfError("the reference must define a function, and not read stdin")
            yield next(prepared.drivers(Form.FUNCTION))

    @contextlib.contextmanager
    def _prepared(self, last_line: str = "", budget: Budget | None = None) -> Iterator[Prepared]:
        program = Program(
            self._ending_with(last_line),
            languages.default(),
            own_interpreter(),
            limits=self._limits,
        )
        with Workspace() as workspace, workspace.prepare(program, budget) as prepared:
            yield prepared

    def _ending_with(self, last_line: str) -> bytes:
        return b"%s\n%s" % (self._code, last_line.encode("ascii", "backslashreplace"))

    @contextlib.contextmanager
    def _explained(self) -> Iterator[None]:
        """Say of the reference what a runner would say of an entry."""
        try:
            yield
        except OutOfTime as stop:
            seconds = self._limits.total_seconds
            raise GolfError(f"the reference takes over {seconds:g} s in all") from stop
        except GaveUp as stop:
            raise GolfError(f"the reference cannot be run: {stop.reason}") from stop

    def _value(self, reply: Reply | None, where: str | Sequence[Value]) -> Any:
        """Return what a call returned. `where` is its arguments, or words for the error message."""
        if not reply or reply.outcome != Outcome.RETURNED:
            raise self._failure(reply, where)
        if '{"' not in reply.text:  # it has no tagged object, and is quicker to read as it is
            return values.decode(reply.text)
        try:
            return _as_value(wire.value_in(reply.text))
        except TypeError as error:
            raise self._failure(reply, where) from error

    def _failure(self, reply: Reply | None, where: str | Sequence[Value]) -> GolfError:
        if not reply or reply.outcome == Outcome.TIMEOUT:
            fault = f"no answer in {self._limits.seconds:g} s"
        elif reply.outcome == Outcome.RETURNED:
            fault = f"it gives {reply.text[:SHOWN_OF_A_REPLY]}, which is no number, string or list"
        else:
            fault = reply.text
        place = where if isinstance(where, str) else f"on {_written(where)}"
        return GolfError(f"the reference fails {place}: {fault}")


def _as_value(given: Any) -> Value:
    """Return it as a case can hold it. Raise TypeError if it is no value, such as a function."""
    if isinstance(given, wire.Other):
        raise TypeError(given.description)
    if isinstance(given, list):
        return list(map(_as_value, given))
    return float(given) if isinstance(given, Fraction) else given
