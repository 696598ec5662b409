import json

import pytest
from helpers import interpreter, invoke

TEXT = "one fish, two fish, red fish, blue fish; " * 9
LONG = f"f=lambda number:{TEXT!r}[number]"


@pytest.fixture
def pack(tmp_path):
    cases = tmp_path / "cases.jsonl"
    cases.write_text(
        "".join(json.dumps({"args": [n], "expected": TEXT[n]}) + "\n" for n in range(3))
    )
    return lambda *words: invoke("pack", "--challenge", cases, "-o", tmp_path / "out.py", *words)


@pytest.mark.parametrize(("score", "method"), [("bytes", "deflate"), ("chars", "three-to-one")])
def test_the_file_written_is_smaller_passes_and_unpacks(pack, tmp_path, score, method):
    facts = json.loads(pack("-e", LONG, "--score", score, "--seconds=0", "--json").stdout)
    checked = json.loads(
        invoke(
            "check", "--challenge", tmp_path / "cases.jsonl", tmp_path / "out.py", "--json"
        ).stdout
    )
    assert facts == {"bytes": checked["bytes"], "chars": checked["chars"], "method": method}
    assert checked["verdict"] == "pass"
    assert facts[score] < len(LONG) / 2
    assert invoke("pack", "--unpack", tmp_path / "out.py").stdout == LONG + "\n"


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        (["-e", "lambda n:'one'[n]"], 1, "no packed form beats 17 bytes: the smallest is"),
        (
            ["-e", f"lambda n:'one'[n*('zl'+'ib'not in globals())]#{TEXT}", "--seconds=1"],
            1,
            "none passes",
        ),
        (["-e", "lambda n:'two'[n]"], 2, "the verdict on -e is wrong"),
        (["--unpack", "-e", "print(1)"], 2, "is not packed in a known way"),
        (["-e", LONG, "-o", "no/such/folder.py"], 2, "a folder that exists"),
    ],
    ids=range(5),
)
def test_what_cannot_be_packed_is_told_why_and_leaves_no_file(
    pack, tmp_path, words, status, message
):
    done = pack(*words)
    assert (done.returncode, (tmp_path / "out.py").exists()) == (status, False)
    assert message in done.stderr


def test_a_language_that_cannot_be_packed_is_told_so(pack, tmp_path):
    interpreter("javascript")
    done = pack("-l", "js", "-e", "n=>'one'[n]")
    assert (done.returncode, (tmp_path / "out.py").exists()) == (2, False)
    assert "-e is JavaScript; only Python 3 can be packed" in done.stderr
