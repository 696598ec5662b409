"""Where a golfer's cases, a kind and a set of rules meet, and become a challenge."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from golf import languages, values
from golf.cache import digest, kept
from golf.cases.limits import check_cases
from golf.challenges.breakdown import is_a_run
from golf.challenges.challenge import Challenge
from golf.challenges.display import Display
from golf.challenges.kinds import Kind, quine
from golf.challenges.kinds.cases import CasesKind
from golf.challenges.kinds.output import OutputKind
from golf.challenges.kinds.sequence import SequenceKind
from golf.challenges.reference import Reference
from golf.challenges.rules import Rules, arc
from golf.challenges.rules.code_golf import CodeGolf
from golf.challenges.rules.code_golf.display import HoleDisplay, SingleCasesDisplay
from golf.challenges.rules.stack_exchange import StackExchange
from golf.challenges.settings import ARC_FUNCTION, KindName, RulesName, Settings
from golf.challenges.task import task_on
from golf.conventions.comparator import Comparator
from golf.conventions.decision_comparator import TRUTHY, DecisionComparator
from golf.conventions.matching import Compare
from golf.conventions.reading import Answer, Style
from golf.conventions.value_comparator import ABSOLUTE, Accepts, Comparison, ValueComparator
from golf.errors import GolfError
from golf.languages.python.installed import own_interpreter
from golf.values import Case, Value

CACHE_FORMAT = 5  # raise it when a reference's answers are worked out or refused differently
MOST_EXAMPLES = 20  # of the pasted cases, which a report tells apart from a reference's
SHOWN_OF_AN_ANSWER = 60  # characters
SHOWN_OF_AN_INPUT = 80
LOOSE_TOLERANCE = 0.5  # from here on, it was more likely meant as a number of decimal places


def build(settings: Settings, pasted: Sequence[Case], code: bytes | None = None) -> Challenge:
    """Return the challenge on these cases, and on those of the reference whose `code` this is."""
    cases = pasted
    reference = None
    if code is not None:
        cases = reference_cases(code, pasted, settings)
        reference = Reference(code, settings.function)
    if settings.kind == KindName.QUINE:
        cases = [quine.PLACEHOLDER]
    if not cases:
        raise GolfError("the challenge has no cases and no reference")

    settings = with_rules(settings, cases, reference)

    comparison = Comparison(settings.compare, settings.tolerance, is_rounded=not reference)
    accepts = _accepts(settings, reference)
    comparator = _comparator(cases, comparison, accepts)
    task = task_on(cases, comparator, settings.convention, settings.function)
    if reference:  # or else every case is an example
        task = replace(task, examples=cases[: min(len(pasted), MOST_EXAMPLES)])
    challenge = Challenge(
        name=settings.name,
        task=task,
        kind=_kind(settings.kind, comparison, accepts),
        rules=_rules(settings),
        display=_display_class(settings)(task, reference, list(_remarks(settings, reference))),
        score=settings.score,
        forbidden=re.compile(settings.forbid) if settings.forbid else None,
        pasted=len(pasted),
        is_exhaustive=settings.exhaustive,
        reference_code=reference.as_an_entry() if reference else b"",
    )
    try:
        challenge.check_pins(settings.convention)
    except GolfError as error:
        raise GolfError(f"under [convention], {error}") from error
    return challenge


def with_rules(settings: Settings, cases: Sequence[Case], reference: Reference | None) -> Settings:
    """Return the settings with their rules named. Raise GolfError if the cases do not fit them.

    If the settings name none, grids for a function `p` get ARC's, and all else Stack Exchange's.
    """

    def suits_arc() -> bool:
        is_plain = settings.kind == KindName.CASES and settings.compare == Compare.EXACT
        return is_plain and not _accepts(settings, reference) and arc.are_grids(cases)

    if not settings.rules:
        is_arc = settings.function == ARC_FUNCTION and suits_arc()
        return replace(settings, rules=RulesName.ARC if is_arc else RulesName.STACK_EXCHANGE)
    if settings.rules == RulesName.ARC and not suits_arc():
        raise GolfError("under rules 'arc', each case has one input, and one grid for its answer")
    if settings.runs and not all(map(is_a_run, cases)):
        raise GolfError("with key 'runs', each case has one list of texts, and a text to print")
    return settings


def _kind(name: KindName, comparison: Comparison, accepts: Accepts | None) -> Kind:
    match name:
        case KindName.CASES:
            return CasesKind()
        case KindName.OUTPUT:
            return OutputKind(comparison, accepts)
        case KindName.SEQUENCE:
            return SequenceKind(comparison)
        case KindName.QUINE:
            return quine.QuineKind()


def _rules(settings: Settings) -> Rules:
    match settings.rules:
        case RulesName.CODE_GOLF:
            return CodeGolf(settings)
        case RulesName.ARC:
            return arc.Arc()
    return StackExchange()


def _display_class(settings: Settings) -> type[Display]:
    if settings.rules != RulesName.CODE_GOLF:
        return Display
    return HoleDisplay if settings.runs else SingleCasesDisplay


def _accepts(settings: Settings, reference: Reference | None) -> Accepts | None:
    """Return the reference's own test of an answer, if it has one and the challenge can use it."""
    if not (reference and reference.has_accepts):
        return None
    # An entry for a sequence chooses its own indices, so the test could not know its arguments.
    if settings.kind == KindName.SEQUENCE:
        return None
    return reference.accepts


def _comparator(
    cases: Sequence[Case], comparison: Comparison, accepts: Accepts | None
) -> Comparator:
    if accepts:
        return ValueComparator(cases, comparison, accepts)
    if comparison.compare == Compare.DECISION:
        return DecisionComparator(cases)
    return ValueComparator(cases, comparison)


def _remarks(settings: Settings, reference: Reference | None) -> Iterator[str]:
    """Yield a warning for each thing that may not work as the challenge's setter meant."""
    if settings.compare == Compare.FLOAT and settings.tolerance >= LOOSE_TOLERANCE:
        yield f"a tolerance of {settings.tolerance:g} lets almost anything through; is 1e-6 meant?"
    if reference and reference.has_accepts and not _accepts(settings, reference):
        yield "a sequence has one right term in each place, so `accepts` is unused for entries"


def reference_cases(code: bytes, pasted: Sequence[Case], settings: Settings) -> list[Case]:
    """Return the pasted cases, then the reference's other inputs with its answers.

    They are kept in the user's cache. If they were in the challenge's folder, whoever shared that
    could have put false answers there.
    """
    settings_that_matter = replace(settings, name="", rules=None, exhaustive=False, convention={})
    python = own_interpreter().version
    name = digest([], CACHE_FORMAT, python, code, values.encode(pasted), settings_that_matter)

    def work_out() -> list[Case]:
        return _worked_out(Reference(code, settings.function), pasted, settings)

    return [Case(*fields) for fields in kept(f"answers/{name}.json", work_out)]


def _worked_out(reference: Reference, pasted: Sequence[Case], settings: Settings) -> list[Case]:
    """Run the reference, and hold it to the pasted cases."""
    comparison = Comparison(settings.compare, settings.tolerance, is_rounded=True)
    # Even a sequence can use it here, since the pasted terms have the reference's own indices.
    accepts = reference.accepts if reference.has_accepts else None
    comparator = _comparator(pasted, comparison, accepts)
    cases = _kind(settings.kind, comparison, accepts).cases_from(reference, pasted)
    position_of = {values.encode(case.args): at for at, case in enumerate(cases[: len(pasted)])}
    for case in pasted:
        position = position_of.get(values.encode(case.args))
        if position is None:  # a term past the reference's last
            cases.append(case)
        else:
            _check_agreement(cases[position].expected, case, comparator)
            cases[position] = _with_the_others(cases[position], case)
    check_cases(cases)
    return cases


def _with_the_others(case: Case, pasted: Case) -> Case:
    """Return the reference's case, with the other right answers that were pasted for its input."""
    if not pasted.also:
        return case
    rights = [pasted.expected, *pasted.also]
    return case._replace(also=[right for right in rights if right != case.expected])


def _check_agreement(answer: Value, pasted: Case, comparator: Comparator) -> None:
    """Raise GolfError unless the reference's answer is right on the pasted case, read leniently."""
    if not comparator.is_decision:
        style = comparator.plain._replace(trimmed=True, tolerance=ABSOLUTE)
    elif isinstance(answer, str) and isinstance(pasted.expected, str):
        style = comparator.plain  # words must be the same, since even "no" is truthy
    else:
        style = Style(TRUTHY)
    returned = Answer(answer, is_printed=False, language=languages.default())
    if answer == pasted.expected or comparator.is_right(style, returned, pasted):
        return
    given = values.shown(answer, SHOWN_OF_AN_ANSWER)
    args = values.shown(pasted.args, SHOWN_OF_AN_INPUT)
    wanted = values.shown(pasted.expected, SHOWN_OF_AN_ANSWER)
    raise GolfError(f"the reference gives {given} for {args}, and the pasted case has {wanted}")
