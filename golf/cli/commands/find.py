"""golf find"""

from itertools import islice
from typing import TYPE_CHECKING

import click

from golf.cli import extras, status
from golf.cli.clock import Clock, TimeUp, seconds_option
from golf.cli.output import terminal
from golf.cli.output.finds import FindPrinter
from golf.cli.typed_table import read_problem
from golf.languages import LANGUAGES
from golf.search.grammar import GRAMMARS
from golf.text import counted

if TYPE_CHECKING:  # it needs Numba, which may be missing
    from golf.search.race import Race

LANGUAGE_BY_NAME = {name: id for id in GRAMMARS for name in (id, *LANGUAGES[id].aliases)}
LANGUAGE = click.Choice(list(LANGUAGE_BY_NAME), case_sensitive=False)
SIZE = click.IntRange(min=1)
LITERAL = click.IntRange(0, 99_999)
GOALS = 'One for each row: 5, "text", 1|2, true (any truthy value), false, or ? (any value).'
ALL = "Print every find of the shortest size, or of each size up to --max-bytes."
LARGEST = "The largest literal in a formula (99)."
QUIET_SECONDS = 1  # a search that is over by then prints only its result


@click.command("find")
@click.argument("variables", nargs=-1, required=True, metavar="NAME=VALUES...")
@click.option("--goal", required=True, metavar="VALUES", help=GOALS)
@click.option("--language", "-l", type=LANGUAGE, default="python", help="Whose operators (python).")
@click.option("--max-bytes", type=SIZE, metavar="N", help="The longest expression to try.")
@click.option("--max-literal", type=LITERAL, default=99, metavar="N", help=LARGEST)
@seconds_option
@click.option("--all", "wants_all", is_flag=True, help=ALL)
@terminal.json_option
def command(
    variables: tuple[str, ...],
    goal: str,
    language: str,
    max_bytes: int | None,
    max_literal: int,
    seconds: float,
    wants_all: bool,
    as_json: bool,
) -> None:
    """Find a short expression for a table.

    \b
    Example:
      golf find n=1..13 --goal 1..10,10,10,10
      golf find c=PNBRQK --goal true,false,false,true,true,false -l js
      golf find 's=["red","green","blue"]' --goal '"stop","go","wait"'
    """
    language = LANGUAGE_BY_NAME[language]
    problem = read_problem(variables, goal, GRAMMARS[language])
    extras.load_engine()
    from golf.search.race import Race

    printer = FindPrinter(as_json, language)
    clock = Clock(seconds)
    bar = clock.new_bar()  # its label follows what the search is doing

    def report_and_check_time() -> None:
        bar.label = race.activity
        if clock.spent > QUIET_SECONDS and not race.first_find:
            printer.so_far(race.lookup, bar)
        clock.tick()

    race = Race(problem, language, max_bytes, report_and_check_time)
    most_finds = None if wants_all else 1
    cause = None
    try:
        with bar:
            for expression in islice(race.finds(max_literal), most_finds):
                bar.erase()
                printer.proved(expression)
            race.finish_lookups()
    except TimeUp:
        cause = "out of time; --seconds gives more"
    except KeyboardInterrupt:
        cause = "interrupted"
    raise SystemExit(_conclude(race, printer, cause, max_literal))


def _conclude(race: "Race", printer: FindPrinter, cause: str | None, max_literal: int) -> int:
    """Say how far the search went, show a lookup if it is of use, and return the exit status."""
    if race.is_out_of_memory:
        cause = "out of memory; try fewer variables or literals"
    if cause or not race.first_find:
        extent = _extent(race, max_literal)
        terminal.complain(f"{extent} ({cause})" if cause else extent)
    if race.first_find:
        printer.if_shorter(race.lookup, race.first_find)
    elif lookup := race.last_lookup():
        printer.unproved(lookup)
    elif not (race.is_exhaustive or cause):
        terminal.complain("no lookup was found within --max-bytes")
    printer.close()
    return status.FOUND if race.first_find or race.lookup else status.NOT_FOUND


def _extent(race: "Race", max_literal: int) -> str:
    if not race.is_exhaustive:
        return "no size was exhausted, since only lookups are tried for text or very large numbers"
    found = "all" if race.first_find else "none"
    return f"{found} up to {counted(race.exhausted, 'byte')}, with literals to {max_literal}"
