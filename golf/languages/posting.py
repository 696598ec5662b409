"""What a language's posts and links need. A language whose file cannot say it has a subclass."""

from collections.abc import Iterable, Sequence
from functools import cache

from golf.languages.commands import filled
from golf.languages.language import Language
from golf.languages.runtime import class_named


class Posting:
    """Prepares a language's posts and links, from nothing but the settings in its file."""

    def __init__(self, language: Language) -> None:
        self.language = language

    def as_file(self, code: bytes, flags: Sequence[str]) -> tuple[str, Sequence[str]]:
        """Return the header and the flags with which a site runs this code as the judge does."""
        return self.language.header, flags

    def stop_after(self, code: bytes, characters: int) -> tuple[str, str] | None:
        """Return a header and a footer that end an endless program, if the language has any."""
        stopping = self.language.stopping
        if not stopping:
            return None
        gaps = {"characters": characters}
        return filled(stopping.header, gaps), filled(stopping.footer, gaps)

    def needs(self, code: bytes, flags: Sequence[str]) -> str:
        """Return what a post's header must add for this code, such as "-r" or "+ bc"."""
        return ""

    def caveats(self, site: str, program: bytes, flags: Sequence[str]) -> Iterable[str]:
        """Return why this may not run on "ato" or "tio", in words that follow the site's name."""
        return ()


@cache
def posting_of(language: Language) -> Posting:
    if not language.posting:
        return Posting(language)
    posting: Posting = class_named(language.posting)(language)
    return posting
