"""Going through the entries of `golf check` or `golf submit`, one after another."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack

import click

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


def check_all(given: CommandLine, check: Check) -> int:
    """Check each entry, and return the exit status. An error in one does not stop the rest.

    Entries in a row that have the same challenge share it, and a workspace with its drivers. Only
    one challenge is kept at a time, since each may be large and there may be hundreds.
    """
    if not given.entries:
        raise click.UsageError("give a file, a link, - for stdin, or -e CODE")
    statuses = []
    challenge = None
    loaded_from = None
    with ExitStack() as in_use:
        for number, argument in enumerate(given.entries):
            if number > 0 and not given.as_json:
                terminal.say()
            try:
                path = challenge_path(given, argument.name)
                if challenge is None or path != loaded_from:
                    challenge = load_challenge(given, argument.name)
                    loaded_from = path
                    in_use.close()
                    workspace = in_use.enter_context(Workspace(challenge.files))
                results = check(find_target(given, challenge, argument), workspace)
                statuses += [status.of_verdict(result.verdict) for result in results]
            except GolfError as error:
                terminal.complain(str(error))
                statuses.append(status.NOT_JUDGED)
    return max(statuses)
