"""A picture of each study."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from numpy.typing import NDArray
from scipy.stats import gaussian_kde

from reference.studies import game_study
from reference.studies.chinese_study import ChineseStudy, Gains
from reference.studies.game_study import GameStudy, Odds, Rules

# Colour-blind readers can tell these two apart.
BLUE = "#0072b2"
ORANGE = "#d55e00"

CURVE_POINTS = 400  # enough to look smooth
CURVE_MARGIN = 5  # a density is drawn so far past the extreme gains, to show its tails


class _Arm(NamedTuple):
    """One of the two rules that an experiment compares."""

    name: str
    gains: Gains
    exact_mean: Fraction
    colour: str


def win_rates(study: GameStudy, sweep: range, path: Path) -> None:
    """Draw the exact chance of a win across the sweep, and each simulated one with its interval."""
    rules = study.best.rules
    shown = [*sweep, *(odds.rules.player_hits_to for odds in study.by_threshold)]
    thresholds = range(min(shown), max(shown) + 1)

    figure, axes = _new_axes()
    _draw_exact_rates(axes, rules, thresholds)
    _draw_simulated_rates(axes, study.by_threshold)
    deck = "with aces" if rules.aces else "without aces"
    axes.set_title(f"How often the player wins ({deck}, dealer hits to {rules.dealer_hits_to})")
    axes.set(xlabel="the player hits on this total or less", ylabel="games won", xticks=thresholds)
    axes.yaxis.set_major_formatter(PercentFormatter(xmax=1, decimals=0))
    axes.legend(frameon=False, loc="lower left")
    _save(figure, path)


def densities(study: ChineseStudy, path: Path) -> None:
    """Draw how the dealer's gain in a series is spread under each rule, with its exact mean."""
    design = study.design
    original = study.experiment.original
    modified = study.experiment.modified
    arms = [
        _Arm("original: a 15 forfeits", original, study.original_series_mean, ORANGE),
        _Arm("modified: nobody forfeits", modified, study.modified_series_mean, BLUE),
    ]
    gains = np.concatenate([original, modified])
    points = np.linspace(gains.min() - CURVE_MARGIN, gains.max() + CURVE_MARGIN, CURVE_POINTS)

    figure, axes = _new_axes()
    for arm in arms:
        _draw_arm(axes, arm, points)
    axes.set_title(f"Chinese Blackjack: {design.series:,} series under the {design.rules} rules")
    axes.set(xlabel=f"the dealer's gain in {design.games:,} games", ylabel="density")
    axes.set_ylim(bottom=0)
    axes.legend(frameon=False, loc="upper right", fontsize="small")
    _save(figure, path)


def _draw_exact_rates(axes: Axes, rules: Rules, thresholds: Iterable[int]) -> None:
    rates = {}
    for threshold in thresholds:
        chances = game_study.exact(replace(rules, player_hits_to=threshold))
        rates[threshold] = float(chances["win"])
    axes.plot(list(rates), list(rates.values()), color=BLUE, label="exact")


def _draw_simulated_rates(axes: Axes, by_threshold: list[Odds]) -> None:
    thresholds = [odds.rules.player_hits_to for odds in by_threshold]
    shares = np.array([odds.estimate.share("win") for odds in by_threshold])
    lows_and_highs = np.array([odds.estimate.interval("win") for odds in by_threshold]).T
    games = by_threshold[0].estimate.games
    axes.errorbar(
        thresholds,
        shares,
        yerr=np.abs(lows_and_highs - shares),
        fmt="o",
        markersize=3,
        capsize=4,
        color=ORANGE,
        label=f"{games:,} simulated games, with 95% interval",
    )


def _draw_arm(axes: Axes, arm: _Arm, points: NDArray[np.float64]) -> None:
    if arm.gains.min() < arm.gains.max():  # series that all ended alike have no density
        density = gaussian_kde(arm.gains)(points)
        axes.plot(points, density, color=arm.colour, label=arm.name)
        axes.fill_between(points, density, color=arm.colour, alpha=0.12)
    mean = float(arm.exact_mean)
    axes.axvline(mean, color=arm.colour, linestyle="--", label=f"its exact mean, {mean:.2f}")


def _new_axes() -> tuple[Figure, Axes]:
    figure = Figure(figsize=(7.5, 4.5), dpi=110, layout="constrained")
    axes = figure.subplots()
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", alpha=0.25)
    return figure, axes


def _save(figure: Figure, path: Path) -> None:
    """Save it with no date and no random ids, so that the same seed gives the same file."""
    is_svg = path.suffix.lower() == ".svg"
    with matplotlib.rc_context({"svg.hashsalt": "golf"}):
        figure.savefig(path, metadata={"Date": None} if is_svg else None)
