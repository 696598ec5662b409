"""golf check --watch: check again on each save, and keep the shortest versions that passed."""

import signal
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

import watchfiles

from golf import text
from golf.cli.checking import Bests, Check
from golf.cli.output import report, terminal
from golf.cli.targets import CommandLine
from golf.errors import GolfError
from golf.judging.result import Result
from golf.running.workspace import Workspace

QUIET_MILLISECONDS = 5  # after which a save is taken to be over
LOOK_MILLISECONDS = 500  # for the challenge's files, and for a save made before the watch began
REFILL_SECONDS = 0.1  # an editor may empty a file, and only then write it


def _stamp(path: Path) -> tuple[int, ...]:
    try:
        return path.stat().st_size, path.stat().st_mtime_ns
    except OSError:
        return ()


def _saves(given: CommandLine) -> Iterator[CommandLine]:
    """Now, and whenever the entry or its challenge is saved. A copy loads the challenge anew.

    The folder is watched, since an editor may save by renaming a new file over this one.
    """
    entry = Path(given.names[0]).resolve()
    files = given.loaded().sources
    events = watchfiles.watch(
        entry.parent,
        recursive=False,
        step=QUIET_MILLISECONDS,
        rust_timeout=LOOK_MILLISECONDS,
        yield_on_timeout=True,
    )
    seen: list[tuple[int, ...]] = []
    for _ in chain([None], events):
        if _stamp(entry)[:1] == (0,):
            time.sleep(REFILL_SECONDS)
        now = list(map(_stamp, [entry, *files]))
        if now[0] and now != seen:  # an editor may also remove the file, and then write it
            given = replace(given) if seen and now[1:] != seen[1:] else given
            seen = now
            yield given


def _show_change(now: Result, before: Result | None, bests: Bests) -> None:
    unit = now.challenge.score
    terminal.say()
    if before:
        are_counted = now.cases == before.cases > 1
        failures = f"{now.failed - before.failed:+,} failures"
        change = failures if are_counted else f"{before.verdict} -> {now.verdict}"
        terminal.say(f"since the last save: {now.score - before.score:+,} {unit}, {change}")
    if drop := bests.drop(now):
        terminal.say(f"warning: this version {drop}")
    terminal.say(f"shortest pass so far: {'; '.join(map(_size, bests.results())) or 'none'}")
    terminal.say()


def _size(best: Result) -> str:
    division = report.division_shown(best.challenge, best.division)
    return ", ".join(filter(None, [best.challenge.score.counted(best.score), division]))


def _show_shortest(bests: Sequence[Result], as_json: bool) -> None:
    if as_json:
        found = {b.division: report.code_fields(b.source, b.size) for b in bests}
        terminal.say_json({"shortest": next(iter(found.values()), None), "divisions": found})
        return
    for best in bests:
        code = text.as_text(best.source)
        form = "" if code else ", as a Python bytes literal"
        terminal.write(f"\nshortest passing version, {_size(best)}{form}:")
        terminal.write(code or repr(best.source))
    if not bests:
        terminal.write("\nno version passed")


def watch_file(given: CommandLine, check: Check) -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    name = given.names[0]
    challenge = given.loaded()
    before, bests = None, Bests(challenge.divisions)
    try:
        with Workspace(challenge.files) as workspace:
            for saved in _saves(given):
                if not given.as_json:
                    terminal.say(f"--- {time.strftime('%T')}  watching {name}; Ctrl-C to stop")
                try:
                    target = saved.target(name)
                    results = check(target, workspace)
                    if target.challenge is not challenge:  # what passed may now fail
                        passed = (replace(target.entry, saved=b.source) for b in bests.results())
                        again = [
                            replace(target, entry=entry).checked(workspace) for entry in passed
                        ]
                        challenge = target.challenge
                        bests = Bests(challenge.divisions)
                        bests.add(*again)
                except GolfError as error:
                    terminal.complain(str(error))
                    continue
                bests.add(*results)
                now = min(results, key=lambda r: (not r.passed, r.failed - r.cases, r.score))
                if not given.as_json:
                    _show_change(now, before, bests)
                before = now
    except KeyboardInterrupt:
        pass
    finally:
        _show_shortest(bests.results(), given.as_json)
