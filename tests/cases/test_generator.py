"""Generated inputs are like the cases, and yet find what those miss."""

import re
from functools import cache
from string import ascii_lowercase

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from golf import values
from golf.cases.generator.inputs import InputGenerator
from golf.values import Case


@cache
def generated(written):
    """The inputs for cases that are written as Python, with a semicolon between them."""
    cases = [Case(list(eval(f"({each},)")), 0) for each in written.split(";")]
    return InputGenerator(cases).inputs(1000)


def is_sorted(items):
    return items == sorted(items)


def is_balanced(text):
    return not text or ("()" in text and is_balanced(text.replace("()", "")))


KEPT = {
    "positive": ("3; 16; 942", lambda n: n > 0),
    "not negative": ("0; 16; 942", lambda n: n >= 0),
    "negative": ("-3; -16", lambda n: n < 0),
    "negative decimals": ("-1.5; -2.25", lambda x: x < 0),
    "booleans": ("1, False; 0, True; 5, True", lambda n, flag: type(flag) is bool),
    "odd": ("1; 3; 5; 7; 19", lambda n: n % 2),
    "32 bits": ("5; 2147483647", lambda n: n < 2**31),
    "32 bits and no sign": ("5; 4294967295", lambda n: n < 2**32),
    "16 bits": ("12; 60400; 43605; 64917", lambda n: n < 2**16),
    "two digits": ("10; 548915381; 4711", lambda n: n >= 10),
    "bytes": ("[255, 0, 9]; [17, 255, 128]", lambda items: max(items) <= 255),
    "shares": ("0.5; 0.25; 0.9", lambda x: 0 < x <= 1),
    "sorted": ("[1,4,9]; [2,2,5,7]; [3,8,20]", is_sorted),
    "permutations": ("[2,1,3]; [4,1,3,2]; [3,1,2,5,4]", lambda items: sorted(items) == list(range(1, len(items) + 1))),
    "not empty": ("[1,5]; [7]", len),
    "three or more": ("[1,1,2]; [6,9,15,24]; [3,4,7]; [9,2,4]; [8,1,2,3]; [5,4,6]", lambda items: len(items) >= 3),
    "1 and -1": ("[1,-1,1,1]; [-1,-1,1]; [1,1,-1,1,-1]", lambda items: set(items) <= {1, -1}),
    "square": ("[[1,2],[3,4]]; [[2,0,1],[5,3,8],[4,4,7]]", lambda rows: {len(row) for row in rows} == {len(rows)}),
    "rectangular bits": ("[[1,0],[0,1],[1,1]]; [[0,1,1]]", lambda rows: len(set(map(len, rows))) == 1 and {bit for row in rows for bit in row} <= {0, 1}),
    "a picture": (r"'#.#\n...'; '.#\n##\n#.'", lambda text: len(set(map(len, text.split("\n")))) == 1),
    "equal lengths": ("[1,2],[5,1]; [6,0,3],[5,1,1]; [9],[4]", lambda a, b: len(a) == len(b)),
    "a given length": ("2,[5,1]; 3,[7,9,1]", lambda n, items: n == len(items)),
    "an index": ("[4,5,6],2; [9,7],0; [8,3,3,9],1; [5],0; [2,2,1],2", lambda items, at: 0 <= at < len(items)),
    "in order": ("1,5; 2,9; 4,4; 7,30; 3,8", lambda low, high: low <= high),
    "ranges": ("[[1,5],[2,9]]; [[3,4],[7,30],[6,8]]", lambda ranges: all(len(each) == 2 and is_sorted(each) for each in ranges)),
    "single spaces": ("'to be'; 'or not to be'", lambda text: all(text.split(" "))),
    "binary": ("'1011'; '0'; '110'", lambda text: set(text) <= {"0", "1"}),
    "groups of bits": ("'0101 1100'; '1111 0000'; '0011 1010'; '1000 0001'", lambda text: re.fullmatch("[01]+ [01]+", text)),
    "DNA": ("'GATTACA'; 'CCGTA'; 'TTAGC'", lambda text: set(text) <= set("ACGT")),
    "a few words": ("'rock','paper'; " * 4 + "'paper','rock'; " * 4 + "'rock','rock'", lambda *words: set(words) <= {"rock", "paper"}),
    "times": ("'07:15'; '23:59'; '12:00'", lambda text: re.fullmatch(r"([01]\d|2[0-3]):[0-5]\d", text)),
    "versions": ("'1.2'; '10.0.3'; '4'", lambda text: re.fullmatch(r"\d+(\.\d+)*", text)),
    "formulas": ("'(1+2)*3'; '4*(5+6)'; '((7))+8'", lambda text: compile(text, "", "eval")),
    "balanced": ("'()'; '(())()'; '((()))'", is_balanced),
    "letters in pairs": ("'abab'; 'aabbcc'; 'xyyx'", lambda text: all(text.count(letter) % 2 == 0 for letter in text)),
    "no numeral": ("'a1'; 'aaa'; 'b22'", lambda text: not text.isdigit()),
}  # fmt: skip

REACHED = {
    "far above": ("3; 16; 30", lambda n: n > 1024),
    "past a lone 255": ("255; 7; 16", lambda n: n == 256),
    "past single digits in text": ("'1 2'; '3 4'; '5 6'", lambda text: len(text) > 3),
    "far below": ("1996; 2000; 2023", lambda n: n == 1),
    "round": ("1996; 1997; 2000; 2023", lambda n: n in (1900, 2100)),
    "even, beside tidy odd numbers": ("1; 11; 111; 9; 99; 999", lambda n: n == 100),
    "zero, between the signs": ("-3; 8", lambda n: n == 0),
    "a repeat": ("[1,5,3]; [9,2,7,4]; [10,20]", lambda items: len(set(items)) < len(items)),
    "equal arguments": ("1,2,3; 9,4,7; 5,8,2", lambda a, b, c: a == b != c),
    "counting": ("[1,0]; [3,5,0,2]", lambda items: items == list(range(12))),
    "two cases in one": ("'golf'; 'judge'; 'at'", lambda text: text == "golfjudge"),
    "one item": ("[1,5,3]; [9,2,7,4]", lambda items: len(items) == 1),
    "two digits": ("[1,5,3]; [9,2,7,4]", lambda items: max(items) > 9),
    "unsorted, beside counting": ("[1,2,3]; [1,2,3,4,5]", lambda items: not is_sorted(items)),
    "a long run": ("'aab'; 'xyyyz'", lambda text: re.search(r"(.)\1{9}", text)),
    "a palindrome": ("'golf'; 'judge'", lambda text: len(text) > 4 and text == text[::-1] != text[0] * len(text)),
    "empty, since a case is": ("'ab',[]; '',[1]", lambda text, items: not text and not items),
    "unbalanced, since a case is": ("'()'; '(()'", lambda text: text.startswith(")")),
    "a longer number in text": ("'a3b2'; 'c1'", lambda text: re.search(r"\d\d", text)),
    "another letter in its place": ("'the <a> tag is here'; 'one <b>, two'", lambda text: "<u>" in text),
    "not square": ("[[1,2],[3,4]]; [[1,2,3],[4,5,6]]", lambda rows: len(rows) > len(rows[0])),
}  # fmt: skip


@pytest.mark.parametrize("name", KEPT)
def test_what_the_cases_could_hardly_all_have_by_chance_is_kept(name):
    written, holds = KEPT[name]
    inputs = generated(written)
    assert inputs
    assert [args for args in inputs if not holds(*args)] == []


@pytest.mark.parametrize("name", REACHED)
def test_what_the_cases_lack_by_chance_is_reached(name):
    written, holds = REACHED[name]
    assert any(holds(*args) for args in generated(written))


def test_small_numbers_come_without_a_gap():
    assert {n for (n,) in generated("1; 5; 30")} >= set(range(2, 200)) - {5, 30}


def test_a_few_letters_stand_for_their_alphabet():
    assert {letter for (text,) in generated("'abc'; 'de'") for letter in text} == set(
        ascii_lowercase
    )


def test_the_inputs_end_when_there_are_no_more():
    assert generated("True, True; True, False; False, True") == [[False, False]]
    assert InputGenerator([Case([], 1)]).inputs(10) == []


def test_a_huge_case_does_not_make_every_input_huge():
    cases = [Case([[3, 1, 2]], 0), Case([list(range(100_000))], 0)]
    assert len(InputGenerator(cases).inputs(1000)) == 1000


def test_a_smaller_input_keeps_the_traits_too():
    cases = [Case([items], 0) for items in ([1, 4, 9], [2, 2, 5, 7], [3, 8, 20])]
    smaller = InputGenerator(cases).smaller([[5, 60, 60, 700]])
    assert [[5, 6, 6, 700]] in smaller
    assert all(is_sorted(items) for (items,) in smaller)


SCALARS = st.one_of(
    st.integers(), st.floats(), st.booleans(), st.none(), st.text("ab1 0,.:\n()é", max_size=8)
)
ANYTHING = st.recursive(SCALARS, lambda items: st.lists(items, max_size=4), max_leaves=8)
COLUMNS = st.sampled_from(
    [
        *SCALARS.element_strategies,
        *map(st.lists, SCALARS.element_strategies),
        st.lists(st.lists(st.integers(0, 3))),
        ANYTHING,
    ]
)
CASES = st.lists(COLUMNS, min_size=1, max_size=3).flatmap(
    lambda columns: st.lists(st.tuples(*columns), min_size=1, max_size=7)
)


@settings(max_examples=150)
@given(CASES)
def test_any_cases_give_new_inputs_and_always_the_same_ones(rows):
    cases = [Case(list(row), 0) for row in rows]
    generator = InputGenerator(cases)
    inputs = generator.inputs(40)
    written = [values.encode(args) for args in inputs]
    assert written == [values.encode(args) for args in InputGenerator(cases).inputs(40)]
    assert len(set(written) - {values.encode(case.args) for case in cases}) == len(inputs)
    for args in inputs[-3:]:
        assert all(values.size_of(each) < values.size_of(args) for each in generator.smaller(args))
