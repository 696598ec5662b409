"""Long answers: the first line or item that differs."""

import pytest
from helpers import challenge_of, invoke
from hypothesis import given
from hypothesis import strategies as st

from golf.cli.output.mismatch import excerpt

SQUARES = [str(n * n) for n in range(1, 41)]


@pytest.fixture(autouse=True)
def narrow_terminal(monkeypatch):
    monkeypatch.setenv("COLUMNS", "60")


def shown(expected, answer, compare="exact", trims=True):
    challenge = challenge_of([([1], expected)], compare)
    challenge.task.comparator.may_trim = trims
    return excerpt(challenge.task, challenge.cases[0], answer)


def lines_shown(lines, **options):
    return shown("\n".join(SQUARES), "\n".join(lines), **options)


def test_a_wrong_line_is_shown_among_its_neighbours():
    assert lines_shown([*SQUARES[:29], "901", *SQUARES[30:]]) == [
        "line 30 of 40 is the first that differs",
        "",
        "   28  784",
        "   29  841",
        "-  30  900",
        "+  30  901",
        "   31  961",
        "   32  1024",
    ]


@pytest.mark.parametrize(
    ("lines", "heading", "changed"),
    [
        (SQUARES[:-1], "line 40 of 40 is missing; the answer has 39 lines", ["-  40  1600"]),
        (SQUARES[1:], "line 1 of 40 is missing; the answer has 39 lines", ["-  1  1"]),
        ([*SQUARES, "x"], "line 41 is extra; the answer has 41 lines", ["+  41  x"]),
        (["1", "", *SQUARES[1:]], "line 2 is extra; the answer has 41 lines", ["+  2"]),
    ],
)
def test_a_missing_or_extra_line_is_called_so(lines, heading, changed):
    first, *rows = lines_shown(lines)
    assert (first, [row for row in rows if row.startswith(("-", "+"))]) == (heading, changed)


def test_white_space_is_marked_only_where_it_is_the_difference():
    assert shown("a b\nc d\ne", "a b\nc  d\ne")[2:5] == ["   1  a b", "-  2  c·d", "+  2  c··d"]
    assert shown("a b\nc d\ne", "a b\nc x\ne")[3:5] == ["-  2  c d", "+  2  c x"]


def test_white_space_that_is_forgiven_is_not_the_difference():
    assert shown("a\nb\nc", "a \nb\nx\n")[0].startswith("line 3 ")
    assert shown("a\nb\nc", "a \nb\nc", trims=False)[2:4] == ["-  1  a", "+  1  a·"]


def test_each_version_of_a_picture_stays_in_one_piece():
    assert shown("#\n##\n###", "@\n@@\n@@@")[2:] == [
        *("-  1  #", "-  2  ##", "-  3  ###"),
        *("+  1  @", "+  2  @@", "+  3  @@@"),
    ]


@pytest.mark.parametrize(
    ("answer", "marked"),
    [
        ("020406", ["-1", "+0", "-3", "+0", "-5", "+0"]),
        ("0204067", ["-1", "+0", "-3", "+0", "-5", "+0"]),
        ("20406", ["-1", "-3", "+0", "-5", "+0"]),
        ("213456", ["-1", "-2", "+2", "+1"]),
    ],
)
def test_a_right_line_between_wrong_ones_is_not_marked(answer, marked):
    rows = shown("\n".join("123456"), "\n".join(answer))[2:]
    assert [row[0] + row[-1] for row in rows if row[0] in "-+"][: len(marked)] == marked


def test_a_long_line_is_cut_around_the_difference():
    _, _, wanted, got = shown("a" * 500 + "b" + "c" * 500, "a" * 500 + "X" + "c" * 500)
    assert wanted.index("b") == got.index("X")
    assert len(wanted) == len(got) == 58


def test_a_long_list_names_its_first_wrong_item():
    rows = shown(list(range(300)), [*range(250), "x", *range(251, 300)])
    assert (rows[0], rows[4:6]) == (
        "item 251 of 300 is the first that differs",
        ["-  251  250", '+  251  "x"'],
    )


def test_what_the_comparison_allows_is_not_the_difference():
    thirds = [n / 3 for n in range(1, 30)]
    assert shown(thirds, [*(x + 1e-9 for x in thirds[:-1]), 0.5], "float")[0].startswith("item 29 ")
    shuffled = [line for line in reversed(SQUARES) if line != "49"]
    assert lines_shown(shuffled, compare="any-order")[0].startswith("line 7 of 40 is missing")


@pytest.mark.parametrize(("expected", "answer"), [(5, 6), ("ab", "ac"), ([1], [2]), ("a\nb", None)])
def test_short_or_unlike_values_are_left_to_the_table(expected, answer):
    assert not shown(expected, answer)


TEXTS = st.lists(st.sampled_from(["a", " ", "\n", "\t", "\x1b", "b" * 70]), max_size=30).map(
    "".join
)


@given(TEXTS, TEXTS)
def test_any_two_texts_show_a_change_that_fits_and_is_plain_text(expected, answer):
    rows = shown(f"top\n{expected}", f"top\n{answer}", trims=False)[2:]
    assert any(row[0] in "-+" for row in rows) == (expected != answer)
    assert all(row.isprintable() and len(row) <= 58 for row in rows)


@pytest.mark.parametrize(("rest", "crashes"), [("0//(n-9)", True), ("(n==9)", False)])
def test_a_crash_part_of_the_way_through_is_named(write, tmp_path, rest, crashes):
    invoke(
        "new", tmp_path / "squares", "--kind=output", "--cases", write("a.txt", "\n".join(SQUARES))
    )
    code = f"for n in range(1,41):print(n*n+{rest})"
    report = invoke("check", "--challenge", tmp_path / "squares", "-e", code).stdout
    assert "line 9 of 40" in report
    assert ("note: crashes after printing: ZeroDivisionError" in report) == crashes


def test_any_order_does_not_excuse_the_order_within_an_item():
    pairs = [[n, n + 1] for n in range(20)]
    rows = shown(pairs, [*pairs[:-1], [20, 19]], "any-order")
    assert rows[0] == "item 20 of 20 is the first that differs"
