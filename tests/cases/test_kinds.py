"""Fixed output, the terms of a sequence, and code.golf's files."""

import re

import pytest

from golf.cases.cases import Content, parse_cases
from golf.errors import GolfError
from golf.values import Case, encode


def read(text, content, types=None):
    return parse_cases(text.encode(), "file", types, content).cases


@pytest.mark.parametrize("text", ["  /\\ \n\n /__\\\n", '{"args": [1]}', "```\n1 -> 2\n```", "7"])
def test_fixed_output_loses_only_its_final_newline(text):
    saved = "\ufeff" + text.replace("\n", "\r\n") + "\r\n"
    assert read(saved, Content.OUTPUT) == [Case([], text)]


@pytest.mark.parametrize(
    "text",
    [
        "2, -3, 500, 7000",
        "2,-3,500,7000,...\n",
        "2 \u22123 500 7000 \u2026",
        "2\n-3\n\n500\n7000\n...\n",
        "```\n2, -3,\n500, 7000.\n```",
        "[2, -3, 500, 7000, ...]",
    ],
)
def test_terms_are_numbered_from_0(text):
    assert encode(read(text, Content.TERMS)) == encode(
        [Case([0], 2), Case([1], -3), Case([2], 500), Case([3], 7000)]
    )


def test_a_b_file_keeps_its_own_indices():
    text = "# A000000\n\n-1 2\n0 -3\n1\t500\n2 7000\n\n"
    assert read(text, Content.TERMS) == [
        Case([-1], 2),
        Case([0], -3),
        Case([1], 500),
        Case([2], 7000),
    ]


@pytest.mark.parametrize(
    ("name", "text", "left_out"),
    [
        ("b.txt", "```\nn a(n)\n1 5\n# 2 9\n2 6\n```", [(2, "n a(n)"), (4, "# 2 9")]),
        ("b.csv", "n,term\n1,5\n2,6", [(1, "n, term")]),
    ],
)
def test_a_sequence_lists_its_header_and_comments_as_left_out(name, text, left_out):
    found = parse_cases(text.encode(), name, content=Content.TERMS)
    assert (found.cases, found.left_out) == ([Case([1], 5), Case([2], 6)], left_out)


def test_a_hole_is_text_and_keeps_its_spaces():
    text = "< 007\n> 7\n\n<  a\n<\n< > b\n>\n> 1\n>\n>  2\n\n< quiet\n"
    assert read(text, Content.HOLE) == [
        Case(["007"], "7"),
        Case([" a\n\n> b"], "1\n\n 2"),
        Case(["quiet"], ""),
    ]


def test_a_block_for_a_hole_is_text_unless_it_has_types():
    assert read("1 2 -> 1.50", Content.HOLE) == [Case(["1 2"], "1.50")]
    assert read("1 2 -> 1.50", Content.HOLE, "? -> ?") == [Case([1, 2], 1.5)]


@pytest.mark.parametrize(
    ("text", "content", "cause"),
    [
        *((" \n", content, "it is empty") for content in Content),
        ("# nothing", Content.TERMS, "no terms"),
        ("1 5\n2 6\n4 8", Content.TERMS, "line 3: the indices have a gap: 3 should"),
        ("1 5\n2 6\n3 7\n4", Content.TERMS, "line 4: each row must be an index and a term"),
        ("1 2 3 4 5\n2 3 5 7 11", Content.TERMS, "line 1: delete this if it is the indices"),
        ("1, 2, ..., 9", Content.TERMS, "`...` is not a number"),
        ("a(n): 1, 2", Content.TERMS, "`a(n):` is not a number"),
        ("1, 35,\n1,225", Content.TERMS, "line 2: a comma may part terms or thousands"),
        ("Tick\nTock\nTick\nBoom", Content.HOLE, "--kind output"),
        ("< a\n> b\nc", Content.HOLE, "line 3 of a code.golf file"),
        ("< a\n\n< b", Content.HOLE, "no `> ` lines"),
        ("< a\n> b\n\n< a\n> c", Content.HOLE, "contradict"),
        ("< a\n> b\n\n< c\n> d", Content.CASES, "--rules code.golf"),
        ("1, 1, 2, 3, 5, 8, ...", Content.CASES, "--kind sequence"),
        (
            "Row, row, row your boat\nGently down the stream\nMerrily",
            Content.CASES,
            "--kind output",
        ),
    ],
)
def test_a_refusal_names_its_cause(text, content, cause):
    with pytest.raises(GolfError, match=re.escape(cause)):
        read(text, content)


def test_types_cannot_give_a_sequence_other_arguments():
    assert read("4, 5", Content.TERMS, "int -> int") == [Case([0], 4), Case([1], 5)]
    with pytest.raises(GolfError, match="one argument is its index"):
        read("4, 5", Content.TERMS, "str,str -> int")
