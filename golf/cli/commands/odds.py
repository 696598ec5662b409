"""golf odds"""

from collections import Counter

import click

from golf.challenges.blackjack.display import typed_cards
from golf.cli.output import tables, terminal
from reference.bust import bust_count, bust_odds, busting_cards, unseen_cards
from reference.cards import RANKS


def _show_odds(cards: list[str], as_json: bool) -> None:
    count, unseen, odds = bust_count(*cards), len(unseen_cards(*cards)), bust_odds(*cards)
    busting = Counter(sorted(busting_cards(*cards), key=RANKS.index))
    if as_json:
        facts = {"cards": "".join(cards), "count": count, "unseen": unseen, "fraction": str(odds)}
        terminal.say_json(facts | {"percentage": float(100 * odds), "busting": busting})
        return
    terminal.say(f"{' '.join(cards[:2])} against {cards[2]}: {count}/{unseen}, {float(odds):.2%}")
    listed = "  ".join(f"{rank} x{copies}" for rank, copies in busting.items())
    terminal.say(f"cards that bust: {listed or 'none'}")


def _show_table(cards: list[str], as_json: bool) -> None:
    dealer = cards[0] if cards else "A"
    counts = {a + b: bust_count(a, b, dealer) for a in RANKS for b in RANKS}
    if as_json:
        terminal.say_json({"dealer": dealer, "hands": counts})
        return
    terminal.say(f"cards out of 49 that bust, against {dealer} (first card down, second across)")
    for line in tables.grid(RANKS, lambda first, second: str(counts[first + second])):
        terminal.say(line)
    if not cards:
        terminal.say("It is one fewer against a card that would itself bust the hand.")


@click.command("odds")
@click.argument("typed", nargs=-1, metavar="CARDS")
@click.option("--table", is_flag=True, help="Show every hand, against an ace or the card given.")
@terminal.json_option
def command(typed: tuple[str, ...], table: bool, as_json: bool) -> None:
    """The reference's answer for your two cards and the dealer's.

    \b
    Example:
      golf odds 9 7 Q
    """
    if table:
        _show_table(typed_cards(typed, (0, 1), "--table takes only the dealer's card"), as_json)
    else:
        _show_odds(typed_cards(typed), as_json)
