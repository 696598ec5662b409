"""Learning what an interpreter needs in order to start, by running a program with no code."""

import os
import stat
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from golf.errors import Refused, Unavailable
from golf.languages import wire
from golf.languages.probes import is_shared
from golf.languages.wire import Form, Outcome, Reply
from golf.running.prepared import Prepare
from golf.running.program import LEAST_START, Program
from golf.sandbox.denials import Denial, denials_in, is_within
from golf.sandbox.host import host
from golf.sandbox.temporary import remove_folder

NO_INPUT = wire.program_line("")
MOST_ROUNDS = 12  # once it may read one more folder, an interpreter often needs another
LONGEST_START = 20  # seconds; an empty program that takes longer is taken never to end
ALLOWANCE_FACTOR = 3  # one start may take this many times as long as another

SYSTEM_FOLDERS = ("/etc", "/opt", "/proc", "/sys", "/usr", "/var/lib")
ACCOUNTS = ("/etc/passwd", "/etc/group", "/etc/shadow")  # which interpreters do well without
KERNEL_FOLDERS = ("/proc", "/sys")  # whose files are allowed one by one


class LoggedRun(NamedTuple):
    """What one call gave, and what the sandbox denied it."""

    reply: Reply | None  # none if it is a function that was only defined
    denials: list[Denial]
    seconds: float


class Start(NamedTuple):
    """What an empty program took."""

    seconds: float
    paths: list[str]  # that it asked for, and was then allowed
    denials: list[Denial]  # of what it was still denied after that


def logged_run(
    program: Program, prepare: Prepare, form: Form = Form.PROGRAM, line: str = NO_INPUT
) -> LoggedRun:
    """Build the program and make one call in a real process, with a log of what is denied."""
    folder = host().new_folder()
    log = folder / "denials"
    with_log = replace(program.interpreter, denial_log=str(log))
    seconds = 0.0
    reply: Reply | None
    try:
        with prepare(replace(program, interpreter=with_log)) as prepared:
            started = time.monotonic()
            if form == Form.PROGRAM and not prepared.plan.process:
                reply = prepared.definition.failure
            else:
                reply = prepared.transcript(form, line).reply
            seconds = time.monotonic() - started
    except (Refused, Unavailable) as refusal:
        reply = Reply(Outcome.RAISED, str(refusal))
    denials = denials_in(log)
    remove_folder(folder)
    return LoggedRun(reply, denials, seconds)


def tried_start(
    program: Program, prepare: Prepare, may_allow: Callable[[str], bool] = lambda path: True
) -> Start:
    """Run an empty program again and again, each time allowing what it was last denied."""
    empty = replace(program.emptied(), measured_start=LONGEST_START)
    allowed: list[str] = []
    for _ in range(MOST_ROUNDS):
        run = logged_run(empty.also_reading(allowed), prepare)
        denied = [denial.path for denial in run.denials if not denial.is_of_writing]
        paths = [_with_neighbours(path) for path in denied]
        wanted = [path for path in paths if path not in allowed and may_allow(path)]
        if not wanted:
            break
        allowed += dict.fromkeys(wanted)
    was_halted = run.reply is not None and run.reply.is_halt
    seconds = 0 if was_halted else run.seconds  # a run that was cut short shows nothing of a start
    return Start(seconds, allowed, run.denials)


def as_started(program: Program, start: Start) -> Program:
    """Return the program with the time and the files that its interpreter was seen to need."""
    allowance = max(LEAST_START, ALLOWANCE_FACTOR * start.seconds)
    return replace(program.also_reading(start.paths), measured_start=allowance)


def is_installed(path: str, interpreter: str) -> bool:
    """Return whether a path is among the system's files, or those installed with this interpreter.

    Such a path is allowed to an interpreter that asks for it, where no probe has listed its files.
    """
    prefix = Path(interpreter).resolve().parent.parent
    folders = list(SYSTEM_FOLDERS)
    if (prefix / "lib").is_dir() and not is_shared(prefix):  # it has an installation of its own
        folders.append(str(prefix))
    is_too_wide = os.path.isdir(path) and is_shared(Path(path))
    return is_within(path, folders) and path not in ACCOUNTS and not is_too_wide


def _with_neighbours(path: str) -> str:
    """Return the file's folder if that seems to hold only an interpreter's files, else the path."""
    folder = Path(path).parent
    if is_shared(folder) or os.path.isdir(path) or is_within(path, KERNEL_FOLDERS):
        return path
    return str(folder) if _is_all_public(folder) else path


def _is_all_public(folder: Path) -> bool:
    """Return whether any user may read all that is in it, as they may not in /etc/ssl."""
    try:
        return all(each.lstat().st_mode & stat.S_IROTH for each in folder.iterdir())
    except OSError:
        return False
