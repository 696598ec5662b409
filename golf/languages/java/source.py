"""What the judge reads in a Java entry's text, without the compiler."""

import re

STRING = r'"(?:\\.|[^"\\])*"'
CHARACTER = r"'(?:\\.|[^'\\])*'"
COMMENT = r"//.*|/\*(?s:.*?)\*/"
NOT_CODE = f"{STRING}|{CHARACTER}|{COMMENT}"
IMPORT = r"\bimport\s[\w\s.*$]+;"


def bare(code: bytes) -> str:
    """Return the code without its strings, characters and comments."""
    return re.sub(NOT_CODE, " ", code.decode(errors="replace"))


def split_imports(code: bytes) -> tuple[str, str]:
    """Return a function's imports, which golfers put before or after it, and the rest."""
    text = code.decode(errors="replace")
    pattern = re.compile(f"(?P<kept>{NOT_CODE})|(?P<imported>{IMPORT})")
    imports = "".join(found["imported"] or "" for found in pattern.finditer(text))
    return imports, pattern.sub(r"\g<kept>", text)


def set_aside(code: bytes) -> tuple[str, str]:
    """Return what goes before and after a link's code to make it count for nothing.

    That is needed where the header has to repeat the code with changes.
    """
    if b"*/" in code:  # which would end a comment too soon
        return 'class Code$ { String code = """', '"""; }'
    return "/*", "*/"
