"""Attempt This Online. The facts are from its frontend/lib/urls.ts and frontend/pages/run.tsx.

A link's query is `?1=DATA`, where 1 is the version of the layout. The data is a list of texts in
MessagePack.
"""

import base64
import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple
from urllib.parse import SplitResult, parse_qs

import msgpack

from golf.errors import GolfError
from golf.sharing.links.page import (
    SHOWN_OF_A_FIELD,
    Page,
    as_file,
    blank_page,
    checked_listing,
    command_line_of,
    with_command_line,
)
from golf.sharing.links.payload import Damaged, from_base64, packed, unpacked

NAME = "Attempt This Online"
HOST = "ato.pxeger.com"
ATO = f"https://{HOST}/run?1="
LAST_DIGITS = b"-_"  # of its base64
FIELD_COUNTS = {"1": (11, 12), "0": (9,)}  # for each version of the layout, newest first

LINK_LIMIT = 8000  # characters; its server keeps nginx's 8 KiB for the first line of a request
REQUEST_LIMIT = 64 * 1024


class AtoFields(NamedTuple):
    """The texts in a link, in the order of version 1."""

    language: str
    options: str  # a list in JSON, as are the arguments
    header: str
    header_encoding: str
    code: str
    code_encoding: str
    footer: str
    footer_encoding: str
    arguments: str
    stdin: str
    stdin_encoding: str
    # A twelfth text shows that the options are a custom runner, which is a shell script.
    runner_encoding: str = ""


def ato_link(page: Page) -> str:
    """Return the link that opens this page. Raise GolfError if the site cannot hold it."""
    listing = checked_listing(page, NAME, page.language.ato)
    page = as_file(page)
    code, code_encoding = _code_field(page)
    options, arguments = command_line_of(page, listing)
    fields = AtoFields(
        language=listing.id,
        options=json.dumps(options) if options else "",
        header=page.header,
        header_encoding="utf-8",
        code=code,
        code_encoding=code_encoding,
        footer=page.footer,
        footer_encoding="utf-8",
        arguments=json.dumps(arguments) if arguments else "",
        stdin=page.stdin,
        stdin_encoding="utf-8",
    )
    without_runner = fields[:-1]
    return ATO + packed(msgpack.packb(without_runner), LAST_DIGITS)


def _code_field(page: Page) -> tuple[str, str]:
    """Return the code as the site holds it, and the name of its encoding."""
    try:
        code = page.code.decode()
    except UnicodeError:
        return base64.b64encode(page.code).decode(), "base64"
    encoding = "sbcs" if page.language.has_code_page else "utf-8"  # a single-byte character set
    return code, encoding


def caveats(page: Page) -> Iterator[str]:
    """Yield why a page in any language may not run here, in words that follow the site's name."""
    _, code_encoding = _code_field(page)
    if code_encoding == "base64":
        yield (
            "holds this code as base64, and resets the encoding when it opens a link: "
            "readers must set the code's encoding to base64 before they run it"
        )
    if len(page.program) + len(page.stdin.encode()) > REQUEST_LIMIT:
        yield f"runs at most {REQUEST_LIMIT // 1024} KiB of code and input"
    elif len(ato_link(page)) > LINK_LIMIT:
        yield f"may refuse a link of over {LINK_LIMIT:,} characters"


def ato_page(url: SplitResult) -> Page | None:
    """Return the page that a link opens, or None if the link is not to this site."""
    if url.hostname != HOST:
        return None
    query = _query_of(url)
    fields = _fields_in(query)
    header = _text(fields.header, fields.header_encoding)
    code = _bytes(fields.code, fields.code_encoding)
    footer = _text(fields.footer, fields.footer_encoding)
    stdin = _text(fields.stdin, fields.stdin_encoding)
    site_id = query.get("L") or query.get("l") or fields.language
    page = blank_page(site_id, lambda language: language.ato)
    page = replace(page, code=code, header=header, footer=footer, stdin=stdin)
    if fields.runner_encoding:
        options = []
        page = replace(page, notes=(*page.notes, "the link's custom runner is not used"))
    else:
        options = _words(fields.options, "options")
    return with_command_line(page, options, _words(fields.arguments, "arguments"))


def _query_of(url: SplitResult) -> dict[str, str]:
    query = url.query.replace("+", "-")  # both are base64's digit 62, but + would become a space
    return {key: found[0] for key, found in parse_qs(query).items()}


def _fields_in(query: dict[str, str]) -> AtoFields:
    version = next((key for key in FIELD_COUNTS if key in query), None)
    if version is None:
        raise GolfError("the link holds no code")
    texts = _texts_in(unpacked(query[version]), FIELD_COUNTS[version])
    if version == "0":  # it had no options and no arguments
        texts.insert(AtoFields._fields.index("options"), "")
        texts.insert(AtoFields._fields.index("arguments"), "")
    return AtoFields(*texts)


def _texts_in(data: bytes, counts: Sequence[int]) -> list[str]:
    """Return the texts in a link's data, which must be as many as one of these counts."""
    try:
        items = msgpack.unpackb(data)
    except (ValueError, TypeError) as error:
        raise Damaged("its data is not MessagePack") from error
    if not isinstance(items, list) or len(items) not in counts:
        raise Damaged(f"it does not hold {' or '.join(map(str, counts))} fields")
    if not all(isinstance(item, str | None) for item in items):
        raise Damaged("one of its fields is not text")
    return [item or "" for item in items]


def _bytes(field: str, encoding: str) -> bytes:
    if encoding == "base64":
        return from_base64(field)
    if encoding not in ("utf-8", "sbcs", ""):  # a link saved while the page loads has none
        raise Damaged(f"it has a field in the unknown encoding {encoding[:SHOWN_OF_A_FIELD]!r}")
    return field.encode()


def _text(field: str, encoding: str) -> str:
    return _bytes(field, encoding).decode(errors="replace")


def _words(field: str, field_name: str) -> list[str]:
    """Return the words of a list in JSON. A number or a boolean in it stands for its text."""
    try:
        items = json.loads(field or "[]")
    except (ValueError, RecursionError) as error:
        raise Damaged(f"its {field_name} are not JSON") from error
    if not isinstance(items, list) or not all(isinstance(i, str | int | float) for i in items):
        raise Damaged(f"its {field_name} are not a list of words")
    return [item if isinstance(item, str) else json.dumps(item) for item in items]
