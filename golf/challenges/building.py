"""A folder, or one file of cases or a reference -> a challenge."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any

from golf import values
from golf.cache import cache_folder, digest
from golf.cases.cases import read_cases
from golf.cases.limits import check_cases, saved_at
from golf.challenges import kinds
from golf.challenges.challenge import FEW_CASES, SETTINGS, Challenge, telling_cases
from golf.challenges.folder import CASES, REFERENCE, Genre, House, Settings, read_settings
from golf.challenges.reference import Reference
from golf.conventions import decision, standard
from golf.conventions.comparing import ABSOLUTE, Comparison
from golf.conventions.layouts import Unreadable, literal_in
from golf.conventions.matching import Compare
from golf.conventions.reading import Answer, Comparator
from golf.errors import GolfError
from golf.languages.python import PYTHON, own_interpreter
from golf.running.limits import Limits
from golf.source.scoring import without_editor_marks
from golf.text import counted
from golf.values import NUMBERS, TEXTS, Case, Type

LONGEST_REFERENCE = 2**20
POSES = {Genre.SEQUENCE: kinds.sequence, Genre.QUINE: kinds.quine}
CACHE_FORMAT = 2  # raise it when a reference's answers are worked out or refused differently
MOST_EXAMPLES = 20
ROOM_TO_DIFFER = 4000  # where the reference decides, a right answer may be longer than its own
LOOSE_TOLERANCE = 0.5


def opened(path: Path) -> Challenge:
    if os.path.lexists(path / SETTINGS):
        return _from_folder(path)
    files = (str(path.resolve()),)
    if path.suffix.lower() == ".py":
        return replace(build(Settings(path.stem), [], reference_at(path)), files=files)
    read = read_cases(path)
    if not read.cases:
        raise GolfError(f"{path} holds no cases")
    settings = Settings(path.stem, compare=read.compare, function=read.function)
    return replace(build(settings, read.cases), files=files)


def _from_folder(path: Path) -> Challenge:
    settings = read_settings(path / SETTINGS)
    cases, reference = path / CASES, path / REFERENCE
    pasted = read_cases(cases).cases if os.path.lexists(cases) else []
    code = reference_at(reference) if os.path.lexists(reference) else None
    if not pasted and code is None and settings.kind != Genre.QUINE:
        raise GolfError(f"{path} has neither cases in {CASES} nor a {REFERENCE}")
    named = replace(settings, name=settings.name or path.resolve().name)
    files = str(cases.resolve()), str(reference.resolve())
    return replace(build(named, pasted, code), folder=path, files=files)


def reference_at(path: Path) -> bytes:
    if len(saved := saved_at(path, LONGEST_REFERENCE)) > LONGEST_REFERENCE:
        raise GolfError(f"{path} is over 1 MiB")
    return without_editor_marks(saved)[0]


def build(settings: Settings, pasted: Sequence[Case], code: bytes | None = None) -> Challenge:
    """`code` is the reference's."""
    cases, reference = pasted, None
    if code is not None:
        cases = reference_cases(code, pasted, settings)
        reference = Reference(code, settings.function)
    if settings.kind == Genre.QUINE:
        cases = [Case([], "")]  # each entry brings its own
    if not cases:
        raise GolfError("the challenge has no cases and no reference")
    is_arc_task = settings.function == "p" and values.type_of(c.expected for c in cases).depth == 2
    is_hole = settings.rules == House.CODE_GOLF
    is_whole = is_arc_task or is_hole or settings.kind in (Genre.OUTPUT, Genre.QUINE)
    # A reference's many inputs are taken for all that matter. Pasted cases are only a sample, and
    # a reference beside them must not make them count for more.
    has_many_from_reference_alone = not pasted and len(cases) >= FEW_CASES
    pose = POSES.get(settings.kind, kinds.hole if is_hole else None)

    def recast(challenge: Challenge, cases: Sequence[Case]) -> Challenge:
        posed = _on_cases(cases, settings, None, is_rounded=not reference)
        return replace(challenge, **posed, examples=[], pose=None)

    challenge = Challenge(
        **_on_cases(cases, settings, None if pose else reference, is_rounded=not reference),
        name=settings.name,
        examples=cases[: len(pasted)][:MOST_EXAMPLES] if reference else [],
        parts=standard.PARTS,
        divisions=(standard.STANDARD,),
        words=lambda position: ["--case", str(position + 1)],
        pins=settings.convention,
        pose=pose and partial(pose, recast),
        limits=kinds.HOLE_LIMITS if is_hole else Limits(),
        function=settings.function,
        cases_suffice=is_whole or has_many_from_reference_alone,
        pasted=len(pasted),
        score=settings.score,
        forbidden=re.compile(settings.forbid) if settings.forbid else None,
        is_hole=is_hole,
        is_quine=settings.kind == Genre.QUINE,
        remarks=_remarks(settings),
    )
    try:
        challenge.check_pins(settings.convention)
    except GolfError as error:
        raise GolfError(f"under [convention], {error}") from error
    return challenge


def _on_cases(
    cases: Sequence[Case], settings: Settings, reference: Reference | None, is_rounded: bool
) -> dict[str, Any]:
    """Those of a challenge's fields that follow from its cases."""
    probes, vocabulary = telling_cases(cases), cache(lambda: standard.vocabulary(cases))
    room = ROOM_TO_DIFFER if reference and reference.has_accepts else 0
    return {
        "cases": cases,
        "sample": cases[probes[0][0]],
        "probes": probes,
        "vocabulary": lambda pins: vocabulary(),
        "comparator": _comparator(settings, cases, reference, is_rounded),
        "case_of": partial(_case_of, cases, reference),
        "longest_answer": _longest_answer(cases) + room,
        "size": lambda position: _size(cases[position]),
    }


def _remarks(settings: Settings) -> tuple[str, ...]:
    if settings.compare != Compare.FLOAT or settings.tolerance < LOOSE_TOLERANCE:
        return ()
    return (f"a tolerance of {settings.tolerance:g} lets almost anything through; is 1e-6 meant?",)


def reference_cases(code: bytes, pasted: Sequence[Case], settings: Settings) -> list[Case]:
    """The pasted cases, then the reference's other inputs with its answers.

    They are kept in the cache. In a challenge's folder, whoever shared it could have put others.
    """
    bearing = replace(settings, name="", convention={})
    name = digest([], CACHE_FORMAT, own_interpreter().version, code, values.encode(pasted), bearing)
    path = cache_folder() / "answers" / f"{name}.json"
    with suppress(OSError, ValueError, TypeError):  # a file that was cut short is not JSON
        return [Case(*fields) for fields in values.decode(path.read_text())]
    cases = _worked_out(Reference(code, settings.function), pasted, settings)
    with suppress(OSError):  # only time is lost
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(values.encode(cases))
    return cases


def _worked_out(reference: Reference, pasted: Sequence[Case], settings: Settings) -> list[Case]:
    if settings.kind == Genre.OUTPUT:
        cases = [Case([], reference.output())]
    elif settings.kind == Genre.SEQUENCE:
        cases = [Case([n], term) for n, term in enumerate(reference.terms())]
    else:
        inputs = [*(case.args for case in pasted), *reference.inputs()]
        inputs = list({values.encode(args): args for args in inputs}.values())
        if not inputs:
            advice = "set INPUTS in it, or give --inputs or --cases"
            raise GolfError(f"the reference has no inputs; {advice}")
        cases = list(map(Case, inputs, reference.answers(inputs)))
    places = {values.encode(case.args): at for at, case in enumerate(cases[: len(pasted)])}
    comparator = _comparator(settings, pasted, reference, is_rounded=True)
    for case in pasted:
        if (at := places.get(values.encode(case.args))) is None:  # a term past the reference's
            cases.append(case)
        elif _agrees(comparator, cases[at].expected, case):
            cases[at] = cases[at]._replace(also=case.also)
        else:
            given = f"{values.shown(cases[at].expected, 60)} for {values.shown(case.args, 80)}"
            wanted = values.shown(case.expected, 60)
            raise GolfError(f"the reference gives {given}, and the pasted case has {wanted}")
    check_cases(cases)
    return cases


def _agrees(comparator: Comparator, value: values.Value, case: Case) -> bool:
    answer = Answer(value, False, PYTHON)
    lenient = comparator.plain._replace(trimmed=True, tolerance=ABSOLUTE)
    style = decision.TRUTHY if comparator.is_decision else lenient
    return value == case.expected or comparator.is_right(style, answer, case)


def _comparator(
    settings: Settings, cases: Sequence[Case], reference: Reference | None, is_rounded: bool
) -> Comparator:
    accepts = reference.accepts if reference and reference.has_accepts else None
    if settings.compare == Compare.DECISION and not accepts:
        return decision.comparator(cases)
    return Comparison(cases, settings.compare, settings.tolerance, is_rounded, accepts).comparator()


def _size(case: Case) -> tuple[int, str]:
    encoded = values.encode(case.args)
    return len(encoded), encoded


def _longest_answer(cases: Sequence[Case]) -> int:
    answers: list[Any] = [answer for case in cases for answer in (case.expected, *case.also)]
    if set(map(type, answers)) <= {int, bool}:
        answers = [min(answers), max(answers)]
    return max(map(len, map(values.encode, answers)))


def _case_of(cases: Sequence[Case], reference: Reference | None, words: Sequence[str]) -> Case:
    types = list(map(values.type_of, zip(*(case.args for case in cases), strict=True)))
    if len(words) != len(types):
        raise GolfError(f"give {counted(len(types), 'argument')}, not {len(words)}, or --case N")
    args = list(map(_argument, words, types))
    if known := next((case for case in cases if case.args == args), None):
        return known
    if not reference:
        raise GolfError("that input is not among the cases, and there is no reference to ask")
    return Case(args, reference.answer(args))


def _argument(word: str, wanted: Type) -> Any:
    """A literal, or where text is wanted, bare text."""
    is_text = wanted.scalar in TEXTS and not wanted.depth
    try:
        value = literal_in(word)
    except Unreadable as error:
        if is_text:
            return word
        raise GolfError(f"{word!r} is not a literal of type {wanted}") from error
    if is_text:
        return value if isinstance(value, str) else word
    if wanted.scalar in NUMBERS and not wanted.depth and isinstance(value, list | str):
        raise GolfError(f"{word!r} is not a number")
    is_one_item = wanted.depth and not isinstance(value, list)
    return [value] if is_one_item else float(value) if "." in word and type(value) is int else value
