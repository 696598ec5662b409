"""golf odds"""

from collections import Counter
from itertools import product

import click

from golf.challenges.blackjack.display import typed_cards
from golf.cli.output import tables, terminal
from reference.bust import bust_count, bust_odds, busting_cards, unseen_cards
from reference.cards import RANKS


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
        none_or_one = (0, 1)
        cards = typed_cards(typed, none_or_one, "--table takes only the dealer's card")
        _show_table(cards[0] if cards else None, as_json)
    else:
        first, second, dealer = typed_cards(typed)
        _show_odds(first, second, dealer, as_json)


def _show_odds(first: str, second: str, dealer: str, as_json: bool) -> None:
    busting = busting_cards(first, second, dealer)
    unseen = unseen_cards(first, second, dealer)
    odds = bust_odds(first, second, dealer)
    copies_by_rank = Counter(sorted(busting, key=RANKS.index))
    if as_json:
        terminal.say_json(
            {
                "cards": first + second + dealer,
                "count": len(busting),
                "unseen": len(unseen),
                "fraction": str(odds),
                "percentage": float(100 * odds),
                "busting": copies_by_rank,
            }
        )
        return
    chance = f"{len(busting)}/{len(unseen)}, {float(odds):.2%}"
    terminal.say(f"{first} {second} against {dealer}: {chance}")
    listed = "  ".join(f"{rank} x{copies}" for rank, copies in copies_by_rank.items())
    terminal.say(f"cards that bust: {listed or 'none'}")


def _show_table(given_dealer: str | None, as_json: bool) -> None:
    dealer = given_dealer or "A"  # an ace busts no hand, so showing one changes no count
    counts = {}
    for first, second in product(RANKS, repeat=2):
        counts[first + second] = bust_count(first, second, dealer)
    if as_json:
        terminal.say_json({"dealer": dealer, "hands": counts})
        return
    terminal.say(f"cards out of 49 that bust, against {dealer} (first card down, second across)")
    for line in tables.grid(RANKS, lambda first, second: str(counts[first + second])):
        terminal.say(line)
    if not given_dealer:
        terminal.say("It is one fewer against a card that would itself bust the hand.")
