"""`--types`: reading it, and reading a cell as the type that it gives."""

import re

from golf.cases.pasted.literals import Bare, Tree, inside, is_literal, items, tree, value_of
from golf.errors import GolfError
from golf.values import DEEPEST, INTEGERS, TEXTS, Scalar, Type, Value

OPEN = "?"  # a type that is left to be worked out
KINDS = {kind.value: kind for kind in Scalar if kind is not Scalar.BYTES} | {"any": Scalar.MIXED}
VERDICTS = {
    **dict.fromkeys(("1", "t", "y", "yes", "valid", "\u2713", "\u2714"), True),
    **dict.fromkeys(("0", "f", "n", "no", "invalid", "\u2717", "\u2718"), False),
}
EMPTY = re.compile(
    r"""|""|''|\u03b5|\u2205
    |[(\[<{*_](?:an?\s|the\s)?(?:empty|blank|nothing|none|no)
    (?:[\s_](?:string|list|array|sequence|set|input|output|line))?[)\]>}*_]
    |empty\s(?:string|list|array|input|output)""",
    re.VERBOSE | re.IGNORECASE,
)
GROUPED = re.compile(r"-?[1-9][0-9]{0,2}(?:[,_ '][0-9]{3})+(?:\.[0-9]+)?")


def signature_of(spec: str) -> tuple[list[Type | None] | None, Type | None]:
    args, arrow, answer = "".join(spec.split()).partition("->")
    if not arrow:
        raise GolfError("--types needs an arrow, as in 'str,int -> list[int]'")
    given = [_type(name) for name in args.split(",")] if args else []
    return None if args == OPEN else given, _type(answer)


def _type(name: str) -> Type | None:
    if name == OPEN:
        return None
    depth = name.count("list[")
    kind = KINDS.get(name.removeprefix("list[" * depth).removesuffix("]" * depth))
    if kind is None or name.count("]") != depth or depth > DEEPEST:
        choices = f"int, float, bool, str, any, list[...] or {OPEN}"
        raise GolfError(f"--types has no type {name!r}; use {choices}")
    return Type(kind, depth)


def is_empty(text: str) -> bool:
    """It is blank, or a note that stands for a blank."""
    return bool(EMPTY.fullmatch(text.strip())) and text.strip() not in ("[None]", "[none]")


def as_type(text: str, wanted: Type) -> Value:
    """Raises ValueError if the text is no such value."""
    if is_empty(text) and (wanted.depth or wanted.scalar in TEXTS):
        return [] if wanted.depth else ""
    if not wanted.depth:
        found = tree(text) if wanted.scalar not in TEXTS or inside(text) is None else Bare(text)
        return _converted(Bare(text) if isinstance(found, Bare) else found, wanted)
    if inside(text) is not None and (wanted.depth == 1 or re.match(r"\s*.\s*[][(){}]", text)):
        return _converted(tree(text), wanted)
    if "\n" in text.strip() and (wanted.depth > 1 or wanted.scalar in TEXTS):
        each = wanted._replace(depth=wanted.depth - 1)
        return [as_type(line.rstrip(","), each) for line in text.split("\n") if line.strip()]
    found = items(text.replace("\n", " "))
    is_one_row = wanted.depth == 2 and not any(isinstance(item, list) for item in found)
    return _converted([found] if is_one_row else found, wanted)


def fits(text: str, wanted: Type) -> bool:
    try:
        as_type(text, wanted)
    except ValueError:
        return False
    return True


def _converted(branch: Tree, wanted: Type) -> Value:
    if wanted.depth and isinstance(branch, list):
        return [_converted(item, wanted._replace(depth=wanted.depth - 1)) for item in branch]
    if wanted == Type(Scalar.MIXED):
        if isinstance(branch, list):
            return [_converted(item, wanted) for item in branch]
        return value_of(branch) if is_literal(branch) else str(branch)
    if wanted.depth or isinstance(branch, list):
        raise ValueError(branch)
    if wanted.scalar in TEXTS:
        if wanted.scalar is Scalar.CHAR and len(branch) != 1:
            raise ValueError(branch)
        return str(branch)
    return _scalar(Bare(branch.strip()), wanted.scalar)


def _scalar(word: Bare, kind: Scalar) -> Value:
    if kind is Scalar.BOOL and word.lower() in VERDICTS:
        return VERDICTS[word.lower()]
    if GROUPED.fullmatch(word):
        word = Bare(re.sub("[,_ ']", "", word))
    if kind in INTEGERS and not (is_literal(word) and type(value_of(word)) is int):
        return int(word, 0)
    value = value_of(word) if is_literal(word) else None
    if value is None or isinstance(value, bool) != (kind is Scalar.BOOL):
        raise ValueError(word)
    return float(str(value)) if kind is Scalar.FLOAT else value
