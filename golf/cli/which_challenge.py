"""Finding and loading the challenge that a command line is about."""

import logging
import os
from dataclasses import replace
from pathlib import Path

from golf.challenges import loading
from golf.challenges.challenge import Challenge
from golf.cli.command_line import CommandLine

log = logging.getLogger(__name__)


def challenge_path(given: CommandLine, entry_name: str = "") -> Path | None:
    """Return where this entry's challenge is, or None for blackjack.

    A challenge may lie beside the entry's file. An entry that is no file, such as code from -e,
    goes with the first file on the command line.
    """
    files = (name for name in [entry_name, *given.names] if os.path.isfile(name))
    return loading.located(given.challenge, next(files, None))


def load_challenge(given: CommandLine, entry_name: str = "") -> Challenge:
    """Return this entry's challenge, scored as --score says. Raise GolfError for a bad pin."""
    path = challenge_path(given, entry_name)
    log.info("the challenge is %s", path or loading.DEFAULT)
    challenge = loading.load(path)
    if given.score:
        challenge = replace(challenge, score=given.score)
    challenge.check_pins(given.pins)
    return challenge
