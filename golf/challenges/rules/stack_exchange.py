"""The rules of Code Golf Stack Exchange, where an entry may take and give values in many ways."""

from collections.abc import Iterable, Sequence
from random import Random

from golf.challenges.attempt import Attempt, Role
from golf.challenges.entry import Entry
from golf.challenges.rules import Judged, Rounds, Rules, Seen
from golf.challenges.rules.leniency import lenient_readings
from golf.challenges.rules.repeats import FirstRun, Repeat, usual_repeats
from golf.challenges.task import Task
from golf.conventions.convention import Channel, Convention, Rarity
from golf.conventions.pins import Pins
from golf.conventions.reading import Output, Reading
from golf.languages.language import Language, is_found
from golf.languages.plan import Plan
from golf.languages.wire import NO_ARGUMENTS, Form, Signature
from golf.running.limits import Limits
from golf.running.program import Program
from golf.source import scoring
from golf.source.scoring import Source


class StackExchange(Rules):
    limits = Limits()
    cases_suffice = False
    has_code_pages = True
    runs_bare = False

    def as_set(self, task: Task, shuffler: Random) -> Task:
        return task

    def admit(self, entry: Entry, exact: bool) -> Sequence[Source]:
        return scoring.sources(entry.saved, entry.find_interpreter().page, exact)

    def pins_that_apply(self, pins: Pins) -> Pins:
        return pins

    def engines(self, language: Language, code: bytes, pinned: str) -> Sequence[str]:
        """Return the usual engine, then any whose functions the code names, openly or packed."""
        if pinned:
            return [pinned]
        engines = ["", *language.engines_named(code), *language.engines_hidden(code)]
        return list(dict.fromkeys(engines))

    def roles(self, task: Task, language: Language, code: bytes) -> Sequence[Role]:
        if task.endless:
            # To look for a function means running the code, which an endless program never leaves.
            # And one that prints for ever would also pass as returning, since its call never ends.
            return [Role.PROGRAM, Role.PRINTING_ROUTINE, Role.RETURNING_ROUTINE]
        roles = [Role.FUNCTION, Role.PROGRAM]
        if not task.sample.args:
            return roles
        if language.traits.needs_task_types:
            roles.append(Role.FUNCTION_WITH_RAREST_CALLS)
        if is_found(language.syntax.reads_stdin, code):
            roles += [Role.RETURNING_ROUTINE, Role.PRINTING_ROUTINE]
        return roles

    def most_output(self, wanted: int) -> int:
        return wanted

    def conventions(self, attempt: Attempt, plan: Plan) -> Rounds:
        if attempt.role is Role.PROGRAM:
            rounds = _for_a_program(attempt)
        elif attempt.role.is_routine:
            rounds = _for_a_routine(attempt, plan)
        else:
            rounds = _for_a_function(attempt, plan)
        output = attempt.pins.get("output")
        for conventions in rounds:
            yield [each for each in conventions if not output or output in each.outputs]

    def readings(
        self, attempt: Attempt, outputs: Sequence[Output], seen: Seen
    ) -> Iterable[Reading]:
        if "output" in attempt.pins:
            return lenient_readings(attempt, [Output(str(attempt.pins["output"]))], seen)
        usual, *others = outputs
        likely = [output for output in others if _may_hold_answers(output, attempt.task, seen)]
        return lenient_readings(attempt, [usual, *likely], seen)

    def repeats(self, first_run: FirstRun) -> Sequence[Repeat]:
        return usual_repeats(first_run)

    def notes(self, judged: Judged) -> Iterable[str]:
        return ()


def _for_a_program(attempt: Attempt) -> Rounds:
    channels = _channels_read_by(attempt.program)
    for rarity in Rarity:
        conventions = attempt.task.vocabulary.conventions(Form.PROGRAM, rarity, attempt.pins)
        if not attempt.task.sample.args:
            yield _with_no_input(conventions, attempt.program.language)
        elif channels:
            yield [each for each in conventions if each.shape.channel in channels]
        else:  # it reads nothing, so one way is as good as another
            yield conventions[:1]


def _with_no_input(conventions: Sequence[Convention], language: Language) -> Sequence[Convention]:
    """Give an empty line to a language that cannot run without input, as the site allows."""
    if language.traits.needs_a_line:
        return [each._replace(newline=True) for each in conventions]
    return conventions


def _channels_read_by(program: Program) -> list[Channel]:
    """Return where a program may find its input. Each convention left out spares a process."""
    channels = []
    if program.may_read_stdin:
        channels.append(Channel.STDIN)
    if program.may_read_arguments:
        channels.append(Channel.COMMAND_LINE)
    return channels


def _for_a_routine(attempt: Attempt, plan: Plan) -> Rounds:
    """Yield the rounds for a function of no arguments, which gets its stdin as a program does."""
    signature = plan.signatures_for(NO_ARGUMENTS)[0]
    pins = {**attempt.pins, "form": str(Form.PROGRAM)}
    for rarity in (Rarity.USUAL, Rarity.RARE):
        conventions = attempt.task.vocabulary.conventions(Form.PROGRAM, rarity, pins)
        on_stdin = [each for each in conventions if each.shape.channel is Channel.STDIN]
        yield [each._replace(form=Form.FUNCTION, signature=signature) for each in on_stdin]


def _for_a_function(attempt: Attempt, plan: Plan) -> Rounds:
    """Yield the rounds for a function that is called with its input.

    Rare types, and answers left in an argument, come between the rare calls and the rarest.
    """
    if attempt.role is Role.FUNCTION:
        usual = _typed_calls(attempt, plan, Rarity.USUAL)
        yield _returning(usual, plan, with_rare_types=False)
        rare = _typed_calls(attempt, plan, Rarity.RARE)
        yield _returning(rare, plan, with_rare_types=False)
        yield _returning(usual + rare, plan, with_rare_types=True)
        if plan.shows_arguments:
            yield _answering_in_an_argument(usual + rare, attempt.task)
        if attempt.program.language.traits.needs_task_types:
            return  # the rest have a role of their own
    rarest = _typed_calls(attempt, plan, Rarity.RAREST)
    yield _returning(rarest, plan, with_rare_types=False)
    yield _returning(rarest, plan, with_rare_types=True)
    if plan.shows_arguments:
        yield _answering_in_an_argument(rarest, attempt.task)


def _typed_calls(attempt: Attempt, plan: Plan, rarity: Rarity) -> list[Convention]:
    """Return each call of this rarity, once for each signature that the language has for it."""
    vocabulary = attempt.task.vocabulary
    conventions = vocabulary.conventions(Form.FUNCTION, rarity, attempt.pins)
    if not plan.signatures:
        return conventions
    typed = []
    for convention in conventions:
        pattern = vocabulary.pattern(convention)
        if not pattern and attempt.program.language.traits.has_fixed_arrays:
            continue  # the number of its arguments varies
        for signature in plan.signatures(pattern or NO_ARGUMENTS):
            if attempt.pins.get("types", signature.types) == signature.types:
                typed.append(convention._replace(signature=signature))
    return typed


def _returning(
    conventions: Sequence[Convention], plan: Plan, with_rare_types: bool
) -> list[Convention]:
    """Return the calls that have no out-pointer, with either the rare types or the usual ones."""

    def is_wanted(signature: Signature) -> bool:
        is_rare = signature.types in plan.rare_types
        return is_rare == with_rare_types and not signature.has_out_pointer

    return [convention for convention in conventions if is_wanted(convention.signature)]


def _answering_in_an_argument(conventions: Sequence[Convention], task: Task) -> list[Convention]:
    """Return each call once for every argument in which it could leave its answer."""
    return [
        convention._replace(watched=each)
        for convention in conventions
        for each in _changeable(convention, task)
    ]


def _changeable(convention: Convention, task: Task) -> list[int]:
    """Return the positions of the arguments that could hold an answer."""
    if convention.signature.has_out_pointer:
        return [len(convention.arguments(task.sample))]
    # An argument that is left alone differs from case to case, which a decision could take for no.
    if task.comparator.is_decision or convention.grouping or not convention.shape.has_fixed_count:
        return []
    holders = (list, str) if isinstance(task.sample.expected, str) else (list,)
    return [
        position
        for position, argument in enumerate(convention.arguments(task.sample))
        if isinstance(argument, holders) or position in convention.signature.by_address
    ]


def _may_hold_answers(output: Output, task: Task, seen: Seen) -> bool:
    """Return whether these replies give a reason to look for answers in an unusual place."""
    is_decision = task.comparator.is_decision
    has_printed = any(reply.printed for reply, _ in seen)
    if output == Output.EXIT_CODE:
        return not has_printed
    if output == Output.ERROR:
        return is_decision and any(reply.is_error for reply, _ in seen)
    # A function may print. Silence is its answer only where nothing is expected.
    is_nothing_expected = any(case.expected in ("", []) for _, case in seen)
    return has_printed or (is_nothing_expected and not is_decision)
