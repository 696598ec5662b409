"""What holds for every language. Each has a file of its own for the rest."""

import importlib
import os
import random

import pytest
from helpers import (
    AS_IT_IS,
    DOUBLING,
    EXAMPLE_PROGRAMS,
    ROOT,
    golf,
    interpreter,
    invoke,
    json_lines,
    judged,
)

from golf.languages import LANGUAGES, by_name

IDIOMS = sorted(path.stem for path in (ROOT / "tests/idioms").glob("*.py"))
DRAWS = {"java": 1, "05ab1e": 1, "pyth": 1, "jelly": 1}  # where real processes are slow; else 2


@pytest.mark.parametrize(
    ("language", "stderr", "named"),
    [
        ("python", "Traceback:\n  File 1\nKeyError: 3\n", "KeyError: 3"),
        ("python", "just words\n", ""),
        ("ruby", "a.rb:1:in `/': divided by 0 (ZeroError)\n", "ZeroError: divided by 0"),
        ("java", 'Exception in thread "main" a.BException: 1\n\tat M', "a.BException: 1"),
        ("c", "ld: undefined reference to `g'\ncollect2: error: ld", "undefined reference to `g'"),
        ("05ab1e", "** (ArithmeticError) bad\n  lib", "** (ArithmeticError) bad"),
    ],
)
def test_a_language_finds_the_line_that_names_its_error(language, stderr, named):
    assert LANGUAGES[language].errors.error_in(stderr) == named


def drawn_entries():
    """GOLF_TEST_SEED and GOLF_TEST_DRAWS draw others, and more."""
    draw = random.Random(os.environ.get("GOLF_TEST_SEED", "0")).choice
    for language in IDIOMS:
        idioms = importlib.import_module(f"idioms.{language}")
        for fragments in filter(None, [idioms.PROGRAMS, idioms.FUNCTIONS]):
            for _ in range(int(os.environ.get("GOLF_TEST_DRAWS", DRAWS.get(language, 2)))):
                yield language, "".join(map(draw, fragments))


@pytest.mark.parametrize(("language", "code"), list(drawn_entries()))
def test_golfers_idioms_get_the_verdict_of_real_processes(language, code):
    fast, real = (
        judged(code, language, challenge=DOUBLING, pins=AS_IT_IS, cold=c) for c in (False, True)
    )
    assert fast.verdict == real.verdict


def test_a_missing_interpreter_is_unavailable_and_says_where_to_get_it(write):
    done = golf("check", "--json", write("a.js", "a=>0\n"), env={"PATH": "", "GOLF_JAVASCRIPT": ""})
    (result,) = json_lines(done)
    assert (done.returncode, result["verdict"], result["bytes"]) == (2, "unavailable", 4)
    assert "nodejs.org" in result["message"]


def test_an_interpreter_must_really_start(write):
    broken = write("python2", "#!/bin/sh\necho 'pyenv: python2: command not found' >&2; exit 127")
    broken.chmod(0o755)
    done = golf("languages", "--json", env={"PATH": str(broken.parent), "GOLF_PYTHON2": ""})
    found = {language["id"]: language for language in json_lines(done)[0]}
    assert list(found) == list(LANGUAGES)
    assert (found["python"]["available"], found["python2"]["available"]) == (True, False)
    assert "command not found" in found["python2"]["message"]


def test_the_variable_names_the_interpreter_even_through_a_launcher(write):
    launcher = write("launch", f'#!/bin/sh\nexec "{interpreter("python2").path}" "$@"')
    launcher.chmod(0o755)
    arguments = ("check", "-l", "python2", "-e", EXAMPLE_PROGRAMS["python2"])
    assert golf(*arguments, env={"GOLF_PYTHON2": str(launcher)}).returncode == 0
    assert golf(*arguments, env={"GOLF_PYTHON2": interpreter("python").path}).returncode == 2


@pytest.mark.parametrize(
    ("name", "language"),
    [("py", "python"), ("JS", "javascript"), ("rb", "ruby"), ("py2", "python2")],
)
def test_a_language_has_its_usual_short_names(name, language):
    assert by_name(name).id == language


@pytest.mark.parametrize("command", ["sh {file}", "cat | sh {file}"])
def test_any_command_can_run_a_program(write, command):
    cases = write("cases.txt", "1 -> 3\n2 -> 5\n40 -> 81\n")
    right, wrong = (write(f"{n}.odd", f"read n;echo $((2*n+{n}))") for n in (1, 2))
    done = invoke("check", "--json", "--challenge", cases, "--run", command, right, wrong)
    assert [result["verdict"] for result in json_lines(done)] == ["pass", "wrong"]


@pytest.mark.usefixtures("confined")
def test_any_command_is_confined(write):
    cases, answer = write("cases.txt", "1 -> 3\n2 -> 3\n"), write("answer", "3")
    done = golf("check", "--challenge", cases, "--run", "sh {file}", "-e", f"cat {answer}")
    assert (done.returncode, "Permission denied" in done.stdout) == (1, True)
