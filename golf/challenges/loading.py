"""Finding the challenge that a command is about, and loading it.

The imports inside functions keep a check on blackjack from waiting for the readers of cases.
"""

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
    if chosen == DEFAULT:
        return None
    if chosen:
        return Path(chosen)
    folders = [Path.cwd(), *Path.cwd().parents]
    if entry:
        folders += Path(os.path.abspath(entry)).parents
    for folder in folders:
        if os.path.lexists(folder / SETTINGS):
            return folder
    return None


def load(path: Path | None) -> Challenge:
    """Return the challenge at this path, or blackjack if there is no path."""
    if not path:
        from golf.challenges.blackjack.challenge import blackjack

        return blackjack()
    if not path.exists():
        raise GolfError(f"there is no challenge at {path}")
    from golf.challenges.folder import opened

    if path.name == SETTINGS:  # which stands for its folder
        return opened(path.parent)
    return opened(path)


def parts(is_own: bool) -> Sequence[Part]:
    """Return what can be pinned on a golfer's own challenge, or else on blackjack.

    No challenge is loaded for this, since to load one may mean running its reference.
    """
    from golf.challenges.blackjack import vocabulary
    from golf.conventions import standard

    return standard.PARTS if is_own else vocabulary.PARTS
