"""Listing the ways in which an entry may be meant. This follows from its text, and runs nothing."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import product

from golf.challenges.attempt import Attempt, Role
from golf.challenges.challenge import Challenge
from golf.challenges.entry import Entry
from golf.challenges.task import Task
from golf.conventions.convention import Rarity
from golf.conventions.pins import Pins, fits
from golf.errors import GolfError, Refused
from golf.judging.options import Options, split_flags
from golf.languages.plan import Interface
from golf.languages.wire import NO_ARGUMENTS, Form, Pattern
from golf.running.limits import Limits
from golf.running.program import Program
from golf.source.scoring import Source, place_of
from golf.verdict import Verdict

USUAL_CASES = 2500  # blackjack's, rounded up; with more, the time for them all grows in step
PRINTING_FACTOR = 4  # an answer may be printed at this many times its length as JSON
SHOWN_OF_FORBIDDEN = 40  # characters


def attempts(entry: Entry, challenge: Challenge, options: Options) -> list[Attempt]:
    """Return the attempts to make, likeliest first.

    Raise Refused if there is none, and Unavailable if the entry's interpreter is missing.
    """
    likeliest, *others = _sources(entry, challenge, options)
    found = list(_attempts_on(likeliest, entry, challenge, options))
    if not found:
        raise Refused(Verdict.INVALID, "no convention is allowed under these pins")
    for source in others:
        for attempt in _attempts_on(source, entry, challenge, options):
            found.append(attempt._replace(is_fallback=True))
    return found


def _sources(entry: Entry, challenge: Challenge, options: Options) -> list[Source]:
    """Return the versions of the file to try: without what an editor added, and then as saved."""
    likeliest, *others = challenge.rules.admit(entry, options.exact)
    if complaint := _forbidden_in(likeliest, challenge):
        raise Refused(Verdict.INVALID, complaint)
    if entry.language.syntax.ignores_line_ends and not challenge.kind.depends_on_source:
        return [likeliest]
    return [likeliest, *(source for source in others if not _forbidden_in(source, challenge))]


def _forbidden_in(source: Source, challenge: Challenge) -> str:
    """Return what the challenge forbids in this source and where it is, or "" if nothing is."""
    if not challenge.forbidden:
        return ""
    text = source.code.decode(errors="surrogateescape")
    found = challenge.forbidden.search(text)
    if not found:
        return ""
    return f"{found[0][:SHOWN_OF_FORBIDDEN]!r} at {place_of(found.start(), text)} is forbidden here"


def _attempts_on(
    source: Source, entry: Entry, challenge: Challenge, options: Options
) -> Iterator[Attempt]:
    """Yield an attempt for each engine, task and role that the pins allow."""
    language = entry.language
    rules = challenge.rules
    users_pins = rules.pins_that_apply(options.pins)
    tasks = _allowed_tasks(challenge.tasks(source.code, options.seed), users_pins)
    engines = rules.engines(language, source.code, str(users_pins.get("engine", "")))
    named = language.engines_named(source.code)
    likely_engines = [engine for engine in engines if engine in named] or engines[:1]
    program = Program(
        code=source.code,
        language=language,
        interpreter=entry.find_interpreter(),
        flags=split_flags(entry.flags),
        limits=_limits(challenge, tasks, options.limits),
        packages=entry.packages,
        is_trusted=entry == options.trusted,
        hides_source=challenge.kind.depends_on_source,
        is_bare=rules.runs_bare,
    )
    for engine, task in product(engines, tasks):
        pins = {**task.pins, **users_pins}
        enough = task.endless.enough if task.endless else None
        for role in rules.roles(task, language, source.code):
            if not fits({"form": role.form, **role.pins}, pins):
                continue
            is_likely_role = role.is_usual or bool(task.endless)
            interface = _interface(task, role)
            yield Attempt(
                source=source,
                task=task,
                role=role,
                program=replace(program, engine=engine, interface=interface, enough=enough),
                pins={**pins, **role.pins},
                is_unlikely=not is_likely_role or engine not in likely_engines,
            )


def _allowed_tasks(tasks: Sequence[Task], pins: Pins) -> list[Task]:
    """Return the tasks that suit the user's pins. Raise Refused if none does."""
    if not tasks:
        raise GolfError("the `answer` under the challenge's [convention] does not suit its cases")
    allowed = [task for task in tasks if fits(task.pins, pins)]
    if allowed:
        return allowed
    clashes = []
    for task in tasks:
        for part, pin in task.pins.items():
            if pins.get(part, pin) != pin:
                clashes.append(f"{part} = {pin}")
    needed = ", or ".join(dict.fromkeys(clashes))
    raise Refused(Verdict.INVALID, f"its pins go against the challenge's: {needed}")


def _limits(challenge: Challenge, tasks: Sequence[Task], given: Limits) -> Limits:
    """Return the limits, with room for long answers and time for many cases."""
    room = PRINTING_FACTOR * max(task.longest_answer for task in tasks)
    return replace(
        given,
        output=challenge.rules.most_output(max(given.output, room)),
        kept=given.kept + room,
        total_factor=given.total_factor * max(1, len(challenge.cases) / USUAL_CASES),
    )


def _interface(task: Task, role: Role) -> Interface:
    """Return what a language may know of the task. It is worked out only if the language asks."""

    def patterns_of(rarities: Iterable[Rarity]) -> list[Pattern]:
        """Return the types of every call. Pins must not change how an entry is compiled."""
        found: list[Pattern] = []
        for rarity in rarities:
            calls = task.vocabulary.conventions(Form.FUNCTION, rarity, pins={})
            found += map(task.vocabulary.pattern, calls)
        return [pattern for pattern in dict.fromkeys(found) if pattern]

    def patterns() -> list[Pattern]:
        if role.is_usual:
            return patterns_of([Rarity.USUAL, Rarity.RARE])
        return list(dict.fromkeys([*patterns_of([Rarity.RAREST]), NO_ARGUMENTS]))

    return Interface(patterns, lambda: patterns_of(Rarity), lambda: task.answer_type, task.function)
