"""Try It Online. The facts are from its frontend.js, languages.json and wrappers."""

import re
from dataclasses import replace
from urllib.parse import SplitResult, unquote

from golf.errors import GolfError
from golf.sharing.links.page import Page, as_file, blank_page, with_words, words_of, writable
from golf.sharing.links.payload import Damaged, from_base64, packed, unpacked

NAME = "Try It Online"
TIO = "https://tio.run/##"
# Bytes that UTF-8 never has. Each starts a field, a named list of fields, or the page's settings.
FIELD, SECTION, SETTINGS = b"\xff", b"\xfe", b"\xf5"


def tio_link(page: Page) -> str:
    listing = writable(page, NAME, page.language.tio)
    page = as_file(page)
    try:
        code = page.code.decode(listing.encoding)
    except UnicodeError as error:
        raise GolfError(f"{NAME} holds only UTF-8 code; use --site ato") from error
    flags, arguments = words_of(page, listing)
    sections = [[listing.id, page.header, code, page.footer, page.stdin, *arguments]]
    if flags:
        sections.append([listing.flags_field, *flags])
    return TIO + packed(SECTION.join(FIELD.join(map(_held, texts)) for texts in sections), b"@/")


def _held(text: str) -> bytes:
    """A text box turns a carriage return into a newline, and the site stops reading at byte F4."""
    if lost := re.search("[\r\U00100000-\U0010ffff]", text):
        raise GolfError(f"{NAME} cannot hold the character U+{ord(lost[0]):04X}; use --site ato")
    return text.encode()


def tio_page(url: SplitResult) -> Page | None:
    """None if the link is not to this site."""
    if (fragment := _fragment(url)) is None:
        return None
    site_id, _, state = unquote(fragment).partition("#")
    if not state:
        raise GolfError("the link holds no code")
    if re.match(r"[a-z]+=", state):
        return _page(site_id, _named_fields(state), [])
    data = unpacked(state).partition(SETTINGS)[0]
    fields, *sections = (section.split(FIELD) for section in data.split(SECTION))
    site_id = site_id or _text(fields.pop(0))
    if len(fields) < 2:
        raise Damaged("it has no code field")
    return _page(site_id, fields, [flag for _, *flags in sections for flag in flags])


def _fragment(url: SplitResult) -> str | None:
    """What follows the first # once the site has redirected its older addresses."""
    host = (url.hostname or "").removeprefix("www.")
    if found := re.fullmatch(r"([\w-]+)\.tryitonline\.net", host):
        return f"{found[1]}#{url.fragment}"
    if host not in ("tio.run", "tryitonline.net"):
        return None
    if url.path.startswith("/nexus/"):
        return f"{url.path.removeprefix('/nexus/')}#{url.fragment}"
    return url.fragment


def _named_fields(state: str) -> list[bytes]:
    """The first layout, code=...&input=...&args=...+..., in the order of the present one."""
    named = dict(field.partition("=")[::2] for field in state.split("&"))
    texts = [named.get(name, "") for name in ("header", "code", "footer", "input")]
    arguments = named["args"].split("+") if "args" in named else []
    return [from_base64(text) for text in (*texts, *arguments)]


def _page(site_id: str, fields: list[bytes], options: list[bytes]) -> Page:
    page = blank_page(site_id.lower(), lambda language: language.tio)
    listing = page.language.tio
    assert listing
    header, code, footer, stdin, *arguments = map(_text, fields + [b""] * (4 - len(fields)))
    flags = [_text(option) for option in options]
    if site_id.lower() == listing.old_id:
        flags, arguments = flags + arguments, []
    try:
        saved = code.encode(listing.encoding)
    except UnicodeError as error:
        raise GolfError(f"{NAME} cannot run code that is not {listing.encoding}") from error
    page = replace(page, code=saved, header=header, footer=footer, stdin=stdin)
    return with_words(page, flags, arguments)


def _text(field: bytes) -> str:
    try:
        return field.decode()
    except UnicodeError as error:
        raise Damaged("its text is not UTF-8") from error
