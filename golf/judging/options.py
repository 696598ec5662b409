"""What the user has asked of the judge."""

import os
import shlex
from dataclasses import dataclass, field

from golf.challenges.entry import Entry
from golf.conventions.pins import Pins
from golf.errors import GolfError
from golf.running.limits import Limits

SEED_VARIABLE = "GOLF_SEED"


def new_seed() -> str:
    """Return the seed of a run that is being replayed, or else one that no entry can know."""
    return os.environ.get(SEED_VARIABLE) or os.urandom(4).hex()


@dataclass(frozen=True)
class Options:
    pins: Pins = field(default_factory=dict)
    limits: Limits = Limits()
    cold: bool = False  # run every case in real processes; a driver may only look for the function
    exact: bool = False  # score the file as it was saved
    is_repeated: bool = True  # a pass must hold again in new, real processes
    looks_for_denials: bool = True  # after an error, which takes a few more processes
    most_failures: int | None = None  # that a result lists; all are counted
    trusted: Entry | None = None  # the one entry that may run even where it cannot be confined
    seed: str = field(default_factory=new_seed)  # of every shuffle


def split_flags(flags: str) -> tuple[str, ...]:
    """Return the flags as a shell would split them."""
    if not flags.isprintable():
        raise GolfError(f"cannot read the flags {flags!r}: they hold a control character")
    try:
        return tuple(shlex.split(flags))
    except ValueError as error:
        raise GolfError(f"cannot read the flags {flags!r}: {error}") from error
