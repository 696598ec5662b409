"""The studies' results, as tables or as JSON."""

from dataclasses import asdict
from fractions import Fraction
from typing import TYPE_CHECKING

from golf.cli.output import tables, terminal
from reference.studies.game_study import OUTCOMES, Estimate, GameStudy, Odds

if TYPE_CHECKING:  # importing SciPy would double the time of `simulate game`
    from reference.studies.chinese_study import ChineseStudy, Gains


def show_game(study: GameStudy, as_json: bool) -> None:
    if as_json:
        terminal.say_json([_threshold_json(odds, study) for odds in study.by_threshold])
        return
    best = study.best
    deck = "with aces" if best.rules.aces else "without aces"
    terminal.say(
        f"Infinite deck {deck}; the dealer hits to {best.rules.dealer_hits_to} and wins ties; "
        f"{best.estimate.games:,} games, seed {study.seed}."
    )
    if len(study.by_threshold) > 1:
        terminal.say()
        _show_sweep(study.by_threshold)
        terminal.say()
        terminal.say(f"The best threshold is {best.rules.player_hits_to}:")
    else:
        terminal.say(f"The player hits to {best.rules.player_hits_to}:")
    terminal.say()
    _show_outcomes(best)


def _show_sweep(by_threshold: list[Odds]) -> None:
    exact_headers = [f"exact {name}" for name in OUTCOMES]
    rows = []
    for odds in by_threshold:
        exact = [_decimal(odds.exact[name]) for name in OUTCOMES]
        simulated = _decimal(odds.estimate.share("win"))
        rows.append((odds.rules.player_hits_to, *exact, simulated, _interval(odds.estimate, "win")))
    tables.show(("threshold", *exact_headers, "simulated win", "95% interval"), rows)


def _show_outcomes(odds: Odds) -> None:
    rows = []
    for name, chance in odds.exact.items():
        simulated = _decimal(odds.estimate.share(name))
        interval = _interval(odds.estimate, name)
        rows.append((name, _decimal(chance), simulated, interval, str(chance)))
    tables.show(("", "exact", "simulated", "95% interval", "as a fraction"), rows)


def _threshold_json(odds: Odds, study: GameStudy) -> dict[str, object]:
    return {
        "threshold": odds.rules.player_hits_to,
        "dealer_hits_to": odds.rules.dealer_hits_to,
        "aces": odds.rules.aces,
        "games": odds.estimate.games,
        **{f"exact_{name}": str(odds.exact[name]) for name in OUTCOMES},
        **{f"simulated_{name}": odds.estimate.share(name) for name in OUTCOMES},
        "interval": odds.estimate.interval("win"),
        "seed": study.seed,
        "best": odds is study.best,
    }


def _decimal(number: Fraction | float) -> str:
    return f"{float(number):.6f}"


def _interval(estimate: Estimate, name: str) -> str:
    low, high = estimate.interval(name)
    return f"{_decimal(low)} to {_decimal(high)}"


def show_chinese(study: "ChineseStudy", as_json: bool) -> None:
    if as_json:
        terminal.say_json(_chinese_json(study))
        return
    design = study.design
    terminal.say(
        f"The dealer's gain in {design.games:,} games: {design.rules} rules, {design.seats} seats, "
        f"{design.series:,} series each, seed {study.seed}."
    )
    terminal.say()
    _show_gains(study)
    terminal.say()
    low, high = study.experiment.interval
    terminal.say(f"95% bootstrap interval for the difference: {_gain(low)} to {_gain(high)}")
    mean = study.original_mean
    terminal.say(f"Exact mean a game, original rule: {mean} = {_decimal(mean)}")
    bust = study.hard_15_bust
    terminal.say(f"Chance that a hard 15 busts on the next card: {bust} = {float(bust):.2%}")


def _show_gains(study: "ChineseStudy") -> None:
    experiment = study.experiment
    rows = [
        _rule_row("original (a 15 forfeits)", study.original_series_mean, experiment.original),
        _rule_row("modified (nobody forfeits)", study.modified_series_mean, experiment.modified),
        ("difference", _gain(study.exact_difference), _gain(experiment.difference), ""),
    ]
    tables.show(("rule", "exact mean", "simulated mean", "SD"), rows)


def _rule_row(name: str, exact_mean: Fraction, gains: "Gains") -> tuple[str, str, str, str]:
    sample_deviation = gains.std(ddof=1)
    return name, _gain(exact_mean), _gain(gains.mean()), _gain(sample_deviation)


def _chinese_json(study: "ChineseStudy") -> dict[str, object]:
    experiment = study.experiment
    return {
        **asdict(study.design),
        "seed": study.seed,
        "exact_mean": str(study.original_mean),
        "exact_modified_mean": str(study.modified_mean),
        "exact_difference": str(study.exact_difference),
        "original_mean": float(experiment.original.mean()),
        "modified_mean": float(experiment.modified.mean()),
        "difference": experiment.difference,
        "interval": experiment.interval,
        "hard_15_bust": str(study.hard_15_bust),
    }


def _gain(number: Fraction | float) -> str:
    return f"{float(number):.3f}"
