"""golf check --watch: check again on each save, and keep the shortest versions that passed."""

import signal
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import watchfiles

from golf import text
from golf.cli.bests import Bests
from golf.cli.checking import Check
from golf.cli.command_line import CommandLine
from golf.cli.output import json_report, labels, terminal
from golf.cli.target import Target, find_target
from golf.cli.which_challenge import challenge_path, load_challenge
from golf.errors import GolfError
from golf.judging.result import Result
from golf.running.workspace import Workspace

QUIET_MILLISECONDS = 5  # after which a save is taken to be over
LOOK_MILLISECONDS = 500  # for the challenge's files, and for a save made before the watch began
REFILL_SECONDS = 0.1  # an editor may empty a file, and only then write it


class Stamp(NamedTuple):
    """What changes when a file is saved."""

    size: int
    modified: int


class Save(NamedTuple):
    """The stamps of the watched files at one moment. A missing file has None."""

    entry: Stamp | None
    challenge: list[Stamp | None]


def watch_file(given: CommandLine, check: Check) -> None:
    """Check the command line's one file on each save, until Ctrl-C. Then print the shortest."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    watcher = Watcher(given, check)
    try:
        watcher.watch()
    except KeyboardInterrupt:
        pass
    finally:
        _show_shortest(watcher.bests.results(), given.as_json)


class Watcher:
    """Checks each version of a file, and remembers what the next one is compared with."""

    def __init__(self, given: CommandLine, check: Check) -> None:
        self._given = given
        self._check = check
        self._argument = given.entries[0]
        self._challenge = load_challenge(given)
        self._challenge_path = challenge_path(given)
        self._challenge_stamps = [_stamp(path) for path in self._challenge.sources]
        self._previous: Result | None = None
        self.bests = Bests(self._challenge.divisions)

    def watch(self) -> None:
        name = self._argument.name
        with Workspace(self._challenge.files) as workspace:
            for save in _saves(Path(name).resolve(), self._challenge.sources):
                if not self._given.as_json:
                    terminal.say(f"--- {time.strftime('%T')}  watching {name}; Ctrl-C to stop")
                try:
                    self._check_save(save, workspace)
                except GolfError as error:
                    terminal.complain(str(error))

    def _check_save(self, save: Save, workspace: Workspace) -> None:
        path = challenge_path(self._given)  # a golf.toml may have been made meanwhile
        has_new_challenge = path != self._challenge_path or save.challenge != self._challenge_stamps
        if has_new_challenge:
            self._challenge = load_challenge(self._given)
        target = find_target(self._given, self._challenge, self._argument)
        results = self._check(target, workspace)
        if has_new_challenge:
            self._check_bests_again(target, workspace)
            # Only now, so that after an error the next save tries all this again.
            self._challenge_path = path
            self._challenge_stamps = save.challenge
        self.bests.add(*results)
        latest = min(results, key=_distance_from_winning)  # under --each there are many
        if not self._given.as_json:
            _show_change(latest, self._previous, self.bests)
        self._previous = latest

    def _check_bests_again(self, target: Target, workspace: Workspace) -> None:
        """Keep only those that pass the challenge as it is now."""
        again = []
        for best in self.bests.results():
            assert best.program
            # It may have passed on another interpreter than the usual one, under --python.
            entry = replace(target.entry, saved=best.source, interpreter=best.program.interpreter)
            again.append(replace(target, entry=entry).judged_and_compared(workspace))
        self.bests = Bests(target.challenge.divisions)
        self.bests.add(*again)


def _saves(entry: Path, challenge_files: Sequence[Path]) -> Iterator[Save]:
    """Yield once at the start, and then whenever the entry or its challenge has been saved.

    The folder is watched, since an editor may save by renaming a new file over this one.
    """
    events = watchfiles.watch(
        entry.parent,
        recursive=False,
        step=QUIET_MILLISECONDS,
        rust_timeout=LOOK_MILLISECONDS,
        yield_on_timeout=True,
    )
    previous = None
    for _ in chain(["the start"], events):
        stamp = _stamp(entry)
        if stamp and stamp.size == 0:
            time.sleep(REFILL_SECONDS)
        save = Save(_stamp(entry), [_stamp(path) for path in challenge_files])
        if save.entry and save != previous:  # an editor may also remove the file, and then write it
            previous = save
            yield save


def _stamp(path: Path) -> Stamp | None:
    try:
        found = path.stat()
    except OSError:
        return None
    return Stamp(found.st_size, found.st_mtime_ns)


def _distance_from_winning(result: Result) -> tuple[bool, int, int]:
    """Order results with passes first, then by the most right answers, and then by size."""
    right_answers = result.cases - result.failed
    return not result.passed, -right_answers, result.score


def _show_change(latest: Result, previous: Result | None, bests: Bests) -> None:
    terminal.say()
    if previous:
        terminal.say(f"since the last save: {_change(latest, previous)}")
    if warning := bests.warning_for(latest):
        terminal.say(f"warning: this version {warning}")
    shortest = "; ".join(map(_size_and_division, bests.results()))
    terminal.say(f"shortest pass so far: {shortest or 'none'}")
    terminal.say()


def _change(latest: Result, previous: Result) -> str:
    in_size = f"{latest.score - previous.score:+,} {latest.challenge.score}"
    has_comparable_counts = latest.cases == previous.cases and latest.cases > 1
    if has_comparable_counts:
        return f"{in_size}, {latest.failed - previous.failed:+,} failures"
    return f"{in_size}, {previous.verdict} -> {latest.verdict}"


def _size_and_division(best: Result) -> str:
    size = best.challenge.score.counted(best.score)
    division = labels.division(best.challenge, best.division)
    return f"{size}, {division}" if division else size


def _show_shortest(bests: Sequence[Result], as_json: bool) -> None:
    if as_json:
        divisions = {best.division: json_report.of_code(best.source, best.size) for best in bests}
        hardest = divisions[bests[0].division] if bests else None
        terminal.say_json({"shortest": hardest, "divisions": divisions})
        return
    for best in bests:
        code = text.as_text(best.source)
        form = "" if code else ", as a Python bytes literal"
        terminal.write(f"\nshortest passing version, {_size_and_division(best)}{form}:")
        terminal.write(code or repr(best.source))
    if not bests:
        terminal.write("\nno version passed")
