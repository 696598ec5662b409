"""Running a judged entry on one input in a real process, to show everything that it does."""

from dataclasses import replace
from typing import NamedTuple

from golf.judging.result import Result, Usage
from golf.judging.showing import in_short, whole_answer
from golf.languages import wire
from golf.languages.wire import Form
from golf.running.prepared import Prepared
from golf.running.workspace import Workspace
from golf.values import Case


class Shown(NamedTuple):
    """All that an entry did on one input."""

    got: str  # its answer in short, or why it has none
    stdout: str = ""
    stderr: str = ""
    status: int = 0
    is_right: bool = False
    answer: object = None  # whole, as it was read


def one_input(result: Result, case: Case) -> Shown:
    """Run the entry on this case, under the convention that the judge found for it.

    If the judge found none, the entry is run with no input, which may still show what is wrong.
    """
    if not result.program:
        return Shown(result.message)
    limits = result.program.limits
    keeping_all = replace(result.program, limits=replace(limits, kept=limits.output))
    with Workspace(result.challenge.files) as workspace, workspace.prepare(keeping_all) as prepared:
        form = result.usage.run_as if result.usage else Form.PROGRAM
        if form == Form.PROGRAM and not prepared.plan.process:  # it does not build as a program
            return Shown(result.message)
        if result.usage:
            return _on_the_case(prepared, case, result, result.usage)
        reply, stdout, stderr = prepared.transcript(form, wire.program_line(""))
        return Shown(result.message, stdout, stderr, reply.status)


def _on_the_case(prepared: Prepared, case: Case, result: Result, usage: Usage) -> Shown:
    reply, stdout, stderr = prepared.transcript(usage.run_as, usage.convention.line(case))
    return Shown(
        got=in_short(reply, usage.reading, result.task, result.language),
        stdout=stdout,
        stderr=stderr,
        status=reply.status,
        is_right=result.task.is_right(usage.reading, reply, case, result.language),
        answer=whole_answer(reply, usage.reading, result.task, result.language, case),
    )
