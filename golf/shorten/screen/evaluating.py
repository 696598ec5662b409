"""Many candidates in one process, for a language that can evaluate text.

The language's file names an *evaluator*: some code with one function for calling functions, and
perhaps one for running programs. That is run just as a golfer's function would be, and is given a
candidate's code and an input. docs/drivers.md says what it must do with them.
"""

import json
import math
import os
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache

from golf.errors import Refused
from golf.languages import templates, wire
from golf.languages.language import Words
from golf.languages.plan import Interface
from golf.languages.runtime import runtime_of
from golf.languages.wire import RETURN_VALUE, Form, Outcome, Reply
from golf.shorten.screen.harness import FAILED, Ask, Call, Harness, Workbench, replies_to
from golf.verdict import Verdict


class EvaluatingHarness(Harness):
    most_candidates = 500  # more would save nothing, since a request costs as much as about 30

    def __init__(self, bench: Workbench, function: str, engine: str, flags: Words) -> None:
        """Raise Refused if the evaluator lacks this function, or the entry's flags spoil it."""
        self._bench = bench
        source = bench.program.language.shortening.evaluator
        if function not in source:
            raise Refused(Verdict.INVALID, "its language has no evaluator for it")
        program = replace(
            bench.program,
            code=source.encode(),
            interface=Interface(function=function, is_ours=True),
            engine=engine,
            flags=flags,
            is_stand_alone=False,
            enough=None,
            hides_source=False,
            is_bare=False,
        )
        prepared = bench.held.enter_context(bench.prepare(program))
        if not prepared.definition.function:
            raise Refused(Verdict.INVALID, f"the evaluator is no function: {prepared.definition}")
        self._runner = next(prepared.runners(Form.FUNCTION))

    @contextmanager
    def loaded(self, codes: Sequence[str]) -> Iterator[Ask]:
        yield self._replies

    def _replies(self, calls: Sequence[Call]) -> list[Reply]:
        return replies_to(calls, list(map(self._line, calls)), self._runner)

    @abstractmethod
    def _line(self, call: Call) -> str:
        """Return the call of the evaluator that has it make this call."""


class FunctionEvaluator(EvaluatingHarness):
    """Uses `call_function(code, name, milliseconds, *arguments)`, which gives the answer."""

    cuts_output = False

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench, "call_function", bench.program.engine, bench.program.flags)

    def _line(self, call: Call) -> str:
        extras = [call.code, self._name_in(call.code), _milliseconds(call)]
        before, after = _around_extras(call.line, len(extras))
        return before + json.dumps(extras)[1:-1] + after

    def _name_in(self, code: str) -> str:
        """Return the name of the code's function, or "" to let the evaluator find that."""
        entry = self._bench.program
        functions = entry.language.functions
        if not functions:
            return entry.interface.function
        source = self._bench.referee.runnable(code)
        handle = templates.function_in(source, functions, entry.interface.function)
        return "" if templates.is_nameless(handle) else handle


class ProgramEvaluator(EvaluatingHarness):
    """Uses `run_program(code, milliseconds, most, stdin, *arguments)`, which gives the output."""

    cuts_output = True

    def __init__(self, bench: Workbench) -> None:
        entry = bench.program
        language = entry.language
        header, self._footer, flags = runtime_of(language).spelt_out(entry.flags)
        super().__init__(bench, "run_program", engine="", flags=flags)
        # A link's header gives a program what its engine would, such as JavaScript's `print`.
        self._headers = [language.header, entry.engine_settings.header, header]

    def _line(self, call: Call) -> str:
        stdin, arguments = wire.input_in(call.line)
        parts = [*self._headers, self._bench.referee.whole(call.code), self._footer]
        code = "\n".join(filter(None, parts))
        settings = code, _milliseconds(call), call.most_characters
        return wire.function_line([[*settings, os.fsdecode(stdin), *arguments]])

    def _replies(self, calls: Sequence[Call]) -> list[Reply]:
        return list(map(self._as_the_programs, super()._replies(calls)))

    def _as_the_programs(self, reply: Reply) -> Reply:
        """Return the reply that the program would have given in a process of its own."""
        printed = wire.value_in(reply.text) if reply.outcome == Outcome.RETURNED else None
        if not isinstance(printed, str):
            return FAILED
        enough = self._bench.program.enough
        if enough and (known_terms := enough(printed)):
            return Reply(Outcome.EXITED, printed=known_terms, is_endless=True)
        return Reply(Outcome.EXITED, printed=printed)


def _milliseconds(call: Call) -> int:
    return math.ceil(1000 * call.seconds)


@lru_cache(maxsize=4096)
def _around_extras(line: str, count: int) -> tuple[str, str]:
    """Return a function's line, cut where so many extra arguments are to go before its own.

    A long input is then encoded only once, and not again for each candidate.
    """
    (arguments, *later_steps), types, watched = wire.call_in(line)
    if watched != RETURN_VALUE:
        watched += count
    gap = "the extras"
    extended = wire.function_line([[gap, *arguments], *later_steps], types, watched)
    before, _, after = extended.partition(json.dumps(gap))
    return before, after
