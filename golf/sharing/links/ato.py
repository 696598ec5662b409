"""Attempt This Online. The facts are from its frontend/lib/urls.ts and frontend/pages/run.tsx."""

import base64
import json
from dataclasses import replace
from urllib.parse import SplitResult, parse_qs

import msgpack

from golf.errors import GolfError
from golf.sharing.links.page import Page, as_file, blank_page, with_words, words_of, writable
from golf.sharing.links.payload import Damaged, from_base64, packed, unpacked

NAME = "Attempt This Online"
ATO = "https://ato.pxeger.com/run?1="
FIELD_COUNTS = {"1": (11, 12), "0": (9,)}  # for each version of the layout, newest first


def code_field(page: Page) -> tuple[str, str]:
    """The code as the site holds it, and the name of its encoding."""
    try:
        return page.code.decode(), "sbcs" if page.language.has_code_page else "utf-8"
    except UnicodeError:
        return base64.b64encode(page.code).decode(), "base64"


def ato_link(page: Page) -> str:
    listing = writable(page, NAME, page.language.ato)
    page = as_file(page)
    code, code_encoding = code_field(page)
    options, arguments = (json.dumps(words) if words else "" for words in words_of(page, listing))
    texts = (page.header, "utf-8", code, code_encoding, page.footer, "utf-8")
    fields = (listing.id, options, *texts, arguments, page.stdin, "utf-8")
    return ATO + packed(msgpack.packb(fields), b"-_")


def ato_page(url: SplitResult) -> Page | None:
    """None if the link is not to this site."""
    if url.hostname != "ato.pxeger.com":
        return None
    # A query reads the base64 digit + as a space.
    query = {key: found[0] for key, found in parse_qs(url.query.replace("+", "-")).items()}
    version = next((key for key in FIELD_COUNTS if key in query), None)
    if version is None:
        raise GolfError("the link holds no code")
    items = _items(unpacked(query[version]), FIELD_COUNTS[version])
    if version == "0":  # it had no options or arguments
        items = [items[0], "", *items[1:7], "", *items[7:]]
    site_id, options, *texts, arguments = items[:9]
    texts += items[9:11]  # header, code, footer and stdin, each followed by its encoding
    header, code, footer, stdin = map(_bytes, texts[::2], texts[1::2])
    page = blank_page(query.get("L") or query.get("l") or site_id, lambda language: language.ato)
    if any(items[11:]):  # the options are then a shell script, and this is its encoding
        options = ""
        page = replace(page, notes=(*page.notes, "the link's custom runner is not used"))
    before, after, given = (text.decode(errors="replace") for text in (header, footer, stdin))
    page = replace(page, code=code, header=before, footer=after, stdin=given)
    return with_words(page, _words(options, "options"), _words(arguments, "arguments"))


def _items(data: bytes, counts: tuple[int, ...]) -> list[str]:
    try:
        items = msgpack.unpackb(data)
    except (ValueError, TypeError) as error:
        raise Damaged("its data is not MessagePack") from error
    if not isinstance(items, list) or len(items) not in counts:
        raise Damaged(f"it does not hold {' or '.join(map(str, counts))} fields")
    if not all(isinstance(item, str | None) for item in items):
        raise Damaged("one of its fields is not text")
    return [item or "" for item in items]


def _bytes(text: str, encoding: str) -> bytes:
    if encoding == "base64":
        return from_base64(text)
    if encoding not in ("utf-8", "sbcs", ""):  # a link saved while the page loads has none
        raise Damaged(f"it has a field in the unknown encoding {encoding[:40]!r}")
    return text.encode()


def _words(text: str, field: str) -> list[str]:
    """A list in JSON, whose numbers and booleans stand for their text."""
    try:
        items = json.loads(text or "[]")
    except (ValueError, RecursionError) as error:
        raise Damaged(f"its {field} are not JSON") from error
    if not isinstance(items, list) or not all(isinstance(i, str | int | float) for i in items):
        raise Damaged(f"its {field} are not a list of words")
    return [item if isinstance(item, str) else json.dumps(item) for item in items]
