"""How an entry's size, language and division are written, in every report and table."""

from collections.abc import Sequence

from golf.challenges.challenge import Challenge
from golf.source.scoring import Score


def units(challenge: Challenge) -> list[Score]:
    """Return the units in which a size is shown, with the one that is scored first."""
    others = [unit for unit in challenge.display.sizes if unit != challenge.score]
    return [challenge.score, *others]


def sizes(challenge: Challenge, size: int, chars: int) -> str:
    """Return words such as "55 bytes", or "40 chars, 55 bytes"."""
    return ", ".join(unit.counted(unit.of(size, chars)) for unit in units(challenge))


def language(name: str, packages: Sequence[str], flags: str) -> str:
    """Return words such as "Python 3 + numpy", or "Perl -p"."""
    with_packages = " + ".join([name, *packages])
    return f"{with_packages} {flags}".strip()


def division(challenge: Challenge, name: str | None) -> str:
    """Return the division's name, or "" if it is the challenge's only one."""
    goes_without_saying = list(challenge.divisions) == [name]
    if name is None or goes_without_saying:
        return ""
    return name
