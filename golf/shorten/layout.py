"""Changes to a whole entry: its white space, comments and names."""

import re
import warnings
from collections import Counter
from collections.abc import Iterator

from python_minifier import UnstableMinification, minify

from golf.languages.language import Shortening
from golf.shorten.tips.parsing import Parse, parse, unused_letters
from golf.shorten.tips.tokens import Tokens
from golf.shorten.tips.writing import written

# Names can stand inside one token: between the braces of a string, or anywhere in a C macro.
CODE_INSIDE_TOKEN = re.compile(r"\{[^{}]*\}|^\n#.*", re.S)
# A name is taken for a function's if one of these is among the few tokens that begin with it,
# as in `def f(`, `f=lambda` and `f=x=>`.
SIGNS_OF_FUNCTION = {"(", "lambda", "->", "=>", "function"}
TOKENS_TO_SIGN = 4


def layouts(code: str, tools: Shortening) -> Iterator[tuple[str, str]]:
    """Yield tighter versions of the code, the shortest first, each with the name of its change."""
    grammar = tools.grammar
    if not grammar:
        return
    versions = [code]
    # The minifier is slow, so it is kept for code that has not been tightened yet.
    if tools.has_python_syntax and not _is_tight(code, grammar):
        versions.append(_minified(code))
    changes = dict.fromkeys(versions, "layout")
    for version in versions:
        parsed = parse(version, grammar)
        changes[written(parsed.tokens, grammar)] = "layout"
        for names in _names_to_shorten(parsed):
            renamed = written(_renamed(parsed, names), grammar)
            changes.setdefault(renamed, "one-letter names")
    for candidate in sorted(changes, key=len):
        if len(candidate) < len(code):
            yield candidate, changes[candidate]


def _is_tight(code: str, grammar: str) -> bool:
    return written(parse(code, grammar).tokens, grammar) == code


def _minified(code: str) -> str:
    """Return python-minifier's version of the code, or the code itself if it cannot make one."""
    try:
        with warnings.catch_warnings(action="ignore"):
            # To fold constants, it would run pieces of the entry outside the sandbox.
            return minify(code, remove_literal_statements=True, constant_folding=False)
    except (UnstableMinification, SyntaxError, ValueError, RecursionError):
        return code


def _names_to_shorten(code: Parse) -> Iterator[list[str]]:
    """Yield lists of long names to shorten together, each with its commonest name first.

    They are all the names, then all but one function's, which the challenge may ask for, and then
    each name alone.
    """
    tokens = code.tokens
    long_names = {tokens[place] for place in code.bindings if len(tokens[place]) > 1}
    long_names.discard("main")
    names = [name for name, _ in Counter(tokens).most_common() if name in long_names]
    yield names
    for place in sorted(code.bindings):
        is_function = not SIGNS_OF_FUNCTION.isdisjoint(tokens[place : place + TOKENS_TO_SIGN])
        if is_function and tokens[place] in long_names:
            yield [name for name in names if name != tokens[place]]
    for name in names:
        yield [name]


def _renamed(code: Parse, names: list[str]) -> Tokens:
    """Return the code's tokens with a letter in place of each of these names."""
    tokens = list(code.tokens)
    for name in names:
        places = [place for place in code.names if tokens[place] == name]
        letter = _letter_for(name, places, tokens)
        for place, token in enumerate(tokens):
            if name in token:
                tokens[place] = _renamed_inside(token, name, letter)
        for place in places:
            tokens[place] = letter
    return tokens


def _letter_for(name: str, places: list[int], tokens: Tokens) -> str:
    """Return the name's initial if that is free, or else another letter, or else the name itself.

    Once the code uses every letter, one counts as free if it is not used where the name is.
    """
    free = unused_letters(tokens) or unused_letters(tokens[min(places) : max(places)])
    if name[0] in free:
        return name[0]
    return free[0] if free else name


def _renamed_inside(token: str, name: str, letter: str) -> str:
    """Return the token with the name changed in any code that it holds, as `f"{total}"` does."""
    word = re.compile(rf"(?<![\w.<]){re.escape(name)}\b")  # not an attribute, nor C's <name.h>
    return CODE_INSIDE_TOKEN.sub(lambda part: word.sub(letter, part[0]), token)
