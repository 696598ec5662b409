"""What the two sites have in common: a page of fields, to be filled in."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from golf.errors import GolfError
from golf.languages import LANGUAGES
from golf.languages.language import Language, SiteListing
from golf.languages.posting import posting_of

SHOWN_OF_A_FIELD = 40  # characters of a link's text that a message quotes


@dataclass(frozen=True)
class Page:
    """What a link opens. A site runs the header, the code and the footer as one program."""

    language: Language
    code: bytes
    flags: tuple[str, ...] = ()  # the entry's own, without those that its language always has
    header: str = ""
    footer: str = ""
    stdin: str = ""
    arguments: tuple[str, ...] = ()
    packages: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()  # on where the site and the judge run it differently

    @property
    def program(self) -> bytes:
        """What a site runs."""
        parts = [self.header.encode(), self.code, self.footer.encode()]
        return b"\n".join(part for part in parts if part)

    def between(self, header: str, footer: str) -> "Page":
        """Return the page with these lines above its own header, and below its own footer."""
        return replace(
            self, header=_stacked(header, self.header), footer=_stacked(self.footer, footer)
        )


def _stacked(*texts: str) -> str:
    return "\n".join(text for text in texts if text)


# Writing a link


def checked_listing(page: Page, site_name: str, listing: SiteListing | None) -> SiteListing:
    """Return `listing`, which is what a site offers of the page's language, if it has it at all.

    Raise GolfError if the site cannot run the page.
    """
    language = page.language.name
    if not listing:
        raise GolfError(f"{site_name} has no {language}, so no link can be written")
    if page.flags and listing.flags_field == "none":
        raise GolfError(f"{site_name} takes no flags for {language}")
    words = "".join([*page.flags, *page.arguments])
    if "\0" in words:
        raise GolfError(f"{site_name} cannot pass a null byte in a flag or an argument")
    try:
        (page.header + page.footer + page.stdin + words).encode()
    except UnicodeError as error:
        cause = "cannot hold a footer, input or flag that is not UTF-8"
        raise GolfError(f"{site_name} {cause}") from error
    return listing


def as_file(page: Page) -> Page:
    """Return the page with the header and flags that it needs to be run from a file.

    That is the only way in which a site runs code. So code for `php -r` gets an opening tag.
    """
    code = page.header.encode() + page.code
    header, flags = posting_of(page.language).as_file(code, page.flags)
    return replace(page.between(header, ""), flags=tuple(flags))


def command_line_of(page: Page, listing: SiteListing) -> tuple[Sequence[str], Sequence[str]]:
    """Return the words that a site must put before the program's file, and those after it."""
    flags = (*page.language.flags.implied, *page.flags)
    if listing.flags_field == "arguments":
        return (), (*page.arguments, *flags)
    return flags, page.arguments


# Reading a link


def blank_page(site_id: str, listing_of: Callable[[Language], SiteListing | None]) -> Page:
    """Return the empty page for the language that a site calls `site_id`."""
    for language in LANGUAGES.values():
        listing = listing_of(language)
        if not listing or not site_id:
            continue
        if other := listing.relatives.get(site_id):  # the name of another implementation
            note = f"the link is for {other}, and is judged with the {language.name} installed here"
            return Page(language, b"", notes=(note,))
        if site_id in (listing.id, listing.old_id, *listing.relatives):
            return Page(language, b"")
    known = ", ".join(LANGUAGES)
    raise GolfError(f"the link is for {site_id[:SHOWN_OF_A_FIELD]!r}; golf judges {known}")


def with_command_line(page: Page, flags: Sequence[str], arguments: Sequence[str]) -> Page:
    """Return the page with a link's arguments, and those of its flags that are the entry's own."""
    language = page.language
    if not language.traits.takes_arguments:  # so a flag works in either of a site's two fields
        flags = [*flags, *(word for word in arguments if word.startswith("-"))]
        arguments = [word for word in arguments if not word.startswith("-")]
    flags = _without_leading(language.flags.implied, flags)
    if language.functions:
        flags = _without_leading(language.functions.flags, flags)
    return replace(page, flags=tuple(flag for flag in flags if flag), arguments=tuple(arguments))


def _without_leading(leading: tuple[str, ...], flags: Sequence[str]) -> Sequence[str]:
    count = len(leading)
    return flags[count:] if tuple(flags[:count]) == leading else flags
