"""Golfers' tips, applied wherever they fit. They are data, in the `.tips` files."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from golf.languages.language import Shortening
from golf.shorten.tips.matching import HOLE, STRING, Holes, matches
from golf.shorten.tips.parsing import Parse, parse
from golf.shorten.tips.tokens import Patch, Tokens, bracketed, depths, patched, written

TOKEN = re.compile(
    rf"""f?"[^"]*"|`[^`]*`|%w\[.*?\]|\?\$text|{HOLE.pattern}|\$>|(?<=&):\w+|(?<=\.)\w+\?|\.?\d+"""
    r"|\w+|\{\{|\}\}|\.\.\.?|[=!]==?|:=|=>|->|\+\+|--|(?:<<|>>|\*\*|//|&&|\|\||[-+*/%&|^<>])=?|\S"
)
FIELD = re.compile(r"\{\}|%[ds]")
MOST_PLACES, LONGEST_ALIAS, MOST_SURE_STEPS, SURE_STRIDE = 200, 60, 30, 3


@dataclass(frozen=True)
class Tip:
    name: str
    pattern: Tokens
    replacement: Tokens
    substitutions: list[list[Tokens]]  # each is a keyword with the old tokens, and the new
    example: str
    is_sure: bool


def tips(code: str, tools: Shortening) -> Iterator[tuple[str, str]]:
    """Candidates, each with the name of its tip, and the likely biggest gains first."""
    if not tools.grammar:
        return
    parsed = parse(code, tools.grammar)
    seen = {code}
    if tools.has_slow_candidates:
        yield from [*_sure_steps(code, tools.grammar)][:0:-SURE_STRIDE]
    found = [(use, tip.name) for tip in tips_for(parsed.grammar) for use in uses(tip, parsed)]
    found += [(use, "a name for what is repeated") for use in _aliases(parsed)]
    for use, name in sorted(found, key=lambda it: _growth(it[0], parsed.tokens)):
        text = written(patched(parsed.tokens, use, parsed.grammar), parsed.grammar)
        if text not in seen:
            seen.add(text)
            yield text, name


def _sure_steps(code: str, grammar: str) -> Iterator[tuple[str, str]]:
    """The code after each of the tips that are nearly always right, one on top of another."""
    names: dict[str, None] = {}
    for _ in range(MOST_SURE_STEPS):
        parsed = parse(code, grammar)
        tip = next((it for it in tips_for(grammar) if it.is_sure and uses(it, parsed)), None)
        if not tip:
            return
        code = written(patched(parsed.tokens, uses(tip, parsed)[-1], grammar), grammar)
        names[tip.name] = None
        yield code, "; ".join(names)


def tokens_of(text: str) -> Tokens:
    """Of a pattern or a replacement, as `parse` would give them."""
    return TOKEN.findall(re.sub(r"\{\|[^|]*\|", r"\g<0>;", text))


@cache
def tips_for(grammar: str) -> list[Tip]:
    """A file is named for the languages that share its tips."""
    files = sorted(Path(__file__).parent.glob("*.tips"))
    text = "".join(file.read_text() for file in files if grammar in file.stem.split("-"))
    found = []
    for name, rows in re.findall(r"(?m)^# (.*)\n((?:[^#].*\n)*)", text):
        for pattern, change, example in re.findall(r"(\S.*?)\s\s+(.*?)\s\s+(.*)", rows):
            replacement, *clauses = re.split(r" (?=WITH|FIRST)", change.removesuffix(" SURE"))
            sides = [[*map(tokens_of, clause.split(" AS"))] for clause in clauses]
            parts = tokens_of(pattern), tokens_of(replacement), sides, example
            found.append(Tip(name, *parts, is_sure=change.endswith(" SURE")))
    return found


def uses(tip: Tip, code: Parse) -> list[list[Patch]]:
    """At each place where it fits, and at all of them at once."""
    if not all(item[0] == "$" or item in code.starts_near for item in tip.pattern):
        return []
    patches = [
        Patch(start, end, tokens)
        for start, end, holes in matches(tip.pattern, code, {"$new": [code.new_name]})
        for completed in _completed(tip, holes, code)
        if (tokens := _replacement(tip, completed, code.grammar))
    ]
    return [[it] for it in patches[:MOST_PLACES]] + ([patches] if len(patches) > 1 else [])


def _completed(tip: Tip, holes: Holes, code: Parse) -> list[Holes]:
    """With the holes that only the replacement has, such as the list in `WITH $L[$i] AS $i`."""
    if "$1" in holes:
        number = int(holes["$1"][0])
        return [holes | {"$1less": [str(number - 1)], "$1more": [str(number + 1)]}]
    if 'f"$fields"' in tip.replacement:
        run = holes["$$A"]
        marked = ["\0" if (run[at], depth) == (",", 0) else run[at] for at, depth in depths(run)]
        fields = (f"{{{it}}}" for it in written(marked, code.grammar).split("\0"))
        return [holes | {"$fields": [FIELD.sub(lambda _: next(fields, ""), holes["$text"][0])]}]
    old = tip.substitutions[0][0][1:] if tip.substitutions else []
    if all(item in holes for item in old if item[0] == "$"):
        return [holes]
    return [*{str(found): found for _, _, found in matches(old, code, holes)}.values()]


def _replacement(tip: Tip, holes: Holes, grammar: str) -> Tokens:
    for (keyword, *pattern), replacement in tip.substitutions:
        hole = next(it for it in holes if it.endswith("$S"))
        old, new = _filled(pattern, holes, grammar), _filled(replacement, holes, grammar)
        body = holes[hole]
        starts = [at for at in range(len(body)) if body[at : at + len(old)] == old]
        patches = [Patch(at, at + len(old), new) for at in starts if body[at - 1] != "."]
        is_assigned = any(body[it.end : it.end + 1] in (["="], ["+="]) for it in patches)
        if not patches or (is_assigned and len(old) == 1 and not "".join(new).isidentifier()):
            return []
        holes = holes | {hole: patched(body, patches[: 1 if keyword == "FIRST" else None], grammar)}
    return _filled(tip.replacement, holes, grammar)


def _filled(template: Tokens, holes: Holes, grammar: str) -> Tokens:
    def in_string(hole: re.Match[str]) -> str:
        if all(STRING.fullmatch(it) for it in holes[hole[0]][::2]):
            return " ".join(STRING.sub(r"\2", it) for it in holes[hole[0]][::2])
        return written(holes[hole[0]], grammar).replace('"', "'").replace("\n", ";")

    tokens: Tokens = []
    for item, following in zip(template, [*template[1:], ""], strict=False):
        if item not in holes:
            tokens.append(HOLE.sub(in_string, item))
        elif item.startswith("$$"):
            tokens += holes[item]
        else:
            tokens += bracketed(tokens, holes[item], holes.get(following, [following]), grammar)
    return tokens


def _growth(patches: list[Patch], tokens: Tokens) -> int:
    return sum(len("".join(it.tokens)) - len("".join(tokens[it.start : it.end])) for it in patches)


def _aliases(code: Parse) -> Iterator[list[Patch]]:
    """Defined at its first use, before a statement ahead of that, or as a default argument."""
    tokens, name, places = code.tokens, code.new_name, defaultdict(list)
    for start, ends in sorted(code.operand_ends.items()):
        for end in ends:
            if end - start < LONGEST_ALIAS and tokens[start - 1] != ".":
                places[tuple(tokens[start:end])].append(Patch(start, end, [name]))
    for part, mentions in places.items():
        if (len(mentions) - 1) * (len("".join(part)) - 1) < len("a=;") or {";", "="} & {*part}:
            continue
        first, inline = mentions[0], ["(", name, ":=" if code.grammar == "python" else "=", *part]
        starts = [at + 1 for at in range(first.start) if tokens[at] in (";", "{{", "{")]
        ways = [Patch(first.start, first.end, [*inline, ")"])]
        ways += [Patch(at, at, [name, "=", *part, ";"]) for at in {0, *starts[:2], *starts[-3:]}]
        ways += [Patch(at, at, [",", name, "=", *part]) for at in code.parameter_ends[:2]]
        yield from ([way, *mentions] for way in ways if way.start <= first.start)
