"""Working out a new challenge from what a golfer gives: settings, cases and a reference."""

import ast
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from golf.cases.cases import CaseFile, likely_compare
from golf.challenges.building import reference_cases, with_rules
from golf.challenges.reference import Reference
from golf.challenges.settings import KindName, RulesName, Settings, settings_of
from golf.conventions.matching import Compare
from golf.errors import GolfError
from golf.source.scoring import without_editor_marks
from golf.values import Case


class NewChallenge(NamedTuple):
    """A challenge that is ready to be written to its folder."""

    settings: Settings
    pasted: Sequence[Case]
    reference_code: bytes | None
    cases: Sequence[Case]  # the pasted ones, and the reference's


def new_challenge(
    chosen: Mapping[str, object], read: CaseFile, reference_code: bytes | None, file_name: str
) -> NewChallenge:
    """Return the challenge with these cases, which were read from `file_name`, and this reference.

    Each setting is as the golfer has chosen, or else as the file implies, or else a guess.
    """
    stated = {**read.settings, **chosen}
    settings = settings_of(stated)
    if "tolerance" in chosen:  # which holds only for floats, so 2 becomes 2.0
        read = read._replace(cases=[case.with_float_answers() for case in read.cases])

    def guessing(compare: Compare) -> Settings:
        """Return the settings with this way to compare, unless one is stated or it cannot be."""
        may_guess = "compare" not in stated and compare in settings.compares
        return replace(settings, compare=compare) if may_guess else settings

    cases = read.cases
    reference = None
    if reference_code is not None:
        # It must agree with the pasted cases, so those alone give a first guess at how to compare.
        cases = reference_cases(reference_code, read.cases, guessing(read.compare))
        reference = Reference(reference_code)
    if not cases and settings.kind != KindName.QUINE:
        raise GolfError(f"{file_name}: there are no cases in it")
    if settings.rules == RulesName.CODE_GOLF:
        _check_one_answer_each(cases, reference)
    compare = read.compare if read.cases else likely_compare(cases)
    settled = with_rules(guessing(compare), cases, reference)
    return NewChallenge(settled, read.cases, reference_code, cases)


def reference_with_inputs(saved: bytes, inputs: str | None) -> bytes:
    """Return a reference as it is stored, with any expression for its inputs at its end.

    The expression is only parsed here. Like the rest of the reference, it is run confined.
    """
    code, _ = without_editor_marks(saved)
    if inputs is None:
        return code + b"\n"
    try:
        ast.parse(inputs.strip(), mode="eval")
        return code + f"\n\nINPUTS = {inputs.strip()}\n".encode()
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        cause = error.msg if isinstance(error, SyntaxError) else "it cannot be parsed"
        raise GolfError(f"--inputs must be one Python expression: {cause}") from error


def _check_one_answer_each(cases: Sequence[Case], reference: Reference | None) -> None:
    """Refuse other right answers, which a hole would never accept: a run has one right output."""
    has_accepts = reference is not None and reference.has_accepts
    has_other_answers = any(case.also for case in cases if case.args)
    if has_accepts or has_other_answers:
        raise GolfError("under code.golf's rules, each input has just one right answer")
