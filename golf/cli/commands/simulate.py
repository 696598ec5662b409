"""golf simulate"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from golf.cli.extras import needing_extra
from golf.cli.output import terminal
from golf.cli.output.progress import ProgressBar
from golf.errors import GolfError
from reference import chinese, game
from reference.studies import CountGames

SWEEP = range(11, 21)  # from never risking a bust, to standing only on 21
MOST_GAMES = 10**9
MOST_SERIES = 100_000
THRESHOLDS = click.IntRange(2, 21)
SEATS = click.IntRange(2, 10)  # each seat is dealt five of the 52 cards


def _plot_file(context: click.Context, option: click.Parameter, path: Path | None) -> Path | None:
    """Check the path now, so that a long run does not end in a file that cannot be written."""
    if path is None:
        return None
    if path.suffix.lower() not in (".png", ".svg"):
        raise click.BadParameter("the file must end in .png or .svg")
    if not (path.parent.is_dir() and os.access(path.parent, os.W_OK)):
        raise click.BadParameter(f"{str(path.parent)!r} is not a folder that can be written to")
    return path


@contextmanager
def _playing(total: int) -> Iterator[CountGames]:
    """Show a progress bar for so many games, and yield the function that moves it on.

    Raise GolfError if they are too many.
    """
    if total > MOST_GAMES:
        raise GolfError(f"that is {total:,} games in all, and the limit is {MOST_GAMES:,}")
    done = 0
    with ProgressBar("games") as bar:

        def count_games(games: int) -> None:
            nonlocal done
            done += games
            bar(done, total)

        yield count_games


seed_option = click.option("--seed", type=click.IntRange(min=0), default=0)
plot_option = click.option(
    "--plot",
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    callback=_plot_file,
    help="Draw the result in a .png or .svg file.",
)


@click.group("simulate", context_settings={"show_default": True})
def command() -> None:
    """Two whole games, worked out exactly and simulated.

    \b
    Example:
      golf simulate game --sweep
    """


@command.command("game")
@click.option("--threshold", type=THRESHOLDS, help="The player hits up to this (16).")
@click.option("--sweep", is_flag=True, help="Try the thresholds 11 to 20, and name the best.")
@click.option("--no-aces", is_flag=True, help="Leave the aces out of the deck.")
@click.option("--dealer-hits-to", type=THRESHOLDS, default=game.DEALER_HITS_TO)
@click.option("--games", type=click.IntRange(1, MOST_GAMES), default=10**6)
@seed_option
@plot_option
@terminal.json_option
def game_command(
    threshold: int | None,
    sweep: bool,
    no_aces: bool,
    dealer_hits_to: int,
    games: int,
    seed: int,
    plot: Path | None,
    as_json: bool,
) -> None:
    """Blackjack with soft aces: how often does a hit threshold win?

    \b
    Example:
      golf simulate game --no-aces
    """
    if sweep and threshold:
        raise click.UsageError("give --threshold or --sweep, not both")
    thresholds = SWEEP if sweep else [threshold or game.PLAYER_HITS_TO]
    with needing_extra("studies"):
        from golf.cli.output import study_report
        from reference.studies import game_study

        if plot:
            from reference.studies import plots

    variants = [game_study.Rules(each, dealer_hits_to, aces=not no_aces) for each in thresholds]
    with _playing(games * len(variants)) as count_games:
        study = game_study.study(variants, games, seed, count_games)
    study_report.show_game(study, as_json)
    if plot:
        plots.win_rates(study, SWEEP, plot)


@command.command("chinese")
@click.option("--rules", type=click.Choice(chinese.RULES), default="corrected")
@click.option("--seats", type=SEATS, default=5)
@click.option("--series", type=click.IntRange(2, MOST_SERIES), default=3000)
@click.option("--games", type=click.IntRange(1, MOST_GAMES), default=100, help="In each series.")
@seed_option
@plot_option
@terminal.json_option
def chinese_command(
    rules: str, seats: int, series: int, games: int, seed: int, plot: Path | None, as_json: bool
) -> None:
    """Chinese Blackjack: does the right to forfeit a 15 matter?

    \b
    Example:
      golf simulate chinese --rules published
    """
    with needing_extra("studies"):
        from golf.cli.output import study_report
        from reference.studies import chinese_study

        if plot:
            from reference.studies import plots

    design = chinese_study.Design(rules, seats, series, games)
    with _playing(design.games_in_all) as count_games:
        study = chinese_study.study(design, seed, count_games)
    study_report.show_chinese(study, as_json)
    if plot:
        plots.densities(study, plot)
