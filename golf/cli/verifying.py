"""What `board`, `standings` and `add-case` share: running the stored entries, and how that went."""

from collections.abc import Sequence

from golf.challenges.challenge import Challenge
from golf.cli import status
from golf.cli.command_line import CommandLine
from golf.cli.output.progress import ProgressBar
from golf.store import board
from golf.store.board import BoardRow, Unjudged
from golf.verdict import Verdict


def with_verdicts(
    rows: Sequence[BoardRow], challenge: Challenge, given: CommandLine
) -> list[BoardRow]:
    """Run each row's entry, and return the rows."""
    with ProgressBar("verifying") as progress:
        return board.verified(rows, challenge, given.options(challenge), progress)


def was_run(row: BoardRow) -> bool:
    return row.verdict not in (Verdict.UNAVAILABLE, *Unjudged)


def has_failed(row: BoardRow) -> bool:
    return was_run(row) and row.verdict != Verdict.PASS


def exit_status(rows: Sequence[BoardRow]) -> int:
    """Return a board's status. An entry whose interpreter is missing does not count against it."""
    if any(map(has_failed, rows)):
        return status.NOT_PASSED
    if any(row.verdict in (Unjudged.UNREADABLE, Unjudged.REFUSED) for row in rows):
        return status.NOT_JUDGED
    return status.ALL_PASSED
