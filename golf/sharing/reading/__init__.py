"""Reading the entry in a Stack Exchange answer, whether it is Markdown, HTML or a mixture.

The post is rendered as HTML, and that is reduced to an outline of text and code. The first answer
in the outline gives the header and the code. The post's link supplies what the header leaves out.
"""

import re
import shlex
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise

from golf.errors import GolfError
from golf.languages.language import Language
from golf.sharing import links
from golf.sharing.post import FLAGS_CAPTION
from golf.sharing.reading.answer import FirstAnswer, first_answer
from golf.sharing.reading.code import code_of
from golf.sharing.reading.header import Header
from golf.sharing.reading.markdown import rendered
from golf.sharing.reading.outline import Listing, TextLine, outline
from golf.sharing.sizes import ClaimedSize

ADDRESS = re.compile(r"https?://[^\s()<>\"]+")


@dataclass(frozen=True)
class Post:
    """The entry in a post, and what the post says of it."""

    code: bytes
    language: Language | None  # None if golf does not know it
    language_name: str  # as the header has it
    flags: str
    packages: tuple[str, ...]
    claimed_sizes: tuple[ClaimedSize, ...]
    notes: tuple[str, ...]  # on choices that a reader might not expect


def read_post(text: str) -> Post:
    """Return the first entry in a post. Raise GolfError if its code cannot be made out."""
    answer = first_answer(outline(rendered(text)))
    header = answer.header
    code, notes = code_of(answer)
    page = _page_for(code, text, answer)
    language = _language(header, page)
    if language and header.name and not header.languages:
        notes.append(f"the header names no known language, so the link's is taken: {language.name}")
    linked_flags = page.flags if page and page.language == language else ()
    flags = _exact_flags(answer) or _flags(header, linked_flags)
    takes_packages = language is not None and language.traits.takes_packages
    packages = _packages(header, code) if takes_packages else ()
    return Post(code, language, header.name, flags, packages, header.sizes, tuple(notes))


def _page_for(code: bytes, text: str, answer: FirstAnswer) -> links.Page | None:
    """Return the linked page that has this code, or else the first in a post of one answer."""
    first = None
    for page in _linked_pages(text):
        if page.code.strip() == code.strip():
            return page
        first = first or page
    return first if answer.is_alone else None


def _linked_pages(text: str) -> Iterator[links.Page]:
    """Yield the pages of the links that can be read. The post's own code is what is judged."""
    for address in ADDRESS.findall(text):
        with suppress(GolfError):
            yield links.decoded(address.replace("&amp;", "&"))


def _language(header: Header, page: links.Page | None) -> Language | None:
    """Return the header's language. The link decides where the header leaves it open.

    A header that gives a name and a size leaves nothing open if the name is not ours: its link may
    well be to an interpreter that is written in one of our languages.
    """
    if page and page.language in header.languages:
        return page.language
    if header.languages:
        return header.languages[0]
    if page and not header.has_name_and_size:
        return page.language
    return None


def _exact_flags(answer: FirstAnswer) -> str:
    """Return the flags that `golf post` lists below the code when a header cannot hold them."""
    for caption, block in pairwise(answer.body):
        is_caption = isinstance(caption, TextLine) and caption.text == FLAGS_CAPTION
        if is_caption and isinstance(block, Listing):
            return block.code.decode()
    return ""


def _flags(header: Header, linked_flags: Sequence[str]) -> str:
    """Return the header's flags, unless the link has those and more.

    Headers leave out flags that cost nothing, such as Perl's -M5.010.
    """
    if set(header.flags.split()) < set(linked_flags):
        return shlex.join(linked_flags)
    return header.flags


def _packages(header: Header, code: bytes) -> tuple[str, ...]:
    """Return the header's packages as they are imported: NumPy as numpy, but PIL as it is."""
    packages = []
    for name in header.packages:
        keeps_its_case = name.isupper() or name.encode() in code
        packages.append(name if keeps_its_case else name.lower())
    return tuple(packages)
