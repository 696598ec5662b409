"""Choosing oracles, when the user has named none.

A few cases prove little, so an entry that passes them is also run on generated inputs. An oracle is
other code, whose answers to those inputs the entry's are compared with.
"""

import math
from collections.abc import Iterator
from dataclasses import replace

from golf import languages
from golf.challenges import reference
from golf.challenges.entry import Entry
from golf.judging.comparing.oracle import Oracle
from golf.judging.options import Options
from golf.judging.result import Result
from golf.languages.python.installed import own_interpreter
from golf.sandbox.host import host
from golf.store import board
from golf.store.board import Unjudged
from golf.store.entries import Store, Stored


def oracles_for(passed: Result, store: Store, options: Options) -> Iterator[Oracle]:
    """Yield the challenge's reference, and then the stored entries, with the best oracle first."""
    challenge = passed.challenge
    if challenge.reference_code:
        entry = Entry(challenge.reference_code, languages.default(), interpreter=own_interpreter())
        limits = replace(options.limits, seconds=reference.LIMITS.seconds)
        yield Oracle("the reference", entry, Options(limits=limits))
    # To allow one entry to run unconfined is not to allow all that others have stored.
    if host().support.why_unconfined:
        return
    sound = (each for each in store.entries() if _is_sound(each, passed))
    for stored in sorted(sound, key=_preference):
        assert stored.metadata
        own_options = stored.own_options(challenge, options, stored.metadata.convention)
        yield Oracle(stored.full_name, stored.entry(), own_options)


def _is_sound(stored: Stored, passed: Result) -> bool:
    """Return whether it was submitted, can be read, and is not the entry itself."""
    row = board.unverified(stored, passed.challenge)
    can_be_judged = row.verdict == Unjudged.UNVERIFIED  # any other says why it cannot be
    return can_be_judged and (stored.language, stored.code()) != (passed.language, passed.source)


def _preference(stored: Stored) -> tuple[object, ...]:
    """Return a key that puts quick languages first, and then old entries, as the least golfed."""
    assert stored.metadata
    start_seconds = stored.language.interpreter.start_seconds or math.inf
    return start_seconds, stored.metadata.date, stored.name
