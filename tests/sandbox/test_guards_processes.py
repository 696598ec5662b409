"""An entry's processes are few, and none outlives it. Every fork here is in a bounded loop."""

import os
import signal
import subprocess
import uuid
from pathlib import Path

import pytest
from helpers import GOLF, golf
from sandbox import refusing
from sandbox.running import (
    DEADLINE,
    eventually,
    heard,
    imitate,
    linux_only,
    need_a_supervisor,
    on,
    output,
    python,
    results,
    running,
    shell,
)

from golf.sandbox import procfs
from golf.sandbox.confinement import Confinement
from golf.sandbox.host import host


def leaving_a_child(mark, rest):
    child = f"['/bin/sh','-c','sleep 60;#{mark}']"
    return f"import subprocess\nsubprocess.Popen({child},start_new_session=True,cwd='/',env={{}})\n{rest}"


@linux_only
@pytest.mark.parametrize("confinement", Confinement)
@pytest.mark.parametrize("rest", ["", "input()"])
@pytest.mark.parametrize("kernel_lists_children", [True, False])
def test_no_process_outlives_its_command(
    confined, monkeypatch, confinement, rest, kernel_lists_children, processes_marked
):
    imitate(monkeypatch, confinement)
    if not kernel_lists_children:
        monkeypatch.setattr(procfs, "_kernel_lists_children", bool)
    mark = uuid.uuid4().hex
    with running(python(leaving_a_child(mark, f"print(flush=True);{rest}"))) as process:
        heard(process.stdout)
        assert any(line.startswith("/bin/sh") for line in processes_marked(mark))
    assert not processes_marked(mark)
    assert not process.scratch.exists()


@linux_only
@pytest.mark.parametrize("is_confined", [True, False])
@pytest.mark.parametrize(("rest", "verdict"), [("print(3)", "pass"), ("while 1:0", "timeout")])
def test_no_process_outlives_a_verdict(write, is_confined, rest, verdict, processes_marked):
    mark = uuid.uuid4().hex
    entry = write("entry.py", leaving_a_child(mark, rest))
    command = GOLF if is_confined else on(refusing.without_landlock)
    seconds = 0.1 if verdict == "timeout" else DEADLINE
    cases = write("cases.jsonl", '{"args": [1], "expected": 3}')
    pins = "--form=program", "--shape=lines", "--numbers=plain", "--notation=bare"
    options = "--json", *pins, f"--timeout={seconds}", f"--challenge={cases}"
    done = golf("check", *options, entry, command=command)
    assert results(done)[0]["verdict"] == verdict
    assert not processes_marked(mark)


@linux_only
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
@pytest.mark.parametrize("options", [(), ("--each",)])
def test_no_process_or_folder_outlives_an_interrupted_judge(
    write, tmp_path, stop, options, processes_marked
):
    mark, temporary = uuid.uuid4().hex, Path(tmp_path, "temporary")
    temporary.mkdir()
    code = leaving_a_child(mark, "exec('while 1:0')#lambda").replace("\n", ";")
    with subprocess.Popen(
        [*GOLF, "check", "--timeout=60", *options, write("entry.py", code)],
        env=os.environ | {"TMPDIR": str(temporary)},
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        process_group=0,
    ) as judge:
        assert eventually(lambda: processes_marked(mark))
        assert os.listdir(temporary)
        os.killpg(judge.pid, stop)  # the whole job, as a terminal or `timeout` would
        assert b"Traceback" not in judge.communicate(timeout=DEADLINE)[1]
    assert judge.returncode == (130 if stop == signal.SIGINT else -stop)
    assert eventually(lambda: not processes_marked(mark) and not processes_marked(str(tmp_path)))
    assert eventually(lambda: not os.listdir(temporary))


def test_a_scratch_folder_goes_however_it_was_left():
    deep = "import os\nos.mkdir('shut',0)\nfor _ in range(25):os.mkdir('d'*200);os.chdir('d'*200)"
    with running(python(deep)) as process:
        assert heard(process.stdout) == ""
    assert (process.status, process.scratch.exists()) == (0, False)


FORKS = """import os,time
def fork():
 try:return os.fork()or time.sleep(60)or os._exit(0)
 except BlockingIOError:0
"""


@pytest.mark.parametrize("abi", [1, 99])
def test_processes_are_capped(confined, monkeypatch, abi):
    imitate(monkeypatch, Confinement.LANDLOCK, abi)
    with running(
        python(FORKS + "print(sum(bool(fork())for _ in range(40)),flush=True);input()")
    ) as process:
        assert int(heard(process.stdout)) == 31
        assert process.excess() == ""


def test_orphans_and_forks_at_the_same_moment_count_towards_the_cap(confined):
    need_a_supervisor()
    orphans = "for _ in range(8):os.fork()and os.wait()or(os.setsid(),fork(),os._exit(0))\n"
    together = "os.fork();os.fork()\nos.write(1,b'.'*sum(bool(fork())for _ in range(10))+b'!');time.sleep(60)"
    with running(python(FORKS + orphans + together)) as process:
        printed = ""
        while printed.count("!") < 4:
            printed += heard(process.stdout)
        assert 16 <= printed.count(".") <= 32 - 8 - 4


def test_a_childs_end_does_not_interrupt_the_next_fork(confined):
    need_a_supervisor()
    pipelines = "i=0;while [ $i -lt 100 ];do :|:|:|:|:|:;i=$((i+1));done;echo done"
    assert output(shell(f"exec 2>&1;{pipelines}")) == "done\n"


def test_processes_that_have_ended_do_not_count(confined):
    need_a_supervisor()
    code = "import os\nfor _ in range(100):os.fork()and os.wait()or os._exit(0)\nprint('done')"
    assert output(python(code)) == "done\n"


@linux_only
@pytest.mark.parametrize(("children", "excess"), [(31, ""), (32, "more than 32 processes")])
def test_without_a_supervisor_processes_are_counted_afterwards(monkeypatch, children, excess):
    imitate(
        monkeypatch, Confinement.NONE if host().support.why_unconfined else Confinement.UNSUPERVISED
    )
    with running(shell("sleep 60&" * children + "echo;read line")) as process:
        heard(process.stdout)
        assert process.excess() == excess


def test_the_first_process_dies_with_its_reaper(confined):
    with running(shell("echo $PPID;read line")) as process:
        assert not process.excess()  # which waits until the reaper has reported the start
        os.kill(int(heard(process.stdout)), signal.SIGKILL)
        assert heard(process.stdout) == ""
    assert process.status == -signal.SIGKILL
