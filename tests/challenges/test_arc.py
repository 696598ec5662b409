"""The ARC contest's rules: a pass here is one that its `verify_program` would give."""

import json

import pytest
from helpers import challenge_of, invoke, json_lines, judged

from golf.challenges.rules.arc import Arc
from golf.errors import GolfError

pytestmark = pytest.mark.usefixtures("one_workspace")

GRIDS = [[[1, 2, 3], [4, 5, 6]], [[7, 0], [2, 9], [3, 3]], [[0, 1, 1, 0, 0]]]
CASES = [([grid], [row[::-1] for row in grid]) for grid in GRIDS]
MIRROR = challenge_of(CASES, rules="arc")
RIGHT = "p=lambda g:[r[::-1]for r in g]"


@pytest.mark.parametrize("cold", [False, True])
@pytest.mark.parametrize(
    ("code", "verdict"),
    [
        (RIGHT, "pass"),
        ("p=lambda g:tuple((*r,)[::-1]for r in g)", "pass"),
        ("p=lambda g,s=-1:[r[::s]for r in g]", "pass"),
        ("p=lambda g:[[c/1for c in r[::-1]]for r in g]", "pass"),
        ("p=lambda g:[[c>0if c<2else c for c in r[::-1]]for r in g]", "pass"),
        ("def p(g):print(g);[*map(list.reverse,g)];return g", "pass"),
        (f"{RIGHT}\nif __name__=='__main__':p=0", "pass"),
        (f"{RIGHT}\nlambda:0", "pass"),
        ("p=lambda g:[*map(reversed,g)]", "error"),
        ("p=lambda g:(r[::-1]for r in g)", "error"),
        ("p=lambda g:[bytes(r[::-1])for r in g]", "error"),
        ("p=lambda g:[[-1.*-c for c in r[::-1]]for r in g]", "error"),  # -0.0
        ("p=lambda g,h,w:[g[y][::-1]for y in range(h)]", "error"),
        ("p=lambda g:[str(r[::-1])[1::3]for r in g]", "wrong"),
        ("p=lambda g:[[[r[::-1]for r in g]]][0]", "wrong"),
        ("p=lambda g:[*map(list.reverse,g)]", "wrong"),
        ("p=lambda g:[print(*r[::-1])for r in g]", "wrong"),
        ("p=lambda*g:[r[::-1]for r in g]", "wrong"),
        ("lambda g:[r[::-1]for r in g]", "invalid"),
        ("for r in eval(input()):print(*r[::-1])", "invalid"),
    ],
)
def test_p_is_given_the_grid_and_returns_what_json_can_write(code, verdict, cold):
    assert judged(code, challenge=MIRROR, cold=cold).verdict == verdict


def test_it_takes_python_alone_and_no_flags():
    assert "no flags" in judged(RIGHT, flags="-O", challenge=MIRROR).message
    assert "only Python 3" in judged("p=g=>g", "javascript", challenge=MIRROR).message


def test_the_cases_are_run_in_order_and_then_repeated():
    answers = [answer for _, answer in CASES]
    result = judged(f"p=lambda g,a={answers}:a.pop(0)", challenge=MIRROR)
    assert not result.passed
    assert (
        "the contest runs the cases once, in order, and golf repeats them as well" in result.notes
    )


def test_pins_are_ignored():
    pins = {"shape": "spread", "output": "argument", "sizes": "dimensions"}
    assert judged(RIGHT, challenge=MIRROR, pins=pins).passed
    assert not judged("p=lambda*g:[r[::-1]for r in g]", challenge=MIRROR, pins=pins).passed


@pytest.mark.parametrize(
    ("cases", "settings", "is_arc"),
    [
        (CASES, {"function": "p"}, True),
        (CASES, {"function": "p", "rules": "stack-exchange"}, False),
        (CASES, {"function": "f"}, False),
        (CASES, {"function": "p", "compare": "any-order"}, False),
        ([([[[1]]], 1)], {"function": "p"}, False),
        ([([[[1]]], [[-1]])], {"function": "p"}, False),
        ([([[[1]]], [["a"]])], {"function": "p"}, False),
    ],
)
def test_a_challenge_with_no_rules_has_these_if_it_is_like_a_task(cases, settings, is_arc):
    assert isinstance(challenge_of(cases, **settings).rules, Arc) == is_arc


def test_the_rules_are_refused_where_the_answers_are_no_grids():
    with pytest.raises(GolfError, match="one grid for its answer"):
        challenge_of([([1], 2)], rules="arc")


def test_the_board_says_why_an_entry_from_the_lenient_rules_no_longer_passes(tmp_path, write):
    pairs = [{"input": grid, "output": answer} for (grid,), answer in CASES]
    task = write("task.json", json.dumps({"train": pairs}))
    folder = tmp_path / "c"
    invoke("new", folder, "--cases", task, "--rules", "stack-exchange")
    lenient = {
        "lazy": "p=lambda g:map(reversed,g)",
        "in-place": "def p(g):[*map(list.reverse,g)]",
        "right": RIGHT,
    }
    for name, code in lenient.items():
        assert invoke("submit", "--challenge", folder, "--name", name, "-e", code).returncode == 0
    (folder / "golf.toml").write_text('format = 1\nfunction = "p"\n')
    (rows,) = json_lines(invoke("board", "--json", "--challenge", folder))
    said = {row["name"]: (row["verdict"], row["message"]) for row in rows}
    assert said["right"] == ("pass", "")
    assert "map is not JSON serializable" in said["lazy"][1]
    assert said["in-place"][1].startswith("3 of 3 inputs fail; it gives nothing")


def test_a_report_calls_the_function_by_the_contests_name(write):
    pair = {"input": [[1, 2]], "output": [[2, 1]]}
    task = write("task.json", json.dumps({"train": [pair], "test": []}))
    assert "called as p([[1, 2]])" in invoke("check", "--challenge", task, "-e", RIGHT).stdout


def test_golf_new_writes_the_rules_of_a_task(tmp_path, write):
    task = write("task.json", json.dumps({"train": [{"input": [[1]], "output": [[2]]}]}))
    invoke("new", tmp_path / "c", "--cases", task)
    assert 'rules = "arc"' in (tmp_path / "c/golf.toml").read_text()
