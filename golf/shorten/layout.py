"""Changes to a whole entry: its white space, comments and names."""

import contextlib
import re
import warnings
from collections import Counter
from collections.abc import Iterator

from python_minifier import UnstableMinification, minify

from golf.languages.language import Shortening
from golf.shorten.tips.parsing import Parse, parse, unused_letters
from golf.shorten.tips.tokens import Tokens, written

INTERPOLATION = re.compile(r"\{[^{}]*\}|^\n#.*", re.S)  # or a C macro
OF_A_FUNCTION = {"(", "lambda", "->", "=>", "function"}


def layouts(code: str, tools: Shortening) -> Iterator[tuple[str, str]]:
    """The biggest gain first."""
    if not tools.grammar:
        return
    grammar, texts = tools.grammar, [code]
    failures = UnstableMinification, SyntaxError, ValueError, RecursionError
    # It is slow, so it is kept for what has not been tightened. Its folding would run the entry.
    if tools.has_python_syntax and written(parse(code, grammar).tokens, grammar) != code:
        with contextlib.suppress(*failures), warnings.catch_warnings(action="ignore"):
            texts.append(minify(code, remove_literal_statements=True, constant_folding=False))
    found = dict.fromkeys(texts, "layout")
    for parsed in (parse(text, grammar) for text in texts):
        found[written(parsed.tokens, grammar)] = "layout"
        for names in _names_to_shorten(parsed):
            found.setdefault(written(_renamed(parsed, names), grammar), "one-letter names")
    yield from ((text, found[text]) for text in sorted(found, key=len) if len(text) < len(code))


def _names_to_shorten(code: Parse) -> Iterator[list[str]]:
    """All; all but one function's, which the challenge may ask for; and each alone."""
    tokens = code.tokens
    bound = {tokens[at] for at in code.bindings if len(tokens[at]) > 1} - {"main"}
    names = [name for name, _ in Counter(tokens).most_common() if name in bound]
    yield names
    for at in sorted(code.bindings):
        if tokens[at] in bound and OF_A_FUNCTION & {*tokens[at : at + 4]}:
            yield [name for name in names if name != tokens[at]]
    yield from ([name] for name in names)


def _renamed(code: Parse, names: list[str]) -> Tokens:
    """Each takes its initial if that is free. Once no letter is, one that is not used near it."""
    tokens = list(code.tokens)
    for name in names:
        places = [at for at in code.names if tokens[at] == name]
        free = unused_letters(tokens) or unused_letters(tokens[min(places) : max(places)]) or [name]
        letter = name[0] if name[0] in free else free[0]
        tokens = [_renamed_inside(it, name, letter) if name in it else it for it in tokens]
        for place in places:
            tokens[place] = letter
    return tokens


def _renamed_inside(token: str, name: str, letter: str) -> str:
    word = re.compile(rf"(?<![\w.<]){re.escape(name)}\b")
    return INTERPOLATION.sub(lambda part: word.sub(letter, part[0]), token)
