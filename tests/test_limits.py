"""Each limit from both sides."""

import re
import subprocess

import pytest
from helpers import GOLF, judged, linux_only, with_n

STRING = {"shape": "string", "division": "text", "case": "upper", "ace": "letter", "order": "last"}


@pytest.mark.parametrize(("seconds", "verdict"), [(1, "pass"), (2.5, "timeout")])
def test_time_for_one_input(seconds, verdict):
    result = judged(
        with_n(f"import time\nlambda s:time.sleep({seconds}*(s=='KQJ'))or n(s)"), pins=STRING
    )
    assert result.verdict == verdict
    assert [failure.case for failure in result.failures] == ["KQJ"] * (verdict == "timeout")


@pytest.mark.parametrize(("inputs", "verdict"), [(13, "pass"), (2197, "timeout")])
def test_time_for_all_inputs_scales_with_the_timeout(inputs, verdict):
    slow = f"import time\nlambda s,t=[]:t.append(0)or time.sleep(.02*(len(t)<={inputs}))or n(s)"
    result = judged(with_n(slow), seconds=0.25, pins=STRING)
    assert result.verdict == verdict
    assert result.message == ("more than 15 s on all inputs" if verdict == "timeout" else "")


@pytest.mark.parametrize(("size", "verdict"), [(65536, "pass"), (65537, "limit")])
@pytest.mark.parametrize(
    "form", ["s=input();print(end={})", "lambda s:{}", "lambda s:print(end={})"]
)
def test_output_for_one_input(form, size, verdict):
    padded = f"str(n(s)).ljust({size}*(''.join(s)=='KQJ'))"
    assert judged(with_n(form.format(padded))).verdict == verdict


@linux_only
@pytest.mark.parametrize(("mebibytes", "verdict"), [(460, "pass"), (520, "limit")])
def test_memory(mebibytes, verdict):
    code = with_n(f"lambda s:n(s)+b'\\0'.ljust({mebibytes}*2**20*(s=='KQJ'))[0]")
    assert judged(code, pins=STRING, seconds=20).verdict == verdict


@linux_only
@pytest.mark.parametrize(
    "hoard",
    [
        "import mmap\nm=mmap.mmap(-1,2**30)\nfor i in range(0,2**30,4096):m[i]=1",
        "import os\nos.fork();os.fork();m=b'x'*200*2**20",
    ],
)
def test_memory_that_is_shared_or_spread_over_processes_counts(hoard):
    assert judged(with_n(hoard + "\nimport time;time.sleep(15)"), seconds=20).verdict == "limit"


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
    def peak(entry):
        probe = (
            "import atexit,sys;from golf.__main__ import main;"
            "atexit.register(lambda:print(open('/proc/self/status').read(),file=sys.stderr));main()"
        )
        done = subprocess.run([GOLF[0], "-c", probe, "check", "-e", entry], capture_output=True)
        assert done.returncode == 1
        return int(re.search(rb"VmHWM:\s*(\d+)", done.stderr)[1])

    assert peak(code) < 1.5 * peak("lambda s:0")
