"""Ways to run the shortener and its screen. Work is bounded by counts, never by time."""

from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from random import Random

from helpers import FEWEST_REPEATS, challenge_of, judged

from golf.challenges.entry import Entry
from golf.cli.clock import TimeUp
from golf.cli.extras import load_engine
from golf.judging.options import Options
from golf.shorten.proposing import Candidate, Context
from golf.shorten.referee import Referee
from golf.shorten.screen.screen import Screen
from golf.shorten.shortener import Shortener
from golf.shorten.variants import Variant

AMPLE_SECONDS = 600


def nothing():
    pass


def table(function, inputs, compare="exact"):
    return challenge_of([([given], function(given)) for given in inputs], compare)


def referee_of(code, challenge, language="python", at=None, flags="", cold=False):
    passed = judged(code, language, flags, challenge=challenge)
    assert passed.passed, passed.message
    entry = Entry(passed.source, passed.language, flags)
    return Referee(entry, Options(limits=FEWEST_REPEATS, cold=cold), replace(passed, seconds=1), at)


@contextmanager
def opened(referee, task=None, pause=nothing):
    with closing(Screen(referee, task or referee.passed.task, AMPLE_SECONDS, pause)) as screen:
        screen.open()
        yield screen


@contextmanager
def screen_of(code, challenge, language="python", **options):
    with opened(referee_of(code, challenge, language, **options)) as screen:
        assert screen.is_quick
        yield screen


def survivors(screen, codes):
    size = screen.most_candidates
    groups = [codes[first : first + size] for first in range(0, len(codes), size)]
    failures = [failure for group in groups for failure in screen.glance(group).result()]
    glanced = [code for code, failure in zip(codes, failures, strict=True) if failure is None]
    return [code for code in glanced if screen.failure(code) is None]


def gains(referee, size=0, most=30_000, task=None, **options):
    """Until one is of that size, or so many candidates have been tried."""
    shortener, found = None, []

    def pause():
        if shortener and shortener.tried.total() > most:
            raise TimeUp

    with opened(referee, task, pause) as screen:
        shortener = Shortener(screen, **options)
        with suppress(TimeUp), closing(shortener.gains(load_engine)) as coming:
            while not found or found[-1].result.score > size:
                found.append(next(coming))
    return found


def proposed(propose, screen, loading=load_engine):
    """The candidates of one pass, for the screen's entry."""
    referee = screen.referee
    context = Context(referee, screen, Random(0), [], loading)
    made = propose(Variant(referee.code, len(referee.code)), context)
    return (each.code for each in made if isinstance(each, Candidate))
