"""Running a judged entry on one input in a real process, to show everything that it does."""

from dataclasses import replace
from typing import NamedTuple

from golf.judging.result import Result
from golf.judging.showing import in_short, whole_answer
from golf.languages import wire
from golf.languages.wire import Form
from golf.running.workspace import Workspace
from golf.values import Case


class Shown(NamedTuple):
    got: str
    stdout: str = ""
    stderr: str = ""
    status: int = 0
    is_right: bool = False
    answer: object = None  # whole, as it was read


def one_input(result: Result, case: Case) -> Shown:
    """Run the case under the result's convention. With none, run the entry with no input."""
    if not result.program:
        return Shown(result.message)
    limits = result.program.limits
    keeping_all = replace(result.program, limits=replace(limits, kept=limits.output))
    usage = result.usage
    form = usage.run_as if usage else Form.PROGRAM
    line = usage.convention.line(case) if usage else wire.program_line("")
    with Workspace(result.challenge.files) as workspace, workspace.prepare(keeping_all) as prepared:
        if form == Form.PROGRAM and not prepared.plan.process:
            return Shown(result.message)
        reply, stdout, stderr = prepared.transcript(form, line)
    if not usage:
        return Shown(result.message, stdout, stderr, reply.status)
    return Shown(
        got=in_short(reply, usage.reading, result.task, result.language),
        stdout=stdout,
        stderr=stderr,
        status=reply.status,
        is_right=result.task.is_right(usage.reading, reply, case, result.language),
        answer=whole_answer(reply, usage.reading, result.task, result.language, case),
    )
