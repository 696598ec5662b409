"""Pasted blocks. They are our own, in the layouts that pages use."""

import re

import pytest
from reading_cases import flat, read, refusal

from golf.cases.tables.marks import IN_A_LINE, IN_A_PICTURE, check_no_marks
from golf.cases.tables.table import Cell, Doubt, RawColumn
from golf.conventions.matching import Compare
from golf.values import Case, encode

T, F = True, False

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
    "A: 1\nB: 2\nResult: 3\n\nA: 40\nB: 5\nResult: 45",
    "Sample input:\n1 2\nSample output:\n3\nSample input:\n40 5\nSample output:\n45",
    "Inputs    Output\n1   2     3\n40  5     45",
    "Input\nOutput\n\n1, 2\n3\n\n40, 5\n45",
    "1.\nIn: 1, 2\nOut: 3\n\n2.\nIn: 40, 5\nOut: 45",
    ">>1, 2\n3\n>>40, 5\n45",
    "Input:   Output:\n1, 2 --> 3\n40, 5 --> 45",
    "1, 2 => Output: 3\n40, 5 => Output: 45",
    "a, b, output\n1, 2, 3\n40, 5, 45",
    "Input\tOutput\tNotes\n1, 2\t3\n40, 5\t45\tthe largest",
    "(Input -> Output)\n1, 2 -> 3\n40, 5 -> 45",
    "a = 1, b = 2\nOutput: 3\n\na = 40, b = 5\nOutput: 45",
    "Input: 1, 2  # the smallest\nOutput: 3\n\nInput: 40, 5\nOutput: 45",
    "a=1, b=2\n3\n-----\na=40, b=5\n45",
    "1, 2 -> 3 - (1 + 2)\n40, 5 -> 45. This one has no carry.",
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
        "1 ->\n\n *\n*#*\n\n2 ->\n\n# #\n\n###",
        "Input: 1\nOutput:\n *\n*#*\nInput: 2\nOutput:\n# #\n\n###\n\nThat is all of the cases.",
        "Input 1:\n\n    1\n\nOutput 1:\n\n     *\n    *#*\n\nInput 2:\n\n    2\n\nOutput 2:\n\n    # #\n\n    ###",
        "n = 1\n *\n*#*\n\n---\n\nn = 2\n# #\n\n###",
        "1:\n```\n *\n*#*\n```\n2:\n```\n# #\n\n###\n```\nDone",
        "1\n *\n*#*\n2\n# #\n\n###",
    ],
)
def test_a_picture_keeps_its_spaces_and_an_empty_line_in_one_needs_types(block):
    solid = block.replace("# #\n\n", "# #\n")
    assert flat(read(solid).cases) == encode([[1, " *\n*#*"], [2, "# #\n###"]])
    assert "--types '? -> str'" in refusal(block)
    assert flat(read(block, "? -> str").cases) == encode([[1, " *\n*#*"], [2, "# #\n\n###"]])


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
        ("In:\n#  \n###\nOut: 1\nIn:\n##\n#  \n#\nOut: 2", [["#  \n###", 1], ["##\n#\n#", 2]]),
        ("1 ->\n#  \n## \n\n2 ->\n## \n## ", [[1, "# \n##"], [2, "##\n##"]]),
        ("id | n | output\n1.0 | 5 | 25\n2.0 | 3 | 9", [[5, 25], [3, 9]]),
        ("#  \n###\n-> 4\n\n##\n# \n##\n-> 5", [["#  \n###", 4], ["##\n# \n##", 5]]),
        ("size:1\n*\nsize:2\n**", [[1, "*"], [2, "**"]]),
        ("ab -> ba\n12 -> 21\nxyz -> zyx", [["ab", "ba"], ["12", "21"], ["xyz", "zyx"]]),
        ("10 -> 2\n1e9 -> 10", [[10, 2], [10**9, 10]]),
        ("2 -> 1/2\n1 -> 1\n3 -> 1/3", [[2, "1/2"], [1, "1"], [3, "1/3"]]),
        ("In:\n1 2\n3 4\nOut: 5\nIn:\n6\nOut: 7", [[[[1, 2], [3, 4]], 5], [[[6]], 7]]),
        ("n=2, [1, 3] -> 2\nn=1, [5] -> 5", [[2, [1, 3], 2], [1, [5], 5]]),
        ("Input (a, b, c, d) -> output\n1, 2, 3, 4 -> 10\n0, 0, 0, 1 -> 1", [[1, 2, 3, 4, 10], [0, 0, 0, 1, 1]]),
        ("print(f([1])) == 1\nprint(f([])) == 0", [[[1], 1], [[], 0]]),
        ("1, 2\n;;\n;;\n2, 1\n;\n;\n;", [[1, 2, ";;\n;;"], [2, 1, ";\n;\n;"]]),
        ("f() = 7", [[7]]),
        ("n => f(n)\n1    2\n5    6", [[1, 2], [5, 6]]),
        ("Square\n4\n9\n\nNon-square\n3", [[4, T], [9, T], [3, F]]),
        ("Even\n2\n4\nNot even\n3", [[2, T], [4, T], [3, F]]),
        ("01/06/2020 -> 1\n24/06/2020 -> 3", [["01/06/2020", 1], ["24/06/2020", 3]]),
        ("[5] -> 5\n[1 2; 3 4] -> -2", [[[[5]], 5], [[[1, 2], [3, 4]], -2]]),
        ("a[1] = 4\na[2] = 9", [[1, 4], [2, 9]]),
        ("\\$1\\$ | \\$[4]\\$\n\\$2\\$ | \\$[9]\\$", [[1, [4]], [2, [9]]]),
        ("n = 1\n|\\\n--\nn = 2\n|\\\n| \\\n----", [[1, "|\\\n--"], [2, "|\\\n| \\\n----"]]),
        ("start | stop | step | output\n1 | 5 | 2 | [1,3]", [[1, 5, 2, [1, 3]]]),
        ("Case | Text | Output\nupper | ab | AB\nlower | Cd | cd", [["upper", "ab", "AB"], ["lower", "Cd", "cd"]]),
        ("Valid:\n1\n2\nNon-valid:\n3", [[1, T], [2, T], [3, F]]),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)  # fmt: skip
def test_a_column_decides_its_own_type(block, cases):
    assert flat(read(block).cases) == encode(cases)


@pytest.mark.parametrize(
    "block",
    [
        "a, b, sum\n1, 2, 3\n40, 5, 45",
        "Inputs:\n1 2\n40 5\n\nOutputs:\n3\n45",
        "1\n2\n3\n\n40\n5\n45",
        "a b    b a\nc      c\nde fgh hg",
        "1 -> *\n\n2 -> **\n     **\n\n3 -> * *\n      *",
        "Truthy: 2, 4, 6, 8\nFalsy: 1, 3, 5, 7",
        "Input: a\nOutput: b\n\nInput: c\nOutput: d\n\nInput: e\nOutput (a secret)",
        "The output for 3 is:\n\n1+1=2\n1+2=3\n2+3=5",
        "hi\nthere you are\n\nhi\nhere I am\n\nf(1)\nnow go away\n\nf(2)\nand come back",
        "one = 3\nthree = 5\nsix = 3\nten = 3\nthis one has lost its sign 21",
        "Input  Possible outputs\n1  2, 3\n4  5",
        "See Input: 1 Output: 2\n\nInput: 3 Output: 4",
        "one -> many\n\ncat -> cats\nox -> oxen\nfly -> flies",
    ],
)
def test_a_block_that_no_types_would_read_is_shown_a_layout_that_needs_none(block):
    message = refusal(block)
    assert "--types" not in message
    [layout] = re.findall("as in `(.*)`, which --edit", message)
    assert read(layout).cases == [Case(["text", [1, 2]], 3)]


@pytest.mark.parametrize(
    ("block", "line", "cause"),
    [
        ("abc -> cba", 1, "no other case"),
        ("1 -> 1\n2 -> -\n3 -> 1 2\n4 -> -", 2, "a slip among values"),
        ("6 -> yes, 2*3\n7 -> no\n8 -> no", 1, "a value with something beside it"),
        ("True:\n2\n3\nFalse:\n4 too even\n9 a square", 5, "one input, several"),
        ("Valid:\nab cd ef\ngh ij\nInvalid:\nba dc", 2, "one input, several"),
        ("[1] -> 1\n[1,2] -> 3\n[1,2,3 -> 6", 3, "oddly written"),
        ("10 -> 1\n10^6 -> 6\n10^9 -> 9", 2, "oddly written"),
        ("1 -> 45cm\n2 -> 90cm", 1, "a name or a unit"),
        ("x -> \\$x\\$\ny -> \\$y\\$", 1, "Markdown's marks"),
        ("a+a\n> 2a\n\nb*b\n> b^2", 2, "after a mark"),
        ("1 -> odd\n2 -> even\n3 -> odd (as is 1)", 3, "a value with a remark"),
        ("1 -> odd *\n2 -> even *", 1, "a mark after it"),
        ("1 -> odd\n2 -> even\n9 -> odd and square", 3, "a word with a remark"),
        ("1 -> odd, since it is\n2 -> even, since it is", 1, "its reason"),
        ("abc -> cba,\nde -> ed,\nfg -> gf", 1, "a mark after it"),
        ("ab -> a<br>b\ncd -> c<br>d", 1, "Markdown's marks"),
        ('"ab" -> "ba"\n"cd" -> "dc"\n# "ef" -> "fe"', 3, "text"),
        ("a -> b -> c\nd -> e -> f", 1, "further cases"),
        ("Valid:\nab\naabb\n\nInvalid:\nba    Out of order", 6, "several columns"),
        ("Valid:\nab\n---\naabb\n\nInvalid:\nba", 3, "no part of a case"),
        ("a -> b\nc -> <space>\nd -> e", 2, "a note in place of a value"),
        ('a -> b\nc -> "d"\ne -> f', 2, "text in quotes"),
        ('"a" and "b" -> 3\n"c" and "d" -> 9', 1, "no other case"),
        ("n = 1\n#\n#\n---\nn = 2\n##\n##\n---", 2, "a rule beside it"),
        ("n = 1\n#\n#\nn = 2\n##\n...\n##", 5, "cut short"),
        ("n = 1\n#\n#\nn = 2\n##\n##\nand so", 5, "with a remark"),
        ("Input: 1\nOutput:\n*\n\nInput: 2\nOutput:\n**\n\nor else\n\n*\n*", 7, "or several"),
    ],
)
def test_text_needs_evidence_or_types_that_say_so(block, line, cause):
    message = refusal(block)
    assert re.match(f"block: line {line}: .* may be .*{cause}", message)
    types = re.findall(r"--types '(.*?)'", message)[-1]
    assert read(block, types).cases


@pytest.mark.parametrize(
    "block",
    [
        "Year  Cats  Dogs\n2000  5  7\n2001  6  9",
        "input  output\n1  1/2  0.5\n2  1/4  0.25",
        "n  1  2  3  4\ng(n)  1  4  9  16",
        "Example inputs\n1W 1A\n12V 120R\n10A 10V",
        "First take the two numbers: 3, 4\nThen add them to get: 7",
    ],
)
def test_lines_that_may_part_evenly_by_chance_need_a_header_or_types(block):
    assert re.search("no header says that these are cases.*--types", refusal(block))


@pytest.mark.parametrize(
    "block",
    [
        "| Input | Output |\n|:-:|:-:|\n| `ab` | `ba` |\n| `cd` | `dc` |",
        "| Forth | Back |\n|-|--:|\n| ab | ba |\n| cd | dc |",
        "Input | Output\n--|--\nab | ba\ncd | dc",
        "Input -> Output\n----- -> ------\nab -> ba\ncd -> dc",
        "<!-- language: lang-none -->\n\n    ab -> ba\n    cd -> dc",
        "<pre><code>ab -> ba\ncd -> dc</code></pre>",
        "ab -> ba\ncd -> dc\n// ef -> fe",
    ],
)
def test_a_pages_markup_is_no_case(block):
    assert read(block).cases == [Case(["ab"], "ba"), Case(["cd"], "dc")]


@pytest.mark.parametrize(
    ("block", "cause"),
    [
        ("Truthy  Falsy\n1  3\n2  5", "line 1: these lists are side by side"),
        ("| Valid | Invalid |\n|---|---|\n| 1 | 3 |\n| 2 | 5 |", "line 1: these lists are side"),
        ("Input  1  2  3\nOutput  1  4  9", "line 1: this table is on its side"),
        ("n = 1, 2, 3 should return 1, 4, 9", "line 1: no header says"),
        ("1 -> [1]    [2]\n2 -> [0, 1]    [0, 4]", "line 1: .* several columns"),
        ("A      N   Ans  Why\n3 1    10  40   (3+1)*10\n1      999 999  one", "line 1: "),
        ("n=2:  [1]\nn=3:  [2]\nn=4   [3]\nn=5:  [4]", "line 1: .* a name or a unit"),
        (
            "True (the second is empty):\n1\n\n2 3\nFalse:\n4 5",
            "line 1: if an empty line is an input",
        ),
        ("0-indexed:\n0 -> 1\n5 -> 8\n1-indexed:\n1 -> 1\n6 -> 8", "line 4: .* do not hold with"),
        ("For k = 2:\n1 -> 2\nFor k = 3:\n2 -> 6", "line 3: .* do not hold with"),
        ("n  2n  primes\n2  4   3\n3  6   5", "line 1: this header leaves it open"),
        ("ab -> 2\n   -> 1 (one space)\nc -> 1", "line 2: this input may be empty or white space"),
        (r'"a\n" -> 2' + "\n" + r'"a\v" -> 2', "line 1: .* have an escape"),
        ("For example: Input: 5 Output: 6\n\nInput: 1 Output: 2", "line 1: .* no part of a case"),
        (
            "So the inputs 1, 2 should then return 3, 4.\nAnd the inputs 5 should then return 6.",
            "line 1: ",
        ),
        (
            "Input: n=1\nOutput: 2\nInput n=5\nOutput: 6\nInput: n=8\nOutput: 9",
            "line 1: .* with its name",
        ),
        ('1 -> "ab"\n0 -> "ababab..."', "line 2: .* cut short"),
        ("3x4 -> 12\n2x5 -> 10", "line 1: .* several arguments.*for 3, 4 -> 12"),
        ("ab -> ba\ncd -> dc\nwo ->    (undefined behaviour)", "line 3: .* may be"),
        ("In: 1\nOut: an owl\nIn: 2\nOut:\nan ox\nsee above", "line 2: .* with a remark"),
        (
            "In: 1\nOut:\nab cd\nef gh ij\nIn: 2\nOut:\nij kl\nmn op\n(the a's)",
            "line 7: .* with a remark",
        ),
        ("10 -> 2.??\n1000 -> 2.7?", "line 1: .* left open"),
        ("[1/2, 3/4] -> 2\n[2/6] -> 1", "line 1: .* a list or text"),
        ('1 -> {"a": 1}\n2 -> {"b": 2}', "line 1: .* a dictionary"),
        ("Case | k | Output\n[1,2] | 1 | 2\n[3] | 2 | 6", "line 1: .* only label the rows"),
        ("id | k | Output\nAB1 | 1 | 2\nCD2 | 2 | 6", "line 1: .* only label the rows"),
        ("*\n/\n-> 1\n\n---\n*|.|o\n|#o//\n-> 2", "line 5: .* with a rule beside it"),
        ("0 5 6\n1 2 3\n2 9 10\n3 4 5\n4 7 8", "line 1: no header says"),
        ("n=2, 1, 2 -> 3\nn=3, 1, 2, 4 -> 7", "line 1: .* may be text"),
        ("In: 7, 2\nOut:\nq = 3\nr = 1\nIn: 9, 3\nOut:\nq = 3\nr = 0", "line 3: .* with a label"),
        ("In:\n" + "AB" * 40 + "\nAB\nOut: 1\nIn:\nBA\nOut: 2", "line 2: .* wrapped"),
        ("1 -> 1\n2 -> 2\n3 -> 3\n4 -> 4\n5 -> 5\n6, 7 -> 8", "line 6: .* lists of one"),
        ("1 1      6 36\n2 4      7 49", "line 1: no header says"),
        ("Input | Output (0-indexed) | Output (1-indexed)\n5 | 1 | 2", "line 1: several columns"),
        ("[1,2] -> 3    [1,3]\n[4] -> 4    [4]", "line 1: .* several columns"),
        ("12 (1100) -> 2\n7 (111) -> 3", "line 1: .* or two values.*for 12 -> 2"),
        ('"abc" -> 3 (1,2)\n"de" -> 2 (0,1)', "line 1: .* or two values"),
        ("Input: 1\nSteps: 5\nOutput: 6\n\nInput: 2\nSteps: 1\nOutput: 3", "line 2: .* no part"),
        ("Truthy:\n1\n2\n\nWith no zeros:\n7\n\nFalsy:\n3\n4", "line 5: delete this if the inputs"),
        ("Truthy:\n1\n2\nFalsy:\n3\nUndefined:\n0", "line 6: delete this if the inputs"),
        ("Truthy:\n1\n2\n\n10\n20\n\nFalsy:\n3\n4", "--types 'int -> bool' for 1 -> true"),
        ("[1 2 3\n 4] -> 10\n[5 6] -> 11", "line 1: .* a matrix, or one list"),
    ],
)
def test_what_only_looks_like_a_table_of_cases_is_refused(block, cause):
    assert re.search(cause, refusal(block))


def test_a_rule_between_pictures_is_left_out():
    found = read("n = 1\n|\n-\n-----\nn = 2\n||\n--\n-----\nn = 3\n|||\n-+-")
    assert flat(found.cases) == encode([[1, "|\n-"], [2, "||\n--"], [3, "|||\n-+-"]])
    assert found.left_out == [(4, "-----"), (8, "-----")]


def test_rows_of_numbers_that_end_without_a_comma_are_in_doubt():
    block = "Input: 2\nOutput:\n1, 2,3\n 4, 5\n\nInput: 1\nOutput:\n1,2\n 3\n"
    offered = re.findall(r"--types '(.*?)'", refusal(block))
    answers = [read(block, types).cases[0].expected for types in offered]
    assert answers == [[[1, 2, 3], [4, 5]], "1, 2,3\n 4, 5"]


GRIDS = "Truthy:\n\n1 1\n1 1\n\n0 1\n1 0\n\nFalsy:\n\n1 0\n1 1\n"


@pytest.mark.parametrize(
    ("types", "first"),
    [
        ("list[list[int]] -> bool", [[1, 1], [1, 1]]),
        ("list[str] -> bool", ["1 1", "1 1"]),
        ("str -> bool", "1 1\n1 1"),
    ],
)
def test_types_read_grids_that_are_paragraphs_under_verdicts(types, first):
    assert f"--types '{types}'" in refusal(GRIDS)
    cases = read(GRIDS, types).cases
    assert cases[0] == Case([first], True)
    assert [case.expected for case in cases] == [T, T, F]


def test_types_can_say_that_each_line_of_such_a_paragraph_is_an_input():
    block = "Truthy:\n1 1\n2 2\n\n3 3\n4 4\n\nFalsy:\n1 0\n"
    assert flat(read(block, "int,int -> bool").cases[-2:]) == encode([[4, 4, T], [1, 0, F]])


def test_an_offer_settles_the_doubts_on_both_sides():
    assert "--types 'list[int] -> bool'" in refusal("1 2 3 4 -> yes\n4 3 2 1 -> no")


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
        ("in -> ni\nout -> tuo\nabc -> cba", [["in", "ni"], ["out", "tuo"], ["abc", "cba"]]),
        ("true -> false\nfalse -> true", [[T, F], [F, T]]),
        ("3 \u2248 1.75\n4 = 2", [[3, 1.75], [4, 2]]),
        ("i -> 1\no -> 0\nio -> 1", [["i", 1], ["o", 0], ["io", 1]]),
        ("cat: [3]\nhorse: [5]\nox: [2]", [["cat", [3]], ["horse", [5]], ["ox", [2]]]),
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


@pytest.mark.parametrize(
    "choices", ["3 or 4 or 5", "3, 4 or 5", "3 (or 4 or 5)", "3\n  or 4\n  or 5"]
)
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
        ("1 -> 5\n2 -> 6\n3 -> never", [[1, 5], [1, "5"]]),
        ("In:\n1 2\n3\nOut: 5\nIn:\n6\nOut: 7", [[[[1, 2], [3]], 5], ["1 2\n3", 5]]),
        ("1 -> 0.1\n10 -> 0.10", [[1, 0.1], [1, "0.1"]]),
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
        ("Input -> Output\nIn -> Out", "nothing tells inputs from answers"),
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
        ("4 -> 2 -> 1\n6 -> 3 -> 10", "line 1: `2 -> 1` may be"),
        ("5\t120\n20\t2.4329E+18", "line 2: .* a spreadsheet has rounded"),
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
        ("[1 2; 3 4] -> 1", "list[list[int]] -> ?", [[[[1, 2], [3, 4]], 1]]),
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


@pytest.mark.parametrize("mark", [*IN_A_LINE, *IN_A_PICTURE], ids=lambda mark: mark.readings)
def test_each_mark_is_doubted_in_its_own_example(mark):
    column = RawColumn([Cell(1, "word"), Cell(2, mark.example)], "", "? -> {}")
    with pytest.raises(Doubt, match=f"line 2: .* may be {mark.readings}$"):
        check_no_marks(column)


def test_a_dictionary_is_never_taken_apart_as_a_list():
    assert read('1 -> {"a": 1}', "? -> any").cases[0].expected == '{"a": 1}'
