"""Try It Online. The facts are from its frontend.js, languages.json and wrappers.

A link's fragment is `#LANGUAGE#DATA`. The data is in sections, and each section is a list of
fields. The first has the header, the code, the footer, the input and then any arguments. If the
fragment has no language, that is a field before these. Each further section is a name, such as
"options", and then some flags.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from urllib.parse import SplitResult, unquote

from golf.errors import GolfError
from golf.sharing.links.page import (
    Page,
    as_file,
    blank_page,
    checked_listing,
    command_line_of,
    with_command_line,
)
from golf.sharing.links.payload import Damaged, from_base64, packed, unpacked

NAME = "Try It Online"
TIO = "https://tio.run/##"
LAST_DIGITS = b"@/"  # of its base64
MAIN_FIELDS = ("header", "code", "footer", "input")

# The separators are bytes that UTF-8 never has.
BETWEEN_FIELDS = b"\xff"
BETWEEN_SECTIONS = b"\xfe"
BEFORE_SETTINGS = b"\xf5"
# A carriage return is lost because a text box turns it into a newline. Characters from U+100000 up
# are lost because their UTF-8 begins with the byte F4, at which the site stops reading.
LOST_CHARACTER = re.compile("[\r\U00100000-\U0010ffff]")

NAMED_FIELD = re.compile(r"[a-z]+=")  # as in the site's first layout, code=...&input=...
LANGUAGE_AS_HOST = re.compile(r"(?P<language>[\w-]+)\.tryitonline\.net")


def tio_link(page: Page) -> str:
    """Return the link that opens this page. Raise GolfError if the site cannot hold it."""
    listing = checked_listing(page, NAME, page.language.tio)
    page = as_file(page)
    try:
        code = page.code.decode(listing.encoding)
    except UnicodeError as error:
        raise GolfError(f"{NAME} holds only UTF-8 code; use --site ato") from error
    flags, arguments = command_line_of(page, listing)
    sections = [_section([listing.id, page.header, code, page.footer, page.stdin, *arguments])]
    if flags:
        sections.append(_section([listing.flags_field, *flags]))
    return TIO + packed(BETWEEN_SECTIONS.join(sections), LAST_DIGITS)


def _section(fields: Sequence[str]) -> bytes:
    for field in fields:
        if lost := LOST_CHARACTER.search(field):
            character = f"U+{ord(lost[0]):04X}"
            raise GolfError(f"{NAME} cannot hold the character {character}; use --site ato")
    return BETWEEN_FIELDS.join(field.encode() for field in fields)


def tio_page(url: SplitResult) -> Page | None:
    """Return the page that a link opens, or None if the link is not to this site."""
    fragment = _fragment(url)
    if fragment is None:
        return None
    site_id, _, state = unquote(fragment).partition("#")
    if not state:
        raise GolfError("the link holds no code")
    if NAMED_FIELD.match(state):
        return _page(site_id, _named_fields(state), options=[])

    data, _, _ = unpacked(state).partition(BEFORE_SETTINGS)
    first_section, *further_sections = data.split(BETWEEN_SECTIONS)
    fields = first_section.split(BETWEEN_FIELDS)
    if not site_id:
        site_id = _text(fields.pop(0))
    if len(fields) <= MAIN_FIELDS.index("code"):
        raise Damaged("it has no code field")
    options = []
    for section in further_sections:
        _name, *flags = section.split(BETWEEN_FIELDS)
        options += flags
    return _page(site_id, fields, options)


def _fragment(url: SplitResult) -> str | None:
    """Return what follows the first # once the site has redirected its older addresses."""
    host = (url.hostname or "").removeprefix("www.")
    if found := LANGUAGE_AS_HOST.fullmatch(host):
        return f"{found['language']}#{url.fragment}"
    if host not in ("tio.run", "tryitonline.net"):
        return None
    if url.path.startswith("/nexus/"):
        return f"{url.path.removeprefix('/nexus/')}#{url.fragment}"
    return url.fragment


def _named_fields(state: str) -> list[bytes]:
    """Return the fields in `code=...&input=...&args=...+...`, in the order of a first section."""
    by_name = {}
    for field in state.split("&"):
        name, _, text = field.partition("=")
        by_name[name] = text
    texts = [by_name.get(name, "") for name in MAIN_FIELDS]
    if "args" in by_name:
        texts += by_name["args"].split("+")
    return [from_base64(text) for text in texts]


def _page(site_id: str, fields: list[bytes], options: list[bytes]) -> Page:
    """Return the page for a language's id, the fields of a first section, and the flags."""
    site_id = site_id.lower()
    page = blank_page(site_id, lambda language: language.tio)
    listing = page.language.tio
    assert listing
    missing = [b""] * (len(MAIN_FIELDS) - len(fields))
    header, code, footer, stdin, *arguments = map(_text, fields + missing)
    flags = [_text(option) for option in options]
    if site_id == listing.old_id:  # from the years when the site took flags among the arguments
        flags += arguments
        arguments = []
    try:
        saved = code.encode(listing.encoding)
    except UnicodeError as error:
        raise GolfError(f"{NAME} cannot run code that is not {listing.encoding}") from error
    page = replace(page, code=saved, header=header, footer=footer, stdin=stdin)
    return with_command_line(page, flags, arguments)


def _text(field: bytes) -> str:
    try:
        return field.decode()
    except UnicodeError as error:
        raise Damaged("its text is not UTF-8") from error
