"""What one entry is asked: some cases, the ways to write them, and what counts as right."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from golf import values
from golf.challenges.breakdown import Breakdown
from golf.challenges.probes import Probes, telling_cases
from golf.conventions.comparator import Comparator
from golf.conventions.pins import Pins
from golf.conventions.reading import UNREAD, Reading
from golf.conventions.standard import StandardVocabulary
from golf.conventions.vocabulary import Vocabulary
from golf.languages.language import Language
from golf.languages.wire import Reply
from golf.running.program import Enough
from golf.values import Args, Case, Scalar, Type, Value


class Endless(NamedTuple):
    """How to judge an entry that is meant never to end."""

    terms: int  # after which it is stopped
    enough: Enough  # picks those terms out of what it has printed
    has_begun: Callable[[str], bool]  # whether what it printed is a row of terms at all
    terms_in: Callable[[str], Sequence[str]]  # all that it has printed whole


class Indexing(NamedTuple):
    """How an entry is asked for one term of a sequence, whose own cases are an index and a term.

    If the cases count from 0 and the entry from 1, then `first` is 0 and `asked_as` is 1.
    """

    first: int  # the index of the first term, in those cases
    asked_as: int  # the input that makes this entry give that term
    gives_a_list: bool  # of all the terms up to the one that is asked for


@dataclass(frozen=True, eq=False)
class Task:
    """What an entry must do to pass. A case's *position* is its index in `cases`."""

    cases: Sequence[Case]
    comparator: Comparator
    vocabulary: Vocabulary
    probes: Probes  # none if the rules have only one convention
    sample: Case  # the one that shows a convention in reports and links
    examples: Sequence[Case] = ()  # those that the challenge's page shows
    pins: Pins = field(default_factory=dict)  # that hold for every entry
    function: str = ""  # the name that an entry must give its function, if any
    endless: Endless | None = None
    indexing: Indexing | None = None  # for a sequence
    is_smallest_first: bool = False  # so the cases need not be sorted by size
    is_shuffled: bool = True  # or else its cases are run in their own order
    breakdowns: Sequence[Breakdown] = ()  # one for each case, if a case is a run on many inputs

    @cached_property
    def answer_type(self) -> Type:
        return values.type_of(case.expected for case in self.cases)

    @cached_property
    def longest_answer(self) -> int:
        """The characters that a right answer may need, as JSON."""
        answers: list[Any] = [each for case in self.cases for each in (case.expected, *case.also)]
        if set(map(type, answers)) <= {int, bool}:  # then the longest is the least or the greatest
            answers = [min(answers), max(answers)]
        return max(len(values.encode(answer)) for answer in answers) + self.comparator.spare_room

    @cached_property
    def peers(self) -> Sequence[int]:
        """For each case, the position of the first with the same answer, which is its peer.

        A reply is right for both or for neither, so it need only be compared for the peer.
        """
        if self.comparator.reads_args:
            return range(len(self.cases))
        first_with: dict[object, int] = {}
        peers = []
        for position, (_, answer, also) in enumerate(self.cases):
            if also or isinstance(answer, list):  # which would be slow to compare
                peers.append(position)
            else:
                peers.append(first_with.setdefault((type(answer), answer), position))
        return peers

    @cached_property
    def one_for_each_answer(self) -> Sequence[Case]:
        """A case for each of a decision's answers. If all are true, a false one is made up."""
        answers = [case.expected for case in self.cases]
        if self.answer_type == Type(Scalar.BOOL):
            answers = [True, False]
        distinct = {values.encode(answer): answer for answer in answers}
        return [Case(self.sample.args, answer) for answer in distinct.values()]

    @cached_property
    def input_count(self) -> int:
        """How many different inputs it has. On a hole, one case has many."""
        return self.count_inputs(range(len(self.cases)))

    def count_inputs(self, positions: Collection[int]) -> int:
        """Return how many different inputs the cases at these positions have between them."""
        if not self.breakdowns:
            return len(positions)
        runs = (self.breakdowns[position] for position in positions)
        return len({tuple(arguments) for run in runs for arguments in run.inputs})

    def is_right(self, reading: Reading, reply: Reply, case: Case, language: Language) -> bool:
        """Return whether the reply, read in this way, answers the case."""
        answer = reading.answer_in(reply, language, case)
        if answer is None or reading is UNREAD:
            return False
        if self.endless and not reply.is_endless:
            return False
        return self.comparator.is_right(reading.style, answer, case)

    def can_pose(self, args: Args) -> bool:
        """Return whether this input, as the challenge writes it, can be put to the entry."""
        return not self.indexing or index_in(args) >= self.indexing.first

    def posed(self, args: Args) -> Args:
        """Return this task's input for one that is written as in the challenge's cases."""
        if not self.indexing:
            return args
        return [index_in(args) - self.indexing.first + self.indexing.asked_as]

    def written_answer(self, answer: Value) -> Value:
        """Return the entry's answer to a `posed` input, as the challenge's cases would have it."""
        if self.indexing and self.indexing.gives_a_list and isinstance(answer, list):
            return answer[-1] if answer else None
        return answer

    def smallest_first(self, positions: Iterable[int]) -> list[int]:
        """Return the positions in order of the size of their input."""
        if self.is_smallest_first:
            return sorted(positions)
        return sorted(positions, key=lambda position: values.size_of(self.cases[position].args))


def index_in(args: Args) -> int:
    """Return the index of a sequence's term, which is its case's one argument."""
    (index,) = args
    assert isinstance(index, int)
    return index


def task_on(cases: Sequence[Case], comparator: Comparator, pins: Pins, function: str = "") -> Task:
    """Return the task of answering a golfer's own cases."""
    probes = telling_cases(cases)
    sample = cases[probes[0][0]]
    vocabulary = StandardVocabulary(cases)
    return Task(cases, comparator, vocabulary, probes, sample, pins=pins, function=function)
