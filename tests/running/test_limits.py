"""Each limit from both sides."""

import re
import resource
import signal
import subprocess
import time
import uuid
from functools import cache

import pytest
from helpers import AS_A_STRING, FEW_HANDS, GOLF, USUAL_CARDS, golf, judged, linux_only, with_n

from golf.running.limits import Limits, too_slow


@pytest.mark.parametrize(("sleep", "limit", "verdict"), [(0.3, 30, "pass"), (30, 0.3, "timeout")])
def test_time_for_one_input(sleep, limit, verdict):
    code = with_n(f"import time\nlambda s:time.sleep({sleep}*(s=='KQJ'))or n(s)")
    result = judged(code, pins=AS_A_STRING, seconds=limit)
    assert result.verdict == verdict
    assert [failure.case.args for failure in result.failures] == ["KQJ"] * (verdict == "timeout")


def test_the_limits_are_the_documented_ones():
    assert (Limits().seconds, Limits().total_seconds, Limits(seconds=0.25).total_seconds) == (
        2,
        120,
        15,
    )


@pytest.mark.parametrize(
    ("inputs", "factor", "verdict"), [(13, 10, "pass"), (2197, 0.25, "timeout")]
)
def test_time_for_all_inputs(inputs, factor, verdict):
    slow = f"import time\nlambda s,t=[]:t.append(0)or time.sleep(.02*(len(t)<={inputs}))or n(s)"
    result = judged(with_n(slow), limits=Limits(seconds=4, total_factor=factor), pins=AS_A_STRING)
    assert result.verdict == verdict
    assert result.message == (too_slow(1, "all inputs") if verdict == "timeout" else "")


def test_finding_the_convention_counts_towards_the_total():
    """No convention gets past its first probe, so there is no run to take the blame."""
    result = judged(
        "import time\nlambda*s:time.sleep(.05)", limits=Limits(seconds=4, total_factor=0.1)
    )
    assert (result.verdict, result.message) == (
        "timeout",
        "more than 0.4 s on all inputs; --timeout gives it longer",
    )


def test_a_wrong_entry_stops_soon_where_each_input_costs_a_process():
    code, limits = with_n("s=input();print(n(s)+(s[2]<'5'))"), Limits(counting_seconds=0.1)
    result = judged(code, pins={"shape": "joined"}, cold=True, limits=limits)
    assert (result.verdict, result.is_partial) == ("wrong", True)
    assert 0 < result.failed < result.cases < 2197


def test_an_entry_that_is_never_right_is_not_counted_for_long():
    limits = Limits(counting_seconds=600)
    result = judged("print(-1)", pins={"shape": "joined"}, cold=True, limits=limits)
    assert (result.verdict, result.is_partial) == ("wrong", True)
    assert 20 <= result.failed == result.cases < 2197


def test_a_judge_that_is_stopped_does_not_blame_the_entry(write, processes_marked):
    """As by Ctrl-Z and fg. The entry sleeps through the stop, and for longer than its limit."""
    mark = uuid.uuid4().hex
    under_a_driver = "sys._getframe(1).f_back"  # and not again, when the slowest call is confirmed
    waiting = f"subprocess.run(['sh','-c','sleep 2.5;:','{mark}'])"
    entry = write(
        "entry.py",
        with_n(
            f"import subprocess,sys\nlambda s:(s=='KQJ'and {under_a_driver} and {waiting},n(s))[1]"
        ),
    )
    with subprocess.Popen(
        [*GOLF, "check", "--shape=string", entry], stdout=subprocess.PIPE
    ) as judge:
        deadline = time.monotonic() + 60
        while not processes_marked(mark) and time.monotonic() < deadline:
            time.sleep(0.02)
        judge.send_signal(signal.SIGSTOP)
        while processes_marked(mark) and time.monotonic() < deadline:
            time.sleep(0.1)
        judge.send_signal(signal.SIGCONT)
        assert judge.communicate(timeout=60)[0].startswith(b"PASS")


def test_few_descriptors_are_enough_for_the_run_under_many_hash_seeds():
    def limit():
        resource.setrlimit(resource.RLIMIT_NOFILE, (64, 64))

    assert golf("check", "-e", with_n("lambda s:n(s)+len({*''})"), preexec_fn=limit).returncode == 0


@pytest.mark.parametrize(("size", "verdict"), [(65536, "pass"), (65537, "limit")])
@pytest.mark.parametrize(
    "form", ["s=input();print(end={})", "lambda s:{}", "lambda s:print(end={})"]
)
def test_output_for_one_input(form, size, verdict):
    padded = f"str(n(s)).ljust({size}*(''.join(s)=='KQJ'))"
    assert judged(with_n(form.format(padded)), challenge=FEW_HANDS).verdict == verdict


@linux_only
@pytest.mark.parametrize(("mebibytes", "verdict"), [(460, "pass"), (520, "limit")])
def test_memory(mebibytes, verdict):
    code = with_n(f"lambda s:n(s)+b'\\0'.ljust({mebibytes}*2**20*(s=='KQJ'))[0]")
    assert judged(code, pins=AS_A_STRING, seconds=20, challenge=FEW_HANDS).verdict == verdict


@linux_only
@pytest.mark.parametrize(
    "hoard",
    [
        "import mmap\nM=[mmap.mmap(-1,2**16)for _ in range(9000)]\nfor m in M:m[:]=b'x'*2**16",
        "import os\nos.fork();os.fork();m=b'x'*200*2**20",
    ],
)
def test_memory_that_is_shared_or_spread_over_processes_counts(hoard):
    assert (
        judged(
            with_n(hoard + "\nimport time;time.sleep(15)"),
            seconds=20,
            pins={**AS_A_STRING, "form": "function"},
        ).verdict
        == "limit"
    )


@cache
def judges_peak_memory(failing_entry):
    probe = (
        "import atexit,sys;from golf.__main__ import main;"
        "atexit.register(lambda:print(open('/proc/self/status').read(),file=sys.stderr));main()"
    )
    pins = [f"--{part}={choice}" for part, choice in USUAL_CARDS.items()]
    done = golf("check", "--timeout=.5", *pins, "-e", failing_entry, command=(GOLF[0], "-c", probe))
    assert done.returncode == 1
    return int(re.search(r"VmHWM:\s*(\d+)", done.stderr)[1])


@linux_only
@pytest.mark.parametrize(
    "code",
    [
        "lambda s:'9'*10**8",
        "lambda s:print('9'*60000)",
        "while 1:print(input,'x'*9999)",
        "import os\nlambda s:os.write(2,b'x'*10**5)",
    ],
)
def test_an_entrys_output_does_not_grow_the_judge(code):
    assert judges_peak_memory(code) < 1.5 * judges_peak_memory("lambda s:0")
