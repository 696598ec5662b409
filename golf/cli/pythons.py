"""golf check --python: one entry on several versions of Python."""

from collections.abc import Sequence
from dataclasses import replace

from golf.cli.output import json_report, report, tables, terminal
from golf.cli.target import Target
from golf.errors import GolfError, Unavailable
from golf.judging.result import Result
from golf.languages import LANGUAGES
from golf.languages.python.installed import chosen
from golf.running.workspace import Workspace
from golf.verdict import Verdict


def on_python(target: Target, choice: str) -> Target:
    """Return the target, to be run by the Python that has this version or path."""
    language = target.entry.language
    if language is not LANGUAGES["python"]:
        raise GolfError(f"--python is for Python 3 entries, and {target.name} is {language.name}")
    return replace(target, entry=replace(target.entry, interpreter=chosen(choice)))


def check_on_pythons(target: Target, workspace: Workspace, choices: Sequence[str]) -> list[Result]:
    """Check the target on each of these Pythons, print the results, and return them."""
    results = []
    for choice in choices:
        result = _checked_on(choice, target, workspace)
        results.append(result)
        if target.given.as_json:
            terminal.say_json(json_report.of_result(target.name, result))
    if not target.given.as_json:
        rows = [(each.version, each.verdict, each.score, report.in_brief(each)) for each in results]
        terminal.say(target.name)
        tables.show(("python", "verdict", target.challenge.score, ""), rows)
    return results


def _checked_on(choice: str, target: Target, workspace: Workspace) -> Result:
    try:
        return on_python(target, choice).judged_and_compared(workspace)
    except Unavailable as error:
        return Result(
            challenge=target.challenge,
            task=target.challenge.task,
            language=target.entry.language,
            verdict=Verdict.UNAVAILABLE,
            size=len(target.code),
            version=choice,
            message=str(error),
        )
