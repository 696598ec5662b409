"""Which challenge a command is about."""

import os
from collections.abc import Sequence
from pathlib import Path

from golf.challenges.challenge import SETTINGS, Challenge
from golf.conventions.pins import Part
from golf.errors import GolfError

DEFAULT = "blackjack"


def located(chosen: str | None, entry: str | None = None) -> Path | None:
    """Return where a golfer's own challenge is, or None for blackjack.

    `chosen` is a folder, a file of cases or a reference. Without it, golf.toml is looked for from
    the working folder upwards, and then from the entry's file upwards.
    """
    if chosen:
        return None if chosen == DEFAULT else Path(chosen)
    folders = [Path.cwd(), *Path.cwd().parents]
    if entry:
        folders += Path(os.path.abspath(entry)).parents
    return next((folder for folder in folders if os.path.lexists(folder / SETTINGS)), None)


def load(path: Path | None) -> Challenge:
    """Return the challenge at this path, or blackjack. Only what that one needs is imported."""
    if not path:
        from golf.challenges.blackjack.challenge import blackjack

        return blackjack()
    if not path.exists():
        raise GolfError(f"there is no challenge at {path}")
    from golf.challenges.folder import opened

    return opened(path.parent if path.name == SETTINGS else path)


def parts(is_own: bool) -> Sequence[Part]:
    """Return what can be pinned, without loading a challenge, which may run its reference."""
    from golf.challenges.blackjack import vocabulary
    from golf.conventions import standard

    return standard.PARTS if is_own else vocabulary.PARTS
