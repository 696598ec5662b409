"""Ways to run the judge, and a right answer to build entries around."""

import json
import math
import os
import re
import shutil
import subprocess
import sys
import tomllib
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import product
from pathlib import Path

import pytest
from click.testing import CliRunner

from golf import cli, values
from golf.challenges.blackjack.challenge import EXAMPLES, PROBES, blackjack
from golf.challenges.building import build
from golf.challenges.entry import Entry
from golf.challenges.settings import Settings
from golf.conventions.matching import Compare, same
from golf.errors import Unavailable
from golf.judging.attempts import attempts
from golf.judging.judge import judge
from golf.judging.marks import MarkBook
from golf.judging.options import Options, new_seed
from golf.judging.score import Scorer
from golf.languages import LANGUAGES, discovery, wire
from golf.languages.wire import Form, Outcome
from golf.running.limits import Limits
from golf.running.runner import GaveUp
from golf.running.workspace import Workspace
from golf.values import Case
from reference.cards import RANKS

ROOT = Path(__file__).resolve().parent.parent
os.environ["GOLF_LANGUAGES"] = str(ROOT / "tests/languages")  # which has none of a user's own
GOLF = (sys.executable, "-P", "-m", "golf")
EXAMPLE_PROGRAMS = tomllib.loads((ROOT / "tests/examples.toml").read_text())
# What GOLF_RUBY and its kin held before any interpreter was hidden.
CHOSEN_INTERPRETERS = {id: os.environ.get(each.variable, "") for id, each in LANGUAGES.items()}

# n(cards) is right for any three upper-case cards with the ace as A, and raises for anything else.
COUNT = (
    "def n(s):\n"
    " a,b,c=[min('A23456789TJQK'.index(x)+1,10)for x in s];d=21-a-b\n"
    " return(d<10)*(52-4*d-(a>d)-(b>d)-(c>d))"
)
VALUES = "lambda a,b,c:(d:=21-a-b)<10 and 52-4*d-(a>d)-(b>d)-(c>d)"
FEWEST_REPEATS = Limits(repeating_seconds=0)  # for any test that is not about luck
EVERY_REPEAT = Limits(repeating_seconds=math.inf)  # so that luck is caught by a count
NEAR_MISS = VALUES.replace("<10", "<9")

BLACKJACK = blackjack()
_SOME_HANDS = ["".join(cards) for cards in product(RANKS, repeat=3)][::23]
FEW_HANDS = blackjack(
    tuple(dict.fromkeys([*_SOME_HANDS, *EXAMPLES, "KQJ", *(p for each in PROBES for p in each)]))
)
# A program's stdin and arguments. The same input twice, so that state that leaks shows.
INPUTS = [("12\n", ()), ("12\n", ()), ("3\n4", ()), ("", ("5", "6")), ("", ()), ("12\n", ())]

# Runs golf, and kills it once it has opened, made, renamed or removed so many paths in a folder.
KILLED_AT = """
import os, sys
from golf.__main__ import main
left, folder = int(sys.argv.pop(1)), sys.argv.pop(1)
def hook(event, arguments):
    global left
    if event in ("open", "os.rename", "os.mkdir", "os.remove") and str(arguments[0]).startswith(folder):
        left -= 1
        if left < 0:
            os.kill(os.getpid(), 9)
sys.addaudithook(hook)
main()
"""

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="it needs /proc")


def with_n(rest):
    return f"{COUNT}\n{rest}"


def require(kind, reason):
    """Skip, unless GOLF_TEST_REQUIRE lists this kind, as CI does."""
    if kind in os.environ.get("GOLF_TEST_REQUIRE", "").split():
        pytest.fail(f"{kind} is required here: {reason}")
    pytest.skip(f"{kind}: {reason}")


def hide_interpreters():
    """Hide all but Python, so that a test that does not ask for one fails on every machine."""
    for language in CHOSEN_INTERPRETERS.keys() - {"python"}:
        os.environ[LANGUAGES[language].variable] = "hidden-until-the-test-asks-for-it"


def interpreter(language):
    """Ask for an interpreter. The test has it from here on, or is skipped if it is missing."""
    os.environ[LANGUAGES[language].variable] = CHOSEN_INTERPRETERS[language]
    try:
        found = discovery.find(LANGUAGES[language])
    except Unavailable as error:
        require(language, str(error))
    # Every Debian has perl-base, which runs programs but lacks what the driver of functions needs.
    if language == "perl" and not any(Path(each, "B.pm").exists() for each in found.readable):
        require(language, "it lacks its standard modules; on Debian, install the package perl")
    return found


def tool(name):
    """Ask for a program that is no interpreter, such as git, and return its path."""
    return shutil.which(name) or require(name, "it is not on PATH")


def challenge_of(cases, compare="exact", reference=None, **settings):
    """Each case is (args, expected), or (args, expected, other right answers)."""
    pasted = [Case(list(args), *answers) for args, *answers in cases]
    return build(
        Settings("test", compare=Compare(compare), **settings),
        pasted,
        reference and reference.encode(),
    )


AS_IT_IS = {"numbers": "plain", "notation": "bare"}  # pins that leave a number few conventions
# Pins for a test that is not about the search for a convention, which is slow on a failing entry.
ON_A_LINE = {**AS_IT_IS, "form": "program", "shape": "lines", "newline": True}
USUAL_CARDS = {"division": "text", "case": "upper", "ace": "letter", "order": "last"}
AS_A_STRING = {**USUAL_CARDS, "shape": "string"}
DOUBLING = challenge_of([([n], 2 * n + 1) for n in range(12)])


class Shared:
    """What `judged` passes from entry to entry, as --each does, under the fixture `one_workspace`."""

    workspace = None
    seed = new_seed()


def judged(
    code, language="python", flags="", pins=None, challenge=None, seconds=2, limits=None, **options
):
    interpreter(language)
    saved = code if isinstance(code, bytes) else code.encode()
    options = Options(pins or {}, limits or replace(FEWEST_REPEATS, seconds=seconds), **options)
    entry = Entry(saved, LANGUAGES[language], flags)
    challenge = challenge or BLACKJACK
    workspace = None
    if Shared.workspace and not challenge.files:  # which a workspace must hide from the start
        workspace = Shared.workspace
        options = replace(options, seed=Shared.seed)
    return on_any_system(judge(entry, challenge, options, workspace))


def on_any_system(result):
    """The result without the note that only a system with no sandbox adds."""
    return replace(result, notes=tuple(n for n in result.notes if not n.startswith("not confined")))


def without_sandbox_notes(printed):
    """What a command prints on a system that can confine, given what it printed on any."""
    return re.sub(r"(?m)^.*: not confined.*\n|; not confined.*", "", printed)


@contextmanager
def prepared(language, code, flags="", challenge=None):
    entry = Entry(code.encode(), LANGUAGES[language], flags, interpreter(language))
    options = Options(limits=Limits(seconds=30, kept=65536), exact=True)
    program = attempts(entry, challenge or BLACKJACK, options)[0].program
    with Workspace() as workspace, workspace.prepare(program) as ready:
        yield ready


def first_attempt(challenge, code=b"0"):
    return attempts(Entry(code, LANGUAGES["python"]), challenge, Options())[0]


def scorer_for(attempt, challenge):
    return Scorer(attempt, challenge.rules, MarkBook(attempt.task, attempt.program.language))


def quickest(ready, form):
    return next(ready.runners(form))


def program_outcomes(language, code, flags="", cold=False):
    """The facts that a driver gave, or None if real processes ran; then each run's crash and output."""
    takes_arguments = LANGUAGES[language].traits.takes_arguments
    lines = [wire.program_line(*given) for given in INPUTS if takes_arguments or not given[1]]
    with prepared(language, code, flags) as ready:
        for runner in [ready.real(Form.PROGRAM)] if cold else ready.runners(Form.PROGRAM):
            with suppress(GaveUp):
                replies = runner.probe(lines, 30, lanes=1)
                break
    return None if runner.is_real else runner.facts, [(r.status, r.printed) for r in replies]


def assert_driver_agrees(language, code, flags="", is_fast=True):
    facts, outcomes = program_outcomes(language, code, flags)
    assert (facts is not None) == is_fast
    if is_fast:
        assert outcomes == program_outcomes(language, code, flags, cold=True)[1]
    return outcomes


def assert_values_survive(language, identity, given, types=None):
    """Through the function's driver, and through its stand-alone program."""
    challenge = challenge_of([([value], value) for value in given])
    with prepared(language, identity, challenge=challenge) as ready:
        plan = ready.plan
        if types is None:
            pattern = wire.pattern_of([[value]] for value in given)
            types = plan.signatures(pattern)[0].types if plan.signatures else ""
        lines = [wire.function_line([[value]], types) for value in given]
        assert ready.definition.function
        replies = quickest(ready, Form.FUNCTION).probe(lines, 30, lanes=1)
        replies += ready.real(Form.FUNCTION).run(lines).replies
    for reply, value in zip(replies, [*given, *given], strict=True):
        assert reply.outcome == Outcome.RETURNED, reply
        assert same(wire.value_in(reply.text), value), (reply.text, values.encode(value))


def link_output(result, site="ato"):
    import sites

    return sites.link_output(result, site)


def golf(*arguments, stdin=b"", env=None, command=GOLF, **options):
    done = subprocess.run(
        [*command, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        env=os.environ | (env or {}),
        timeout=600,
        **options,
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in done.stderr
    return done


def killed_at(step, folder):
    """The golf command, allowed to touch the folder `step` times and killed at the next."""
    return sys.executable, "-c", KILLED_AT, str(step), str(folder)


def json_lines(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def invoke(*arguments, stdin=b"", env=None):
    """As `golf`, but in this process."""
    done = CliRunner().invoke(
        cli.golf, list(map(str, arguments)), input=stdin, env=env, catch_exceptions=False
    )
    return subprocess.CompletedProcess(arguments, done.exit_code, done.stdout, done.stderr)
