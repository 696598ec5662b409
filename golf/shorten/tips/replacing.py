"""Applying a tip: its replacement, filled in with what the holes of its pattern hold."""

from golf.shorten.tips.brackets import ASSIGNMENTS, bracketed, patched
from golf.shorten.tips.catalogue import Substitution, Tip
from golf.shorten.tips.derived import DERIVATIONS
from golf.shorten.tips.holes import HOLE, Holes, is_run
from golf.shorten.tips.matching import Match, matches
from golf.shorten.tips.parsing import Parse
from golf.shorten.tips.tokens import STRING, Patch, Tokens, token_at
from golf.shorten.tips.writing import written

ASSIGNING_OPERATORS = {":=", *ASSIGNMENTS.split()}


def uses(tip: Tip, found: list[Match], code: Parse) -> list[list[Patch]]:
    """Return the patches that apply the tip: at each of these matches alone, and then at all."""
    patches = []
    for match in found:
        for holes in _completed(tip, match.holes, code):
            if replacement := _replacement(tip, holes, code.grammar):
                patches.append(Patch(match.start, match.end, replacement))
    alone = [[patch] for patch in patches]
    return [*alone, patches] if len(patches) > 1 else alone


def _completed(tip: Tip, holes: Holes, code: Parse) -> list[Holes]:
    """Return each way to add the holes that the tip uses and its pattern does not have."""
    holes = holes | {"$new": [code.new_name]}
    ways = [holes]
    if tip.substitutions:
        ways = _with_holes_of(tip.substitutions[0].old, holes, code)
    for hole in tip.derived_holes:
        values = DERIVATIONS[hole].values(holes)
        ways = [way | {hole: value} for way in ways for value in values]
    return ways


def _with_holes_of(pattern: Tokens, holes: Holes, code: Parse) -> list[Holes]:
    """Return each way to fill a second pattern's holes too, such as the `$L` of `WITH $L[$i]`."""
    if all(item in holes for item in pattern if item.startswith("$")):
        return [holes]
    ways = []
    for match in matches(pattern, code, holes):
        if match.holes not in ways:
            ways.append(match.holes)
    return ways


def _replacement(tip: Tip, holes: Holes, grammar: str) -> Tokens | None:
    """Return the tokens to put in place of a match, or None if one of the tip's clauses fails."""
    for unwanted in tip.unwanted:
        if _occurrences(_filled(unwanted, holes, grammar), holes[_body_hole(holes)]):
            return None
    for substitution in tip.substitutions:
        body_hole = _body_hole(holes)
        body = _substituted(holes[body_hole], substitution, holes, grammar)
        if body is None:
            return None
        holes = holes | {body_hole: body}
    return _filled(tip.replacement, holes, grammar)


def _body_hole(holes: Holes) -> str:
    """Return the hole named S, to which a tip's clauses apply. It is `$S`, `$$S` or `$$$S`."""
    return next(hole for hole in holes if hole.endswith("$S"))


def _substituted(
    body: Tokens, substitution: Substitution, holes: Holes, grammar: str
) -> Tokens | None:
    """Return the body after a substitution, or None if that changes nothing or makes no sense."""
    old = _filled(substitution.old, holes, grammar)
    starts = _occurrences(old, body)
    if not starts:
        return None
    if substitution.is_first_only:
        starts = starts[:1]
    new = _filled(substitution.new, holes, grammar)
    patches = [Patch(start, start + len(old), new) for start in starts]
    is_value_for_name = len(old) == 1 and not "".join(new).isidentifier()
    if is_value_for_name and _is_assigned(patches, body):
        return None
    return patched(body, patches, grammar)


def _occurrences(part: Tokens, body: Tokens) -> list[int]:
    """Return the places where the part stands in the body, other than as an attribute."""
    places = []
    for place, token in enumerate(body):
        if token == part[0] and body[place : place + len(part)] == part and body[place - 1] != ".":
            places.append(place)
    return places


def _is_assigned(patches: list[Patch], body: Tokens) -> bool:
    return any(token_at(body, patch.end) in ASSIGNING_OPERATORS for patch in patches)


def _filled(template: Tokens, holes: Holes, grammar: str) -> Tokens:
    """Return the template with each hole's tokens in its place, bracketed where they need it."""
    tokens: Tokens = []
    for place, item in enumerate(template):
        if item not in holes:
            tokens.append(_filled_string(item, holes, grammar))
        elif is_run(item):
            tokens += holes[item]
        else:
            following = token_at(template, place + 1)
            if following in holes:
                following = token_at(holes[following], 0)
            tokens += bracketed(tokens, holes[item], following, grammar)
    return tokens


def _filled_string(token: str, holes: Holes, grammar: str) -> str:
    """Return the token with text in place of any holes inside it, as `f"{$A}$text"` has."""
    if "$" not in token:
        return token
    return HOLE.sub(lambda hole: _as_text(holes[hole[0]], grammar), token)


def _as_text(tokens: Tokens, grammar: str) -> str:
    """Return what stands for these tokens between double quotes.

    Strings give their contents, so `"a", "b"` becomes `a b`. Any other code is written on one line.
    """
    items = [token for token in tokens if token != ","]
    if all(STRING.fullmatch(item) for item in items):
        return " ".join(STRING.sub(r"\g<contents>", item) for item in items)
    return written(tokens, grammar).replace('"', "'").replace("\n", ";")
