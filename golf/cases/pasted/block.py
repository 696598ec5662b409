"""From a pasted block to its cases. Doubt means a refusal, since a misread is far worse."""

import re
from collections.abc import Sequence
from functools import partial

from golf.cases.pasted.arrows import read_arrows
from golf.cases.pasted.columns import read_columns
from golf.cases.pasted.labels import read_labels
from golf.cases.pasted.leftovers import left_out
from golf.cases.pasted.lines import Line, filled, is_aside, lines_of
from golf.cases.pasted.prompts import read_prompts
from golf.cases.pasted.turns import read_turns, sides_differ, stand_in_pairs
from golf.cases.pasted.verdicts import read_verdicts
from golf.cases.sequences import is_sequence
from golf.cases.tables.declared import DeclaredTypes
from golf.cases.tables.offers import read_or_offer
from golf.cases.tables.reading import TableCases, read_table
from golf.cases.tables.table import Misfit, RawTable, excerpt
from golf.errors import GolfError

SUREST_LAYOUT = 'write each case on a line as in `"text", [1, 2] -> 3`, which --edit lets you do'
SIGN_OF_CASES = re.compile(r"(?i)\w\W{0,9}([-=]>|\u2192)|\b(in|out)put|\btru(thy|e:)")


def read_block(text: str, declared: DeclaredTypes) -> TableCases:
    """Return a block's cases.

    Raise Unsettled if it can be read only with some `--types`. If it cannot be read at all, raise
    a GolfError that says how to rewrite it.
    """
    try:
        return read_or_offer(partial(_read, lines_of(text)), declared)
    except Misfit as misfit:
        raise GolfError(f"{misfit}; {SUREST_LAYOUT}{_other_kind(text)}") from misfit


def _read(lines: Sequence[Line], declared: DeclaredTypes) -> TableCases:
    table = _table_in(lines, declared)
    rest = left_out(table, lines, declared)
    others = [(line.number, line.text.strip()) for line in rest]
    return read_table(table, declared, others)


def _table_in(lines: Sequence[Line], declared: DeclaredTypes) -> RawTable:
    """Read by the first layout that claims the block. Those with the surest marks come first."""
    return (
        read_labels(lines)
        or read_verdicts(lines, declared)
        or read_arrows(lines)
        or read_prompts(lines)
        or _unmarked_table(lines, declared)
    )


def _unmarked_table(lines: Sequence[Line], declared: DeclaredTypes) -> RawTable:
    """With no mark between them, an answer may be beside its input or below it."""
    beside = read_columns(lines, declared)
    below = read_turns(lines)
    first = next((line for line in filled(lines) if not is_aside(line)), lines[0])
    if beside and stand_in_pairs(lines) and not declared.vouches_for_layout:
        raise Misfit(first.number, "each line may be a case, or each paragraph")
    if beside:
        return beside
    if below and (declared.vouches_for_layout or stand_in_pairs(lines) or sides_differ(below)):
        return below
    raise Misfit(first.number, f"nothing tells inputs from answers, from {excerpt(first.text)} on")


def _other_kind(text: str) -> str:
    """Return advice for a block that may be no table of cases at all, or else nothing."""
    if is_sequence(text):
        return "; for the terms of a sequence, give --kind sequence"
    if not SIGN_OF_CASES.search(text):
        return "; if it is the one text to print, give --kind output"
    return ""
