"""check --each and check --watch."""

import signal
import subprocess
from contextlib import contextmanager

import pytest
from helpers import GOLF, NEAR_MISS, VALUES, golf, json_lines

PROGRAM = "a,b,c=map(int,input().split());d=21-a-b;print((d<10)*(52-4*d-(a>d)-(b>d)-(c>d)))"


def test_each_sorts_by_bytes_and_marks_the_shortest_pass(write):
    scratch = write(
        "scratch.py", f"\ufeff# ideas\r\n{VALUES}#long\r\n\r\n{NEAR_MISS}\r\n{VALUES}\r\n"
    )
    done = golf("check", "--each", scratch)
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
    results = json_lines(golf("check", "--each", "--json", "--timeout=1", scratch))
    assert [result["line"] for result in results] == [1, 2, 3, 4, 5, 6]
    assert [result["verdict"] == "pass" for result in results] == [False] * 2 + [True] * 4
    assert not any("warns" in note for result in results[2:] for note in result["notes"])


def test_a_file_of_comments_is_an_error(write):
    assert "no candidates" in golf("check", "--each", write("a.py", "# none\n")).stderr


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
    lines = []
    for line in watcher.stdout:
        lines.append(line)
        if line.startswith("shortest pass so far"):
            break
    return "".join(lines)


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
        assert watcher.stdout.read().endswith(f"{len(VALUES)} bytes:\n{VALUES}\n")
        assert watcher.wait() == 0
