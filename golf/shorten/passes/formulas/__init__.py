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
EFFORT_OF_A_FIRST_LOOK = 500  # to observe a piece, and search its quick sizes
QUICK_BYTES = 8  # the sizes up to this are searched in next to no time
LEAST_EFFORT_OF_A_TURN = 200  # since a search must build its bank anew for each turn
EFFORT_GROWTH_PER_BYTE = 5  # each size takes this many times as long as the one before
CHANCE_PER_BYTE_SAVED = 0.7  # each further byte that a find must save makes it less likely


def formulas(start: Variant, context: Context) -> Iterator[Candidate | Work]:
    """Yield code in which a piece has become an expression that no case refutes."""
    if not (context.referee.tools.has_python_syntax and context.screen.is_quick):
        return
    unseen = sorted(pieces(start.code, context.referee.focus(start.code)), key=_promise_of_piece)
    asked: list[Question] = []
    while asked or unseen:
        best = max(asked, key=_promise_of_question, default=None)
        promise_of_observing = _promise_of_piece(unseen[-1]) if unseen else 0
        if best and _promise_of_question(best) > promise_of_observing:
            context.load_engine()  # which takes a second, and so waits until there is a table
            yield from _turn(best, context.screen)
        else:
            asked += yield from _questions_on(unseen.pop(), context.screen)
        asked = [question for question in asked if question.is_open]


def _promise_of_piece(piece: Piece) -> float:
    """Return the chance of a find from a first look at a piece, for the effort."""
    size = len(piece.skeleton(dict.fromkeys(piece.calls, "_")))
    # A quick find would save at least this. Pieces that are longer still are all alike.
    bytes_saved = min(max(0, size - QUICK_BYTES), QUICK_BYTES)
    return CHANCE_PER_BYTE_SAVED**bytes_saved / EFFORT_OF_A_FIRST_LOOK


def _promise_of_question(question: Question) -> float:
    """Return the chance of a find at the question's next size, for the effort."""
    bytes_saved = question.longest - question.searched_up_to
    chance = question.chance * CHANCE_PER_BYTE_SAVED ** (bytes_saved - 1)
    return chance / max(LEAST_EFFORT_OF_A_TURN, EFFORT_GROWTH_PER_BYTE * question.last_effort)


def _questions_on(piece: Piece, screen: Screen) -> Generator[Work, None, list[Question]]:
    requirements = yield from observed(piece, screen.cases[:FIRST_CASES], screen)
    # If no case has reached the piece, then one that fails without it does.
    # The sign lets the 0 stand for a sum's terms too.
    if requirements == [] and (reaching := screen.failure(piece.replaced_by("-0"))):
        requirements = yield from observed(piece, [reaching], screen)
    return list(questions(piece, requirements)) if requirements else []


def _turn(question: Question, screen: Screen) -> Iterator[Candidate | Work]:
    """Search the next size, and the sizes after it for as long as they are quick."""
    from golf.search.search import Search  # which is slow to import

    table = question.table()
    if not table:
        question.is_closed = True
        return
    try:
        search = Search(table, PYTHON, _literals_for(question), screen.checkpoint)
        while question.is_open and question.table() == table:
            work_before = search.work
            finds = search.finds(question.searched_up_to + 1, question.piece.place)
            yield from _tested(islice(finds, MOST_FINDS), question, table, screen)
            question.last_effort = (search.work - work_before) / WORK_PER_CANDIDATE
            yield Work(question.last_effort)
            if search.work / WORK_PER_CANDIDATE > LEAST_EFFORT_OF_A_TURN:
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
        question.requirements += (yield from observed(piece, [refuting], screen)) or []
        if question.table() == table:
            question.fruitless_finds += 1
        # Too many fruitless finds also change the table, which is why it is made again.
        if question.table() != table:
            return
    question.searched_up_to += 1


def _literals_for(question: Question) -> list[int]:
    literals = {*LITERALS, *integers_in(question.piece.code)}
    values = {abs(requirement.value) for requirement in question.requirements}
    if len(values) <= FEW_VALUES:
        literals |= values
    return [literal for literal in literals if literal <= WIDE]
