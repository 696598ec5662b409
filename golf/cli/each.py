"""golf check --each: every line of a file is a candidate."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from golf.cli.bests import Bests
from golf.cli.output import comparison, failures, json_report, labels, tables, terminal
from golf.cli.output.progress import ProgressBar
from golf.cli.target import Target
from golf.errors import GolfError
from golf.judging.judge import judge
from golf.judging.result import Result
from golf.running.limits import Progress
from golf.running.workspace import Workspace, side_by_side
from golf.sandbox.host import host
from golf.source import scoring
from golf.text import counted, shortened

REMARK_WIDTH = 70


def check_each(target: Target) -> list[Result]:
    """Judge each candidate in the target's file, print the results, and return them."""
    as_json = target.given.as_json
    results: dict[int, Result] = {}
    bests = Bests(target.challenge.divisions)
    with ProgressBar(target.name) as progress:
        for line, result in _judged_lines(target, progress):
            results[line] = result
            bests.add(result)
            if as_json:  # at once, for a program that is reading along
                progress.erase()
                _say_json(target.name, line, result, bests)
    if not as_json:
        _show(results, bests)
    return list(results.values())


def _judged_lines(target: Target, progress: Progress) -> Iterator[tuple[int, Result]]:
    """Yield each candidate's line number and result, in order."""
    candidates = _candidates(target)
    # These spare each candidate the work for a full report, and the search for an interpreter.
    most_failures = json_report.MOST_FAILURES if target.given.as_json else 1
    options = replace(target.options, most_failures=most_failures, looks_for_denials=False)
    entry = replace(target.entry, interpreter=target.entry.find_interpreter())
    template = replace(target, entry=entry, options=options)

    def check(code: bytes, workspace: Workspace) -> Result:
        candidate = template.with_code(code)
        result = judge(candidate.entry, candidate.challenge, options, workspace)
        return candidate.compared(result, workspace)

    results = side_by_side(list(candidates.values()), check, target.challenge.files, progress)
    return zip(candidates, results, strict=True)


def _candidates(target: Target) -> dict[int, bytes]:
    """Return the lines that are neither blank nor comments, by their numbers."""
    if len(target.entry.saved) > scoring.CANDIDATES_LIMIT:
        raise GolfError(f"{target.name} is over 16 MiB")
    comment = target.entry.language.syntax.comment.encode()
    candidates = {}
    for number, line in enumerate(target.code.split(b"\n"), start=1):
        is_comment = bool(comment) and line.lstrip().startswith(comment)
        if line.strip() and not is_comment:
            candidates[number] = line
    if not candidates:
        raise GolfError(f"{target.name} has no candidates, only blank lines and comments")
    return candidates


def _say_json(name: str, line: int, result: Result, bests: Bests) -> None:
    if warning := bests.warning_for(result):
        result = replace(result, notes=(*result.notes, warning))
    terminal.say_json(json_report.of_result(name, result) | {"line": line})


def _show(results: Mapping[int, Result], bests: Bests) -> None:
    """Print a table with the shortest first. A star marks the best of each division."""
    starred = [line for best in bests.results() for line in results if results[line] is best]
    shortest_first = sorted(results, key=lambda line: (results[line].score, line))
    rows = [_row(line, results[line], is_starred=line in starred) for line in shortest_first]
    columns = list(rows[0])
    if not any(row["division"] for row in rows):
        columns.remove("division")
    tables.show_columns(columns, rows)
    terminal.say()
    terminal.say(_summary(results, starred))
    for line in starred:
        if warning := bests.warning_for(results[line]):
            terminal.say(f"warning: line {line} {warning}")
    if why := host().support.why_unconfined:
        terminal.complain(f"not confined, only limited: {why}")


def _row(line: int, result: Result, is_starred: bool) -> dict[str, object]:
    if result.failures:
        remark = failures.first_counterexample(result)
    else:
        remark = result.message or comparison.in_brief(result)
    failing = f"{result.failed}+" if result.is_partial else result.failed
    return {
        "": "*" if is_starred else "",
        "line": line,
        "verdict": result.verdict,
        result.challenge.score: result.score,
        "division": labels.division(result.challenge, result.division),
        "failing": failing if result.cases else None,
        "first counterexample": shortened(remark, REMARK_WIDTH),
    }


def _summary(results: Mapping[int, Result], starred: list[int]) -> str:
    passing = sum(result.passed for result in results.values())
    summary = f"{passing:,} of {counted(len(results), 'candidate')} pass"
    if not starred:
        return summary
    if len(starred) == 1:
        return f"{summary}; * marks the shortest, line {starred[0]}"
    places = ", ".join(f"line {line} in {results[line].division}" for line in starred)
    return f"{summary}; * marks the shortest in each division: {places}"
