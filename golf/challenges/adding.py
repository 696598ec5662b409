"""Adding cases to a challenge's folder."""

import os
from collections.abc import Sequence
from pathlib import Path

from golf import drafts, values
from golf.cases.cases import CaseFile, Content, parse_cases
from golf.cases.json_cases import json_lines, looks_like_json
from golf.cases.limits import check_size, saved_at, text_of
from golf.cases.tables.declared import types_of
from golf.challenges import folder
from golf.challenges.challenge import SETTINGS, Challenge
from golf.challenges.settings import KindName, read_settings
from golf.errors import GolfError
from golf.text import counted
from golf.values import Case


def read_additions(data: bytes, name: str, types: str | None, challenge: Challenge) -> CaseFile:
    """Return the cases in this text. Without `types`, they have those of the challenge's own."""
    settings = read_settings(_home_of(challenge) / SETTINGS)
    if settings.kind in (KindName.OUTPUT, KindName.QUINE):
        raise GolfError(f"a challenge of kind '{settings.kind}' has just one case")
    if settings.runs:
        raise GolfError("a hole's cases are the site's runs; make it again for new ones")
    if types is None and not looks_like_json(text_of(data)):
        types = types_of(challenge.cases)
    if settings.kind == KindName.SEQUENCE:
        read = parse_cases(data, name, types, Content.TERMS)
        return read._replace(cases=_as_terms_of(challenge, read.cases))
    return parse_cases(data, name, types)


def add_cases(challenge: Challenge, cases: Sequence[Case]) -> tuple[Challenge, list[Case]]:
    """Store those of the cases that are new, or else none. Return the challenge, and those cases.

    The folder is read again while other writers are kept out, so that theirs are not lost.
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


def _as_terms_of(challenge: Challenge, terms: Sequence[Case]) -> list[Case]:
    """A row of terms is read as counting from 0, and so starts at the challenge's first index."""
    if not terms or terms[0].args != [0]:
        return list(terms)
    first = _index_of(challenge.cases[0])
    if not challenge.task.comparator.agrees(terms[0].expected, challenge.cases[0]):
        start = values.shown(challenge.cases[0].expected, 60)
        raise GolfError(f"give the sequence's terms from the first, which is {start}")
    return [term._replace(args=[index]) for index, term in enumerate(terms, first)]


def _index_of(term: Case) -> int:
    (index,) = term.args
    assert isinstance(index, int)
    return index


def _new_among(cases: Sequence[Case], challenge: Challenge) -> list[Case]:
    """Return those that the challenge lacks. Raise GolfError if one contradicts it."""
    known = {values.encode(case.args): case for case in challenge.cases}
    wanted = len(challenge.task.sample.args)
    new = []
    for case in cases:
        if len(case.args) != wanted:
            raise GolfError(f"a case has {counted(wanted, 'argument')} here, not {len(case.args)}")
        stored = known.setdefault(values.encode(case.args), case)
        if stored is case:
            new.append(case)
        elif not _is_the_same_answer(case, stored, challenge):
            given = f"{challenge.display.label(case)} -> {values.shown(case.expected, 60)}"
            known_answer = values.shown(stored.expected, 60)
            raise GolfError(f"{given} contradicts the stored case, which has {known_answer}")
    return new


def _is_the_same_answer(case: Case, stored: Case, challenge: Challenge) -> bool:
    rights = (stored._replace(expected=right) for right in (stored.expected, *stored.also))
    return any(challenge.task.comparator.agrees(case.expected, right) for right in rights)


def _append(new: Sequence[Case], file: Path, home: Path) -> None:
    """Add lines, and leave those that are there as they were written."""
    saved = saved_at(file) if file.exists() else b""
    if saved and not os.access(file, os.W_OK):
        raise GolfError(f"{file} is read-only")
    lines = text_of(saved).rstrip().encode()
    whole = (lines + b"\n" if lines else b"") + json_lines(new)
    check_size(len(whole))
    try:
        pasted = parse_cases(whole, folder.CASES).cases
    except GolfError as error:
        raise GolfError(f"nothing was added, since {file} has not one case on each line") from error
    if read_settings(home / SETTINGS).kind == KindName.SEQUENCE:
        _check_no_gap(pasted)
    folder.with_cases(home, pasted)  # which holds them to the reference and the rules
    drafts.write_files({file: whole})


def _check_no_gap(terms: Sequence[Case]) -> None:
    """A sequence's terms are known by their order alone."""
    for index, term in enumerate(terms, _index_of(terms[0])):
        if term.args != [index]:
            raise GolfError(f"the next term has the index {index}; give the terms without a gap")
