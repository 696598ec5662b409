"""Writing tokens as code, with only the spaces, semicolons and line ends that it needs."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import repeat

from golf.shorten.tips.tokens import OPENERS, Tokens, depths, token_at

# Each pattern is sought in two tokens with a space between them. If it is found, the space stays.
NEEDED_SPACES = {
    "python": r"""
          ^0[ ]o                # 0or would begin an octal number
        | ^0[xX]\w+[ ]\w        # 0xf or
        | ^\d+[ ]\.             # 1 .real
        | ^[^\W\d]\w*[ ]\w      # a word may follow a number, but not another word
        | ^""[ ]" | ^''[ ]'     # three quotes would begin a long string
    """,
    "javascript": r"""
          [\w$][ ][\w$]
        | ^\+[ ]\+ | ^-[ ]-     # a+ +b
        | /[ ][/*]              # these would begin a comment
        | ^\d+[ ]\.             # 1 .toFixed()
        | ^/.+/[ ]\w            # a word would be taken for a regular expression's flags
    """,
    "c": r"""
          \w[ ]\w
        | ^\+[ ]\+ | ^-[ ]- | ^&[ ]&
        | ^/[ ][/*]             # these would begin a comment
    """,
    "ruby": r"""
          [^\W\d]\w*[ ][\w?]    # a name may end in ? or !
        | \w[ ]!$
        | \w[?!][ ][=\w]
        | \d[ ]\d
        | \d[ ][rie]\w*$(?<!if)(?<!end)     # 1r, 1i and 1e3 are numbers
        | ^0[ ][bdox]                       # and so are 0b1 and 0x1
        | ^\?\w[ ]\w                        # ?a is a string of one character
        | :[ ]: | ^=[ ]~ | ^&[ ]& | ^\*[ ]\*
        | ^(puts|print|p)[ ][-+*/%\[]       # an argument would be taken for an operator
    """,
}
PYTHON_MARKS = {";", "{{", "}}"}


def written(tokens: Tokens, grammar: str) -> str:
    """Return the shortest text of these tokens."""
    if grammar == "python":
        return _python(tokens)
    if grammar == "c":
        # A directive such as #include has a line end on either side, and two can share one.
        return _joined(tokens, grammar).replace("\n\n", "\n").strip()
    return _joined(_without_spare_semicolons(tokens, grammar), grammar)


def _joined(tokens: Tokens, grammar: str) -> str:
    return "".join(map(_spaced, ["", *tokens], tokens, repeat(grammar)))


@lru_cache(maxsize=4096)  # an entry has a few hundred pairs, and its variants share them
def _spaced(previous: str, token: str, grammar: str) -> str:
    """Return the token, with a space before it if it cannot touch the previous one."""
    # A space inside a string must not be taken for the one between the tokens.
    pair = f"{previous.replace(' ', '.')} {token.replace(' ', '.')}"
    if re.search(NEEDED_SPACES[grammar], pair, re.VERBOSE):
        return f" {token}"
    return token


def _without_spare_semicolons(tokens: Tokens, grammar: str) -> Tokens:
    kept = []
    for place, token in enumerate(tokens):
        if token != ";" or _is_needed(tokens, place, grammar):
            kept.append(token)
    return kept


def _is_needed(tokens: Tokens, semicolon: int, grammar: str) -> bool:
    """Return whether Ruby or JavaScript needs the semicolon at this place."""
    is_last = token_at(tokens, semicolon + 1) in ("", "}")
    if grammar == "ruby":
        is_first = tokens[semicolon - 1] in ("|", ";", *OPENERS)
        return not (is_first or is_last)
    return not is_last or _is_body_of_loop(tokens, semicolon)


def _is_body_of_loop(tokens: Tokens, semicolon: int) -> bool:
    """Return whether this semicolon is an empty body, like the last one of `for(;a--;);`."""
    for place in range(semicolon):
        if tokens[place] in ("for", "while"):
            heading_start = place + 2  # after the word and its bracket
            closing_bracket = heading_start + len(list(depths(tokens, heading_start)))
            if closing_bracket == semicolon - 1:
                return True
    return False


def _python(tokens: Tokens) -> str:
    """Return Python in which simple statements share a line, with their heading if they can."""
    if ";" not in tokens and "{{" not in tokens:
        return _joined(tokens, "python")
    statements = list(_python_statements(tokens))
    text = ""
    new_line = "\n"  # with the indentation of the current block
    separator = new_line  # which goes before the next simple statement
    for index, (statement, mark) in enumerate(statements):
        if mark == "{{":
            text += f"{new_line}{statement}:"
            new_line += " "
            separator = "" if _is_flat_block(statements[index + 1 :]) else new_line
        elif statement:
            is_decorator = statement.startswith("@")
            text += new_line if is_decorator else separator
            text += statement
            is_indented = new_line != "\n"
            separator = ";" if is_indented else new_line
        if mark == "}}":
            new_line = new_line[:-1]
            separator = new_line
    return text.lstrip("\n")


def _python_statements(tokens: Tokens) -> Iterator[tuple[str, str]]:
    """Yield the text of each statement or heading, with the `;`, `{{` or `}}` that ends it."""
    tokens = [*tokens, ";"]
    ends = [place for place, token in enumerate(tokens) if token in PYTHON_MARKS]
    start = 0
    for end in ends:
        yield _python_statement(tuple(tokens[start:end])), tokens[end]
        start = end + 1


@lru_cache(maxsize=256)  # a tip leaves most statements as they were
def _python_statement(tokens: tuple[str, ...]) -> str:
    return _joined(list(tokens), "python")


def _is_flat_block(statements: list[tuple[str, str]]) -> bool:
    """Return whether the block that these statements begin ends before another one opens."""
    for _, mark in statements:
        if mark != ";":
            return mark == "}}"
    return False
