"""What the two sites have in common: a page of fields, to be filled in."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from golf.errors import GolfError
from golf.languages import LANGUAGES
from golf.languages.language import Language, SiteListing
from golf.languages.posting import posting_of


@dataclass(frozen=True)
class Page:
    """`flags` are the entry's own, without its language's."""

    language: Language
    code: bytes
    flags: tuple[str, ...] = ()
    header: str = ""
    footer: str = ""
    stdin: str = ""
    arguments: tuple[str, ...] = ()
    packages: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()  # how the site runs it otherwise than the judge does

    @property
    def program(self) -> bytes:
        """What a site runs."""
        return b"\n".join(filter(None, [self.header.encode(), self.code, self.footer.encode()]))

    def between(self, header: str, footer: str) -> "Page":
        """With these lines outside its own header and footer."""
        header = "\n".join(filter(None, [header, self.header]))
        return replace(self, header=header, footer="\n".join(filter(None, [self.footer, footer])))


def writable(page: Page, site: str, listing: SiteListing | None) -> SiteListing:
    """Refuse a page that neither site could hold, or whose language this one lacks."""
    if not listing:
        raise GolfError(f"{site} has no {page.language.name}, so no link can be written")
    if page.flags and listing.flags_field == "none":
        raise GolfError(f"{site} takes no flags for {page.language.name}")
    words = "".join([*page.flags, *page.arguments])
    if "\0" in words:
        raise GolfError(f"{site} cannot pass a null byte in a flag or an argument")
    try:
        (page.header + page.footer + page.stdin + words).encode()
    except UnicodeError as error:
        raise GolfError(f"{site} cannot hold a footer, input or flag that is not UTF-8") from error
    return listing


def as_file(page: Page) -> Page:
    """The page as a site must have it, since a site gives its interpreter only a file."""
    code = page.header.encode() + page.code
    header, flags = posting_of(page.language).as_file(code, page.flags)
    return replace(page.between(header, ""), flags=tuple(flags))


def words_of(page: Page, listing: SiteListing) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """What a site must put before the program's file, and what after it."""
    flags = (*page.language.flags.implied, *page.flags)
    if listing.flags_field == "arguments":
        return (), (*page.arguments, *flags)
    return flags, page.arguments


def blank_page(site_id: str, listing_of: Callable[[Language], SiteListing | None]) -> Page:
    """The empty page for the language that a site calls `site_id`."""
    for language in LANGUAGES.values():
        listing = listing_of(language)
        if listing and site_id and site_id in (listing.id, listing.old_id, *listing.relatives):
            other = listing.relatives.get(site_id)
            note = f"the link is for {other}, and is judged with the {language.name} installed here"
            return Page(language, b"", notes=(note,) if other else ())
    raise GolfError(f"the link is for {site_id[:40]!r}; golf judges {', '.join(LANGUAGES)}")


def with_words(page: Page, flags: Sequence[str], arguments: Sequence[str]) -> Page:
    """The page with the entry's own flags, wherever the link had them, and its arguments."""
    if not page.language.traits.takes_arguments:  # so a flag works in either of a site's two fields
        flags = [*flags, *(word for word in arguments if word.startswith("-"))]
        arguments = [word for word in arguments if not word.startswith("-")]
    functions = page.language.functions
    for implied in (page.language.flags.implied, functions.flags if functions else ()):
        if tuple(flags[: len(implied)]) == implied:
            flags = flags[len(implied) :]
    return replace(page, flags=tuple(filter(None, flags)), arguments=tuple(arguments))
