"""The commands on a golfer's own challenges."""

import csv
import io
import sys
from pathlib import Path

import pytest
from helpers import golf, interpreter, invoke, json_lines

from golf import values

TRIPLE, NEGATE = "lambda n:n*3", "lambda n:-n"


@pytest.fixture(autouse=True)
def challenges(tmp_path, monkeypatch):
    monkeypatch.delenv("GOLF_ENTRIES")
    monkeypatch.chdir(tmp_path)
    make("triple", [([n], 3 * n) for n in range(1, 13)])
    make("more/negate", [([n], -n) for n in range(1, 5)])


def make(name, cases, settings=""):
    Path(name).mkdir(parents=True)
    Path(name, "golf.toml").write_text(f"format = 1\n{settings}")
    lines = (values.encode({"args": args, "expected": answer}) for args, answer in cases)
    Path(name, "cases.jsonl").write_text("\n".join(lines))


def submit(challenge, author, code, *options):
    done = invoke("submit", "--challenge", challenge, "--author", author, "-e", code, *options)
    assert done.returncode == 0, done
    return done


def test_each_file_is_judged_by_the_challenge_beside_or_above_it(write):
    Path("triple/drafts").mkdir()
    files = write("triple/drafts/a.py", TRIPLE), write("more/negate/b.py", NEGATE)
    done = invoke("submit", *files)
    named = [line.split()[-1] for line in done.stdout.splitlines() if line.startswith("PASS")]
    assert (done.returncode, named) == (0, ["triple", "negate"])
    assert Path("triple/entries/python/standard-12.py").read_text() == TRIPLE
    assert Path("more/negate/entries/python/standard-11.py").read_text() == NEGATE
    assert invoke("run", files[1], "4").stdout.endswith("got       -4\n")
    assert "12 bytes  (+0)" in invoke("diff", files[0], "standard-12").stdout


def test_the_working_folders_challenge_comes_first(write, monkeypatch):
    entry = write("triple/a.py", TRIPLE)
    monkeypatch.chdir("more/negate")
    assert invoke("check", entry).stdout.split("\n")[0].split()[::6] == ["WRONG", "negate"]


def test_one_failure_does_not_keep_the_others_from_being_stored():
    done = invoke("submit", "--challenge=triple", "--json", "-e", NEGATE, "-e", TRIPLE)
    assert (done.returncode, [row["name"] for row in json_lines(done)]) == (
        1,
        [None, "standard-12"],
    )


def test_the_help_has_the_pins_of_the_challenge_in_use_and_runs_no_reference(write):
    write("triple/reference.py", "this is not Python")
    for words in ["--challenge=triple"], [write("triple/a.py", TRIPLE)]:
        own = invoke("check", "--help", *words).stdout
        assert ("--numbers" in own, "--ace" in own, "numerator" in own) == (True, False, False)
    usual = invoke("check", "--help").stdout
    assert ("--numbers" in usual, "--ace" in usual, "numerator" in usual) == (False, True, True)
    assert "not a part" in invoke("check", "--challenge=more/negate", "--ace=1", "-e", "0").stderr


def test_the_only_division_goes_without_saying():
    told = submit("triple", "ann", TRIPLE, "--name=mine").stdout
    for words in ["board"], ["show", "mine"], ["check", "--python", sys.executable, "mine"]:
        told += invoke(*words, "--challenge=triple").stdout
    assert told.count("mine") == 4
    assert ("standard" in told, "division" in told) == (False, False)


@pytest.mark.parametrize(
    ("language", "code", "error"),
    [
        ("perl", 'sub{die"no way for $_[0]"}', "no way for ..."),
        ("perl", "sub{die'odd'if$_[0]%2;\ndie'odd'}", "odd"),
        ("javascript", "n=>{throw n}", "threw ..."),
        ("bash", "read n;missing$n", "...: command not found"),
    ],
)
def test_one_error_on_every_input_counts_as_one_error(language, code, error):
    interpreter(language)
    report = invoke("check", "--challenge=triple", "-l", language, "-e", code).stdout
    assert f"every failure ends in {error}\n" in report


def test_characters_can_be_the_score():
    wide, plain = f"{TRIPLE}#語語", f"{TRIPLE}#abc"
    submit("triple", "ann", wide, "--name=wide")
    told = submit("triple", "bob", plain, "--name=plain", "--score=chars").stdout
    assert "16 chars, 16 bytes" in told
    assert "rank 2: 1 char over the board's best (15)" in told
    for score, order in ("bytes", ["plain", "wide"]), ("chars", ["wide", "plain"]):
        (rows,) = json_lines(invoke("board", "--challenge=triple", "--json", "--score", score))
        assert [row["name"] for row in rows] == order
    assert (rows[0]["bytes"], rows[0]["chars"]) == (19, 15)
    diff = invoke("diff", "--challenge=triple", "--score=chars", "wide", "-e", plain).stdout
    assert "+  -e  16 chars, 16 bytes  (+1)" in diff


def test_an_entry_with_a_package_is_stored_with_it_and_ranked_apart():
    submit("triple", "ann", TRIPLE)
    told = submit("triple", "bob", f"import tabulate\n{TRIPLE}", "--with=tabulate").stdout
    assert (" + tabulate" in told, "rank 1" in told) == (True, True)
    (rows,) = json_lines(invoke("board", "--challenge=triple", "--json"))
    assert [(row["packages"], row["rank"]) for row in rows] == [([], 1), (["tabulate"], 1)]
    assert "Python 3 + tabulate" in invoke("board", "--challenge=triple", "--no-verify").stdout
    assert invoke("check", "--challenge=triple", rows[1]["name"]).returncode == 0
    (alone,) = json_lines(invoke("standings", "--json", "--language=python"))
    assert [tally["author"] for tally in alone] == ["ann"]


def test_a_challenge_without_input_does_not_talk_of_inputs():
    make("hello", [([], "hi")])
    done = invoke("check", "--challenge=hello", "-e", "print('hi')", "-e", "print('ho')")
    assert ("PASS" in done.stdout, "ho" in done.stdout, done.returncode) == (True, True, 1)
    assert "input" not in done.stdout


def test_check_and_run_show_where_long_output_differs():
    make("count", [([], "\n".join(map(str, range(200))))], 'kind = "output"')
    for command in "check", "run":
        done = invoke(command, "--challenge=count", "-e", "for n in range(200):print(n+(n==150))")
        assert "line 151 of 200 is the first that differs" in done.stdout
        assert "  -  151  150\n  +  151  151\n" in done.stdout


def test_a_holes_report_has_both_sizes_and_names_the_input_that_fails():
    make("hole", [([word], word[::-1]) for word in ("one", "two", "six")], 'rules = "code.golf"')
    code = "import sys\nfor a in sys.argv[1:]:print(a[::-1].strip('x'))#é"
    report = invoke("check", "--challenge=hole", "-e", code).stdout
    assert f"{len(code) + 1} bytes, {len(code)} chars" in report
    assert "1 of 3 inputs fail" in report
    assert 'for the argument "six"' in report
    runs = [invoke("run", "--challenge=hole", "-e", code, word) for word in ("two", "six")]
    assert [done.returncode for done in runs] == [0, 1]


def test_standings_put_most_solved_first_and_then_the_lowest_total():
    submit("triple", "ann", TRIPLE + "#long")
    submit("triple", "ann", TRIPLE + "#")
    submit("more/negate", "ann", NEGATE + "#")
    submit("triple", "bob", TRIPLE)
    submit("more/negate", "=cy", NEGATE)
    assert json_lines(invoke("standings", "--format=json")) == [
        [
            {"author": "ann", "solved": 2, "total": 25, "best": {"more/negate": 12, "triple": 13}},
            {"author": "=cy", "solved": 1, "total": 11, "best": {"more/negate": 11}},
            {"author": "bob", "solved": 1, "total": 12, "best": {"triple": 12}},
        ]
    ]
    rows = list(csv.reader(io.StringIO(invoke("standings", "more", "--format=csv").stdout)))
    assert rows[:2] == [["author", "solved", "total", "negate"], ["'=cy", "1", "11", "11"]]
    for columns, has_challenges in ("100", True), ("40", False):
        table = invoke("standings", env={"COLUMNS": columns}).stdout
        assert ("triple" in table) == has_challenges


def test_standings_count_only_what_passes_and_name_what_they_leave_out():
    submit("triple", "ann", TRIPLE)
    submit("triple", "ann", TRIPLE + "#")
    Path("triple/entries/python/standard-12.py").write_text("lambda n:0")
    done = invoke("standings", "triple", "--json")
    assert (done.returncode, json_lines(done)[0][0]["best"]) == (1, {"triple": 13})
    assert "triple: python/standard-12: 12 of 12 inputs fail" in done.stderr
    Path("more/negate/golf.toml").write_text("format = 9")
    done = invoke("standings", "--json")
    assert (done.returncode, json_lines(done)[0][0]["total"]) == (2, 13)
    assert "more/negate is left out" in done.stderr


def test_standings_read_a_shared_store_and_name_only_what_passes_nowhere(store, monkeypatch):
    monkeypatch.setenv("GOLF_ENTRIES", str(store))
    submit("triple", "ann", TRIPLE)
    submit("more/negate", "ann", NEGATE)
    done = invoke("standings", "--json")
    assert (done.returncode, done.stderr) == (0, "")
    assert json_lines(done)[0][0]["best"] == {"more/negate": 11, "triple": 12}
    (store / "python/standard-12.py").write_text("lambda n:0")
    done = invoke("standings", "--json")
    assert (done.returncode, "python/standard-12" in done.stderr) == (1, True)


def test_a_name_is_one_author_however_its_accents_were_typed():
    submit("triple", "Zo\u00eb", TRIPLE + "#")
    submit("more/negate", "Zoe\u0308", NEGATE)
    (tallies,) = json_lines(invoke("standings", "--json"))
    assert [(tally["author"], tally["solved"]) for tally in tallies] == [("Zo\u00eb", 2)]
    post = invoke("post", "--challenge=triple", "--author=Zoe\u0308", "-e", TRIPLE).stdout
    assert "<s>13</s> 12 bytes" in post


def test_the_final_newline_is_logged_and_not_noted(write):
    entry = write("triple/a.py", TRIPLE + "\n")
    quiet, verbose = invoke("check", entry), golf("-v", "check", entry)
    assert (quiet.stderr, quiet.stdout) == ("", verbose.stdout)
    assert "final newline" not in quiet.stdout
    assert "not counted: the final newline" in verbose.stderr


def test_a_remark_on_the_settings_is_in_every_report():
    make("loose", [([1], 0.5), ([4], 2.5e9)], 'compare = "float"\ntolerance = 1e6')
    for words in ["check", "-e", "lambda n:n"], ["check", "--json", "-e", "lambda n:n"], ["board"]:
        assert "tolerance of" in invoke(*words, "--challenge=loose").stdout
