"""Finding a pass, confirming it and choosing a miss, on runners that have no processes."""

import itertools
import json
import math
from dataclasses import replace

import pytest
from helpers import challenge_of, scorer_for

from golf.challenges.attempt import Role
from golf.challenges.blackjack.challenge import blackjack
from golf.challenges.entry import Entry
from golf.conventions.convention import Rarity
from golf.errors import GolfError, Refused
from golf.judging.attempts import attempts
from golf.judging.bench import Setup
from golf.judging.calls import Calls
from golf.judging.finding import NotThisForm, Objection
from golf.judging.judge import decide, settle
from golf.judging.options import Options
from golf.judging.prober import RETRIED_TOGETHER
from golf.judging.search import HALTS_BEFORE_GIVING_UP
from golf.languages import LANGUAGES, wire
from golf.languages.wire import Fact, Form, Outcome, Reply
from golf.running.limits import Budget, Limits
from golf.running.runner import GaveUp, Run
from golf.verdict import Verdict
from reference.bust import bust_count

BLACKJACK = blackjack()
DIFFERENCES = challenge_of([([41, 12], 29), ([5, 30], -25), ([70, 18], 52), ([3, 2], 1)])


class FakeFunction:
    """Calls a Python function. `cost` says how many seconds a call would have taken."""

    form, start_seconds, lanes, is_real = Form.FUNCTION, 0, 1, False
    limits = Limits(repeating_seconds=math.inf)  # so that repeats go by their count

    def __init__(self, function, cost=lambda *args: 1e-5, facts=()):
        self.function, self.cost, self.facts = function, cost, set(facts)
        self.budget = Budget(self.limits.total_seconds)
        self.probed, self.runs, self.repeats = [], [], []

    def arguments(self, line):
        return json.loads(line)[2]

    def answer(self, line):
        _, _, args, *curried = json.loads(line)
        if curried:
            return Reply(Outcome.MISFIT)
        try:
            return Reply(Outcome.RETURNED, json.dumps(self.function(*args)))
        except (TypeError, ValueError, KeyError, RecursionError) as error:
            return Reply(Outcome.RAISED, f"{type(error).__name__}: {error}")

    def reply(self, line, seconds):
        cost, allowed = self.cost(*self.arguments(line)), seconds + self.start_seconds
        self.budget.spend(min(cost, allowed))
        return Reply(Outcome.TIMEOUT) if cost > allowed else self.answer(line)

    def probe(self, lines, seconds, lanes=0):
        self.probed += [(line, seconds) for line in lines]
        return [self.reply(line, seconds) for line in lines]

    def run(self, lines, watch=lambda replies: False):
        self.runs.append(lines)
        replies = [None] * len(lines)
        for index, line in enumerate(lines):
            replies[index] = self.reply(line, self.limits.seconds)
            if replies[index].is_halt or watch(replies):
                break
        costs = [self.cost(*self.arguments(line)) for line in lines]
        return Run(replies, costs.index(max(costs)) if lines else None)

    def run_afresh(self, groups):
        for lines in groups:
            self.repeats.append(lines)
            yield [self.answer(line) for line in lines]


class FakeProgram(FakeFunction):
    """Its function is given stdin and the arguments. What it returns is printed."""

    form = Form.PROGRAM

    def arguments(self, line):
        stdin, arguments = wire.input_in(line)
        return stdin.decode(), *arguments

    def answer(self, line):
        try:
            return Reply(Outcome.EXITED, printed=str(self.function(*self.arguments(line))))
        except (TypeError, ValueError, KeyError) as error:
            return Reply(Outcome.EXITED, type(error).__name__, status=1)


def setup_of(*runners, challenge=BLACKJACK, **changes):
    """The last of the runners stands for real processes, and any before it for drivers."""
    *drivers, real = runners
    real.is_real = True
    role = Role.FUNCTION if real.form == Form.FUNCTION else Role.PROGRAM
    planned = attempts(Entry(b"0", LANGUAGES["python"]), challenge, Options())
    attempt = next(each for each in planned if each.role is role)._replace(**changes)
    rounds = [attempt.task.vocabulary.conventions(real.form, Rarity.USUAL, {})]
    scorer = scorer_for(attempt, challenge)
    return Setup(
        attempt, challenge.rules, rounds, Calls(attempt.task, "seed"), scorer, drivers, real
    )


def found(*runners, challenge=BLACKJACK):
    return settle(setup_of(*runners, challenge=challenge))


def decided(*steps):
    """Each step is an attempt's setup, or else the refusal of a function."""
    refused = setup_of(FakeFunction(None)).attempt
    remaining = iter(steps)

    class FakeBench:
        def set_up(self, attempt):
            step = next(remaining)
            if isinstance(step, Refused):
                raise step
            return step

    return decide([getattr(step, "attempt", refused) for step in steps], FakeBench())


def on_a_list(cards):
    if not (isinstance(cards, list) and all(isinstance(card, str) for card in cards)):
        raise TypeError
    return bust_count(*cards)


def off_by_one(cards):
    return on_a_list(cards) + 1


def giving_up(*args):
    raise GaveUp("it broke")


def test_one_run_is_enough_and_no_probe_is_made_twice():
    runner = FakeFunction(on_a_list)
    assert found(runner).trial.convention.settings()["shape"] == "list"
    assert len(runner.runs) == 1
    assert len(set(runner.probed)) == len(runner.probed) < len(*setup_of(runner).rounds)


def test_a_counterexample_spares_the_next_convention_its_run():
    runner = FakeFunction(lambda cards: on_a_list(cards) + (cards == ["4", "5", "6"]))
    assert len(found(runner).trial.failing) == 1
    assert len(runner.runs) == 1


def test_a_slow_call_is_given_the_full_time():
    def difference(a, b):
        return a - b

    assert found(FakeFunction(difference, cost=lambda *args: 1), challenge=DIFFERENCES).passed
    slower = found(FakeFunction(difference, cost=lambda *args: 3), challenge=DIFFERENCES)
    assert slower.verdict == "timeout"


@pytest.mark.parametrize("start_seconds", [0, 1], ids=["cut off", "allowed for"])
@pytest.mark.parametrize(
    ("program", "most_starts"),
    [
        (lambda stdin: eval(stdin.replace("\n", "-", 1), {}) if stdin[0].isdigit() else "", 12),
        (lambda stdin, a, b: int(a) - int(b), 24),
    ],
    ids=["stdin", "arguments"],
)
def test_a_program_that_is_slow_to_start_is_not_probed_for_long(
    program, most_starts, start_seconds
):
    runner = FakeProgram(program, cost=lambda *args: 0.5)
    runner.start_seconds = start_seconds
    assert found(runner, challenge=DIFFERENCES).passed
    assert runner.budget.spent <= most_starts * 0.5


def test_a_slow_program_that_is_wrong_is_told_so_before_its_time_runs_out():
    runner = FakeProgram(lambda *given: 7, cost=lambda *args: 0.9)
    finding = found(runner, challenge=DIFFERENCES)
    assert (finding.verdict, finding.is_cut_short) == ("wrong", True)


@pytest.mark.parametrize("wrong_share", [1, 0.5])
def test_a_slow_entry_that_has_failed_is_not_counted_to_the_end(wrong_share):
    def function(cards):
        return on_a_list(cards) + (wrong_share == 1 or cards[2] in "A23456")

    runner = FakeFunction(function, cost=lambda *args: 0.01)
    finding = found(runner)
    assert finding.verdict == "wrong"
    assert 20 <= len(finding.trial.replies) < 600


def test_hangs_under_other_conventions_do_not_hide_the_right_one():
    runner = FakeFunction(on_a_list, cost=lambda a, *rest: 0 if isinstance(a, list) else math.inf)
    assert found(runner).passed


def test_an_entry_that_hangs_on_all_text_and_codes_is_still_tried_on_values():
    def takes_values(*args):
        return len(args) == 3 and all(type(each) is int and each <= 10 for each in args)

    def count(*values):
        return bust_count(*("A23456789T"[value - 1] for value in values))

    runner = FakeFunction(count, cost=lambda *args: 1e-5 if takes_values(*args) else math.inf)
    assert found(runner).trial.convention.division == "values"
    assert found(runner).passed


def test_a_repeat_is_held_to_the_reading_of_the_first_run():
    lines = challenge_of([(["a"], "a\nb"), (["c"], "c\nb")])
    runner = FakeFunction(lambda text: text + "\nb")
    runner.run_afresh = lambda groups: (
        [Reply(Outcome.RETURNED, json.dumps(f"{runner.arguments(line)[0]} \nb")) for line in lines]
        for lines in groups
    )
    assert not found(runner, challenge=lines).passed


def test_a_program_that_prints_nothing_is_not_reported_by_another_conventions_crash():
    def silent(stdin, a, b, c):
        return "" * (int(a) + int(b) + int(c))

    runner = FakeProgram(silent)
    assert found(runner).verdict == "wrong"


@pytest.mark.parametrize("fake", [FakeFunction, FakeProgram])
def test_an_entry_that_always_hangs_is_waited_for_only_a_few_times(fake):
    runner = fake(on_a_list, cost=lambda *args: math.inf)
    assert found(runner, challenge=DIFFERENCES).verdict == "timeout"
    waits = [line for line, seconds in runner.probed if seconds == Limits().seconds]
    assert 1 <= len(waits) <= 1 + RETRIED_TOGETHER
    assert len(runner.probed) < 2 * HALTS_BEFORE_GIVING_UP
    assert not runner.runs


def test_the_nearest_miss_is_found_though_it_fails_the_first_probe():
    trial = found(FakeFunction(lambda cards: on_a_list(cards) + (cards[:2] == ["8", "8"]))).trial
    assert (trial.convention.settings()["shape"], len(trial.failing)) == ("list", 13)


def test_among_equal_misses_the_one_with_the_most_different_answers_is_reported():
    def on_text_alone(a, b):
        return int(a) - int(b) + 1 if type(a) is str else 0

    trial = found(FakeFunction(on_text_alone), challenge=DIFFERENCES).trial
    assert trial.convention.settings()["numbers"] == "text"


def test_answers_that_vary_more_than_the_right_ones_are_no_nearer():
    parities = challenge_of([([n], n % 2) for n in range(20, 30)])
    runner = FakeFunction(lambda n: 5 + n % 2 if type(n) is int else int(n + "0"))
    assert found(runner, challenge=parities).trial.convention.settings()["numbers"] == "plain"


@pytest.mark.parametrize(
    ("driver", "real", "passes", "is_real", "objection"),
    [
        (on_a_list, on_a_list, True, False, None),
        (off_by_one, off_by_one, False, False, None),
        (on_a_list, off_by_one, False, True, Objection.DISAGREEMENT),
        (lambda cards: -1, on_a_list, True, True, Objection.DISAGREEMENT),
        (giving_up, on_a_list, True, True, None),
    ],
)
def test_real_processes_have_the_last_word(driver, real, passes, is_real, objection):
    finding = found(FakeFunction(driver), FakeFunction(real))
    assert (finding.passed, finding.is_real, finding.objection) == (passes, is_real, objection)


def test_a_real_process_that_is_right_overrules_a_miss_that_looks_like_it():
    in_hex = challenge_of([([n], hex(n + 1)) for n in range(250, 260)])
    assert found(
        FakeFunction(lambda n: hex(n)), FakeFunction(lambda n: hex(n + 1)), challenge=in_hex
    ).passed


def test_a_pass_with_no_chance_in_it_costs_only_one_real_process():
    real = FakeFunction(on_a_list)
    assert found(FakeFunction(on_a_list, facts=[Fact.DETERMINISTIC]), real).passed
    assert (real.probed, real.runs, len(real.repeats)) == ([], [], 1)


def test_any_other_pass_is_repeated_in_16_real_processes_that_try_every_case_between_them():
    real = FakeFunction(on_a_list)
    assert found(FakeFunction(on_a_list), real).passed
    assert len(real.repeats) == 16
    assert len({line for lines in real.repeats for line in lines}) == 2197


def test_slow_repeats_stop_at_two():
    real = FakeFunction(on_a_list)
    real.limits = Limits(repeating_seconds=0)
    assert found(real).passed
    assert len(real.repeats) == 2


@pytest.mark.parametrize("fake", [FakeFunction, FakeProgram])
@pytest.mark.parametrize("unlucky", range(16))
def test_one_bad_toss_in_16_is_a_miss_and_no_other_runner_gives_it_a_second_chance(fake, unlucky):
    tosses = itertools.count()
    real = fake(lambda *given: 42)
    real.run_afresh = lambda groups: (
        [fake(lambda *given, toss=toss: 7 if toss == unlucky else 42).answer(lines[0])]
        for toss, lines in zip(tosses, groups, strict=False)
    )
    finding = found(fake(lambda *given: 42), real, challenge=challenge_of([([], 42)]))
    assert (finding.verdict, finding.failed_repeat) == ("wrong", Objection.UNSTEADY)


def test_a_failure_in_a_repeat_stands_though_it_never_comes_again():
    calls = itertools.count()
    real = FakeFunction(lambda a, b: a - b + (next(calls) == 0))
    real.limits = Limits(repeating_seconds=0)
    real.run_afresh = lambda groups: ([real.answer(lines[0])] for lines in groups)
    assert not found(FakeFunction(lambda a, b: a - b), real, challenge=DIFFERENCES).passed


def test_a_program_that_may_see_its_hash_seed_has_every_case_tried_on_new_drivers():
    driver = FakeProgram(lambda stdin: bust_count(*stdin.strip()), facts=[Fact.SEEDED])
    assert found(driver, FakeProgram(driver.function)).passed
    assert len(driver.repeats) == 16
    assert len({line for lines in driver.repeats for line in lines}) == 2197


def test_where_the_rules_have_one_convention_nothing_is_probed():
    hole = challenge_of([(["ab"], "ba"), (["cd"], "dc")], rules="code.golf")
    for answer, verdict in (lambda word: word[::-1], "pass"), (lambda word: word, "wrong"):
        real = FakeProgram(lambda stdin, *words, answer=answer: "\n".join(map(answer, words)))
        setup = setup_of(real, challenge=hole)
        finding = settle(setup._replace(rounds=hole.rules.conventions(setup.attempt, None)))
        assert (finding.verdict, real.probed, len(real.runs)) == (verdict, [], 1)
        assert len(real.repeats) == (16 if verdict == "pass" else 0)


def filling_the_stack(cards):
    raise RecursionError


@pytest.mark.parametrize(
    ("driver", "facts", "is_confirmed"),
    [
        (off_by_one, [Fact.SEALED], False),
        (off_by_one, [Fact.REUSABLE], True),
        (filling_the_stack, [Fact.SEALED], True),
    ],
)
def test_a_miss_goes_unconfirmed_only_if_the_code_cannot_notice_the_driver(
    driver, facts, is_confirmed
):
    real = FakeFunction(on_a_list)
    assert found(FakeFunction(driver, facts=facts), real).passed == is_confirmed
    assert bool(real.runs) == is_confirmed


@pytest.mark.parametrize("spoilt", [0, 5000, 2345], ids=["smallest", "largest", "slowest"])
def test_a_driver_that_is_wrong_on_one_telling_input_is_overruled(spoilt):
    doubling = challenge_of([([n], 2 * n + 1) for n in range(5001)])
    driver = FakeFunction(lambda n: 2 * n + 1, cost=lambda n: 0.1 * (n == 2345))
    real = FakeFunction(lambda n: 2 * n + (n != spoilt))
    assert found(driver, real, challenge=doubling).trial.failing == [spoilt]


def test_a_real_process_that_cannot_run_is_the_machines_fault():
    with pytest.raises(GolfError, match="this machine"):
        found(FakeFunction(giving_up), FakeFunction(giving_up))


def test_the_rules_say_how_a_pass_is_repeated():
    class Twice(type(DIFFERENCES.rules)):
        def repeats(self, first_run):
            return [[0, 0], [3]]

    runner = FakeFunction(lambda a, b: a - b)
    assert found(runner, challenge=replace(DIFFERENCES, rules=Twice())).passed
    assert [[runner.arguments(line) for line in lines] for lines in runner.repeats] == [
        [[41, 12], [41, 12]],
        [[3, 2]],
    ]


RAISES, HANGS = Refused(Verdict.ERROR, "ImportError"), Refused(Verdict.TIMEOUT, "not defined")


def near(stdin, *arguments):
    cards = stdin.strip()
    is_joined = set(cards) <= set("A23456789TJQK") and len(cards) == 3
    return bust_count(*cards) + (cards[0] == "8") if is_joined else "?"


@pytest.mark.parametrize(
    ("refusal", "program", "reported"),
    [
        (NotThisForm(), lambda *given: "?", None),
        (NotThisForm(), lambda *given: "", NotThisForm),
        (RAISES, lambda *given: "?", None),
        (RAISES, lambda *given: "", RAISES),
        (RAISES, lambda stdin, *arguments: {}[0] if arguments else int("?"), None),
        (HANGS, lambda *given: "?", HANGS),
        (HANGS, near, None),
    ],
)
def test_whether_the_miss_or_the_failed_definition_is_reported(refusal, program, reported):
    finding = decided(refusal, setup_of(FakeProgram(program)))
    assert reported in (finding.refusal, type(finding.refusal))
    assert finding.refusal or finding.trial.failing


def test_a_program_that_fails_alike_on_any_input_is_reported_by_its_error_alone():
    finding = decided(RAISES, setup_of(FakeProgram(lambda *given: int("?"))))
    assert (finding.verdict, str(finding.refusal)) == ("error", "ValueError")


def test_an_unlikely_attempt_is_reported_only_if_something_about_it_is_right():
    usual = setup_of(FakeFunction(lambda cards: int([])))
    for function, is_reported in (lambda cards: -1, False), (lambda cards: 0, True):
        unlikely = setup_of(FakeFunction(function), is_unlikely=True)
        assert decided(usual, unlikely).attempt.is_unlikely == is_reported


@pytest.mark.parametrize(("first", "passes"), [(RAISES, True), (HANGS, False)])
def test_the_file_as_saved_is_not_tried_after_a_hang(first, passes):
    assert decided(first, setup_of(FakeFunction(on_a_list), is_fallback=True)).passed == passes
