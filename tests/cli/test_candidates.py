"""check --each and check --watch."""

import os
import re
import select
import signal
import subprocess
import time
from contextlib import contextmanager

import pytest
from helpers import COUNT, GOLF, NEAR_MISS, VALUES, golf, invoke, json_lines

PROGRAM = "a,b,c=map(int,input().split());d=21-a-b;print((d<10)*(52-4*d-(a>d)-(b>d)-(c>d)))"


def test_each_sorts_by_bytes_and_marks_the_shortest_pass(write):
    scratch = write(
        "scratch.py", f"\ufeff# ideas\r\n{VALUES}#long\r\n\r\n{NEAR_MISS}\r\n{VALUES}\r\n"
    )
    done = invoke("check", "--each", scratch)
    assert done.returncode == 1
    assert [line.split()[:4] for line in done.stdout.splitlines()[2:5]] == [
        ["4", "wrong", str(len(NEAR_MISS)), "values"],
        ["*", "5", "pass", str(len(VALUES))],
        ["2", "pass", str(len(VALUES) + 5), "values"],
    ]
    assert "195  2 T A: expected 15, got False" in done.stdout


@pytest.mark.parametrize(
    "neighbour",
    [
        "import math;math.e=0;lambda s:0",
        "from math import*;e=0;lambda s:0",
        "__builtins__.map=__builtins__.int=0;lambda s:0",
        "exec('import math;math.e=0');input()",
        "import sys;sys.stdout.close();sys.stdin.close()",
        "exit(input())",
        "import os;lambda s:os._exit(0)if s==[8]*3 else 0",
        "lambda a,b,c:any(iter(int,1))",
        "lambda s:open('left','w')",
        "lambda s:1 is 1",
    ],
)
def test_no_candidate_affects_another(write, neighbour):
    function = "import math;" + VALUES.replace("52", "int(math.e+50)")
    scratch = write(
        "scratch.py", "\n".join([neighbour, neighbour, function, PROGRAM] + [function] * 2)
    )
    cases = write("cases.txt", "9, 7, 10 -> 29\n1, 2, 3 -> 0\n8, 8, 8 -> 29\n10, 2, 1 -> 15\n")
    pinned = ("--timeout=.5", "--challenge", cases, "--order=1,2,3", "--numbers=plain")
    results = json_lines(invoke("check", "--each", "--json", *pinned, scratch))
    assert [result["line"] for result in results] == [1, 2, 3, 4, 5, 6]
    assert [result["verdict"] == "pass" for result in results] == [False] * 2 + [True] * 4
    assert not any("warns" in note for result in results[2:] for note in result["notes"])


def test_a_file_of_comments_is_an_error(write):
    assert "no candidates" in invoke("check", "--each", write("a.py", "# none\n")).stderr


@contextmanager
def watching(*arguments):
    watcher = subprocess.Popen(
        [*GOLF, "check", "--watch", *arguments],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    with watcher:
        try:
            yield watcher
        finally:
            watcher.kill()


def next_report(watcher):
    report, deadline = "", time.monotonic() + 120
    while not re.search(r"shortest pass so far.*\n\n", report):
        assert select.select([watcher.stdout], [], [], max(0, deadline - time.monotonic()))[0], (
            report
        )
        data = os.read(watcher.stdout.fileno(), 65536)
        assert data, report
        report += data.decode()
    return report


@pytest.mark.parametrize("options", [(), ("--each",)])
def test_watch_follows_saves_and_keeps_the_shortest_pass(write, options):
    entry = write("entry.py", NEAR_MISS)
    with watching(*options, entry) as watcher:
        assert "so far: none" in next_report(watcher)
        write("renamed", VALUES).replace(entry)
        assert "+1 bytes, -195 failures" in next_report(watcher)
        write("renamed", NEAR_MISS).replace(entry)
        assert f"so far: {len(VALUES)} bytes" in next_report(watcher)
        watcher.send_signal(signal.SIGINT)
        assert watcher.communicate(timeout=60)[0].endswith(
            f"{len(VALUES)} bytes, values:\n{VALUES}\n"
        )
        assert watcher.returncode == 0


TEXT = f"lambda s:({VALUES})(*[min(int(c,36),10)for c in s+''])"


def test_each_stars_the_shortest_of_each_division_and_warns_of_the_easier(write):
    lines = golf(
        "check", "--each", write("ideas.py", f"{TEXT}#\n{TEXT}\n{VALUES}")
    ).stdout.splitlines()
    assert [line.split()[1] for line in lines if line.startswith("*")] == ["3", "2"]
    assert lines[-1] == "warning: line 3 passes only as values, an easier division than text"


def test_watch_warns_when_an_edit_drops_to_an_easier_division(write):
    entry = write("entry.py", COUNT)
    with watching(entry) as watcher:
        assert "warning" not in next_report(watcher)
        write("renamed", VALUES).replace(entry)
        report = next_report(watcher)
        assert "warning: this version passes only as values" in report
        assert f"so far: {len(COUNT)} bytes, text; {len(VALUES)} bytes, values" in report


def test_watch_loads_a_changed_challenge_anew(write, own_cache):
    write("golf.toml", "format = 1")
    reference = write("reference.py", "INPUTS = range(1, 5)\nlambda n: n + 7")
    with watching(write("entry.py", "lambda n:n+7")) as watcher:
        assert "so far: 12 bytes\n" in next_report(watcher)
        write("renamed", "INPUTS = range(1, 5)\nlambda n: n + 18").replace(reference)
        report = next_report(watcher)
        assert ("4 of 4 inputs fail" in report, "so far: none" in report) == (True, True)


def test_watch_takes_up_a_challenge_that_is_made_meanwhile(write):
    entry = write("entry.py", VALUES)
    with watching(entry) as watcher:
        assert "all 2,197 inputs pass" in next_report(watcher)
        write("cases.jsonl", '{"args": [1], "expected": 8}\n{"args": [2], "expected": 9}\n')
        write("golf.toml", "format = 1")
        write("renamed", "lambda n:n+7").replace(entry)
        assert "so far: 12 bytes\n" in next_report(watcher)


def test_watch_shows_the_first_line_that_differs(write, tmp_path):
    cases = write("count.txt", "".join(f"{n}\n" for n in range(50)))
    assert invoke("new", tmp_path / "count", "--kind=output", "--cases", cases).returncode == 0
    entry = write("entry.py", "for n in range(50):print(n+(n==30))")
    with watching("--challenge", tmp_path / "count", entry) as watcher:
        report = next_report(watcher)
        assert "line 31 of 50 is the first that differs" in report
        assert "  -  31  30\n  +  31  31\n" in report
        write("renamed", "for n in range(50):print(n+(n==40))").replace(entry)
        assert "line 41 of 50 is the first that differs" in next_report(watcher)
