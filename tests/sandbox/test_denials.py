"""The sandbox is never the entry's fault: a report says what was denied, and which key allows it."""

import sys

import pytest
from helpers import DOUBLING, ON_A_LINE, challenge_of, golf, json_lines, linux_only

from golf.challenges.entry import Entry
from golf.judging.judge import judge
from golf.judging.options import Options
from golf.languages import LANGUAGES
from golf.running.limits import Limits
from golf.running.starting import is_installed

pytestmark = pytest.mark.usefixtures("confined")

RIGHT = "read n;echo $((2*n+1))"
ONE_CASE = challenge_of([([3], 7)])
PYTHON = (
    f'name = "Plain"\nextensions = [".plain"]\nrun = ["{sys._base_executable}", "-S", "{{file}}"]\n'
)


def verdict(code, language, challenge=DOUBLING, pins=None):
    options = Options(pins or {}, Limits(seconds=10, repeating_seconds=0))
    return judge(Entry(code.encode(), LANGUAGES[language]), challenge, options)


@pytest.fixture
def library(tmp_path):
    """A file that an interpreter needs, in a folder that nothing names."""
    (tmp_path / "elsewhere").mkdir()
    (tmp_path / "elsewhere/library").write_text("two=2")
    return tmp_path / "elsewhere/library"


def shell_that_does(script):
    return f'name = "Mine"\nextensions = [".x"]\nrun = ["sh", "-c", "{script}; . $0", "{{file}}"]\n'


@pytest.mark.parametrize(
    "starting",
    [". {0}", "cat {0} 2>&- >/dev/null || exit 3", "cat {0} 2>&- >/dev/null || echo no library"],
    ids=["names-the-path", "says-nothing", "spoils-the-output"],
)
def test_an_interpreter_that_is_denied_a_file_gives_no_verdict(own_language, library, starting):
    text = shell_that_does(starting.format(library))
    file = own_language("mine", text)
    result = verdict(RIGHT, "mine")
    assert result.verdict == "unavailable"
    assert f"denied it {library.parent};" in result.message
    assert f"`readable` in {file}" in result.message

    own_language("mine", f'{text}readable = ["{library.parent}"]')
    assert verdict(RIGHT, "mine").passed


def test_a_denial_that_does_no_harm_is_not_blamed(own_language, library):
    own_language("mine", shell_that_does(f"cat {library} 2>&-"))
    result = verdict("read n;echo $((n/0))", "mine")
    assert (result.verdict, result.notes) == ("error", ())


def test_an_entry_that_prints_at_random_does_not_pass_for_a_denial(own_language, library):
    own_language("mine", shell_that_does(f"cat {library} 2>&- >&-"))
    assert {verdict("echo x$(($$%2))", "mine", pins=ON_A_LINE).verdict for _ in range(8)} == {
        "wrong"
    }


def test_a_file_that_the_entry_itself_wants_gets_a_note_and_stays_closed(library):
    result = verdict(f"print(open('{library}').read())", "python")
    assert result.verdict == "error"
    assert [note for note in result.notes if f"denied reading {library};" in note]
    assert "two=2" not in repr(result)


def test_what_an_entry_reads_while_a_denial_is_sought_is_not_shown(own_language, library):
    own_language("mine", shell_that_does(f"cat {library} 2>&- >&-"))
    result = verdict(f'echo > "/$(cat {library})"', "mine")
    assert result.verdict == "error"
    assert "two=2" not in repr(result)


def test_a_write_is_told_apart(tmp_path):
    result = verdict(f"open('{tmp_path}/new','w')", "python")
    assert [note for note in result.notes if f"denied writing {tmp_path}/new;" in note]
    assert not (tmp_path / "new").exists()


def test_no_key_opens_the_answers(own_language, write, tmp_path):
    cases = write("cases.txt", "1 -> 3\n2 -> 5\n")
    own_language("mine", shell_that_does(":") + f'readable = ["{tmp_path}"]')
    done = golf("check", "--json", "--challenge", cases, "-l", "mine", "-e", f"cat {cases}")
    (result,) = json_lines(done)
    assert result["verdict"] == "error"
    assert any("no key allows that" in note for note in result["notes"])


@pytest.mark.parametrize(
    ("path", "is_allowed"),
    [("/etc/R", True), ("/proc/self/maps", True), ("/etc/passwd", False), ("/srv/data", False)],
)
def test_an_interpreter_is_given_only_the_systems_files_unasked(path, is_allowed):
    assert is_installed(path, "/usr/bin/env") == is_allowed


def test_programs_that_run_side_by_side_each_get_their_own_input(own_language):
    own_language("mine", shell_that_does(":") + 'readable = ["/proc/self/maps"]')
    assert verdict(f"sleep .02;{RIGHT}", "mine").passed


@linux_only
def test_a_runtime_may_reserve_much_and_start_many_threads(own_language):
    own_language("plain", PYTHON)
    reserving = "import mmap,threading,time\nm=mmap.mmap(-1,2<<30,mmap.MAP_PRIVATE)\n"
    threads = "[threading.Thread(target=time.sleep,args=[.1]).start()for _ in range(150)]\n"
    code = f"{reserving}{threads}print(int(input())*2+1)"
    assert verdict(code, "plain", ONE_CASE, ON_A_LINE).passed


@linux_only
def test_it_may_not_fill_what_it_reserves(own_language):
    own_language("plain", PYTHON)
    code = "import time\nx=b'1'*(1<<30);time.sleep(9)"
    assert verdict(code, "plain", ONE_CASE, ON_A_LINE).verdict == "limit"
