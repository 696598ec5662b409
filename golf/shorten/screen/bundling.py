"""Many candidates in one compile, for a language whose runtime can build a `Bundle`."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from itertools import groupby

from golf.errors import Refused
from golf.languages import wire
from golf.languages.plan import Bundle
from golf.languages.wire import Form, Reply
from golf.running.prepared import Prepared
from golf.shorten.screen.harness import (
    FAILED,
    Ask,
    Call,
    Harness,
    Workbench,
    all_failed,
    replies_to,
)


class BundlingHarness(Harness):
    most_candidates = 400  # which take the compiler several times as long as its start
    cuts_output = False

    def __init__(self, bench: Workbench) -> None:
        self._bench = bench
        # A site's own way to build and start a program is for the judge to try.
        self._entry = replace(bench.program, engine="", hides_source=False, is_bare=False)

    @contextmanager
    def loaded(self, codes: Sequence[str]) -> Iterator[Ask]:
        program = replace(self._entry, bundle=self._bundle(codes))
        with ExitStack() as held:
            try:
                prepared = held.enter_context(self._bench.prepare(program))
            except Refused:
                yield all_failed
            else:
                numbers = {codes[number]: number for number in prepared.plan.bundled}
                yield partial(self._replies, prepared, numbers)

    def _bundle(self, codes: Sequence[str]) -> Bundle:
        referee = self._bench.referee
        sources = tuple(map(referee.runnable, codes))
        if self._bench.form == Form.PROGRAM:
            return Bundle(sources)
        line = referee.usage.convention.line(referee.passed.task.sample)
        return Bundle(sources, referee.usage.function, wire.call_in(line).types)

    def _replies(
        self, prepared: Prepared, numbers: Mapping[str, int], calls: Sequence[Call]
    ) -> list[Reply]:
        """`numbers` has the number of each code that has compiled."""
        possible = [call for call in calls if call.code in numbers]
        if prepared.plan.has_template:
            # A template's process runs only one version, so each code gets a process of its own.
            groups = [list(group) for _, group in groupby(possible, lambda call: call.code)]
            runner = prepared.real(Form.FUNCTION)
        else:
            groups = [possible]
            runner = next(prepared.runners(self._bench.form))
        reply_to: dict[Call, Reply] = {}
        for group in groups:
            lines = [self._line(call, numbers[call.code]) for call in group]
            reply_to.update(zip(group, replies_to(group, lines, runner), strict=True))
        return [reply_to.get(call, FAILED) for call in calls]

    def _line(self, call: Call, number: int) -> str:
        """Return the call's line, with the number that chooses its code."""
        if self._bench.form == Form.FUNCTION:
            request = wire.call_in(call.line)
            return wire.function_line(request.call, str(number), request.watched)
        stdin, *arguments = call.line.split()
        return " ".join([stdin, wire.program_line(str(number)), *arguments])
