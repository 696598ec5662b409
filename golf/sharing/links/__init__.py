"""Links to Attempt This Online and Try It Online, written and read without the network.

A link holds the whole page that it opens: the code, its input, and so on. The two sites are known
as "ato" and "tio".
"""

import re
from collections.abc import Iterator
from urllib.parse import urlsplit

from golf.errors import GolfError
from golf.languages.posting import posting_of
from golf.sharing.links import ato, tio
from golf.sharing.links.ato import ATO, ato_link, ato_page
from golf.sharing.links.page import Page, as_file
from golf.sharing.links.payload import Damaged
from golf.sharing.links.tio import TIO, tio_link, tio_page

__all__ = ["ATO", "SITES", "TIO", "Page", "ato_link", "caveats", "decoded", "tio_link"]

SITES = {"ato": ato_link, "tio": tio_link}
SITE_NAMES = {"ato": ato.NAME, "tio": tio.NAME}
OTHER_SITE = {"ato": "tio", "tio": "ato"}


def decoded(link: str) -> Page:
    """Return the page that a link opens. It may be in any form that its site accepts."""
    try:
        url = urlsplit(link.strip())
    except ValueError as error:
        raise Damaged("it is not a URL") from error
    page = ato_page(url) or tio_page(url)
    if not page:
        raise GolfError(f"only links to the two sites can be read, such as {ATO}... and {TIO}...")
    return page


def caveats(page: Page, site: str, version: str = "") -> list[str]:
    """Return why this page may not run on a site. `version` is that of the judge's interpreter."""
    as_run = as_file(page)
    found = [f"{SITE_NAMES[site]} {caveat}" for caveat in _caveats(as_run, site, version)]
    other = OTHER_SITE[site]
    if found and not any(_caveats(as_run, other, version)):
        found[-1] += f"; try --site {other}"
    return [*found, *page.notes]


def _caveats(page: Page, site: str, version: str) -> Iterator[str]:
    """Yield each caveat, in words that follow the site's name."""
    language = page.language
    listing = language.ato if site == "ato" else language.tio
    if not listing:
        yield f"has no {language.name}"
        return
    if _is_older(listing.version, version):
        versions = f"version {listing.version}, and this was judged on {version}"
        yield f"runs {language.name} at {versions}, so check that the link works"
    if missing := [package for package in page.packages if package not in listing.packages]:
        yield f"may not have {' or '.join(missing)}"
    yield from posting_of(language).caveats(site, page.program, page.flags)
    if site == "ato":
        yield from ato.caveats(page)


def _is_older(site_version: str, our_version: str) -> bool:
    """Compare only as many numbers as the site's version has, so 3.8 is not older than 3.8.10."""
    theirs = _numbers_in(site_version)
    ours = _numbers_in(our_version)
    return theirs < ours[: len(theirs)]


def _numbers_in(version: str) -> list[int]:
    return [int(digits) for digits in re.findall(r"\d+", version)]
