"""The list of passes. A pass is a function from code to candidates, and knows of no other."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

from golf.shorten.edits import CONTEXT, Edit, Editor, applied, removals
from golf.shorten.formulas import formulas
from golf.shorten.layout import layouts
from golf.shorten.referee import Pause
from golf.shorten.screen import Screen
from golf.shorten.sketch import Span
from golf.shorten.tips import tips
from golf.shorten.variants import LIKELIHOODS, Variant, Variants

Candidates = Iterator[tuple[str, str]]  # code, and the name of its change if it has one

STRIDE = 300  # random edits of one variant, before the walk moves on
REACH = 12  # by how much a tip's candidate may be longer than the best
MOST_COUNTED, RAREST = 2**21, 0.05  # edits, and the least chance that one is made again
LONGEST = 8000  # characters; beyond it, one call for tips or formulas would outlast the time
FAR_BEHIND = 1.25  # a pass gives up a start that is this many times the best's size


class Proposal(NamedTuple):
    start: Variant
    code: str
    change: str


@dataclass
class Pass:
    name: str
    proposals: Iterator[Proposal | None]  # None while it has nothing to do
    share: float  # of the time, against the others'
    debt: float = 0  # the seconds that it has had, over its share; the lowest goes next
    tried: int = 0


def passes(screen: Screen, variants: Variants, load_engine: Pause) -> list[Pass]:
    referee = screen.referee
    random = variants.random
    tries = Counter[int]()
    tools = referee.entry.language.shortening
    is_python = tools.has_python_syntax

    def over(
        starts: Iterator[Variant | None], propose: Callable[[Variant], Candidates], reach: int
    ) -> Iterator[Proposal | None]:
        for start in starts:
            if not start:
                yield None
                continue
            for code, change in propose(start):
                best = variants.best.score
                if start.is_dropped or start.score > FAR_BEHIND * best + reach:
                    break
                if len(code) - len(start.code) <= max(-1, best + reach - start.score):
                    yield Proposal(start, code, change)
            yield Proposal(start, start.code, "")  # which is never tried, but lets a turn end

    def is_due(code: str, edit: Edit) -> bool:
        """An edit that was tried on one variant seldom does better on the next."""
        around = (code[max(0, start - CONTEXT) : end + CONTEXT] + new for start, end, new in edit)
        tries[key := hash(tuple(around)) % MOST_COUNTED] += 1
        return random.random() < max(1 / tries[key], RAREST)

    def made(code: str, edits: Iterable[Edit], may_repeat: bool = False) -> Candidates:
        due = (edit for edit in edits if may_repeat or is_due(code, edit))
        return ((applied(code, edit, is_python), "") for edit in due)

    def walk(start: Variant) -> Candidates:
        places = [referee.focus(start.code)]
        if start.splice and not referee.at:  # what has just changed may let its neighbours change
            places.append(Span(start.splice.start, start.splice.start + len(start.splice.text)))
        editor = Editor(start.code, is_python, random)
        return made(start.code, map(editor.edit, random.choices(places, k=STRIDE)))

    def search(start: Variant) -> Candidates:
        found = formulas(start.code, screen, load_engine) if len(start.code) <= LONGEST else ()
        return takewhile(lambda candidate: start is variants.best, found)

    def tipped(start: Variant) -> Candidates:
        return tips(start.code, tools) if len(start.code) <= LONGEST else iter(())

    def cuts(start: Variant, may_repeat: bool = False) -> Candidates:
        return made(start.code, removals(start.code), may_repeat)

    # Where each candidate costs a check, blind edits get little time, and detours are short.
    reach, slack, blind = (REACH, len(LIKELIHOODS) - 1, 1) if screen.has_driver else (2, 0, 0.1)
    wait = len(referee.code) / 500 / blind**2  # a large entry has quicker gains than the walk's
    each, best, combined = variants.each, variants.each_best, variants.combiner.combinations
    found = [
        Pass("layouts", over(each(reach), lambda v: layouts(v.code, tools), reach), 0.3),
        Pass("combinations", over(best(), lambda v: combined(v.code), 0), 2),
        Pass("tips", over(each(reach), tipped, reach), 1),
        Pass("removals", over(each(3), cuts, 0), blind, 0.02 / blind**2),
        Pass("removals", over(best(), lambda v: cuts(v, True), 0), blind / 2, 1 / blind),
        Pass("random edits", over(variants.at_random(), walk, slack), 3 * blind**2, wait),
    ]
    if is_python and screen.has_driver:
        # Where the answer is a grid, a piece is costly to observe and seldom has a formula.
        share, debt = (4, 0.2) if screen.task.answer_type.depth < 2 else (0.7, 2)
        found.append(Pass("formulas", over(best(), search, 0), share, debt))
    return found
