"""Telling the sandbox's faults from an entry's.

After a failure, the entry is run once more with a log of the files that it is denied. An empty
program shows which of those its interpreter asks for in any case. If the entry does otherwise once
it may read them, the failure was the sandbox's. The rest, which it asked for itself, get notes.
"""

import os
from collections.abc import Sequence
from dataclasses import replace

from golf.cache import cache_folder
from golf.judging.result import Result
from golf.languages import files
from golf.languages.language import Language, is_found
from golf.languages.wire import Form
from golf.running.program import Program
from golf.running.starting import (
    ACCOUNTS,
    KERNEL_FOLDERS,
    NO_INPUT,
    LoggedRun,
    logged_run,
    tried_start,
)
from golf.running.workspace import Workspace
from golf.sandbox.denials import Denial, is_within
from golf.verdict import Verdict

MOST_NOTES = 3
OPTIONAL = (*KERNEL_FOLDERS, *ACCOUNTS, "/dev", "/etc/nsswitch.conf", "/etc/os-release")


def with_denials(result: Result, workspace: Workspace) -> Result:
    """Return the result with what it was denied. If that was the cause, it is unjudged."""
    if not (result.program and result.sandboxed and _may_be_from_a_denial(result)):
        return result
    program: Program = result.program

    def run_reading(paths: Sequence[str]) -> LoggedRun:
        return logged_run(program.reading(paths), workspace.prepare, *_failing_call(result))

    confined = run_reading([])
    if not _telling_denials(confined):
        return result
    start = tried_start(program, workspace.prepare, lambda path: not _is_secret(path, result))
    allowed = run_reading(start.paths) if start.paths else confined
    # An entry that does something else each time shows nothing by doing so now.
    if _fault(allowed) != _fault(confined) and _fault(run_reading([])) == _fault(confined):
        needed = start.paths
        for path in start.paths:
            others = [other for other in needed if other != path]
            if _fault(run_reading(others)) == _fault(allowed):
                needed = others
        return _as_unavailable(result, needed)
    own = [denial for denial in _telling_denials(allowed) if denial not in start.denials]
    notes = [_note_on(denial, result) for denial in own[:MOST_NOTES]]
    return replace(result, notes=(*result.notes, *notes))


def _may_be_from_a_denial(result: Result) -> bool:
    """An interpreter that lacks a file may also say so among its output, and spoil every answer."""
    if is_found(result.language.errors.syntax, result.message.encode(errors="replace")):
        return False
    is_all_wrong = result.verdict == Verdict.WRONG and result.failed == result.cases
    return result.verdict in (Verdict.ERROR, Verdict.INVALID) or (
        is_all_wrong and result.tier == "real"
    )


def _fault(run: LoggedRun) -> str:
    """Return how a run went wrong: by its error, or else by what it printed."""
    if not run.reply:
        return ""
    return run.reply.text if run.reply.is_error else run.reply.printed


def _telling_denials(run: LoggedRun) -> list[Denial]:
    """Return all but those that many interpreters meet and get over, unless its error names one."""
    error = run.reply.text if run.reply else ""
    return [
        denial
        for denial in run.denials
        if denial.path in error or not (denial.is_of_writing or is_within(denial.path, OPTIONAL))
    ]


def _is_secret(path: str, result: Result) -> bool:
    """Return whether this is the challenge's or the cache's, which hold the right answers."""
    secrets = [os.path.realpath(each) for each in (*result.challenge.files, str(cache_folder()))]
    return is_within(os.path.realpath(path), secrets)


def _failing_call(result: Result) -> tuple[Form, str]:
    """Return the form and the line of its first failure, or of a program given nothing."""
    if result.usage and result.failures:
        return result.usage.run_as, result.usage.convention.line(result.failures[0].case)
    return Form.PROGRAM, NO_INPUT


def _as_unavailable(result: Result, needed: Sequence[str]) -> Result:
    denied = f"{result.language.name} cannot run: the sandbox denied it {', '.join(needed)}"
    return Result(
        challenge=result.challenge,
        task=result.task,
        language=result.language,
        verdict=Verdict.UNAVAILABLE,
        size=result.size,
        source=result.source,
        version=result.version,
        flags=result.flags,
        sandbox=result.sandbox,
        message=f"{denied}; {_how_to_allow(result.language)}",
    )


def _note_on(denial: Denial, result: Result) -> str:
    if denial.is_of_writing:
        return (
            f"the sandbox denied writing {denial.path}; only the folder in HOME and TMPDIR can be "
            "written, and the key `environment` can name that as {scratch}"
        )
    if _is_secret(denial.path, result):
        return f"the sandbox denied reading {denial.path}, which holds answers; no key allows that"
    return f"the sandbox denied reading {denial.path}; {_how_to_allow(result.language)}"


def _how_to_allow(language: Language) -> str:
    file = files.users_folder() / f"{language.id}.toml"
    if not language.has_file:
        return f"to allow that, make the command a language in {file}, with the key `readable`"
    return f"to allow that, list it under the key `readable` in {file}"
