"""A picture of each study."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from scipy.stats import gaussian_kde

from reference.studies import game_study
from reference.studies.chinese_study import Design, Experiment
from reference.studies.game_study import Estimate, Rules

BLUE, ORANGE = "#0072b2", "#d55e00"


def _new_axes() -> tuple[Figure, Axes]:
    figure = Figure(figsize=(7.5, 4.5), dpi=110, layout="constrained")
    axes = figure.subplots()
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", alpha=0.25)
    return figure, axes


def _save(figure: Figure, path: Path) -> None:
    """With no date and no random ids, so that the same seed gives the same file."""
    is_svg = path.suffix.lower() == ".svg"
    with matplotlib.rc_context({"svg.hashsalt": "golf"}):
        figure.savefig(path, metadata={"Date": None} if is_svg else None)


def win_rates(estimates: Mapping[Rules, Estimate], sweep: range, path: Path) -> None:
    figure, axes = _new_axes()
    rules, first = next(iter(estimates.items()))
    simulated = [each.player_hits_to for each in estimates]
    thresholds = range(min(*sweep, *simulated), max(*sweep, *simulated) + 1)
    exact = [float(game_study.exact(replace(rules, player_hits_to=t))["win"]) for t in thresholds]
    axes.plot(thresholds, exact, color=BLUE, label="exact")
    shares = np.array([estimate.share("win") for estimate in estimates.values()])
    intervals = np.array([estimate.interval("win") for estimate in estimates.values()])
    axes.errorbar(
        simulated,
        shares,
        np.abs(intervals.T - shares),
        fmt="o",
        markersize=3,
        capsize=4,
        color=ORANGE,
        label=f"{first.games:,} simulated games, with 95% interval",
    )
    deck = "with aces" if rules.aces else "without aces"
    axes.set_title(f"How often the player wins ({deck}, dealer hits to {rules.dealer_hits_to})")
    axes.set(xlabel="the player hits on this total or less", ylabel="games won", xticks=thresholds)
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.legend(frameon=False, loc="lower left")
    _save(figure, path)


def densities(
    design: Design, experiment: Experiment, exact_means: tuple[float, float], path: Path
) -> None:
    figure, axes = _new_axes()
    arms = (experiment.original, experiment.modified)
    gains = np.linspace(min(map(min, arms)) - 5, max(map(max, arms)) + 5, 400)
    names = ("original: a 15 forfeits", "modified: nobody forfeits")
    for name, arm, mean, colour in zip(names, arms, exact_means, (ORANGE, BLUE), strict=True):
        if np.ptp(arm):  # series that all ended alike have no density
            density = gaussian_kde(arm)(gains)
            axes.plot(gains, density, color=colour, label=name)
            axes.fill_between(gains, density, color=colour, alpha=0.12)
        axes.axvline(mean, color=colour, linestyle="--", label=f"its exact mean, {mean:.2f}")
    axes.set_title(f"Chinese Blackjack: {design.series:,} series under the {design.rules} rules")
    axes.set(xlabel=f"the dealer's gain in {design.games:,} games", ylabel="density")
    axes.set_ylim(bottom=0)
    axes.legend(frameon=False, loc="upper right", fontsize="small")
    _save(figure, path)
