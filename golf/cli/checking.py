"""Checking many entries, or every line of one file, and keeping the shortest that pass."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from operator import itemgetter

import click

from golf.cli.output import comparison, report, terminal
from golf.cli.targets import CommandLine, Target
from golf.conventions.pins import CUSTOM
from golf.errors import GolfError
from golf.judging.judge import judge
from golf.judging.result import Result
from golf.running.workspace import Workspace, side_by_side
from golf.sandbox.host import host
from golf.source import scoring
from golf.text import counted, shortened

Check = Callable[[Target, Workspace], Sequence[Result]]

REMARK_WIDTH = 70


class Bests:
    """A later division leaves more of the work to the caller, so its sizes are kept apart."""

    def __init__(self, divisions: Sequence[str]) -> None:
        self._order: list[str | None] = [*divisions, CUSTOM]
        self._shortest: dict[str | None, Result] = {}

    def add(self, *results: Result) -> None:
        for result in results:
            best = self._shortest.get(result.division)
            if result.passed and (not best or _merit(result) < _merit(best)):
                self._shortest[result.division] = result

    def results(self) -> list[Result]:
        """Hardest division first."""
        return [self._shortest[division] for division in self._order if division in self._shortest]

    def drop(self, result: Result) -> str:
        """A warning, if it passes only in an easier division than another did."""
        hardest = next(iter(self.results()), result).division
        if not result.passed or self._order.index(result.division) <= self._order.index(hardest):
            return ""
        return f"passes only as {result.division}, an easier division than {hardest}"


def _merit(passed: Result) -> tuple[bool, int]:
    """One that differs from its oracle may be wrong, so it must not displace one that does not."""
    return bool(passed.disagreement), passed.score


def check_all(given: CommandLine, check: Check) -> int:
    """The exit status. One that cannot be read does not keep the rest from being checked."""
    if not given.entries:
        raise click.UsageError("give a file, a link, - for stdin, or -e CODE")
    status, challenge = terminal.ALL_PASSED, None
    with ExitStack() as in_use:
        for number, entry in enumerate(given.entries):
            if number and not given.as_json:
                terminal.say()
            try:
                target = given.target(entry)
                if target.challenge is not challenge:  # whose entries share their drivers
                    in_use.close()
                    workspace = in_use.enter_context(Workspace(target.challenge.files))
                    challenge = target.challenge
                results = check(target, workspace)
                status = max(status, *(report.exit_status(r.verdict) for r in results))
            except GolfError as error:
                terminal.complain(str(error))
                status = terminal.NOT_JUDGED
    return status


def _candidates(target: Target) -> list[tuple[int, bytes]]:
    entry = target.entry
    if len(entry.saved) > scoring.CANDIDATES_LIMIT:
        raise GolfError(f"{target.name} is over 16 MiB")
    comment = entry.language.syntax.comment.encode()
    lines = enumerate(scoring.without_editor_marks(entry.saved)[0].split(b"\n"), 1)
    found = [
        (number, line)
        for number, line in lines
        if line.strip() and not (comment and line.lstrip().startswith(comment))
    ]
    if not found:
        raise GolfError(f"{target.name} has no candidates, only blank lines and comments")
    return found


def check_each(target: Target, as_json: bool) -> list[Result]:
    """Print a table of the results, and return them."""
    candidates, entry = _candidates(target), target.entry
    most_failures = report.FAILURES_IN_JSON if as_json else 1
    options = replace(target.options, most_failures=most_failures, looks_for_denials=False)
    entry = replace(entry, interpreter=entry.find_interpreter())

    def work(candidate: tuple[int, bytes], workspace: Workspace) -> Result:
        one = replace(target, entry=replace(entry, saved=candidate[1]), options=options)
        return one.compared(judge(one.entry, one.challenge, options, workspace), workspace)

    results: dict[int, Result] = {}
    bests = Bests(target.challenge.divisions)
    with terminal.ProgressBar(target.name) as progress:
        judged = side_by_side(candidates, work, target.challenge.files, progress)
        for (line, _), result in zip(candidates, judged, strict=True):
            results[line] = result
            bests.add(result)
            if as_json:
                progress.erase()
                notes = (*result.notes, *filter(None, [bests.drop(result)]))
                facts = report.as_json(target.name, replace(result, notes=notes))
                terminal.say_json(facts | {"line": line})
    if not as_json:
        _show(results, bests)
        if why := host().support.why_unconfined:
            terminal.complain(f"not confined, only limited: {why}")
    return list(results.values())


def _row(line: int, result: Result, is_best: bool) -> dict[str, object]:
    challenge, remark = result.challenge, result.message or comparison.in_brief(result)
    if result.failures:
        remark = report.first_counterexample(result)
    failing = f"{result.failed}+" if result.is_partial else result.failed
    return {
        "": "*" if is_best else "",
        "line": line,
        "verdict": result.verdict,
        challenge.score: result.score,
        "division": report.division_shown(challenge, result.division),
        "failing": failing if result.cases else None,
        "first counterexample": shortened(remark, REMARK_WIDTH),
    }


def _show(results: dict[int, Result], bests: Bests) -> None:
    starred = [line for best in bests.results() for line in results if results[line] is best]
    in_order = sorted(results, key=lambda line: (results[line].score, line))
    rows = [_row(line, results[line], line in starred) for line in in_order]
    headers = [name for name in rows[0] if name != "division" or any(row[name] for row in rows)]
    terminal.show_table(headers, map(itemgetter(*headers), rows))
    passing = sum(result.passed for result in results.values())
    summary = f"{passing:,} of {counted(len(results), 'candidate')} pass"
    if starred[1:]:
        each = ", ".join(f"line {line} in {results[line].division}" for line in starred)
        summary += f"; * marks the shortest in each division: {each}"
    elif starred:
        summary += f"; * marks the shortest, line {starred[0]}"
    terminal.say()
    terminal.say(summary)
    for line in starred[1:]:
        terminal.say(f"warning: line {line} {bests.drop(results[line])}")
