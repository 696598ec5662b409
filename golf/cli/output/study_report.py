"""The studies' results, as tables or as JSON."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from fractions import Fraction
from typing import TYPE_CHECKING

from golf.cli.output import tables, terminal
from reference.studies import chinese_exact, game_study
from reference.studies.game_study import OUTCOMES, Estimate, Rules

if TYPE_CHECKING:  # importing SciPy would double the time of `simulate game`
    from reference.studies.chinese_study import Design, Experiment

Chances = Mapping[str, Fraction]


def _game_json(rules: Rules, exact: Chances, estimate: Estimate) -> dict[str, object]:
    return {
        "threshold": rules.player_hits_to,
        "dealer_hits_to": rules.dealer_hits_to,
        "aces": rules.aces,
        "games": estimate.games,
        **{f"exact_{name}": str(exact[name]) for name in OUTCOMES},
        **{f"simulated_{name}": estimate.share(name) for name in OUTCOMES},
        "interval": estimate.interval("win"),
    }


def _decimal(chance: Fraction | float) -> str:
    return f"{float(chance):.6f}"


def _estimated(estimate: Estimate, name: str) -> tuple[str, str]:
    return _decimal(estimate.share(name)), " to ".join(map(_decimal, estimate.interval(name)))


def show_game(estimates: Mapping[Rules, Estimate], seed: int, as_json: bool) -> None:
    exact = {rules: game_study.exact(rules) for rules in estimates}
    best = max(exact, key=lambda rules: exact[rules]["win"])
    if as_json:
        games = {rules: _game_json(rules, exact[rules], estimates[rules]) for rules in exact}
        terminal.say_json([game | {"seed": seed, "best": r == best} for r, game in games.items()])
        return
    deck = "with aces" if best.aces else "without aces"
    terminal.say(
        f"Infinite deck {deck}; the dealer hits to {best.dealer_hits_to} and wins ties; "
        f"{estimates[best].games:,} games, seed {seed}."
    )
    if len(estimates) > 1:
        headers = ("threshold", *(f"exact {n}" for n in OUTCOMES), "simulated win", "95% interval")
        rows = [
            (r.player_hits_to, *map(_decimal, exact[r].values()), *_estimated(e, "win"))
            for r, e in estimates.items()
        ]
        terminal.say()
        tables.show(headers, rows)
        terminal.write(f"\nThe best threshold is {best.player_hits_to}:\n")
    else:
        terminal.write(f"The player hits to {best.player_hits_to}:\n")
    outcomes = [
        (name, _decimal(chance), *_estimated(estimates[best], name), str(chance))
        for name, chance in exact[best].items()
    ]
    tables.show(("", "exact", "simulated", "95% interval", "as a fraction"), outcomes)


def show_chinese(
    design: "Design", experiment: "Experiment", exact: Sequence[Fraction], seed: int, as_json: bool
) -> None:
    original, modified = exact
    exact_difference = (original - modified) * design.games
    bust = chinese_exact.hard_15_bust()
    if as_json:
        figures = {
            "exact_mean": str(original),
            "exact_modified_mean": str(modified),
            "exact_difference": str(exact_difference),
            "original_mean": float(experiment.original.mean()),
            "modified_mean": float(experiment.modified.mean()),
            "difference": experiment.difference,
            "interval": experiment.interval,
            "hard_15_bust": str(bust),
        }
        terminal.say_json({**asdict(design), "seed": seed, **figures})
        return
    terminal.say(
        f"The dealer's gain in {design.games:,} games: {design.rules} rules, {design.seats} seats, "
        f"{design.series:,} series each, seed {seed}."
    )
    arms = (
        ("original (a 15 forfeits)", original, experiment.original),
        ("modified (nobody forfeits)", modified, experiment.modified),
    )
    rows = [
        (name, f"{float(mean * design.games):.3f}", f"{arm.mean():.3f}", f"{arm.std(ddof=1):.3f}")
        for name, mean, arm in arms
    ]
    rows += [("difference", f"{float(exact_difference):.3f}", f"{experiment.difference:.3f}", "")]
    terminal.say()
    tables.show(("rule", "exact mean", "simulated mean", "SD"), rows)
    terminal.say()
    low, high = experiment.interval
    terminal.say(f"95% bootstrap interval for the difference: {low:.3f} to {high:.3f}")
    terminal.say(f"Exact mean a game, original rule: {original} = {float(original):.6f}")
    terminal.say(f"Chance that a hard 15 busts on the next card: {bust} = {float(bust):.2%}")
