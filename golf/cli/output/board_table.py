"""A board, as a table for people, as CSV or as JSON."""

from collections.abc import Sequence

from golf.challenges.challenge import Challenge
from golf.cli.output import labels, tables, terminal
from golf.store.board import BoardRow, Unjudged
from golf.store.entries import Stored
from golf.verdict import Verdict

AUTHOR_WIDTH = 40
FIRST_CSV_COLUMNS = (
    "language",
    "division",
    "rank",
    "name",
    "bytes",
    "record",
    "difference",
    "author",
    "verdict",
    "flags",
    "date",
    "note",
    "credit",
)
LAST_CSV_COLUMNS = ("chars", "packages")  # after the code, if that is asked for


def show(rows: Sequence[BoardRow], challenge: Challenge, style: str, with_code: bool) -> None:
    code_column = ["code"] if with_code else []
    if style == "json":
        terminal.say_json([_fields(row, challenge) for row in rows])
    elif style == "csv":
        columns = [*FIRST_CSV_COLUMNS, *code_column, *LAST_CSV_COLUMNS]
        tables.show_columns(columns, [_for_csv(row, challenge) for row in rows], style)
    else:
        columns = [*_columns_for_people(rows, challenge), *code_column]
        tables.show_columns(columns, [_for_people(row, challenge) for row in rows], style)


def _columns_for_people(rows: Sequence[BoardRow], challenge: Challenge) -> list[str]:
    """Return the columns that have something to say on this challenge."""
    columns = ["language"]
    if any(labels.division(challenge, row.division) for row in rows):
        columns.append("division")
    columns += ["rank", "name", *labels.units(challenge)]
    if challenge.display.records:
        columns += ["record", "difference"]
    return [*columns, "author", "verdict"]


def _fields(row: BoardRow, challenge: Challenge) -> dict[str, object]:
    """Return all that is known of a row. An entry may lack its .toml, or be unreadable."""
    stored = row.stored
    record = _published_record(row, challenge)
    fields: dict[str, object] = {
        "language": stored.language.id,
        "packages": stored.packages,
        "division": row.division,
        "rank": row.rank,
        "name": stored.name,
        "bytes": stored.size,
        "chars": stored.chars,
        "record": record,
        "difference": None,
        "author": None,
        "verdict": row.verdict,
        "date": None,
        "flags": stored.flags,
        "note": "",
        "credit": "",
        "version": "",
        "message": row.message,
        "code": _code(stored),
        "sandboxed": row.sandboxed,
    }
    if stored.size and record:
        fields["difference"] = stored.size - record
    if about := stored.metadata:
        fields["author"] = about.author
        fields["date"] = about.date.isoformat()
        fields["note"] = about.note
        fields["credit"] = about.credit
        fields["version"] = about.version
    return fields


def _for_csv(row: BoardRow, challenge: Challenge) -> dict[str, object]:
    return _fields(row, challenge) | {"packages": " ".join(row.stored.packages)}


def _for_people(row: BoardRow, challenge: Challenge) -> dict[str, object]:
    stored = row.stored
    cells = _fields(row, challenge)
    cells["language"] = labels.language(stored.language.name, stored.packages, stored.flags)
    cells["division"] = labels.division(challenge, row.division)
    if cells["difference"]:
        cells["difference"] = f"{cells['difference']:+}"
    if stored.metadata:
        cells["author"] = stored.metadata.author[:AUTHOR_WIDTH]
    if row.verdict == Verdict.UNAVAILABLE:
        cells["verdict"] = Unjudged.UNVERIFIED
    return cells


def _published_record(row: BoardRow, challenge: Challenge) -> int | None:
    if row.stored.packages or not row.division:  # no published answer uses a package
        return None
    return challenge.display.records.get((row.stored.language.id, row.division))


def _code(stored: Stored) -> str | None:
    is_unreadable = stored.size is None
    return None if is_unreadable else stored.code().decode(errors="backslashreplace")
