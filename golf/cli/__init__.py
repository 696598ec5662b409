"""The `golf` command: the only code that prints. A subcommand is imported when it is run."""

import atexit
import gc
import importlib
import io
import logging
import pkgutil
import sys
from typing import Any

import click

from golf import __version__
from golf.cli import status
from golf.cli.output import terminal
from golf.errors import INTERRUPTED, GolfError
from golf.text import visible

MODULES = [module.name for module in pkgutil.iter_modules([f"{__path__[0]}/commands"])]
COMMANDS = {module.replace("_", "-"): f"golf.cli.commands.{module}" for module in MODULES}
OBJECTS_BETWEEN_COLLECTIONS = 100_000  # of garbage; more than the imports make


class Commands(click.Group):
    """Finds each command in the module of its name, and turns its errors into messages."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = importlib.import_module(COMMANDS[cmd_name]).command
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        words = super().parse_args(ctx, args)
        ctx.meta["words"] = words  # for the help of a pin, which depends on the challenge
        return words

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            ctx.exit(INTERRUPTED)
        except BrokenPipeError:  # click ends quietly on this one
            raise
        except (GolfError, OSError) as error:
            terminal.complain(str(error))
            ctx.exit(status.NOT_JUDGED)


class VisibleLog(logging.Handler):
    """Logs to stderr, with an escape for anything in a user's text that a terminal would obey."""

    def emit(self, record: logging.LogRecord) -> None:
        click.echo(visible(f"{record.name}: {record.getMessage()}"), err=True)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="golf")
@click.option("-v", "--verbose", is_flag=True, help="Log to stderr how each verdict is reached.")
def golf(verbose: bool) -> None:
    """Verify and rank entries for Blackjack Bust Calculator, on all 2,197 inputs,
    or for a challenge of your own.

    \b
    Example:
      golf check try.py
    """
    if verbose:
        log = logging.getLogger("golf")
        handler = VisibleLog()
        log.setLevel(logging.INFO)
        log.addHandler(handler)
        click.get_current_context().call_on_close(lambda: log.removeHandler(handler))


def run() -> None:
    """Run the command that this process was started with."""
    # Most objects are made by imports and last to the end, so to search them is time lost.
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    golf(prog_name="golf")
