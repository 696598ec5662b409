"""A target is an entry with all that is needed to judge it. Most commands work on one."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import click

from golf import languages
from golf.challenges.challenge import Challenge
from golf.challenges.entry import Entry
from golf.cli.command_line import INLINE, STDIN, CommandLine, EntryArgument
from golf.cli.output.progress import ProgressBar
from golf.cli.which_challenge import load_challenge
from golf.cli.which_entry import Origin, find_entry
from golf.conventions.pins import Pins
from golf.errors import GolfError
from golf.judging.judge import judge
from golf.judging.options import Options
from golf.judging.result import Result
from golf.running.limits import Progress, no_progress
from golf.running.workspace import Workspace
from golf.sharing import sizes
from golf.source.scoring import without_editor_marks
from golf.store import board
from golf.store.entries import Store, Stored, open_store


@dataclass(frozen=True)
class Target:
    """An entry, with its challenge, the options that it is judged under, and its store."""

    name: str
    entry: Entry
    origin: Origin
    challenge: Challenge
    options: Options
    store: Store
    given: CommandLine
    others: Sequence["Target"] = ()  # each way to run the entry that --against names

    @property
    def code(self) -> bytes:
        """The entry's bytes, without what an editor adds, such as a final newline."""
        code, _ = without_editor_marks(self.entry.saved)
        return code

    @property
    def words_to_rerun(self) -> list[str]:
        """The words with which another command would find this entry and judge it alike."""
        is_inline = self.name == INLINE and INLINE not in self.given.names
        if is_inline or self.name == STDIN:
            words = [INLINE, os.fsdecode(self.code)]
        else:
            words = [as_argument(self.name)]
        return [*self.given.as_typed, *words]

    def with_code(self, saved: bytes) -> "Target":
        """Return a target that is judged in the same way, but has other code."""
        return replace(self, entry=replace(self.entry, saved=saved))

    def judged_on_cases(self) -> Result:
        with ProgressBar(self.name) as progress:
            result = judge(self.entry, self.challenge, self.options, None, progress)
        return self._with_notes_on_origin(result)

    def judged_and_compared(self, workspace: Workspace) -> Result:
        """Judge it on the cases, and then compare a pass on generated inputs.

        The two steps share the workspace's drivers, as may the entries that follow.
        """
        with ProgressBar(self.name) as progress:
            result = judge(self.entry, self.challenge, self.options, workspace, progress)
            result = self.compared(result, workspace, progress)
        return self._with_notes_on_origin(result)

    def compared(
        self, result: Result, workspace: Workspace, progress: Progress = no_progress
    ) -> Result:
        """Return the entry's result, once a pass has been compared wherever that is called for."""
        is_default = result.challenge.has_few_cases and not self.given.cases_only
        is_wanted = bool(self.others) or is_default
        if not (result.passed and is_wanted):
            return result
        # Blackjack has no use for these, and so need not wait for the import.
        from golf.judging.comparing.compare import Comparer
        from golf.judging.comparing.oracle import Oracle
        from golf.judging.comparing.policy import compared_by_default, judged_against
        from golf.store.oracles import oracles_for

        comparer = Comparer(self.entry, self.options, workspace, progress)
        if self.others:
            named = [
                Oracle(way.name, way.entry, way.options, way.given.runner) for way in self.others
            ]
            return judged_against(named, result, comparer)
        return compared_by_default(oracles_for(result, self.store, self.options), result, comparer)

    def _with_notes_on_origin(self, result: Result) -> Result:
        """Add what is known from the link, the post or the store that the entry came from."""
        origin = self.origin
        notes = [*result.notes, *origin.notes]
        if origin.stored and (excuse := board.other_version(origin.stored, result)):
            notes.append(excuse)
        score = self.challenge.score
        if mistake := sizes.disagreement(origin.claimed_sizes, result.size, result.chars, score):
            notes.append(mistake)
        return replace(result, notes=tuple(notes))


def as_argument(path: str) -> str:
    """Return a path so that no command takes it for an option."""
    return f"./{path}" if path.startswith("-") else path


def only_target(given: CommandLine) -> Target:
    """Return the target of a command that takes just one entry."""
    if len(given.entries) != 1:
        raise click.UsageError("give either a file or -e CODE")
    return find_target(given, load_challenge(given), given.entries[0])


def find_target(given: CommandLine, challenge: Challenge, argument: EntryArgument) -> Target:
    """Return the entry that this argument names, ready to be judged on this challenge."""
    entry, origin = find_entry(given, challenge, argument)
    options = given.options(challenge)
    if origin.stored:
        pins = given.pins or _stored_pins(origin.stored, challenge, given)
        options = origin.stored.own_options(challenge, options, pins)
    return Target(
        name=argument.name,
        entry=entry,
        origin=origin,
        challenge=challenge,
        options=options,
        store=open_store(given.store_folder, challenge),
        given=given,
        others=_ways_to_run_the_other(given, challenge, argument.name),
    )


def _stored_pins(stored: Stored, challenge: Challenge, given: CommandLine) -> Pins:
    """Return a stored entry's convention, unless it is unsound or the entry is run another way."""
    has_own_language = given.language in (None, stored.language) and not given.runner
    has_own_flags = given.flags in (None, stored.flags)
    is_sound = not board.unverified(stored, challenge).message
    if stored.metadata and is_sound and has_own_language and has_own_flags:
        return stored.metadata.convention
    return {}


def _ways_to_run_the_other(given: CommandLine, challenge: Challenge, name: str) -> list[Target]:
    """Return what --against names beside the entry of this name, in each way that it may be meant.

    First it is run as its own file, link or record says. But it may be an earlier version of
    the entry, so then it is given the entry's -l, --flags, --with and --run too. For example,
    `new.pl --flags=-p --against old.pl` tries old.pl with no flags, and then with -p.
    """
    other = given.against
    if other is None:
        return []
    if other == STDIN:
        raise GolfError("--against takes a file, a stored name or a link, and not stdin")
    as_it_is = CommandLine(store_folder=given.store_folder, timeout=given.timeout)
    as_the_entry = replace(
        as_it_is,
        language=given.language,
        flags=given.flags,
        packages=given.packages,
        runner=given.runner,
    )
    has_known_extension = languages.is_known(other)
    if as_the_entry == as_it_is or not _may_be_a_version_of(name, other):
        ways = [as_it_is]
    elif has_known_extension:
        ways = [as_it_is, as_the_entry]
    else:
        ways = [as_the_entry]
    return [find_target(way, challenge, EntryArgument(other)) for way in ways]


def _may_be_a_version_of(name: str, other: str) -> bool:
    """Return whether `other` is a file with the entry's extension. Code from -e may have any."""
    if not os.path.isfile(other):
        return False
    return not os.path.isfile(name) or Path(other).suffix == Path(name).suffix
