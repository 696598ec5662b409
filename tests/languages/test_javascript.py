"""JavaScript in Node.js, written the ways that its golfers write it."""

import pytest
from helpers import (
    FEW_HANDS,
    INPUTS,
    assert_driver_agrees,
    assert_values_survive,
    challenge_of,
    judged,
    link_output,
    prepared,
    quickest,
)
from hypothesis import given, settings
from hypothesis import strategies as st

from golf.languages import wire
from golf.languages.wire import Form
from golf.running.runner import GaveUp

N = "(d=21-a-b)<10?52-4*d-(a>d)-(b>d)-(c>d):0"
ODD = challenge_of([([n], 2 * n + 1) for n in range(12)])
SQUARES = challenge_of([([[1, 2, 3]], [1, 4, 9]), ([[5, 4]], [25, 16]), ([[]], [])])
# For entries that cost a process per convention.
ONE_WAY = {"shape": "arguments", "numbers": "plain", "types": ""}


def judged_js(code, challenge=ODD, **options):
    return judged(code, "javascript", challenge=challenge, **options)


def packed(code):
    text = (code + " " * (len(code) % 2)).encode().decode("utf-16-be")
    return f"eval(unescape(escape`{text}`.replace(/u(..)/g,'$1%')))"


def assert_passes_quickly(result):
    assert (result.verdict, result.tier) == ("pass", "driver"), result.message


@pytest.mark.parametrize(
    "code",
    [
        f"a=>b=>c=>{N}",
        f"f=([a,b,c])=>{N}",
        f"k=0;(a,b,c)=>k+({N})",
        f"h=x=>x;function f(a,b,c){{return h({N})}}",
        f"function(a,b,c){{return {N}}}",
        f"const f=(a,b,c)=>console.log({N})",
    ],
)
def test_a_function_passes_and_its_link_prints_the_examples(code):
    result = judged_js(code, FEW_HANDS)
    assert_passes_quickly(result)
    assert (result.division, result.usage.convention.form) == ("values", "function")
    assert link_output(result).split() == [str(case.expected) for case in FEW_HANDS.task.examples]


@pytest.mark.parametrize(
    "code",
    [
        "f=n=>g(n)+1;g=f=>f*2;",
        "n=>g(n)+1,g=x=>x*2",
        "class A{static k=1};n=>console.dir(n*2+A.k)",
        "n=>2n*n+1n",
        "f=async n=>n?await f(n-1)+2:1",
        "String.prototype.k=1;n=>n*2+''.k",
        packed("f=n=>n?f(n-1)+2:1"),
        packed("console.log(process.argv[2]*2+1)"),
        "n=0;for(c of Buffer(process.argv[2]))n=n*10+c%48;process.exit(n-~n)",
    ],
)
def test_common_idioms_stay_on_the_fast_path(code):
    assert_passes_quickly(judged_js(code))


def test_a_helper_in_a_program_is_not_its_answer():
    assert judged_js("f=n=>n-~n;console.log(f(process.argv[2])+1)").verdict == "wrong"


@pytest.mark.parametrize(
    "code", ["function*(a){for(x of a)yield x*x}", "a=>{for(i in a)a[i]*=a[i]}"]
)
def test_a_link_shows_a_generators_items_and_a_changed_argument(code):
    result = judged_js(code, SQUARES)
    assert_passes_quickly(result)
    assert "[25, 16]" in link_output(result)


def test_a_link_awaits_an_answer():
    result = judged_js("n=>new Promise(give=>setTimeout(give,1,n-~n))")
    assert_passes_quickly(result)
    assert link_output(result).startswith("1\n3\n")


def test_a_link_keeps_printed_answers_apart():
    assert link_output(judged_js("n=>process.stdout.write(n-~n+'')")).startswith("1\n3\n")


@pytest.mark.parametrize(
    ("code", "engine"),
    [("alert(prompt()*2+1)", "browser"), ("n=>print(n-~n)", "shell"), ("write(readline()*2+1)", "shell")],
)  # fmt: skip
def test_another_engines_input_and_output_are_supplied_to_the_judge_and_the_link(code, engine):
    result = judged_js(code)
    assert_passes_quickly(result)
    assert result.engine == engine
    assert int(link_output(result).split()[0]) % 2 == 1


def test_flags_apply_to_the_entry_and_not_to_the_driver():
    result = judged_js("n=>gc()||n-~n", flags="--expose-gc", pins=ONE_WAY)
    assert (result.verdict, result.tier) == ("pass", "real")


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("n=>n%4?n-~n:x", "ReferenceError"),
        ("n=>{try{n>8&&process.exit()}catch{}return n-~n}", "exit"),
    ],
)
def test_a_crash_counts_its_input_and_judging_goes_on(code, cause):
    result = judged_js(code, pins=ONE_WAY)
    assert (result.verdict, result.cases, result.failed) == ("error", 12, 3)
    assert cause in result.message


@pytest.mark.parametrize(
    ("code", "verdict", "cause"),
    [
        ("a=>(", "error", "SyntaxError"),
        ("4*(a+b)", "invalid", "snippet"),
        ("n=>n-~n&&NaN", "wrong", ""),
        ("async n=>x", "error", "ReferenceError"),
        ("n=>({valueOf:_=>n-~n,toString:_=>n-~n+''})", "wrong", ""),
        ("n=>n?f(n-1)+2:1", "error", "f is not defined"),
        ("console.log(require`fs`.readFileSync(0)*2+1)", "error", "TypeError"),
        ("n=>{throw RangeError('out of memory')}", "error", "RangeError"),
    ],
)
def test_other_verdicts(code, verdict, cause):
    result = judged_js(code)
    assert result.verdict == verdict
    assert cause in result.message


@pytest.mark.parametrize(
    ("code", "seconds", "verdict", "cause"),
    [
        ("n=>{for(;;);}", 0.3, "timeout", "one input"),
        ("m=Buffer.alloc(2**30,1);a=>0", 30, "limit", "memory"),
        ("for(;;)console.log(1)", 30, "limit", "output"),
    ],
)
def test_limits_hold(code, seconds, verdict, cause):
    result = judged_js(code, seconds=seconds, pins=ONE_WAY)
    assert result.verdict == verdict
    assert cause in result.message


@pytest.mark.usefixtures("confined")
def test_node_is_confined(write):
    result = judged_js(f"a=>require('fs').readFileSync('{write('secret', 'kept_outside')}')+''")
    assert "EACCES" in result.message
    assert "kept_outside" not in repr(result)


@pytest.mark.parametrize(
    "code",
    [
        # What is read, and what one run may leave for the next.
        "k=typeof k=='undefined'?0:k+1;b=require('fs').readFileSync(0);"
        "Math.k=-~Math.k;Array.prototype.k=-~[].k;Buffer.k=-~Buffer.k;b.toString.k=-~b.toString.k;"
        "console.log(k,Math.k,[].k,Buffer.k,b.toString.k,console.log.call.k,Map.name);"
        "console.log(b,b+'',b.slice(1)+'',...b.map(x=>x%48),Buffer.from('a')[0]);"
        "console.log(process.argv.slice(2),[{a:1}],-0);process.argv.pop();console.log.call.k=Map=1;return;x",
        "s=require('fs').readFileSync('/dev/stdin','utf8');with(process)stdout.write(s),s||exit(),exitCode=3;s>9&&x",
        "process.stdin.on('data',d=>console.log(d[0]));console.log('first')",
        "require('readline').createInterface({input:process.stdin}).on('line',l=>console.log(l))",
        "console.log(1);console.log=0",
        "process.k=-~process.k;f=require('fs');f.k=-~f.k;console.log(process.k,f.k,f.readSync(0,Buffer(9)))",
        "try{process.exit()}catch{console.log('caught')}",
        "setTimeout(_=>console.log(2)||x);Promise.resolve(3).then(console.log);console.log(1)",
    ],
)
def test_the_driver_agrees_with_real_processes(code):
    assert_driver_agrees("javascript", code)


@pytest.mark.parametrize(
    "code",
    [
        "process.on('exit',_=>console.log(1))",
        "setInterval(_=>process.exit())",
        "require('os').k=1",
        "require('fs').writeFileSync('k','')",
        "if(process.argv[2])Math.k=1;console.log(Math.k)",
    ],
)
def test_the_driver_gives_up_rather_than_imitate(code):
    lines = [wire.program_line(*given) for given in INPUTS]
    with prepared("javascript", code) as ready, pytest.raises(GaveUp):
        quickest(ready, Form.PROGRAM).probe(lines, 30, lanes=1)


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**200), 2**200) | st.floats() | st.text(), st.lists
)


def test_any_value_survives():
    drawn = [2**64 + 1, 1e20, '"NaN{\u2028', [[]]]
    settings(max_examples=30)(given(VALUES)(lambda value: drawn.append(value)))()
    assert_values_survive("javascript", "x=>x", drawn, "bigint")
