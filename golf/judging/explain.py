"""Putting a finding into a result, with words for it. No verdict is reached here."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from golf import values
from golf.challenges.attempt import Attempt
from golf.challenges.challenge import Challenge
from golf.challenges.entry import Entry
from golf.challenges.rules import Judged
from golf.conventions.pins import CUSTOM
from golf.conventions.reading import Output
from golf.conventions.value_comparator import ABSOLUTE
from golf.errors import Refused, Unavailable
from golf.judging.finding import Finding, FreeWork, NotThisForm, Objection, Snippet
from golf.judging.options import Options
from golf.judging.result import Failure, Result, Usage
from golf.judging.score import Trial
from golf.judging.showing import SHOWN_CHARACTERS, in_short, whole_answer
from golf.languages.runtime import Symptoms, runtime_of
from golf.languages.wire import Form
from golf.running.limits import too_slow
from golf.sandbox.host import host
from golf.source import paste, scoring
from golf.verdict import Verdict

MOST_WARNINGS = 5
WHOLE_ANSWERS = 10  # failures whose answers are kept whole, for a report to compare
SHOWN_OF_A_CALL = 60  # characters
SHOWN_OF_A_FLAG = 40

SNIPPET = (
    "this is a snippet, not a function or a program that prints its answer; "
    "an entry cannot assume that its input is in variables"
)
DISAGREEMENT = "the fast path and a real process disagreed, so it was judged again more faithfully"
UNSTEADY = "a failing call was right on its own, so it depends on earlier calls or on chance"
NOT_REPEATED = (
    "it was right on every input, and then wrong when it was run again, "
    "so it depends on chance or on earlier calls"
)
STOPS = "it stops, and an entry that takes no input must give terms for ever"
CUT_SHORT = "its calls are slow, so not every convention was tried; if it has another, pin that"
UNUSUAL_OUTPUTS = {
    Output.EXIT_CODE: "gives its answer as its exit code",
    Output.ARGUMENT: "gives its answer by changing an argument",
    Output.POINTER: "gives its answer through an out-pointer",
    Output.ERROR: "gives its answer by raising an error or not",
}


def unjudged(
    entry: Entry, challenge: Challenge, options: Options, reason: Refused | Unavailable
) -> Result:
    """Return the result for an entry on which no attempt could be made."""
    code = entry.saved
    if not options.exact:
        code, _ = scoring.without_editor_marks(code)
    size = scoring.score(code, challenge.counts_code_page(entry.language))
    if entry.unread:
        size = len(entry.saved) + entry.unread
    version = ""
    with suppress(Unavailable):
        version = entry.find_interpreter().version
    return Result(
        challenge=challenge,
        task=challenge.task,
        language=entry.language,
        verdict=reason.verdict if isinstance(reason, Refused) else Verdict.UNAVAILABLE,
        size=size,
        source=code if size <= scoring.SIZE_LIMIT else b"",
        version=version,
        flags=entry.flags,
        packages=entry.packages,
        message=str(reason),
    )


def judged(
    entry: Entry, challenge: Challenge, options: Options, finding: Finding, warnings: Sequence[str]
) -> Result:
    """Return the result that reports this finding. `warnings` are the interpreter's."""
    attempt = finding.attempt
    result = Result(
        challenge=challenge,
        task=attempt.task,
        language=entry.language,
        verdict=finding.verdict,
        size=attempt.source.size,
        source=attempt.source.code,
        version=attempt.program.interpreter.version,
        flags=entry.flags,
        packages=entry.packages,
        program=attempt.program,
        sandbox=host().support.confinement,
    )
    notes = list(attempt.source.notes)
    if finding.refusal:
        result = replace(result, message=_reason(finding.refusal, attempt))
    elif finding.trial:
        result = _with_trial(result, finding, finding.trial, options.most_failures)
        notes += _notes_on_the_run(result, finding, finding.trial)
    notes += [f"warns: {warning}" for warning in dict.fromkeys(warnings)][:MOST_WARNINGS]
    notes += _notes_on_the_source(result, finding)
    return replace(result, notes=tuple(notes))


def _reason(refusal: Refused, attempt: Attempt) -> str:
    """Return why the entry never got as far as a case."""
    if isinstance(refusal, Snippet):
        return f"{SNIPPET} ({refusal})"
    if not isinstance(refusal, NotThisForm):
        return str(refusal)
    if attempt.pins.get("form") == Form.PROGRAM:
        return "here it must be a program, and as one it prints nothing"
    if attempt.pins.get("form") == Form.FUNCTION:
        return "here it must be a function, and it is not"
    return SNIPPET


def _with_trial(result: Result, finding: Finding, trial: Trial, most: int | None) -> Result:
    """Return the result with its convention, its counts, and up to `most` failures."""
    attempt = finding.attempt
    if attempt.task.breakdowns:
        failures = _wrong_inputs(attempt, trial)
        failed = len(failures)
    else:
        failures = list(_failures(attempt, trial, trial.failing[:most]))
        failed = len(trial.failing)
    has_unplain_flags = result.language.flags.unplain(attempt.program.flags)
    usage = Usage(
        trial.convention,
        trial.reading,
        finding.function,
        false_is_zero=_false_is_zero(attempt, trial),
        crashes_after_answering=any(reply.is_error for reply in set(trial.replies.values())),
    )
    return replace(
        result,
        usage=usage,
        division=CUSTOM if has_unplain_flags else trial.convention.division,
        cases=attempt.task.count_inputs(trial.replies),
        failed=failed,
        failures=tuple(failures[:most]),
        tier="real" if finding.is_real else "driver",
        message=_what_stopped_it(attempt, trial),
    )


def _false_is_zero(attempt: Attempt, trial: Trial) -> bool:
    """Return whether the entry returns false where the answers are not booleans."""
    task = attempt.task
    if task.comparator.is_decision or isinstance(task.sample.expected, bool):
        return False
    if trial.reading.output != Output.RETURNED:
        return False
    return any(reply.text == "false" for reply in trial.replies.values())


def _failures(attempt: Attempt, trial: Trial, positions: Sequence[int]) -> Iterator[Failure]:
    task = attempt.task
    language = attempt.program.language
    distinct = {trial.replies[position] for position in positions}
    got = {reply: in_short(reply, trial.reading, task, language) for reply in distinct}
    for count, position in enumerate(positions):
        reply = trial.replies[position]
        case = task.cases[position]
        answer = None
        if count < WHOLE_ANSWERS:
            answer = whole_answer(reply, trial.reading, task, language, case)
        yield Failure(position, case, got[reply], trial.reading.sees_a_crash(reply), answer)


def _wrong_inputs(attempt: Attempt, trial: Trial) -> list[Failure]:
    """Return a failure for each input that is wrong in some run, where a run has many."""
    task = attempt.task
    by_input: dict[str, Failure] = {}
    for run in _failures(attempt, trial, trial.failing):
        reply = trial.replies[run.position]
        breakdown = task.breakdowns[run.position]
        for case, printed in breakdown.wrong_inputs(reply.printed, task.comparator):
            got = printed[:SHOWN_CHARACTERS] or "nothing"
            if run.is_error or reply.is_halt:  # which says more than its part of the output
                got = run.got
            by_input.setdefault(values.encode(case.args), run._replace(case=case, got=got))
    return list(by_input.values())


def _what_stopped_it(attempt: Attempt, trial: Trial) -> str:
    """Return the limit that it met, or else its first error, or "" if there was neither."""
    if trial.halt:
        limited = "one run" if attempt.task.breakdowns else "one input"
        return trial.halt.text or too_slow(attempt.program.limits.seconds, limited)
    if not trial.has_crashed:
        return ""
    wrong_replies = (trial.replies[position] for position in trial.failing)
    first_crash = next(filter(trial.reading.sees_a_crash, wrong_replies))
    return first_crash.text[:SHOWN_CHARACTERS]


def _notes_on_the_run(result: Result, finding: Finding, trial: Trial) -> Iterator[str]:
    """Yield what a golfer should know of how the entry behaved, and of how it was judged."""
    if trial.passed:
        yield from _reliances(result, trial)
    elif trial.reading.output == Output.PRINTED:
        # What it printed is shown as its answer, so its error would go unseen.
        first = trial.replies[trial.failing[0]]
        if first.is_error and not trial.reading.sees_a_crash(first):
            yield f"crashes after printing: {first.text[:SHOWN_CHARACTERS]}"
    if finding.free_work:
        yield _not_offered(finding.free_work)
    if finding.is_cut_short:
        yield CUT_SHORT
    if _has_stopped(finding.attempt, trial):
        yield STOPS
    if finding.failed_repeat:
        yield NOT_REPEATED
    elif finding.objection:
        is_unsteady = finding.objection is Objection.UNSTEADY and not trial.passed
        yield UNSTEADY if is_unsteady else DISAGREEMENT


def _has_stopped(attempt: Attempt, trial: Trial) -> bool:
    """Return whether an entry that was taken to be endless printed some terms, and then ended."""
    if not attempt.task.endless:
        return False
    (reply,) = trial.replies.values()
    return bool(reply.printed) and not (reply.is_endless or reply.is_halt)


def _reliances(result: Result, trial: Trial) -> Iterator[str]:
    """Yield what a passing entry relies on that another site's judge might not allow."""
    reading = trial.reading
    if result.usage and result.usage.false_is_zero:
        yield "returns False for 0"
    if trial.convention.newline is False:
        yield "takes stdin without a final newline"
    crashes = [reply for reply in dict.fromkeys(trial.replies.values()) if reply.is_error]
    if reading.output in UNUSUAL_OUTPUTS:
        yield UNUSUAL_OUTPUTS[reading.output]
    elif crashes:
        yield f"crashes after printing its answer: {crashes[0].text}"
    if reading.boxed and reading.output != Output.POINTER:
        yield "gives its answer as the first item of a list"
    if reading.style.trimmed:
        yield "differs in white space at the ends of lines, which is forgiven"
    if reading.style.tolerance == ABSOLUTE:
        yield "is within the tolerance only if that is taken as absolute"


def _not_offered(free_work: FreeWork) -> str:
    """Return why a convention under which the entry looks right does not give it a pass."""
    call = free_work.convention.sample(free_work.case)[:SHOWN_OF_A_CALL]
    return (
        f"it looks right with {call}{free_work.convention.remark()}, but then so does an "
        f"entry that only gives back {free_work.idler}, so that is not offered"
    )


def _notes_on_the_source(result: Result, finding: Finding) -> Iterator[str]:
    """Yield what is known of its code, its flags and this machine."""
    program = finding.attempt.program
    language = result.language
    engine = language.engines.get(result.engine)
    if engine and engine.named_by:  # any other is a site's, and no choice of the entry's
        yield f"needs {engine.name}"
    yield from paste.padding(result.source)
    yield from result.challenge.rules.notes(_for_the_rules(finding))
    if not result.passed:
        yield from paste.damage(result.source, language.has_code_page)
    if not result.passed and not program.is_bare:  # hints advise flags and packages
        yield from runtime_of(language).hints(
            Symptoms(result.source, result.flags, result.verdict, result.message)
        )
    unplain_flags = language.flags.unplain(program.flags)
    if result.usage and unplain_flags:
        flag = unplain_flags[0][:SHOWN_OF_A_FLAG]
        yield f"the flag {flag} could hold code or data, so the division is custom"
    if why := host().support.why_unconfined:
        yield f"not confined, only limited: {why}"


def _for_the_rules(finding: Finding) -> Judged:
    trial = finding.trial
    return Judged(
        attempt=finding.attempt,
        passed=finding.passed,
        error=_first_error(finding),
        seconds_each=trial.seconds / len(trial.replies) if trial else 0,
        is_unsteady=bool(finding.failed_repeat),
    )


def _first_error(finding: Finding) -> str:
    """Return the first error of a miss, even one that came after some output."""
    if finding.refusal:
        return str(finding.refusal)
    assert finding.trial
    wrong_replies = (finding.trial.replies[position] for position in finding.trial.failing)
    return next((reply.text for reply in wrong_replies if reply.is_error), "")
