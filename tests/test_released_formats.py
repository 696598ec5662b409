"""What a release stored opens whole. Commit 0b5a8c0 wrote these challenges, so never edit them."""

import pytest
from helpers import ROOT, invoke, json_lines

from golf.challenges import loading

KINDS = ROOT / "tests/fixtures/challenge-kinds-format-1"
ENTRIES = {
    "hole": {"standard-47": "Reverses each argument."},
    "sequence": {"standard-16": "The closed form.", "standard-32": "Prints for ever."},
    "quine": {"standard-39": "Formats itself."},
    "output": {"standard-32": "One item a line."},
    "arc": {"standard-30": "Reverses each row."},
}


@pytest.fixture(autouse=True)
def _each_challenges_own_store(monkeypatch):
    monkeypatch.delenv("GOLF_ENTRIES")


@pytest.mark.parametrize("kind", ENTRIES)
def test_each_stored_entry_is_ranked_with_its_bytes_and_its_note(kind):
    (rows,) = json_lines(invoke("board", "--json", "--challenge", KINDS / kind))
    assert {row["name"]: row["note"] for row in rows} == ENTRIES[kind]
    for rank, row in enumerate(rows, 1):
        assert (row["verdict"], row["rank"], row["author"]) == ("pass", rank, "maintainers")
        assert row["name"] == f"standard-{row['bytes']}"


@pytest.mark.parametrize(
    ("kind", "answers"),
    [
        ("hole", ["ba", "flog", "b a"]),
        ("sequence", [1, 3, 6, 10, 15, 21, 28]),
        ("output", ["3\n2\n1\nLift-off"]),
        ("arc", [[[3, 2, 1], [6, 5, 4]], [[0, 7], [9, 2], [3, 3]], [[8, 1, 1, 5]]]),
    ],
)
def test_every_case_is_there(kind, answers):
    assert [case.expected for case in loading.load(KINDS / kind).cases] == answers


@pytest.mark.parametrize(
    ("kind", "code", "said"),
    [
        ("hole", "print(1)", "WRONG  -e  8 chars"),
        ("quine", "print(1)", "'1' at line 1, column 7 is forbidden"),
        ("arc", "lambda g:[r[::-1]for r in g]", "INVALID"),  # it lacks the name p
    ],
)
def test_the_settings_still_hold(kind, code, said):
    assert said in invoke("check", "--challenge", KINDS / kind, "-e", code).stdout
