"""A folder of .in and .out files, as contest judges keep their cases."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from golf.cases.limits import check_contents, check_size, saved_at, text_of
from golf.cases.tables.declared import TEXT, DeclaredTypes
from golf.cases.tables.reading import Side, answers_of, arguments_of, cases_from
from golf.cases.tables.table import Cell, Misfit, RawRow, RawTable
from golf.errors import GolfError
from golf.values import Case

NUMBER = re.compile("([0-9]+)")
NUMBERS_ON_ONE_LINE = re.compile(r"[-\d.e,\[\] \t]*")


def read_pairs(folder: Path, declared: DeclaredTypes) -> list[Case]:
    """Return a case for each pair of files, in the order of the numbers in their names."""
    pairs = _pairs(folder)
    rows = []
    for index, (given, answer) in enumerate(pairs):
        # A cell's line is its case's index here, so that a complaint can name the file.
        rows.append(RawRow([Cell(index, _text(given))], Cell(index, _text(answer)), [index]))
    table = RawTable(rows)
    inputs = [row.inputs[0].text for row in rows]
    outputs = [row.answer.text for row in rows]
    try:
        arguments = _side(lambda: arguments_of(table, declared), inputs, declared.arguments)
        answer_types = None if declared.answer is None else [declared.answer]
        answers = _side(lambda: answers_of(table, declared), outputs, answer_types)
    except Misfit as misfit:
        raise GolfError(f"{pairs[misfit.line][0].stem}: {misfit.cause}") from misfit
    cases = cases_from(arguments, answers)
    check_contents(cases, lambda index: pairs[index][0].name)
    return cases


def _side(read: Callable[[], Side], texts: Sequence[str], types: Sequence[object] | None) -> Side:
    """Return the inputs or the answers: as `read` gives them, or else as the files' plain texts.

    Plain text cannot be a misreading. So with no `types`, `read` is used only if each file is a
    line of numbers that leaves no doubt.
    """
    as_text: Side = [[text] for text in texts]
    if types == [TEXT]:
        return as_text
    if types is not None:
        return read()
    if not all(map(NUMBERS_ON_ONE_LINE.fullmatch, texts)):
        return as_text
    try:
        return read()
    except Misfit:
        return as_text


def _pairs(folder: Path) -> list[tuple[Path, Path]]:
    try:
        sizes = {path: path.stat().st_size for path in folder.iterdir() if path.is_file()}
    except OSError as error:
        raise GolfError(f"cannot read it: {error.strerror}") from error
    inputs = sorted((path for path in sizes if path.suffix == ".in"), key=_in_counting_order)
    answers = {path.stem: path for path in sorted(sizes) if path.suffix in (".out", ".ans")}
    if not inputs:
        raise GolfError("this folder has no .in files")
    if unpaired := answers.keys() ^ {path.stem for path in inputs}:
        stem = min(unpaired)
        if stem in answers:
            raise GolfError(f"{answers[stem].name} has no {stem}.in beside it")
        raise GolfError(f"{stem}.in has no {stem}.out beside it")
    check_size(sum(sizes[path] for path in (*inputs, *answers.values())))
    return [(path, answers[path.stem]) for path in inputs]


def _in_counting_order(path: Path) -> list[int | str]:
    """Return a key that puts test2.in before test10.in."""
    parts = NUMBER.split(path.stem)
    return [int(part) if NUMBER.fullmatch(part) else part for part in parts]


def _text(path: Path) -> str:
    try:
        return text_of(saved_at(path)).rstrip("\n")
    except GolfError as error:
        raise GolfError(f"{path.name}: {error}") from error
