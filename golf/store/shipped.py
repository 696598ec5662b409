"""The entries that ship with the package, which may run even where nothing can be confined.

They are known by their checksums. Lying in `golf/entries` proves nothing, because in a clone that
is also where a stranger's entry is submitted. docs/entries.md says how the list is renewed.
"""

from functools import cache
from pathlib import Path

CHECKSUMS = Path(__file__).with_name("shipped.sha256")


def is_shipped(source: Path) -> bool:
    """Return whether this stored entry and its .toml are both exactly as they were shipped."""
    return {_checksum_line(source), _checksum_line(source.with_suffix(".toml"))} <= _listed()


@cache
def _listed() -> set[str]:
    return set(CHECKSUMS.read_text().splitlines())


def _checksum_line(path: Path) -> str:
    """Return the line that `sha256sum` prints for this file, when it is run in the store."""
    import hashlib  # slow to import, and a usual check needs none

    with path.open("rb") as file:
        checksum = hashlib.file_digest(file, "sha256").hexdigest()
    language = path.absolute().parent.name
    return f"{checksum}  {language}/{path.name}"
