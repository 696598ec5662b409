"""Python 3 and 2. Each driver must give what real processes give, and must really have run."""

import subprocess
import venv
from dataclasses import replace

import pytest
from helpers import (
    AS_IT_IS,
    DOUBLING,
    FEW_HANDS,
    INPUTS,
    VALUES,
    assert_driver_agrees,
    assert_values_survive,
    challenge_of,
    interpreter,
    judged,
    link_output,
    on_any_system,
    prepared,
    program_outcomes,
    quickest,
    with_n,
)
from hypothesis import given, settings
from hypothesis import strategies as st

from golf.challenges.entry import Entry
from golf.errors import GolfError
from golf.judging.explain import DISAGREEMENT, UNSTEADY
from golf.judging.judge import judge
from golf.judging.options import Options
from golf.languages import LANGUAGES, discovery, wire
from golf.languages.footers import Demonstration
from golf.languages.python.packages import with_packages as in_empty_environment
from golf.languages.runtime import runtime_of
from golf.languages.wire import Fact, Form, Outcome, Signature
from golf.running.limits import Limits

FROM_CODES = "(82%a+83%b)%58"
FUNCTIONS = [
    ("python", "lambda a,b,c:(a+b>11)*(4*(a+b)-32-sum(x+a+b>21 for x in(a,b,c)))", "values"),
    ("python", "f=4\nlambda*s:(t:=s[0]+s[1])//12 and f*t-32-sum(x+t>21 for x in s)", "values"),
    ("python", f"def g(s):a,b,c=s;d={FROM_CODES};print(d//12*~d%49+d//a+d//b+d//c)", "codes"),
    ("python2", f"def f((a,b,c)):d={FROM_CODES};return d/12*~d%49+d/a+d/b+d/c", "codes"),
    ("python2", "lambda a,b,c:(a+b>11)*(4*(a+b)-32L-sum(x+a+b>21for x in(a,b,c)))", "values"),
]  # fmt: skip
PYTHON_SHARED = [
    "print(input())",
    "x=input('?');print(x,input())",
    "try:k+=1\nexcept Exception:k=0\nprint(k,input())",
    "print(open(0).read())",
    "print(*open(0,'rb'))",
    "import sys;print(sys.argv.pop()[-1],sys.stdin.buffer.read())",
    "from sys import*\nstdout.write(stdin.readline());stderr.write('x');exit(3)",
    "from math import*\npi+=1;print(pi,eval(input()))",
    "import re,fractions;print(re.findall('.',input()),fractions.Fraction(2,4))",
    "exec('k=input()');print(k);exit('bye')",
    "exit(print(input()))",
    "print(input());1/0",
    "print=lambda x:0;input=0;print(input)",
    "def f(k):return k and f(k-1)\nprint(f(990),input())",
    "def f(k):return k and f(k-1)\nprint(f(1001),input())",
]
PYTHON_ISOLATED = [
    "import math;math.e+=1;print(math.e,input())",
    "import builtins;print(len(input()));builtins.len=builtins.vars=builtins.str=None",
    "__builtins__.k=getattr(__builtins__,'k',0)+1;print(k)",
    "import sys;print(input());sys.stdout=None",
    "import sys;sys.stdout=sys.stderr;print(input())",
    "import sys;print(input());sys.stdout.close();sys.stdin.close()",
    "from sys import*\nprint(len(path)==len(path[:]),path.pop(0)[-1:]>'',getrecursionlimit()>0)",
    "from sys import*\nmodules['k']=modules.get('k',0)+1;print(modules['k'])",
    "import os;os.write(1,os.read(0,2));os.close(1)",
    "import os;print('lost');os._exit(0)",
    "import os;print(os.environ.get('K'),os.listdir());os.environ['K']='1';os.mkdir('d');input()",
    "f=open(1,'w');f.write(input())",
    "print(open(0).read());print(open(0).read())",
    "print(open('/dev/stdin').read())",
    "import atexit;atexit.register(print,input())",
    "import threading,time;threading.Thread(target=lambda:time.sleep(.01)or print(1)).start()",
    "class K:\n def __del__(_):print('gone')\nk=K();input()",
    "exec('import math;math.e+=1;print(math.e)')",
    'print(eval(\'__import__("sys").path.append(0)or __import__("sys").path.count(0)\'))',
    "import fractions as f;F=f.Fraction;print(F(1,2));F.__str__=lambda _:'x'",
    "import sys;print(__name__,sys.modules[__name__].__dict__ is globals(),'re'in sys.modules)",
    "import sys;print(sys.stdin.seek(1),sys.stdin.read())",
    "import os;def_=os.fork();print(def_>0,flush=True)if def_ and os.wait()else 0",
    "def f(k):return k and f(k-1)\nimport os;print(f(990),input())",
    "def f(k):return k and f(k-1)\nimport os;print(f(1001),input())",
    "import this",
]
PYTHON2 = [
    "print input()+1,",
    "print raw_input(),;print`3`",
    "try:k+=1\nexcept Exception:k=0\nprint k,input()",
    "import sys;print sys.stdin.read(),sys.argv[1:]",
    "import math;math.e+=1;print math.e",
    "exec'print input()';exit()",
    "print eval('1/2'),input();exit(1)",
    "from __future__ import division\nprint eval('1/2'),input()",
    "__builtins__.k=getattr(__builtins__,'k',0)+1;print k",
]
SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | st.text()


@pytest.mark.parametrize(("language", "code", "division"), FUNCTIONS)
def test_a_function_passes_and_its_link_prints_the_six_examples(language, code, division):
    result = judged(code, language)
    assert (result.verdict, result.division, result.tier) == ("pass", division, "driver")
    assert result.settings["form"] == "function"
    assert link_output(result).split() == ["0", "0", "45", "45", "30", "29"]


def test_a_link_shows_false_as_the_zero_that_it_counts_for():
    assert link_output(judged(VALUES)).split()[:3] == ["0", "0", "45"]


def test_a_link_shows_the_argument_that_holds_the_answer():
    assert link_output(judged(with_n("def f(l):l[:]=n(l),"))).split()[-2:] == ["[30]", "[29]"]


@pytest.mark.parametrize("code", PYTHON_ISOLATED)
def test_a_forked_program_agrees_with_real_processes(code):
    assert_driver_agrees("python", code)


@pytest.mark.parametrize("code", PYTHON2)
def test_a_python_2_program_agrees_with_real_processes(code):
    assert_driver_agrees("python2", code)


@pytest.mark.parametrize("code", PYTHON_SHARED)
def test_pure_programs_share_a_process_and_agree_with_plain_python(write, code):
    facts, shared = program_outcomes("python", code)
    assert Fact.REUSABLE in facts
    command = [in_empty_environment(interpreter("python")).path, "-I", write("entry.py", code)]
    plain = [
        subprocess.run(
            [*command, *arguments], input=stdin, capture_output=True, text=True, timeout=60
        )
        for stdin, arguments in INPUTS
    ]
    assert shared == [(done.returncode, done.stdout) for done in plain]


@pytest.mark.parametrize("language", ["python", "python2"])
@pytest.mark.parametrize("impurity", ["", "import os\n"])
def test_a_function_can_recurse_as_deep_as_in_a_real_process_and_no_deeper(language, impurity):
    code = impurity + "def f(n):\n try:return 1+f(n)\n except Exception:return 0\nlambda n:f(n)"
    with prepared(language, code) as ready:
        assert ready.definition.function
        fast, real = (
            runner.run([wire.function_line([[1]])]).replies
            for runner in ready.runners(Form.FUNCTION)
        )
    assert int(real[0].text) > 900
    assert int(real[0].text) - int(fast[0].text) == (1 if language == "python2" else 0)


@pytest.mark.parametrize("language", ["python", "python2"])
@pytest.mark.parametrize("impurity", ["", "import os\n"])
def test_a_program_passes_just_as_deep_as_a_real_process_can_go(language, impurity):
    probing = "def f(n):\n try:return 1+f(n)\n except Exception:return 0\nprint(f(0))"
    fast, real = (
        int(program_outcomes(language, impurity + probing, cold=c)[1][0][1]) for c in (0, 1)
    )
    assert real - 5 <= fast <= real
    code = impurity + "f=lambda n:n and 2+f(n-1)\nprint(f(int(input())))"
    for deepest, verdict in (real, "pass"), (real + 1, "error"):
        doubling = challenge_of([([n], 2 * n) for n in (3, deepest)])
        pins = AS_IT_IS | {"form": "program", "shape": "lines", "newline": True}
        assert judged(code, language, challenge=doubling, pins=pins).verdict == verdict


def test_cold_gives_the_same_result_on_every_input():
    code = with_n("s=input();print(n(s)+(s[:2]=='KQ'))")
    pins = {"shape": "joined", "case": "upper", "ace": "letter", "order": "last", "newline": True}
    limits = Limits(counting_seconds=600)
    fast, cold = (
        judged(code, pins=pins, challenge=FEW_HANDS, limits=limits, cold=c) for c in (False, True)
    )
    assert (fast.tier, cold.tier, cold.verdict) == ("driver", "real", "wrong")
    assert (fast.failures, fast.settings) == (cold.failures, cold.settings)


@pytest.mark.parametrize(
    ("language", "code", "verdict"),
    [
        # Only under a driver is there a frame above the entry's.
        ("python", "import sys;print(2*int(input())+1+bool(sys._getframe().f_back))", "pass"),
        ("python", "import sys;print(2*int(input())+bool(sys._getframe().f_back))", "wrong"),
        ("python", "import sys;lambda n:2*n+1+bool(sys._getframe(1).f_back)", "pass"),
        ("python", "import sys;lambda n:2*n+bool(sys._getframe(1).f_back)", "wrong"),
    ],
)
def test_real_processes_overrule_the_fast_path(language, code, verdict):
    result = judged(code, language, challenge=DOUBLING, pins=AS_IT_IS)
    assert (result.verdict, result.tier) == (verdict, "real")
    assert DISAGREEMENT in result.notes


def test_a_program_that_only_the_driver_cannot_compile_gets_real_processes():
    result = judged("print 2*input()+1#\0", "python2", challenge=DOUBLING, pins=AS_IT_IS)
    assert (result.verdict, result.tier) == ("pass", "real")


def test_a_function_that_cannot_be_used_again_is_told_so():
    result = judged("import os;lambda n,k=[]:k.append(0)or 2*n+(len(k)<9)", challenge=DOUBLING)
    assert (result.verdict, result.failed, result.notes) == ("wrong", 4, (UNSTEADY,))


def test_a_packed_program_stays_on_the_fast_path():
    packed = b"print(2*int(input())+1) ".decode("utf-16-le")
    result = judged(f"exec(bytes('{packed}','u16')[2:])", challenge=DOUBLING)
    assert (result.verdict, result.tier, result.notes) == ("pass", "driver", ())


def test_recursion_through_eval_is_not_cut_short():
    code = "f=lambda k:k and eval('f(k-1)');print(2*int(input())+1+f(300))"
    assert judged(code, challenge=DOUBLING).passed


def test_a_drivers_own_error_is_not_hidden_by_real_ones_under_other_conventions():
    code = "a,b,c=map(int,input().split());d=21-a-b;f=lambda k:k and eval('f(k-1)');print((d<10)*(52-4*d-(a>d)-(b>d)-(c>d))+f(400))"
    assert judged(code, challenge=FEW_HANDS).passed


@pytest.mark.parametrize("language", ["python", "python2"])
@settings(max_examples=3)
@given(st.lists(st.recursive(SCALARS, st.lists, max_leaves=8), min_size=8, max_size=12))
def test_any_value_survives(language, values):
    assert_values_survive(language, "lambda x:x", [*values, 10**5000, "\U0001f601\0\n", [[], [""]]])


@pytest.mark.parametrize(
    ("language", "code", "hint"),
    [("python", b"print 0", "--language python2"), ("python", b"print('\xe9')", "#coding:L1")],
)
def test_a_likely_mistake_is_named(language, code, hint):
    assert any(hint in note for note in judged(code, language, challenge=DOUBLING).notes)


@pytest.mark.parametrize(
    "code",
    [
        b"#coding:L1\nlambda n:2*n+(ord('\xe9')==233)",
        b"#coding:L1\nlambda n:2*n+len('\xc3\xa9')-1",
        "a='\x01é';lambda n:2*n+len('é')".encode(),
    ],
)
def test_a_nameless_function_keeps_its_text_in_any_encoding(code):
    assert judged(code, challenge=challenge_of([([n], 2 * n + 1) for n in range(3)])).passed


def test_python_2_needs_its_encoding_declared():
    result = judged("print 'é'", "python2", challenge=DOUBLING)
    assert (result.verdict, "Non-ASCII" in result.message) == ("error", True)


def test_an_input_that_cases_share_is_run_once():
    lines = [wire.program_line(stdin) for stdin in "abaab"]
    with prepared("python", "import os;print(input(),os.getpid())") as ready:
        replies = quickest(ready, Form.PROGRAM).run(lines).replies
    assert [reply.printed[0] for reply in replies] == list("abaab")
    assert len(set(replies)) == 2


def test_a_file_in_no_encoding_is_an_error_without_a_process_for_each_input():
    result = judged(b"print('\xe9')")
    assert (result.verdict, result.cases) == ("error", 0)


def function_replies(code, *calls, language="python", flags=""):
    with prepared(language, code, flags) as ready:
        assert ready.definition.function
        return quickest(ready, Form.FUNCTION).probe(
            list(map(wire.function_line, calls)), 30, lanes=1
        )


@pytest.mark.parametrize("language", ["python", "python2"])
def test_calls_may_be_grouped_in_any_way_and_any_step_may_misfit(language):
    calls = [[1, 2], []], [[1, 2], [4]], [[1], [2]], [[1, 2], [3, 4]], [[1, 2], [], []]
    replies = function_replies("lambda a,b:lambda c=0:a+b+c", *calls, language=language)
    assert [reply.text for reply in replies[:2]] == ["3", "7"]
    assert {reply.outcome for reply in replies[2:]} == {Outcome.MISFIT}


def test_a_call_is_never_changed_by_an_earlier_one():
    replies = function_replies("lambda l:l.pop()", *[[[[1, 2]]]] * 3)
    assert [reply.text for reply in replies] == ["2"] * 3


@pytest.mark.parametrize("flags", ["-I", "-S", "-P"])
def test_the_driver_starts_whatever_a_flag_does_to_the_path(flags):
    assert function_replies("lambda n:[n]", [[1]], flags=flags)[0].text == "[1]"


@pytest.mark.parametrize(
    ("code", "function"),
    [
        ("lambda:input()", "1:0"),
        ("I=input\ndef f():print(I(),*open(0))", "f"),
        ("f=lambda n:n\nprint(f(input()))", ""),
        ("import sys;f=lambda n:n\nfor l in sys.stdin:print(f(l))", ""),
    ],
)
def test_only_code_that_reads_while_it_is_defined_is_no_function(code, function):
    with prepared("python", code) as ready:
        assert ready.definition.function == function


@pytest.mark.parametrize(
    "code",
    [
        "import asyncio\nasync def f(n):await asyncio.sleep(0);return n-~n",
        "async def f(n):print(n-~n)",
    ],
)
def test_an_async_function_is_awaited_here_and_in_its_link(code):
    result = judged(code, challenge=challenge_of([([5], 11), ([7], 15)]))
    assert (result.verdict, result.tier, result.notes) == ("pass", "driver", ())
    assert link_output(result).split() == ["11", "15"]


@pytest.mark.parametrize("language", ["python", "python2"])
@pytest.mark.parametrize(
    ("code", "calls", "options", "printed"),
    [
        ("lambda n:(iter([n,i])for i in(1,2))", [[[0]]], {}, "[[0, 1], [0, 2]]\n"),
        ("lambda n:'/\\\\\\n'*n+'#'", [[[1]]], {"captions": [('é"%s\n', " 5%")]}, 'é"%s\n/\\\n# 5%\n'),
        ("def f(n):print(n)", [[[1]]], {"captions": [("<", ">")], "prints": True}, "<1\n>\n"),
        ("def f():print(1)", [[[]]], {"prints": True}, "1\n"),
        ("def f(n=0):\n while 1:n+=2;yield n", [[[]]], {"terms": 3}, "2\n4\n6\n"),
        ("lambda a:lambda l:l.append(a)", [[[2], [[1]]]], {"watched": 1}, "[1, 2]\n"),
    ],
)  # fmt: skip
def test_a_footer_shows_each_answer_as_a_reader_would_want(language, code, calls, options, printed):
    function = "f" if code.startswith("def") else "1:0"
    shown = Demonstration(code.encode(), function, Signature(), calls, **options)
    header, footer = runtime_of(LANGUAGES[language]).wrap(shown)
    command = [interpreter(language).path, "-c", "\n".join([header, code, footer])]
    assert subprocess.check_output(command, encoding="utf-8", timeout=60) == printed


def test_an_endless_program_is_heard_before_it_fills_a_buffer():
    squares = challenge_of([([n], n * n) for n in range(4)], kind="sequence")
    code, pins = "for n in range(5):print(n*n)\nwhile 1:0", {"form": "program", "answer": "endless"}
    assert judged(code, pins=pins, challenge=squares).passed


def test_code_golf_gives_python_its_code_on_stdin():
    hole = challenge_of([(["a"], "a-"), (["b"], "b-")], rules="code.golf")
    assert judged("import sys\nfor a in sys.argv[1:]:print(a+sys.argv[0])", challenge=hole).passed


def test_a_fault_of_the_driver_is_never_the_entrys(write):
    broken = write("json.py", "raise SystemError('no scanner')")
    python = interpreter("python")
    python = replace(
        python,
        readable=(*python.readable, str(broken.parent)),
        environment={"PYTHONPATH": str(broken.parent)},
    )
    with pytest.raises(GolfError, match="the driver failed: SystemError: no scanner"):
        judge(Entry(b"lambda n:n-~n", LANGUAGES["python"], interpreter=python), DOUBLING, Options())


def with_packages(code, *packages, challenge=DOUBLING, python=None):
    entry = Entry(code.encode(), LANGUAGES["python"], interpreter=python, packages=packages)
    return on_any_system(
        judge(entry, challenge, Options(limits=Limits(seconds=30, repeating_seconds=0)))
    )


def test_numpys_scalars_and_arrays_are_plain_values():
    code = "import numpy as N\nlambda n:[N.eye(2,dtype=int)@[n,1],N.int8(n),N.bool_(n),N.half(.5)]"
    result = with_packages(code, "numpy", challenge=challenge_of([([3], [[3, 1], 3, True, 0.5])]))
    assert (result.verdict, result.tier, result.notes) == ("pass", "driver", ())


@pytest.fixture
def environment(tmp_path):
    """A Python whose package `outer-kit` needs `inner`, and would like `other`."""
    venv.create(tmp_path, symlinks=True)
    (folder,) = tmp_path.glob("lib/*/site-packages")
    needs = "Requires-Dist: Inner>=1\nRequires-Dist: other; extra == 'all'\nRequires-Dist: absent\n"
    for name, modules, more in [
        ("outer_kit", {"outer": "from inner import K", "reference/__init__": ""}, needs),
        ("inner", {"inner": "K=2"}, ""),
        ("other", {"other": ""}, ""),
    ]:
        (about := folder / f"{name}-1.dist-info").mkdir()
        (about / "METADATA").write_text(f"Name: {name}\nVersion: 1\n{more}")
        (about / "RECORD").write_text("".join(f"{module}.py,,\n" for module in modules))
        for module, text in modules.items():
            (folder / module).parent.mkdir(exist_ok=True)
            (folder / f"{module}.py").write_text(text)
    return discovery.started(LANGUAGES["python"], str(tmp_path / "bin/python"))


def test_an_entry_gets_its_packages_and_what_they_require_and_no_more(environment):
    def importing(modules):
        return with_packages(f"import {modules}\nlambda n:outer.K*n+1", "outer", python=environment)

    assert importing("outer,inner").passed
    assert "No module named 'reference'" in importing("outer,reference").message
    assert "--with other" in importing("outer,other").notes[0]


def test_a_package_that_is_not_installed_is_named(environment):
    result = with_packages("lambda n:n", "numpy", python=environment)
    assert (result.verdict, "--with numpy: no such" in result.message) == ("unavailable", True)


@pytest.mark.parametrize(
    ("code", "is_sealed"),
    [
        ("f=lambda n:n and 1+f(n-1)", True),
        ("from math import*\nlambda n:print(f'{pi:.{n}f}')", True),
        ("lambda n:eval(n)", False),
        ("lambda n:n is 300", False),
        ("lambda n:id(n)", False),
        ("f=lambda n:'{0.__code__}'.format(f)", False),
        ("def f(n):\n try:return 1+f(n)\n except Exception:return 0", False),
        ("import os\nlambda n:n", False),
    ],
)
def test_code_is_sealed_only_if_it_has_no_way_to_notice_the_driver(code, is_sealed):
    with prepared("python", code) as ready:
        assert ready.definition.function
        assert (Fact.SEALED in ready.facts) == is_sealed


@pytest.mark.parametrize(
    ("language", "code", "may_be_a_program"),
    [
        ("python", "def f(n):print(n)", False),
        ("python", "f=lambda n:print(n)\nf(7)", True),
        ("python", "lambda n=print(7):n", True),
        ("python", "@print\ndef g():0\nf=lambda n:n", True),
        ("javascript", "f=n=>console.log(n)", False),
        ("javascript", "f=n=>console.log(n);f(7)", True),
        ("javascript", "console.log(7)||(n=>n)", True),
    ],
)
def test_code_that_only_defines_a_function_is_not_tried_as_a_program(
    language, code, may_be_a_program
):
    with prepared(language, code) as ready:
        assert ready.definition.function
        assert (Fact.NO_PROGRAM not in ready.facts) == may_be_a_program
