"""The pass that searches for a shorter integer expression in place of each piece of Python code.

Each of the `pieces` is observed, which gives `questions` for the expression search. A question is
searched one size at a time. Whatever has the best chance for its effort is done next, be it a look
at a new piece or one more size.
"""

from collections.abc import Generator, Iterator
from itertools import islice

from golf.search.expression import Expression
from golf.search.grammar import PYTHON, WIDE
from golf.search.table import Table
from golf.shorten.passes.formulas.observing import observed
from golf.shorten.passes.formulas.pieces import Piece, integers_in, pieces
from golf.shorten.passes.formulas.questions import Question, questions
from golf.shorten.proposing import Candidate, Context, Work
from golf.shorten.screen.screen import Screen
from golf.shorten.variants import Variant

FIRST_CASES = 30  # that a piece is observed on; any case that refutes a find is added
LITERALS = range(100)
FEW_VALUES = 2  # a piece that has no more than these may well be written with them
MOST_FINDS = 40  # of one size; if none of those is shorter, the rest are only their variants

# Efforts are counted in candidates.
WORK_PER_CANDIDATE = 100_000  # as the search counts its work
TO_OBSERVE = 500  # a piece, which is also enough to search up to the next size
WITHIN_REACH = 8  # bytes
SHORTEST_TURN = 200  # since a search must build its bank anew for each turn
GROWTH = 5  # in the effort, for each byte more
PER_BYTE = 0.7  # the chance of a find, against that of one which is a byte longer


def formulas(start: Variant, context: Context) -> Iterator[Candidate | Work]:
    """Yield code in which a piece has become an expression that no case refutes."""
    if not (context.referee.tools.has_python_syntax and context.screen.is_quick):
        return
    unseen = sorted(pieces(start.code, context.referee.focus(start.code)), key=_promise_of_piece)
    asked: list[Question] = []
    while asked or unseen:
        best = max(asked, key=_promise_of_question, default=None)
        if best and not (unseen and _promise_of_piece(unseen[-1]) >= _promise_of_question(best)):
            context.load_engine()  # which takes a second, and so waits until there is a table
            yield from _turn(best, context.screen)
        else:
            asked += yield from _questions_on(unseen.pop(), context.screen)
        asked = [question for question in asked if question.is_open]


def _promise_of_piece(piece: Piece) -> float:
    """Return the chance of a find from a first look at a piece, for the effort."""
    size = len(piece.skeleton(dict.fromkeys(piece.calls, "_")))
    out_of_reach = min(max(0, size - WITHIN_REACH), WITHIN_REACH)
    return PER_BYTE**out_of_reach / TO_OBSERVE


def _promise_of_question(question: Question) -> float:
    """Return the chance of a find at the question's next size, for the effort."""
    bytes_saved = question.longest - question.exhausted
    chance = question.chance * PER_BYTE ** (bytes_saved - 1)
    return chance / max(SHORTEST_TURN, GROWTH * question.effort)


def _questions_on(piece: Piece, screen: Screen) -> Generator[Work, None, list[Question]]:
    events = yield from observed(piece, screen.cases[:FIRST_CASES], screen)
    # If no case has reached the piece, then one that fails without it does.
    if events == [] and (reaching := screen.failure(piece.replaced_by("-0"))):
        events = yield from observed(piece, [reaching], screen)
    return list(questions(piece, events)) if events else []


def _turn(question: Question, screen: Screen) -> Iterator[Candidate | Work]:
    """Search the next size, and the sizes after it for as long as they are quick."""
    from golf.search.search import Search  # which is slow to import

    table = question.table()
    if not table:
        question.is_closed = True
        return
    try:
        search = Search(table, PYTHON, _literals_for(question), screen.pause)
        while question.is_open and question.table() == table:
            work_before = search.work
            finds = search.finds(question.exhausted + 1, question.piece.place)
            yield from _tested(islice(finds, MOST_FINDS), question, table, screen)
            question.effort = (search.work - work_before) / WORK_PER_CANDIDATE
            yield Work(question.effort)
            if search.work / WORK_PER_CANDIDATE > SHORTEST_TURN:
                return
    except MemoryError:
        question.is_closed = True


def _tested(
    finds: Iterator[Expression], question: Question, table: Table, screen: Screen
) -> Iterator[Candidate | Work]:
    """Put each find of one size to every case, until one is right or the table has changed."""
    piece = question.piece
    for find in finds:
        text = question.written(find)
        code = piece.replaced_by(text)
        if len(code) >= len(piece.code):
            continue
        refuting = screen.failure(code)
        if not refuting:
            question.is_closed = True
            yield Candidate(code, f"{piece.text} -> {text}")
            return
        question.events += (yield from observed(piece, [refuting], screen)) or []
        if question.table() == table:
            question.refusals += 1
        if question.table() != table:
            return
    question.exhausted += 1


def _literals_for(question: Question) -> list[int]:
    literals = {*LITERALS, *integers_in(question.piece.code)}
    values = {abs(event.value) for event in question.events}
    if len(values) <= FEW_VALUES:
        literals |= values
    return [literal for literal in literals if literal <= WIDE]
