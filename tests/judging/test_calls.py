"""The rarest ways to call a function, and a driver's own faults."""

from dataclasses import replace

import pytest
from helpers import AS_IT_IS, DOUBLING, FEW_HANDS, FEWEST_REPEATS, challenge_of, judged, with_n

from golf.challenges.entry import Entry
from golf.errors import GolfError
from golf.judging.judge import judge
from golf.judging.options import Options
from golf.languages import LANGUAGES
from golf.languages.runtime import runtime_of

MIXED = challenge_of([([9, 2, 4], 11), ([1, 5, 3], -12), ([7, 7, 2], -33)])
LAST = challenge_of([([[4, 5, 6]], 7), ([[1]], 2), ([[3, 9]], 10)])
CORNER = challenge_of([([[[1, 2, 3], [4, 5, 6]]], -6), ([[[7], [8]]], -8)])
SHOUT = challenge_of([(["ab"], "AB"), (["c d"], "C D")])
ODD = challenge_of([([n], n % 2 == 1) for n in range(2, 9)], "decision")


@pytest.mark.parametrize(
    ("challenge", "language", "code", "parts"),
    [
        (MIXED, "python", "lambda a,b:lambda c:a-b*b+c+[2,9,7][b//3]", {"calls": "2,1"}),
        (MIXED, "python", "lambda a:lambda b,c:a-b*b+c+[2,9,7][b//3]", {"calls": "1,2"}),
        (DOUBLING, "python", "lambda n:lambda:n-~n", {"calls": "1,0"}),
        (FEW_HANDS, "python", with_n("lambda a,b:lambda c:n(a+b+c+'')"), {"calls": "2,1"}),
        (LAST, "python", "lambda n,l:l[n-1]+1", {"sizes": "length", "order": "2,1"}),
        (LAST, "java", "(a,n)->a[n-1]+1", {"sizes": "length"}),
        (CORNER, "python", "lambda m,w,h:-m[h-1][w-1]", {"sizes": "dimensions", "order": "1,3,2"}),
        (SHOUT, "python", "lambda:input().upper()", {"form": "function", "output": "returned"}),
        (SHOUT, "python", "def f():print(input().upper());return 7", {"output": "printed"}),
        (ODD, "python", "lambda n:1/(n%2)*0", {"output": "error", "answer": "inverted"}),
    ],
)
def test_the_call_is_found_and_holds_when_it_is_pinned(challenge, language, code, parts):
    result = judged(code, language, challenge=challenge)
    assert result.passed, (result.message, result.failures[:1])
    assert parts.items() <= result.settings.items()
    assert (
        judged(code, language, challenge=challenge, pins=result.settings).settings
        == result.settings
    )


def test_a_wrong_function_that_reads_stdin_is_reported_as_one():
    result = judged("lambda:input().upper()[:2]", challenge=SHOUT)
    assert (result.verdict, result.failed, result.usage.convention.reads_stdin) == (
        "wrong",
        1,
        True,
    )


@pytest.mark.parametrize("cold", [False, True])
def test_a_driver_that_dies_at_once_is_never_the_entrys_fault(cold, monkeypatch):
    language, options = LANGUAGES["python"], Options(AS_IT_IS, FEWEST_REPEATS, cold=cold)
    plan = runtime_of(language).plan

    def broken_plan(job):
        broken = job.interpreter.command("-c", "import no_such_scanner")
        return replace(plan(job), function_driver=broken, program_drivers=(broken,))

    monkeypatch.setattr(runtime_of(language), "plan", broken_plan)
    with pytest.raises(GolfError, match="no_such_scanner"):
        judge(Entry(b"lambda n:n-~n", language), DOUBLING, options)
    result = judge(Entry(b"print(int(input())*2+1)", language), DOUBLING, options)
    assert (result.verdict, result.tier) == ("pass", "real")
