"""Getting an entry ready for an attempt: building it, finding its function, and its runners."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple, Self

from golf.challenges.attempt import Attempt, Role
from golf.challenges.rules import Rounds, Rules
from golf.conventions.convention import Convention
from golf.errors import Refused
from golf.judging.calls import Calls
from golf.judging.finding import BrokenDriver, NotThisForm, Snippet
from golf.judging.marks import MarkBook
from golf.judging.options import Options
from golf.judging.prober import CUT_OFF_SECONDS
from golf.judging.score import Scorer
from golf.languages import wire
from golf.languages.footers import Demonstration
from golf.languages.plan import Plan
from golf.languages.wire import NO_ARGUMENTS, Fact, Form, Outcome, Reply, Signature
from golf.running.limits import Budget
from golf.running.prepared import Prepared
from golf.running.program import Program
from golf.running.runner import GaveUp, Runner
from golf.running.workspace import Workspace
from golf.verdict import Verdict

UNREACHED_TERMS = 10**9  # so that the judge stops an endless function, and its footer never does


class Setup(NamedTuple):
    """An attempt, with all that it takes to make it."""

    attempt: Attempt
    rules: Rules
    rounds: Rounds  # the conventions that the rules offer it
    calls: Calls
    scorer: Scorer
    drivers: Iterable[Runner]  # quickest first
    real: Runner  # starts the interpreter anew for each call, with no driver
    function: str = ""  # the handle of the entry's function
    is_repeated: bool = True  # a pass must hold again in new, real processes


class Bench:
    """Holds one entry's builds until it has its verdict, so that its attempts can share them."""

    def __init__(
        self, workspace: Workspace, rules: Rules, budget: Budget, options: Options
    ) -> None:
        self._workspace = workspace
        self._rules = rules
        self._budget = budget
        self._options = options
        self._builds: dict[Hashable, Prepared | Refused] = {}
        self._held = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._held.close()

    def set_up(self, attempt: Attempt) -> Setup:
        """Return what it takes to make this attempt.

        Raise Refused if the entry does not build, or cannot take the attempt's role.
        """
        if attempt.role.is_routine:
            return self._set_up_a_routine(attempt)
        prepared = self._build(attempt, attempt.program)
        rounds = self._rounds(attempt, prepared.plan)
        if attempt.role is not Role.PROGRAM:
            function = _function_in(prepared)
            return self._with_runners(attempt, rounds, prepared, Form.FUNCTION, function)
        if not prepared.plan.process or Fact.NO_PROGRAM in prepared.facts:
            raise NotThisForm
        return self._with_runners(attempt, rounds, prepared, Form.PROGRAM)

    def warnings(self) -> list[str]:
        """Return all that the interpreter has warned of so far."""
        builds = [build for build in self._builds.values() if isinstance(build, Prepared)]
        return [warning for build in builds for warning in build.warnings()]

    def _set_up_a_routine(self, attempt: Attempt) -> Setup:
        """Wrap a function of no arguments in a program that calls it, and set that up."""
        prepared = self._build(attempt, replace(attempt.program, enough=None))
        function = _function_in(prepared)
        signatures = prepared.plan.signatures_for(NO_ARGUMENTS)
        if not signatures or _needs_arguments(prepared, signatures[0]):
            raise NotThisForm
        rounds = self._rounds(attempt, prepared.plan)
        wrapped = attempt._replace(program=_calling(attempt, function, signatures[0]))
        whole = self._build(wrapped, wrapped.program)
        return self._with_runners(wrapped, rounds, whole, Form.PROGRAM, function)

    def _with_runners(
        self, attempt: Attempt, rounds: Rounds, prepared: Prepared, form: Form, function: str = ""
    ) -> Setup:
        task = attempt.task
        language = attempt.program.language
        seed = self._options.seed
        calls = self._workspace.remembered((Calls, task, seed), partial(Calls, task, seed))
        marks = self._workspace.remembered(
            (MarkBook, task, language), partial(MarkBook, task, language)
        )
        return Setup(
            attempt=attempt,
            rules=self._rules,
            rounds=rounds,
            calls=calls,
            scorer=Scorer(attempt, self._rules, marks),
            drivers=() if self._options.cold else prepared.drivers(form),
            real=prepared.real(form),
            function=function,
            is_repeated=self._options.is_repeated,
        )

    def _rounds(self, attempt: Attempt, plan: Plan) -> Rounds:
        """Return the rules' conventions. They are kept, as the next entry may get the same."""
        asked = attempt.task, attempt.role, frozenset(attempt.pins.items())
        callee = attempt.program.language, attempt.program.engine, plan.signatures, plan.rare_types
        channels = attempt.program.may_read_stdin, attempt.program.may_read_arguments
        return self._workspace.remembered(
            (KeptRounds, asked, callee, channels),
            lambda: KeptRounds(self._rules.conventions(attempt, plan)),
        )

    def _build(self, attempt: Attempt, program: Program) -> Prepared:
        """Return the program built, or raise again what was raised when it failed to build.

        One build serves every attempt, except that a compiler builds a function for the types of
        its calls. Such a build is kept under a longer key, which says which calls those were.
        """
        for_any_task = program.code, program.engine, program.enough
        key: Hashable = for_any_task
        language = program.language
        if language.traits.needs_task_types and for_any_task not in self._builds:
            key = for_any_task, attempt.task, attempt.role.is_usual
        elif language.compile and for_any_task not in self._builds:
            key = for_any_task, attempt.task
        if key not in self._builds:
            self._builds[key] = self._build_anew(program)
        build = self._builds[key]
        if isinstance(build, Refused):
            raise build
        if build.plan.process:  # it is a whole program, which the types did not go into
            self._builds[for_any_task] = build
        return build

    def _build_anew(self, program: Program) -> Prepared | Refused:
        try:
            return self._held.enter_context(self._workspace.prepare(program, self._budget))
        except Refused as refusal:
            return refusal


class KeptRounds:
    """Rounds that can be gone through many times. Each is worked out when it is first reached."""

    def __init__(self, rounds: Rounds) -> None:
        self._reached: list[Sequence[Convention]] = []
        self._rest = iter(rounds)

    def __iter__(self) -> Iterator[Sequence[Convention]]:
        yield from self._reached
        for conventions in self._rest:
            self._reached.append(conventions)
            yield conventions


def _function_in(prepared: Prepared) -> str:
    """Return the handle of the entry's function, or raise Refused with the reason it has none."""
    function, failure = prepared.definition
    if failure:
        raise _refusal_for(failure, prepared.program.limits.seconds)
    if not function:
        raise NotThisForm
    name = function.partition(" ")[0]
    wanted = prepared.program.interface.function
    if wanted and name != wanted:
        raise Refused(Verdict.INVALID, f"its function must be named {wanted}, and that name counts")
    return function


def _refusal_for(failure: Reply, seconds: float) -> Refused:
    """Return the refusal for an entry that failed in this way while it was being defined."""
    match failure.outcome:
        case Outcome.UNFIT:
            return BrokenDriver(failure.text or "it gave up")
        case Outcome.UNBOUND_NAME:
            return Snippet(failure.text)
        case Outcome.TIMEOUT:
            message = f"still not defined after {seconds:g} s; --timeout gives it longer"
            return Refused(Verdict.TIMEOUT, message)
        case Outcome.LIMIT:
            return Refused(Verdict.LIMIT, failure.text)
    return Refused(Verdict.ERROR, failure.text)


def _needs_arguments(prepared: Prepared, signature: Signature) -> bool:
    """Return whether the function refuses a call with no arguments.

    A driver can tell that in a moment, which spares building and running a program around it.
    """
    line = wire.function_line([[]], signature.types)
    for driver in prepared.drivers(Form.FUNCTION):
        with suppress(GaveUp):
            (reply,) = driver.probe([line], CUT_OFF_SECONDS)
            return reply is not None and reply.outcome == Outcome.MISFIT
    return False


def _calling(attempt: Attempt, function: str, signature: Signature) -> Program:
    """Return the program that calls the function with no arguments, and prints what it returns."""
    prints = attempt.role is Role.PRINTING_ROUTINE
    terms = UNREACHED_TERMS if attempt.task.endless and not prints else 0
    with_no_arguments: wire.Call = [[]]
    demonstration = Demonstration(
        attempt.program.code, function, signature, [with_no_arguments], prints=prints, terms=terms
    )
    return attempt.program.stand_alone(demonstration)
