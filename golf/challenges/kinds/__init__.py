"""The kinds of challenge. Each is a module here, and `building` picks one by golf.toml's `kind`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Protocol

from golf.challenges.task import Task
from golf.values import Case

if TYPE_CHECKING:  # blackjack has no use for it, and so need not wait for the import
    from golf.challenges.reference import Reference


class Kind(Protocol):
    """Knows which tasks an entry may be doing, given the challenge's cases."""

    cases_suffice: bool  # they are the whole challenge, however few they are
    depends_on_source: bool  # the answer is made from the entry's source, so it may not read that

    def cases_from(self, reference: "Reference", pasted: Sequence[Case]) -> list[Case]:
        """Return the cases that a reference gives. Any for pasted inputs come first."""

    def tasks(self, written: Task, code: bytes) -> Sequence[Task]:
        """Return what an entry with this code may be asked, likeliest first."""

    def extended(
        self, cases: Sequence[Case], wanted: Sequence[Case], spare: Sequence[Case]
    ) -> list[Case] | None:
        """Return the cases with all the `wanted` ones added, and some of the `spare` ones.

        Return None if the kind cannot hold them, as a sequence cannot have a gap.
        """
