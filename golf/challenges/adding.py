"""Adding cases to a challenge's folder."""

import os
from collections.abc import Sequence
from pathlib import Path

from golf import drafts, values
from golf.cases.cases import CaseFile, Content, parse_cases
from golf.cases.json_cases import json_lines, looks_like_json
from golf.cases.limits import check_size, saved_at, text_of
from golf.cases.tables.declared import types_of
from golf.cases.tables.table import Misfit
from golf.challenges import folder
from golf.challenges.challenge import SETTINGS, Challenge
from golf.challenges.settings import KindName, read_settings
from golf.challenges.task import index_in
from golf.errors import GolfError
from golf.text import counted
from golf.values import Case

SHOWN_OF_AN_ANSWER = 60  # characters


def read_additions(data: bytes, name: str, types: str | None, challenge: Challenge) -> CaseFile:
    """Return the cases in this text. Without `types`, they have those of the challenge's own."""
    settings = read_settings(_home_of(challenge) / SETTINGS)
    if settings.kind in (KindName.OUTPUT, KindName.QUINE):
        raise GolfError(f"a challenge of kind '{settings.kind}' has just one case")
    if settings.runs:
        raise GolfError("a hole's cases are the site's runs; make it again for new ones")
    text = text_of(data)
    if types is None and not looks_like_json(text):
        types = types_of(challenge.cases)
    is_a_row_of_terms = settings.kind == KindName.SEQUENCE and "->" not in text
    content = Content.TERMS if is_a_row_of_terms else Content.CASES
    try:
        read = parse_cases(data, name, types, content)
    except GolfError as error:
        misfit = error.__cause__
        if not isinstance(misfit, Misfit):
            raise
        # The reader's own advice is for `golf new`.
        raise GolfError(f"{misfit}; they are read as {types}, unless you give --types") from error
    if is_a_row_of_terms:
        return read._replace(cases=_from_the_first(read.cases, challenge))
    return read


def add_cases(challenge: Challenge, cases: Sequence[Case]) -> tuple[Challenge, list[Case]]:
    """Store the cases that are new. Return the challenge as it then is, and those cases.

    If one is refused, none is stored. The folder is read again while other writers are kept out,
    so that their cases are not lost.
    """
    home = _home_of(challenge)
    file = Path(os.path.realpath(home / folder.CASES))  # a symbolic link stays
    try:
        with drafts.locked(file.parent):
            new = _new_among(cases, folder.opened(home))
            if new:
                _append(new, file, home)
    except OSError as error:
        raise GolfError(f"nothing was added to {file}: {error.strerror}") from error
    return folder.opened(home), new


def _home_of(challenge: Challenge) -> Path:
    if not challenge.is_own:
        raise GolfError("blackjack is judged on every input; cases are for a challenge of your own")
    if not challenge.folder:
        raise GolfError("this challenge has no folder to keep cases in; make one with golf new")
    return challenge.folder


def _from_the_first(terms: Sequence[Case], challenge: Challenge) -> list[Case]:
    """Renumber a row of terms, which is read as counting from 0, to count as the challenge does."""
    if not terms or terms[0].args != [0]:  # a b-file has indices of its own
        return list(terms)
    first = index_in(challenge.cases[0].args)
    if not challenge.task.comparator.agrees(terms[0].expected, challenge.cases[0]):
        raise GolfError("give the sequence's terms from the first, or else each as INDEX -> TERM")
    return [term._replace(args=[index]) for index, term in enumerate(terms, first)]


def _new_among(cases: Sequence[Case], challenge: Challenge) -> list[Case]:
    """Return those that the challenge lacks. Raise GolfError if one contradicts it."""
    stored = {values.encode(case.args): case for case in challenge.cases}
    wanted = len(challenge.task.sample.args)
    new: dict[str, Case] = {}
    for case in cases:
        if len(case.args) != wanted:
            raise GolfError(f"a case has {counted(wanted, 'argument')} here, not {len(case.args)}")
        if known := stored.get(values.encode(case.args)):
            _check_agrees(case, known, challenge)
        else:
            new[values.encode(case)] = case  # once, if it was given twice
    return list(new.values())


def _check_agrees(case: Case, stored: Case, challenge: Challenge) -> None:
    """Raise GolfError unless each of the case's answers is one that the stored case allows."""
    rights = [stored._replace(expected=right) for right in (stored.expected, *stored.also)]
    for answer in case.expected, *case.also:
        if not any(challenge.task.comparator.agrees(answer, right) for right in rights):
            given = f"{challenge.display.label(case)} -> {values.shown(answer, SHOWN_OF_AN_ANSWER)}"
            known_answer = values.shown(stored.expected, SHOWN_OF_AN_ANSWER)
            raise GolfError(f"{given} contradicts the stored case, which has {known_answer}")


def _append(new: Sequence[Case], file: Path, home: Path) -> None:
    """Add lines, and leave those that are there as they were written."""
    saved = saved_at(file) if file.exists() else b""
    if saved and not os.access(file, os.W_OK):
        raise GolfError(f"{file} is read-only")
    lines = text_of(saved).rstrip().encode()
    if lines:
        lines += b"\n"
    whole = lines + json_lines(new)
    check_size(len(whole))
    try:
        pasted = parse_cases(whole, folder.CASES).cases
    except GolfError as error:
        raise GolfError(f"nothing was added, since {file} has not one case on each line") from error
    _check_would_open(home, pasted)
    drafts.write_files({file: whole})


def _check_would_open(home: Path, pasted: Sequence[Case]) -> None:
    """Raise GolfError if these cases would contradict the reference, or break the rules."""
    if read_settings(home / SETTINGS).kind == KindName.SEQUENCE:
        _check_no_gap(pasted)
    folder.with_cases(home, pasted)


def _check_no_gap(terms: Sequence[Case]) -> None:
    """Raise GolfError if an index is skipped, since a sequence's terms are known by their order."""
    for index, term in enumerate(terms, index_in(terms[0].args)):
        if term.args != [index]:
            raise GolfError(f"the next term has the index {index}; give the terms without a gap")
