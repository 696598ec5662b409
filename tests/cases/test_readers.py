"""Cases from the files that golfers have. The blocks are our own, in the layouts that pages use."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from golf.cases import limits
from golf.cases.cases import parse_cases, read_cases
from golf.cases.json_cases import json_lines
from golf.cases.limits import check_cases
from golf.conventions.matching import Compare
from golf.errors import GolfError
from golf.values import Case, encode

T, F = True, False


def read(text, types=None, name="block"):
    return parse_cases(text if isinstance(text, bytes) else text.encode(), name, types)


def flat(cases):
    """As JSON, which tells 1, 1.0 and True apart."""
    return encode([[*case.args, case.expected] for case in cases])


def refusal(text, types=None, name="block"):
    with pytest.raises(GolfError) as caught:
        read(text, types, name)
    return str(caught.value)


SEPARATORS = ["->", "=>", "-->", "==>", "→", "⇒", "↦", "⟶", "#=>", "-&gt;", "=", "==", "|", "gives"]
SUMS = [[1, 2, 3], [40, 5, 45]]
SUMS_IN_EACH_LAYOUT = [
    *(f"1, 2 {arrow} 3\n40, 5 {arrow} 45" for arrow in SEPARATORS),
    "1 2->3\n40 5->45",
    "(1, 2): 3\n(40, 5): 45",
    "f(1, 2) = 3\nf(40, 5) = 45",
    "assert add(1,2) == 3\nassert add(40,5) == 45",
    "a=1, b=2 -> 3\na=40, b=5 -> 45",
    "1 2 3\n40 5 45",
    "1\t2\t3\n40\t5\t45",
    "Input   Output\n1, 2    3\n40, 5   45",
    "Output  a   b\n3       1   2\n45      40  5",
    "a   b  Result  Explanation\n1   2  3       one and two\n40  5  45      forty and five",
    "| a | b | Output |\n|---|--:|---|\n| `1` | `2` | `3` |\n| `40` | `5` | `45` |",
    "+----+---+----+\n| 1  | 2 | 3  |\n| 40 | 5 | 45 |\n+----+---+----+",
    "Input: 1, 2\nOutput: 3\n\nInput: 40, 5\nOutput: 45",
    "In: 1 2  Out: 3\nIn: 40 5  Out: 45",
    "I: 1\n   2\nO: 3\nI: 40\n   5\nO: 45",
    "Example 1:\n**Input:** a = 1, b = 2\n**Output:** 3\nExplanation: small\n\nExample 2:\n**Input:** a = 40, b = 5\n**Output:** 45",
    "Test case 1\nInput\n1 2\nOutput\n3\nTest case 2\nInput\n40 5\nOutput\n45",
    "1 2\n3\n40 5\n45",
    "1, 2\n3\n\n40, 5\n45",
    "1, 2\n-> 3\n40, 5\n-> 45",
    ">>> add(1, 2)\n3\n>>> add(40, 5)\n45",
    "- `1, 2` -> `3`\n- `40, 5` -> `45`",
    "## Test cases\n\n```text\n1, 2 -> 3  // small\n40, 5 -> 45 (40 + 5)\n```\nThe shortest answer in bytes wins.",
    "    1, 2 -> 3  # small\n    -----\n    40, 5 -> 45 because of the carry",
]  # fmt: skip


@pytest.mark.parametrize("block", SUMS_IN_EACH_LAYOUT)
def test_every_layout_gives_the_same_cases(block):
    assert flat(read(block).cases) == encode(SUMS)


@pytest.mark.parametrize(
    "block",
    [
        "Truthy:\n[2]\n[2,4]\n\nFalsy:\n[3]",
        "### Truthy test cases\n```\n2\n2, 4  // both even\n```\n### Falsey test cases\n```\n3\n```",
        "Even:\n{2}\n{2 4}\nNot even:\n{3}",
        "[2]    truthy\n[2,4]  True (both)\n[3]    falsey",
    ],
)
def test_a_decision_is_read_as_one(block):
    found = read(block)
    assert flat(found.cases) == encode([[[2], T], [[2, 4], T], [[3], F]])
    assert found.compare == Compare.DECISION


@pytest.mark.parametrize(
    "block",
    [
        "1 ->\n\n *\n***\n\n2 ->\n\n# #\n\n###",
        "Input: 1\nOutput:\n *\n***\nInput: 2\nOutput:\n# #\n\n###\n\nThat is all of the cases.",
        "Input 1:\n\n    1\n\nOutput 1:\n\n     *\n    ***\n\nInput 2:\n\n    2\n\nOutput 2:\n\n    # #\n\n    ###",
        "n = 1\n *\n***\n\n---\n\nn = 2\n# #\n\n###",
        "1:\n```\n *\n***\n```\n2:\n```\n# #\n\n###\n```\nDone",
        "1\n *\n***\n2\n# #\n\n###",
    ],
)
def test_a_picture_keeps_its_spaces_and_empty_lines(block):
    assert flat(read(block).cases) == encode([[1, " *\n***"], [2, "# #\n\n###"]])


@pytest.mark.parametrize(
    ("block", "cases"),
    [
        ("1.10 -> 1\n1.2.3 -> 2\n7 -> 3", [["1.10", 1], ["1.2.3", 2], ["7", 3]]),
        ("1.10, 1.9 -> 1\n1.2.3, 2 -> 2", [["1.10", "1.9", 1], ["1.2.3", "2", 2]]),
        ("a -> 0315\nb -> 12", [["a", "0315"], ["b", "12"]]),
        ("110 -> 011\n1 -> 1", [["110", "011"], ["1", "1"]]),
        ("3 -> Fizz\n4 -> 4\n5 -> Buzz", [[3, "Fizz"], [4, "4"], [5, "Buzz"]]),
        ('"12" -> 12\n"" -> null', [["12", 12], ["", None]]),
        ("1 -> 1\n2 -> 1, 2\n0 ->", [[1, [1]], [2, [1, 2]], [0, []]]),
        ("a b -> 3\n(empty string) -> 0\nxyz -> 3", [["a b", 3], ["", 0], ["xyz", 3]]),
        ("2 -> 1.5\n3 -> −2\n4 -> ~1e-3", [[2, 1.5], [3, -2], [4, 0.001]]),
        ("9 -> " + "7" * 5000, [[9, int("7" * 5000)]]),
        ("[(1,'a'), (2,\"b\")] -> [None, true]", [[[[1, "a"], [2, "b"]], [None, T]]]),
        ("[[1,2],\n [3,4]] -> [1 2; 3 4]", [[[[1, 2], [3, 4]], [[1, 2], [3, 4]]]]),
        ("[ab, c] -> [c, ab]\n[x] -> []", [[["ab", "c"], ["c", "ab"]], [["x"], []]]),
        ("() -> 1\n(() -> 0\n[] -> 1\n)( -> 0", [["()", 1], ["(()", 0], ["[]", 1], [")(", 0]]),
        ('"a -> b, c" -> "x // y"', [["a -> b, c", "x // y"]]),
        (r'"a\n\"" -> "\u00e9"', [['a\n"', "é"]]),
        ('1 -> "/\\/"\n2 -> "\\"', [[1, "/\\/"], [2, "\\"]]),
        ("one two, 3 -> x\nsix, 1 -> y", [["one two", 3, "x"], ["six", 1, "y"]]),
        ("1 + 2 = 3\n4 * 5 = 20", [["1 + 2", 3], ["4 * 5", 20]]),
        ("[1,2], k = 3 -> 4\n[], k = 1 -> 0", [[[1, 2], 3, 4], [[], 1, 0]]),
        ("5 - 3   2\n8 * 2   16\n9 / 3   3", [["5 - 3", 2], ["8 * 2", 16], ["9 / 3", 3]]),
        ("size:1\n*\nsize:2\n**", [[1, "*"], [2, "**"]]),
        ("ab -> ba\n12 -> 21", [["ab", "ba"], ["12", "21"]]),
        ("f() = 7", [[7]]),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)  # fmt: skip
def test_a_column_decides_its_own_type(block, cases):
    assert flat(read(block).cases) == encode(cases)


@pytest.mark.parametrize(
    "block",
    [
        "a, b, sum\n1, 2, 3\n40, 5, 45",
        "A: 1\nB: 2\nResult: 3\n\nA: 40\nB: 5\nResult: 45",
        "Inputs:\n1 2\n40 5\n\nOutputs:\n3\n45",
        "1\n2\n3\n\n40\n5\n45",
        "a->b -> 4\nc -> 1",
        "a b    b a\nc      c\nde fgh hg",
        "a+a\n> 2a\n\nb*b\n> b^2",
        "1 -> *\n\n2 -> **\n     **\n\n3 -> * *\n      *",
        "Truthy: 2, 4, 6, 8\nFalsy: 1, 3, 5, 7",
        "True:\n##\n..\n\n#.\n#.\nFalse:\n..\n.#\n\n..\n..",
        "n = 1\n *\n***\n---\nn = 2\n# #\n\n###",
        "Valid:\nab\naabb\n\nInvalid:\nba    Out of order\naab   One is left over",
        "True:\n2\n3\nFalse:\n4 too even\n9 a square",
        "ab\nba\n\ncd\ndc\n\nRules\nYou may take the text in any way",
        "1 -> odd\n2 -> even\n3 -> odd (as is 1)",
        "5  120  five times the last\n6  720  six times the last",
        '"a" and "b" -> 3\n"c" and "d" -> 9',
        "one = 3\nthree = 5\nsix = 3\nten = 3\nthis one has lost its sign 21",
        "1 -> 2\n3 -> 4\n\nAnd the largest of all is 5 -> 6",
        "Input: 1\nOutput:\n*\n\nInput: 2\nOutput:\n**\n\nor else\n\n*\n*",
        "Input  Possible outputs\n1  2, 3\n4  5",
    ],
)
def test_a_block_in_doubt_is_refused_and_shown_a_layout_that_is_not(block):
    message = refusal(block)
    assert "--types" not in message
    [layout] = re.findall("as in `(.*)`, which --edit", message)
    assert read(layout).cases == [Case(["text", [1, 2]], 3)]


@pytest.mark.parametrize(
    ("block", "cases"),
    [
        ("g(0) = 0 # by definition\ng(5) = 8\ng(6) = 13", [[0, 0], [5, 8], [6, 13]]),
        ("n = 1 -> 1 (the base case)\nn = 2 -> 4\nn = 3 -> 9", [[1, 1], [2, 4], [3, 9]]),
        ("Input\nnoon\nOutput\nTrue\nInput\nday\nOutput\nFalse", [["noon", T], ["day", F]]),
        (
            "#fa0  amber\n#0f0  lime\n#00f  blue",
            [["#fa0", "amber"], ["#0f0", "lime"], ["#00f", "blue"]],
        ),
        ("7 7  =\n8 9  <\n3 3  =\n5 4  >", [[7, 7, "="], [8, 9, "<"], [3, 3, "="], [5, 4, ">"]]),
        ("noon\nTrue\n\nday\nFalse", [["noon", T], ["day", F]]),
        ("Input: ab Output: ba\nInput: cd Output: dc", [["ab", "ba"], ["cd", "dc"]]),
    ],
)
def test_no_case_is_taken_for_a_header_or_a_heading(block, cases):
    found = read(block)
    assert (flat(found.cases), found.left_out) == (encode(cases), [])


def test_types_are_suggested_only_if_they_read_the_whole_block():
    assert "--types '? -> float' for 2 -> 7200.25" in refusal("1 -> 0.5\n2 -> 7,200.25")
    assert "--types" not in refusal("1,500 -> 1\n20 -> 2\n20 -> 3")


@pytest.mark.parametrize("choices", ["3 or 4 or 5", "3, 4 or 5", "3 (or 4 or 5)"])
def test_other_right_answers_are_kept(choices):
    assert read(f"7 -> {choices}\n8 -> 1").cases == [Case([7], 3, [4, 5]), Case([8], 1)]


def test_each_line_left_out_is_named():
    block = "Input -> Output\n---\n1 -> 2\n\nLarger ones:\n30 -> 60\n"
    assert read(block).left_out == [(1, "Input -> Output"), (2, "---"), (5, "Larger ones:")]


@pytest.mark.parametrize(
    ("block", "compare"),
    [("1 -> 0.333\n2 -> 1", "float"), ("1 -> [0.1]", "float"), ("1 -> 2.5\n2 -> 0.25", "exact")],
)
def test_rounded_decimals_are_compared_as_floats(block, compare):
    assert read(block).compare == compare


@pytest.mark.parametrize(
    ("block", "firsts"),
    [
        ('1 -> "a", "b"\n2 -> "c"', [[1, ["a", "b"]], [1, "a"]]),
        ("1 2 3 4 -> 5\n6 7 8 9 -> 0", [[[1, 2, 3, 4], 5], [1, 2, 3, 4, 5]]),
        ("cat dog -> 1\nox hen -> 2", [["cat dog", 1], [["cat", "dog"], 1], ["cat", "dog", 1]]),
        ("1,500 -> 1\n20 -> 2", [[1500, 1], [[1, 500], 1]]),
        ("1.10 -> 1\n1.9 -> 2", [[1.1, 1], ["1.10", 1]]),
        ("1 -> yes\n2 -> no", [[1, T], [1, "yes"]]),
        ("0x1f -> 1\n0x20 -> 2", [[31, 1], ["0x1f", 1]]),
        ("1 -> 5\n2 -> 6\n3 -> never", [[1, 5]]),
        ("In:\n1 2\n3 4\nOut: 5\nIn:\n6\nOut: 7", [[[[1, 2], [3, 4]], 5], ["1 2\n3 4", 5]]),
        ("it’s -> 4\nab -> 2", [["it’s", 4]]),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)  # fmt: skip
def test_two_readings_are_refused_and_each_has_types_that_choose_it(block, firsts):
    message = refusal(block)
    assert re.match(r"block: line \d+: ", message)
    offered = re.findall(r"--types '(.*?)'", message)
    assert [flat(read(block, types).cases[:1]) for types in offered] == [
        encode([first]) for first in firsts
    ]


@pytest.mark.parametrize(
    ("block", "cause"),
    [
        ("```\n```", "nothing tells inputs from answers"),
        ("Input -> Output\nIn -> Out", "no cases"),
        ("2 -> prime\n4 -> not prime", "line 1: .* a decision"),
        ("a  b  quotient  rest\n7  2  3  1\n9  3  3  0", "line 1: .* which columns are inputs"),
        (
            "Input: 5\nBinary: 101\nOutput: 2\n\nInput: 2\nBinary: 10\nOutput: 1",
            "line 2: .* no part",
        ),
        ("1 2\n3 4\n\n5 6\n7 8", "each line may be a case, or each paragraph"),
        ("2\n3\n5\n7", "line 1: nothing tells inputs from answers"),
        ("1 -> 2\n3 4\n5 -> 6", "line 2: `3 4` is no part of a case"),
        ("ab -> AB\ncd\nef -> EF\ng -> G", "line 2: `cd` is no part of a case"),
        ("1 -> [1]\n9 -> [1, 2, ..., 9]", "line 2: .* cut short"),
        ("[1] -> 1\n[1,2] -> 3\n[1,2,3 -> 6", "line 3: .* a slip"),
        ("4 -> 2 -> 1\n6 -> 3 -> 10", "line 1: .* working"),
        ("word -> plural\ncat -> cats", "line 1: delete this if it is a header"),
        ("Input: 1\nOutput: 2\nInput: 3", "line 3: this input has no answer"),
        ("1 -> 2\n5 -> 6\n1 -> 3", "line 1 and line 3 contradict each other: 1 gives both 2 and 3"),
        ("[" * 65 + "1" + "]" * 65 + " -> 1", "limit of 64 deep"),
        (b"1 -> 2\n\xe9 -> 3", "line 2 is not UTF-8"),
    ],
)
def test_a_block_that_cannot_be_read_is_refused_with_the_cause(block, cause):
    assert re.search(cause, refusal(block))


@pytest.mark.parametrize(
    ("block", "types", "cases"),
    [
        ("12, 3 -> 4", "str,int -> list[int]", [["12", 3, [4]]]),
        ("007 -> 1,000", "int -> int", [[7, 1000]]),
        ("Hello, you, 3 -> .25", "str, int -> float", [["Hello, you", 3, 0.25]]),
        ("1 2 3 9 -> 1", "list[int],int -> bool", [[[1, 2, 3], 9, T]]),
        ("3x4 -> 12", "int,int -> ?", [[3, 4, 12]]),
        ("1\n2\n3\n6", "? -> ?", [[1, 2], [3, 6]]),
        ("-> hello", "-> str", [["hello"]]),
    ],
)
def test_types_settle_how_a_block_is_read(block, types, cases):
    assert flat(read(block, types).cases) == encode(cases)


@pytest.mark.parametrize(
    ("types", "cause"),
    [
        ("int", "needs an arrow"),
        ("list[int -> int", "no type 'list[int'"),
        ("int -> int", "line 2: `x` is not of type int"),
        ("int,int -> str", "line 1: nothing parts every input into 2 arguments"),
    ],
)
def test_types_that_do_not_fit_name_the_cause(types, cause):
    assert cause in refusal("1 -> 2\n3 -> x", types)


RECORDS = [{"args": ["é", [1]], "expected": 1.0}, {"args": ["", []], "expected": 2, "also": [3]}]
RECORD_CASES = [Case(["é", [1]], 1.0), Case(["", []], 2, [3])]
JSON_LINES = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in RECORDS)
BLOCK = '"é", [1] -> 1.0\n"", [] -> 2 or 3\n'
WAYS_TO_SAVE = {
    "plain": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 with no mark": lambda text: text.encode("utf-16-be"),
    "tabs": lambda text: text.replace(" ", "\t").encode(),
    "empty lines": lambda text: ("\n" + text.replace("\n", " \n\n")).encode(),
}


@pytest.mark.parametrize("saved", WAYS_TO_SAVE.values(), ids=WAYS_TO_SAVE)
@pytest.mark.parametrize("text", [BLOCK, JSON_LINES, json.dumps(RECORDS, indent=2)])
def test_how_a_file_was_saved_makes_no_difference(text, saved):
    assert encode(read(saved(text)).cases) == encode(RECORD_CASES)


def test_a_block_may_have_a_web_pages_spaces_and_quotes():
    typeset = re.sub('"(.*?)"', r"“\1”", BLOCK).replace(" ", "\u00a0")
    assert read(typeset).cases == RECORD_CASES


@pytest.mark.parametrize(
    ("second", "cause"),
    [
        ('{"args": [2], "expected": 3', "line 3, column 28: not valid JSON"),
        ('{"args": [2], “expected”: 3}', "line 3, column 15: this is a curly quote"),
        ('{"args":\u00a0[2], "expected": 3}', "line 3, column 9: this is a no-break space"),
        ('{"args": [2]}', "line 3: key 'expected' is missing"),
        ('{"args": 2, "expected": 3}', "line 3: key 'args' must be a list"),
        ('{"args": [2], "expected": 3, "also": 4}', "line 3: key 'also' must be a list"),
        ('{"args": [2], "expected": [{}]}', "line 3: a dict is not a value"),
        ('{"args": [2, 3], "expected": 3}', "line 1 has 1 argument, and line 3 has 2"),
        ('{"args": [1], "expected": 3}', "line 1 and line 3 contradict each other"),
        ("[2, 3]", "line 3: this is not an object"),
        ("[" * 100_000, "limit of 64 deep"),
    ],
    ids=lambda text: text[:40],
)
def test_bad_json_is_refused_with_its_line(second, cause):
    assert cause in refusal('{"args": [1], "expected": 2}\n\n' + second)


def test_a_stored_file_may_be_empty_but_is_never_a_block():
    assert read("\n", name="cases.jsonl").cases == []
    assert "not valid JSON" in refusal("1 -> 2", name="cases.jsonl")
    assert "line 1, column 1: not valid JSON" in refusal(f"```\n{JSON_LINES}```")


def test_an_arc_task_names_its_function_and_may_repeat_an_input():
    one, two = ({"input": [[n]], "output": [[n, n]]} for n in (1, 2))
    task = read(json.dumps({"arc-gen": [one], "test": [two], "train": [one]}))
    assert [case.args for case in task.cases] == [[[[1]]], [[[2]]], [[[1]]]]
    assert (task.cases[1].expected, task.settings) == ([[2, 2]], {"function": "p"})
    assert "key 'test'" in refusal(json.dumps({"train": [one], "test": [{"input": []}]}))


@pytest.mark.parametrize(
    ("files", "cases"),
    [
        ({"10.in": "4 5\r\n", "10.out": "9\r\n", "2.in": "1 2", "2.ans": "3"}, [[1, 2, 3], [4, 5, 9]]),
        ({"a.in": "2\n1 2\n", "a.out": " x -> y // z\n"}, [["2\n1 2", " x -> y // z"]]),
        ({"a.in": "1 2 3 4", "a.out": "007", "notes.txt": ""}, [["1 2 3 4", "007"]]),
    ],
)  # fmt: skip
def test_a_folder_of_files_is_read_in_counting_order(files, cases, tmp_path, write):
    for name, text in files.items():
        write(name, text)
    assert flat(read_cases(tmp_path).cases) == encode(cases)


def test_a_folder_names_the_file_at_fault(tmp_path, write):
    write("a.in", "x")
    with pytest.raises(GolfError, match=r"a\.in has no a\.out"):
        read_cases(tmp_path)
    write("a.out", "1")
    with pytest.raises(GolfError, match="a: `x` is not of type int"):
        read_cases(tmp_path, "int -> int")


def nested(depth):
    return [nested(depth - 1)] if depth else 1


def test_each_limit_holds_from_both_sides(monkeypatch):
    check_cases([Case([nested(64)], nested(64))])
    with pytest.raises(GolfError, match=r"case 2: .* 64 deep"):
        check_cases([Case([1], 1), Case([2], nested(65)), Case([3], 1)])
    with pytest.raises(GolfError, match="limit of 1,000,000"):
        check_cases([Case([], 1)] * 1_000_001)
    assert "limit of 64 MiB" in refusal(b" " * (64 * 2**20 + 1))
    assert "limit of 1,000,000" in refusal(b"1 -> 2\n" * 1_000_001)
    monkeypatch.setattr(limits, "MOST_CASES", 2)
    assert len(read("1 -> 2\n3 -> 4").cases) == 2
    assert "limit of 2" in refusal("1 -> 2\n3 -> 4\n5 -> 6")


def test_an_input_may_repeat_if_one_answer_suits_both():
    check_cases([Case([1], 2, [3]), Case([1], 3), Case([True], 4), Case(["1"], 5)])


scalars = st.none() | st.booleans() | st.integers() | st.floats() | st.text()
values = st.recursive(scalars, lambda inner: st.lists(inner, max_size=3), max_leaves=6)


@given(st.lists(values, max_size=2), values, st.lists(values, max_size=2))
def test_any_case_survives_being_stored(args, expected, also):
    cases = [Case(args, expected, also)]
    assert encode(read(json_lines(cases), name="cases.jsonl").cases) == encode(cases)


quotable = st.text(st.characters(codec="ascii", min_codepoint=32, max_codepoint=126), max_size=8)
literals = st.integers() | quotable | st.lists(st.integers() | quotable, max_size=3)


@given(st.lists(st.tuples(literals, literals), min_size=1, max_size=4))
def test_literals_with_arrows_between_are_never_misread(pairs):
    block = "In -> Out\n" + "".join(f"{json.dumps(a)} -> {json.dumps(b)}\n" for a, b in pairs)
    try:
        cases = read(block).cases
    except GolfError as error:
        cases = str(error)
    assert "contradict" in cases or flat(cases) == encode(pairs)


PIECES = [*"\n\n\n\n  \t,;:=|[](){}\"'`\\#*-.01a", " -> ", " or ", "\n\n", "  ", "12", "...", "```", "---"]  # fmt: skip
PIECES += ["Input: ", "Output: ", "Truthy:", "Falsy:", "true", "n = ", "f(", "//", '{"args":']
TYPES = [None, None, "? -> ?", "int,str -> list[list[float]]", "list[any] -> bool", "-> char"]


@settings(max_examples=300)
@given(
    st.lists(st.sampled_from(PIECES), max_size=40).map("".join) | st.text() | st.binary(),
    st.sampled_from(TYPES),
    st.sampled_from(["block", "block", "sheet.csv"]),
)
def test_no_text_gives_a_traceback(text, types, name):
    try:
        cases = read(text, types, name).cases
    except GolfError:
        return
    check_cases(cases)
