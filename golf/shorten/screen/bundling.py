"""Many candidates in one compile, for a language whose runtime can build a `Bundle`."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import partial
from itertools import groupby

from golf.languages import wire
from golf.languages.plan import Bundle
from golf.languages.wire import Form, Reply
from golf.running.prepared import Prepared
from golf.shorten.screen.harness import FAILED, Ask, Call, Harness, Workbench, replies_to


class BundlingHarness(Harness):
    most_candidates = 400  # which take the compiler several times as long as its start
    cuts_output = False

    def __init__(self, bench: Workbench) -> None:
        self._bench = bench
        # A site's own way to build and start a program is for the judge to try.
        self._entry = replace(bench.program, engine="", hides_source=False, is_bare=False)

    def loaded(self, codes: Sequence[str]) -> AbstractContextManager[Ask]:
        program = replace(self._entry, bundle=self._bundle(codes))
        return self._bench.loaded(program, partial(self._replies, codes))

    def _bundle(self, codes: Sequence[str]) -> Bundle:
        referee = self._bench.referee
        sources = tuple(map(referee.runnable, codes))
        if self._bench.form == Form.PROGRAM:
            return Bundle(sources)
        line = referee.usage.convention.line(referee.passed.task.sample)
        return Bundle(sources, referee.usage.function, wire.call_in(line).types)

    def _replies(
        self, codes: Sequence[str], prepared: Prepared, calls: Sequence[Call]
    ) -> list[Reply]:
        """Return a reply to each call. Only the codes that have compiled are run."""
        numbers = {codes[number]: number for number in prepared.plan.bundled}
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
