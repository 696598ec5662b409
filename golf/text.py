"""Keeping a user's text as text, wherever it is shown."""

import json
import re
import unicodedata

WHITE_SPACE = " \t\n\r\f\v"  # str.strip would take much more
# Python calls these unprintable, but they are ordinary in names: two spaces and two joiners.
HARMLESS = "\u00a0\u3000\u200c\u200d"
ELLIPSIS = "..."
NUMBER_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
FORMULA_SIGNS = ("=", "+", "-", "@")  # a spreadsheet runs a cell that starts with one of these
MARKDOWN_MARK = re.compile(
    r"""  [\\`*_\[\]|~$!]             # escapes, code, emphasis, links, tables, MathJax, images
        | :(?=//) | (?<=www)\. | @    # what turns an address into a link, or a name into a mention
    """,
    re.VERBOSE,
)


def visible(text: str) -> str:
    """Return the text on one line, with an escape for anything that a terminal would act on."""
    if text.isprintable():
        return text
    return "".join(map(_visible_character, text))


def _visible_character(character: str) -> str:
    if character.isprintable() or character in HARMLESS:
        return character
    return character.encode("unicode_escape").decode()


def copyable(code: bytes) -> str:
    """Return code with its tabs and newlines, and with an escape for all else that is not text."""
    text = code.decode(errors="backslashreplace")
    return re.sub(r"[^\t\n]+", lambda stretch: visible(stretch[0]), text)


def markdown(text: str) -> str:
    """Return Markdown that shows this text, with no link, tag, emphasis or table cell."""
    escaped = MARKDOWN_MARK.sub(r"\\\g<0>", visible(text))
    return escaped.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def spreadsheet_cell(text: str) -> str:
    """Return the text for a CSV file, after an apostrophe if it would be run as a formula."""
    text = visible(text)
    is_a_formula = text.lstrip().startswith(FORMULA_SIGNS)
    return f"'{text}" if is_a_formula else text


def as_text(code: bytes) -> str | None:
    """Return the code as text if it can be shown and copied without loss, or else None."""
    try:
        text = code.decode()
    except UnicodeError:
        return None
    without_layout = text.replace("\n", "").replace("\t", "")
    return text if without_layout.isprintable() else None


def decoded(saved: bytes) -> str:
    """Return the text of a file in UTF-8, UTF-16 or UTF-32. Raise UnicodeError for any other."""
    return saved.decode(json.detect_encoding(saved))


def composed(name: str) -> str:
    """Return one spelling for names that look alike: é may be typed as one character or as two."""
    return unicodedata.normalize("NFC", name)


def is_link(name: str) -> bool:
    return name.startswith(("https://", "http://"))


def counted(count: int, noun: str) -> str:
    """Return a phrase such as "1 case" or "1,200 cases"."""
    if count == 1:
        return f"1 {noun}"
    return f"{count:,} {noun}s"


def spelt_out(count: int) -> str:
    """Return a word for a count below ten, and digits for any other."""
    if count < len(NUMBER_WORDS):
        return NUMBER_WORDS[count]
    return f"{count:,}"


def shortened(text: str, width: int) -> str:
    """Return the text, cut to this width and ended with dots if it is longer."""
    if len(text) <= width:
        return text
    return text[: width - len(ELLIPSIS)] + ELLIPSIS
