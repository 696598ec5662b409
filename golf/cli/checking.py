"""Going through the entries of `golf check` or `golf submit`, one after another."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from pathlib import Path

import click

from golf.challenges.challenge import Challenge
from golf.cli import status
from golf.cli.command_line import CommandLine
from golf.cli.output import terminal
from golf.cli.target import Target, find_target
from golf.cli.which_challenge import challenge_path, load_challenge
from golf.errors import GolfError
from golf.judging.result import Result
from golf.running.workspace import Workspace

# Judges a target and prints its report. --each and --python give several results.
Check = Callable[[Target, Workspace], Sequence[Result]]


class OpenChallenge:
    """The challenge of the latest entry, with a workspace. The next entry may share both.

    Only one is kept at a time, since each may be large and a command may meet hundreds.
    """

    def __init__(self, given: CommandLine) -> None:
        self._given = given
        self._path: Path | None = None
        self._open: tuple[Challenge, Workspace] | None = None
        self._workspaces = ExitStack()

    def of(self, entry_name: str) -> tuple[Challenge, Workspace]:
        path = challenge_path(self._given, entry_name)
        if self._open is None or path != self._path:
            self.close()
            challenge = load_challenge(self._given, entry_name)
            workspace = self._workspaces.enter_context(Workspace(challenge.files))
            self._open = (challenge, workspace)
            self._path = path
        return self._open

    def close(self) -> None:
        self._open = None
        self._workspaces.close()


def check_all(given: CommandLine, check: Check) -> int:
    """Check each entry, and return the exit status. An error in one does not stop the rest."""
    if not given.entries:
        raise click.UsageError("give a file, a link, - for stdin, or -e CODE")
    statuses = []
    with closing(OpenChallenge(given)) as open_challenge:
        for number, argument in enumerate(given.entries):
            if number > 0 and not given.as_json:
                terminal.say()
            try:
                challenge, workspace = open_challenge.of(argument.name)
                results = check(find_target(given, challenge, argument), workspace)
                statuses += [status.of_verdict(result.verdict) for result in results]
            except GolfError as error:
                terminal.complain(str(error))
                statuses.append(status.NOT_JUDGED)
    return max(statuses)
