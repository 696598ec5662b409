"""Links to Attempt This Online and Try It Online, written and read without the network."""

import re
from collections.abc import Iterator
from urllib.parse import urlsplit

from golf.errors import GolfError
from golf.languages.language import SiteListing
from golf.languages.posting import posting_of
from golf.sharing.links import ato, tio
from golf.sharing.links.ato import ATO, ato_link, ato_page
from golf.sharing.links.page import Page, as_file
from golf.sharing.links.payload import Damaged
from golf.sharing.links.tio import TIO, tio_link, tio_page

__all__ = ["ATO", "SITES", "TIO", "Page", "ato_link", "caveats", "decoded", "tio_link"]

SITES = {"ato": ato_link, "tio": tio_link}

ATO_LINK_LIMIT = 8000  # its server keeps nginx's 8 KiB for the first line of a request
ATO_REQUEST_LIMIT = 64 * 1024


def decoded(link: str) -> Page:
    """The page that a link opens, in any form that its site accepts."""
    try:
        url = urlsplit(link.strip())
    except ValueError as error:
        raise Damaged("it is not a URL") from error
    if not (page := ato_page(url) or tio_page(url)):
        raise GolfError(f"only links to the two sites can be read, such as {ATO}... and {TIO}...")
    return page


def caveats(page: Page, site: str, version: str = "") -> list[str]:
    """Why a link to "ato" or "tio" may not run there, if `version` judged the code."""
    name, other = (ato.NAME, "tio") if site == "ato" else (tio.NAME, "ato")
    found = [f"{name} {caveat}" for caveat in _caveats(as_file(page), site, version)]
    if found and not any(_caveats(as_file(page), other, version)):
        found[-1] += f"; try --site {other}"
    return [*found, *page.notes]


def _caveats(page: Page, site: str, version: str) -> Iterator[str]:
    language = page.language
    listing = language.ato if site == "ato" else language.tio
    if not listing:
        yield f"has no {language.name}"
        return
    if _is_older(listing, version):
        versions = f"version {listing.version}, and this was judged on {version}"
        yield f"runs {language.name} at {versions}, so check that the link works"
    if missing := [package for package in page.packages if package not in listing.packages]:
        yield f"may not have {' or '.join(missing)}"
    yield from posting_of(language).caveats(site, page.program, page.flags)
    if site == "ato":
        yield from _ato_caveats(page)


def _is_older(listing: SiteListing, version: str) -> bool:
    theirs, ours = (list(map(int, re.findall(r"\d+", v))) for v in (listing.version, version))
    return theirs < ours[: len(theirs)]


def _ato_caveats(page: Page) -> Iterator[str]:
    if ato.code_field(page)[1] == "base64":
        yield (
            "holds this code as base64, and resets the encoding when it opens a link: "
            "readers must set the code's encoding to base64 before they run it"
        )
    if len(page.program) + len(page.stdin.encode()) > ATO_REQUEST_LIMIT:
        yield "runs at most 64 KiB of code and input"
    elif len(ato.ato_link(page)) > ATO_LINK_LIMIT:
        yield "may refuse a link of over 8,000 characters"
