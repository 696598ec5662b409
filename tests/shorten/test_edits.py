"""The passes that know nothing of what the code means."""

from random import Random
from types import SimpleNamespace

import pytest

from golf.shorten.edits import applied, difference, joined
from golf.shorten.passes.combinations import combinations
from golf.shorten.passes.random_edits import Editor
from golf.shorten.passes.removals import removing_edits
from golf.shorten.sketch import Sketch, Span
from golf.shorten.variants import Saving, Variant, Variants


def test_the_sketch_finds_expressions_in_any_language_and_inside_strings():
    sketch = Sketch('f(a,b){return a*b+g[1]<9?eval("a-b*2"):0;}')
    assert {"a*b", "a*b+g[1]", "g[1]", "a*b+g[1]<9", "b*2"} <= {
        *map(sketch.__getitem__, sketch.parts)
    }
    assert {"+g[1]", "[1]", "a*", "-b*2"} <= {*map(sketch.__getitem__, sketch.cuts)}


@pytest.mark.parametrize(
    ("code", "shorter"),
    [
        ("lambda l:[x for x in l if x>0][:9]", "lambda l:[x for x in l][:9]"),
        ("lambda l:sum([x for x in l])", "lambda l:sum(x for x in l)"),
        ("lambda n:n>2and abs(n)", "lambda n:n>2and n"),
        ("lambda n:n%250or 1", "lambda n:n%47or 1"),
        ("lambda n:n%250or 1", "lambda n:n%0 or 1"),
        ("if a:\n b\n c\nd", "b\nc\nd"),
        ("for a in b:\n if a:\n  c\n d", "for a in b:\n d"),
        ("s.split(/[^a-z]+\\d/)", "s.split(/.+\\d/)"),
        ("s.split(/[^a-z]+\\d/)", "s.split(/[^a-z]+./)"),
    ],
)
def test_removals(code, shorter):
    assert shorter in {applied(code, edit, True) for edit in removing_edits(code)}


@pytest.mark.parametrize(
    "edited", ["a<b|c[1]", "b>a+c[1]", "a<c[1]+b", "a<b+c[0]", "a<a+c[1]", "a<c[1+b]"]
)
def test_the_walk_swaps_and_moves(edited):
    editor = Editor(code := "a<b+c[1]", True, Random(0))
    assert any(applied(code, editor.edit(Span(0, 8)), True) == edited for _ in range(20_000))


@pytest.mark.parametrize("code", ["1", "x", "(", "'", "é²+٣", "\n", "a\n\tb)]", "9" * 50])
def test_any_text_can_be_edited(code):
    editor = Editor(code, True, Random(0))
    edits = [*removing_edits(code), *(editor.edit(Span(0, 1)) for _ in range(500))]
    assert {applied(code, edit, True) for edit in edits} - {code}


def test_a_chain_of_conditions_is_a_part_however_long_it_is():
    chain = " else ".join(f"{n} if n=={n}" for n in range(20)) + " else 0"
    sketch = Sketch(f"print([(lambda n:{chain})(3),1])")
    assert chain in map(sketch.__getitem__, sketch.long_parts())


def test_spaces_of_one_sort_go_together_and_first():
    code = 'f x y = g x + g y + length "a + b"'
    first_few = [applied(code, edit, False) for edit in removing_edits(code)[:8]]
    assert first_few[0] == 'f x y=g x+g y+length"a + b"'
    assert 'f x y = g x+ g y+ length "a + b"' in first_few


def test_edits_that_passed_apart_are_proposed_together():
    code = "first(1+0);second(2+0);third(3+0)"
    splices = {number: difference(code, code.replace(f"{number}+0", number)) for number in "123"}
    savings = [Saving(*splice.in_context(code), name) for name, splice in splices.items()]
    found = combinations(Variant(code + ";more", 0), SimpleNamespace(savings=savings))
    assert found[0] == ("first(1);second(2);third(3);more", "1; 2; 3")


@pytest.mark.parametrize(
    ("left", "right", "whole"),
    [("for ", "_", "for _"), ("x1 ", "if", "x1 if"), ("x+1 ", "if", "x+1if"), ("0 ", "or", "0 or")],
)
def test_a_space_stays_only_between_words_that_would_merge(left, right, whole):
    assert joined(left, right, is_python=True) == whole


def test_a_gain_is_not_lost_for_being_like_a_wrong_one():
    first = Variant("n%100", 5)
    variants = Variants(first, Random(0))
    for modulus in range(10, 20):
        variants.add(first, f"n%{modulus}", 4, "")
    assert len(variants.by_score[4]) == 10
