"""Writing any text as a Python string, with as few escapes as Python allows."""

import re

QUOTES = ("'", '"')
# Any other backslash begins no escape, and so stands for itself.
AMBIGUOUS_BACKSLASH = re.compile(r"""\\(?=[\0\r\n\\'"0-7abfnrtuvxNU\ud800-\udfff]|\Z)""")
NULL_BEFORE_OCTAL_DIGIT = re.compile(r"\0(?=[0-7])")


def python_literal(text: str) -> str:
    """Return the shortest literal whose value is this text."""
    escaped = _escaped(text)
    literals = []
    for quote in QUOTES:
        one_line = escaped.replace("\n", r"\n").replace(quote, "\\" + quote)
        literals.append(quote + one_line + quote)
    for quote in QUOTES:
        triple = quote * 3
        if triple not in escaped and not escaped.endswith(quote):
            literals.append(triple + escaped + triple)
    return min(literals, key=len)


def _escaped(text: str) -> str:
    """Return the text with the escapes that it needs between quotes of any kind."""
    text = AMBIGUOUS_BACKSLASH.sub(r"\\\\", text)
    text = NULL_BEFORE_OCTAL_DIGIT.sub(r"\\000", text)
    text = text.replace("\0", r"\0").replace("\r", r"\r")
    return text.encode(errors="backslashreplace").decode()  # which escapes lone surrogates
