"""Telling the sandbox's faults from an entry's.

After a failure, the entry is run once more with a log of the files that it is denied. An empty
program shows which of those its interpreter asks for in any case. Both are then run with leave to
read those files. If both behave differently, the failure was the sandbox's. Any other denial that
matters gets a note.
"""

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from golf.cache import cache_folder
from golf.judging.result import Result
from golf.languages import files
from golf.languages.language import Language, is_found
from golf.languages.probes import is_shared
from golf.languages.wire import Form
from golf.running.prepared import Prepare
from golf.running.program import Program
from golf.running.starting import (
    ACCOUNTS,
    KERNEL_FOLDERS,
    NO_INPUT,
    LoggedRun,
    Start,
    logged_run,
    tried_start,
)
from golf.running.workspace import Workspace
from golf.sandbox.denials import Denial, is_within
from golf.verdict import Verdict

MOST_NOTES = 3
# Many interpreters try to read these, and do as well without.
OPTIONAL = (
    *KERNEL_FOLDERS,
    *ACCOUNTS,
    "/dev",
    "/etc/nsswitch.conf",
    "/etc/os-release",
    "/etc/locale.alias",
)


def with_denials(result: Result, workspace: Workspace) -> Result:
    """Return the result with what it was denied. If that was the cause, it is unjudged."""
    program = result.program
    if not (program and result.sandboxed and _may_be_from_a_denial(result)):
        return result
    prepare = workspace.prepare
    form, line = _failing_call(result)
    confined = logged_run(program, prepare, form, line)
    denials = _telling_denials(confined)
    if not denials:
        return result

    start = tried_start(program, prepare, may_allow=lambda path: not _is_secret(path, result))
    # The entry may now read more than it should, so nothing that it does here is ever shown.
    freed = logged_run(program.also_reading(start.paths), prepare, form, line)
    has_changed = _fault(freed) != _fault(confined)
    if has_changed and (needed := _needed_to_start(program.emptied(), start.paths, prepare)):
        return _as_unavailable(result, needed)
    if program.is_bare:  # the site would deny it as much
        return result

    # What the interpreter asks for in any case is worth a note only if it bears on the error.
    if not (has_changed and result.verdict == Verdict.ERROR):
        denials = [denial for denial in denials if not _is_the_interpreters(denial, start)]
    notes = [_note_on(denial, result) for denial in denials[:MOST_NOTES]]
    return replace(result, notes=(*result.notes, *notes))


def _is_the_interpreters(denial: Denial, start: Start) -> bool:
    return denial in start.denials or is_within(denial.path, start.paths)


def _needed_to_start(empty: Program, paths: Sequence[str], prepare: Prepare) -> list[str]:
    """Return those of the paths without which an empty program does otherwise than with all."""

    def fault_with(readable: Sequence[str]) -> str:
        return _fault(logged_run(empty.also_reading(readable), prepare))

    best = fault_with(paths)
    needed = list(paths)
    for path in paths:
        others = [other for other in needed if other != path]
        if fault_with(others) == best:
            needed = others
    return needed


def _may_be_from_a_denial(result: Result) -> bool:
    """Return whether a denial could explain the result.

    It may explain an error. It may also explain a miss on every case, since an interpreter that
    lacks a file may say so among its output.
    """
    if is_found(result.language.errors.syntax, result.message.encode(errors="replace")):
        return False
    if result.verdict == Verdict.WRONG:
        return result.failed == result.cases and result.tier == "real"
    return result.verdict in (Verdict.ERROR, Verdict.INVALID)


def _fault(run: LoggedRun) -> str:
    """Return how a run went wrong: by its error, or else by what it printed and returned."""
    if not run.reply:
        return ""
    if run.reply.is_error:
        return run.reply.text
    return run.reply.printed + run.reply.text


def _telling_denials(run: LoggedRun) -> list[Denial]:
    """Return the run's denials, less the common and harmless ones that its error does not name."""
    error = run.reply.text if run.reply else ""
    return [
        denial for denial in run.denials if _is_named_in(error, denial) or not _is_common(denial)
    ]


def _is_named_in(error: str, denial: Denial) -> bool:
    if denial.path == "/":  # a slash in an error is seldom that path
        return False
    whole_path = rf"{re.escape(denial.path)}(?![\w/])"
    return bool(re.search(whole_path, error))


def _is_common(denial: Denial) -> bool:
    """Return whether many interpreters meet such a denial, and get over it."""
    is_a_listing = os.path.isdir(denial.path) and is_shared(Path(denial.path))
    return denial.is_of_writing or is_a_listing or is_within(denial.path, OPTIONAL)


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
