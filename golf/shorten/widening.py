"""More cases to screen candidates on, since a search uses every gap in the challenge's own."""

from collections.abc import Iterable
from dataclasses import replace

from golf import values
from golf.cases.generator.constants import inputs_with_constants
from golf.cases.generator.inputs import InputGenerator
from golf.challenges.task import Task
from golf.judging.comparing.oracle import as_cases
from golf.judging.comparing.policy import THOROUGH
from golf.judging.comparing.side import side_of
from golf.judging.result import Result
from golf.running.workspace import Workspace
from golf.shorten.packing.unpacking import unpacked
from golf.shorten.referee import Checkpoint
from golf.values import Args


def widened(passed: Result, seconds: float, checkpoint: Checkpoint) -> Task:
    """Return the entry's task, with its own answers to the inputs that there is time for."""
    task = passed.task
    if not task.sample.args:  # a fixed output, or an endless sequence
        return task
    # The screen calls a candidate as the entry is called, so no sequence's index is translated.
    untranslated = replace(passed, task=replace(task, indexing=None))
    with (
        Workspace(passed.challenge.files) as workspace,
        side_of(untranslated, workspace, lambda done, total: checkpoint()) as side,
    ):
        generated = list(as_cases(side.answers(_inputs_for(passed), seconds), task.longest_answer))
    # The screen orders the cases for itself, so nothing need sort them by size.
    return replace(task, cases=[*task.cases, *generated], is_smallest_first=True)


def _inputs_for(passed: Result) -> Iterable[Args]:
    """Return the inputs to add. Under --against, the entry and that oracle have agreed on each."""
    if passed.compared and passed.compared.agreed:
        return (passed.task.posed(case.args) for case in passed.compared.agreed)
    cases = passed.task.cases
    source = unpacked(passed.source) or passed.source
    named = inputs_with_constants(source.decode(errors="replace"), cases)
    inputs = [*named, *InputGenerator(cases).inputs(THOROUGH.inputs)]
    return {values.encode(args): args for args in inputs}.values()
