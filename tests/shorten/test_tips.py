"""Every tip's example is run before and after the tip, in one process for each language."""

import json
import re
import subprocess
import sys

import pytest
from helpers import interpreter

from golf.languages import LANGUAGES
from golf.shorten.tips import tips
from golf.shorten.tips.brackets import patched
from golf.shorten.tips.catalogue import tips_for, tokens_of
from golf.shorten.tips.matching import matches
from golf.shorten.tips.parsing import parse
from golf.shorten.tips.replacing import uses
from golf.shorten.tips.writing import written

# Each prints a line for each example: what it printed, its value, and the variables that it left.
PYTHON = """
import ast, contextlib, io, json, math, sys
for code in json.load(sys.stdin):
    names = dict(a=7, b=3, x=0, l=[3, 1, 2], m=[9, 4], g=[[1, 2], [3, 4]], s="golf", t="", u={1}, math=math)
    try:
        *before, last = ast.parse(code).body
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            exec(ast.unparse(before), names)
            value = (eval if isinstance(last, ast.Expr) else exec)(ast.unparse(last), names)
    except Exception as error:
        sys.exit(f"{code}: {error!r}")
    state = [names[name] for name in "ablmtu"]
    text = json.dumps([printed.getvalue() or (None if callable(value) else value), state], default=list)
    print(text.replace("true", "1").replace("false", "0"))
"""
JAVASCRIPT = """
for (const code of JSON.parse(require("fs").readFileSync(0))) {
    const names = {a: 7, b: 3, x: 0, l: [3, 1, 2], m: [9, 4], s: "golf", abs: Math.abs}
    const value = require("vm").runInNewContext(code, names)
    console.log(JSON.stringify([value, names.a, names.b], (_, it) => typeof it == "boolean" ? +it : it))
}
"""
RUBY = """
require "json"
def fresh(a = 7, b = 3, l = [3, 1, 2], s = "golf") = binding
JSON.parse($stdin.read).each { |code| names = fresh; print eval(code, names).inspect, eval("[a, b, l]", names), "\\0" }
"""


def output_of(command, codes):
    done = subprocess.run(command, input=json.dumps(codes), capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def run_python(codes, _):
    return output_of([sys.executable, "-W", "ignore", "-c", PYTHON], codes).splitlines()


def run_javascript(codes, _):
    return output_of([interpreter("javascript").path, "-e", JAVASCRIPT], codes).splitlines()


def run_ruby(codes, _):
    return output_of([interpreter("ruby").path, "-e", RUBY], codes).split("\0")[:-1]


def run_c(codes, folder):
    functions = [f"#define f f{at}\n#define y y{at}\n{code}\n" for at, code in enumerate(codes)]
    calls = [
        f'a=7;b=3;r=((int(*)())f{at})(4,5);printf("%d %d %d|",a,b,r);' for at in range(len(codes))
    ]
    (folder / "all.c").write_text(
        f'a,b,r,x;char*s="golf";\n{"".join(functions)}main(){{{"".join(calls)}}}'
    )
    gcc = [interpreter("c").path, "-w", "-std=gnu17", "-fpermissive"]
    output_of([*gcc, "-o", folder / "all", folder / "all.c"], [])
    return output_of([folder / "all"], []).split("|")[:-1]


def runnable(code, example, grammar):
    """Bare statements of C and JavaScript become a function's body."""
    if grammar == "c" and not re.search(r"\bf\(", example):
        return f"f(){{{code} return 0;}}"
    if grammar == "javascript" and example.endswith((";", "}")):
        return f"(_=>{{{code}}})()"
    return code


@pytest.mark.parametrize(
    ("grammar", "run"),
    [
        ("python", run_python),
        ("javascript", run_javascript),
        ("c", run_c),
        ("ruby", run_ruby),
    ],
)
def test_each_tip_changes_its_example_and_not_what_it_does(grammar, run, tmp_path):
    pairs, misfits = [], []
    for tip in tips_for(grammar):
        example = parse(
            written(tokens_of(tip.example), grammar) if grammar == "python" else tip.example,
            grammar,
        )
        example.new_name = "q"  # which is none of the variables that are compared
        before = written(example.tokens, grammar)
        found = list(matches(tip.pattern, example, {}))
        afters = (
            written(patched(example.tokens, use, grammar), grammar)
            for use in uses(tip, found, example)
        )
        if after := next((it for it in afters if it != before), None):
            pairs.append([runnable(code, tip.example, grammar) for code in (before, after)])
        else:
            misfits.append(tip.example)
    results = run([code for pair in pairs for code in pair], tmp_path)
    assert len(results) == 2 * len(pairs)
    wrong = [pair for at, pair in enumerate(pairs) if results[2 * at] != results[2 * at + 1]]
    assert not misfits + wrong, "\n".join(map(str, misfits + wrong))


@pytest.mark.parametrize(
    ("language", "code", "candidate", "name"),
    [
        ("python", "x=a+b\nprint(x*2,2-x,x+2)", "print((a+b)*2,2-(a+b),a+b+2)", "a value in place of its name"),
        ("python", "lambda s:2*(a if s else b)", "lambda s:2*[b,a][s]", "an index, or and/or, for if/else"),
        ("python", "f(list(a),list(b))", "f([*a],[*b])", "a splat"),
        ("python", "c and a<b and b<d", "c and a<b<d", "a shorter condition"),
        ("python", "lambda n:[range(n),range(2),range(3)]", "lambda n,a=range:[a(n),a(2),a(3)]", "a name for what is repeated"),
        ("python", "print('é',list(s))", "print('é',[*s])", "a splat"),
        ("python", "[abs(x)*2for x in l if abs(x)]", "[a*2for x in l if(a:=abs(x))]", "a name for what is repeated"),
        ("python", "n=len(s);f(len(s),n)", "n=len(s)\nf(n,n)", "a name for what is repeated"),
        ("python", "(n:=a+b)*n", "(a+b)*(a+b)", "a value in place of its name"),
        ("python", "exec('a=a+b;f(a);'*9)", "exec('a+=b;f(a);'*9)", "an assignment in place"),
        ("python", "[l[x]*x for x in range(3)if x]", "[a*x for x,a in enumerate(l)if x]", "looping over the items themselves"),
        ("python", "while i<1064:f()", "while i<2e3:f()", "a shorter number"),
        ("python", "f('4, .{9}')", "f('.{12}')", "a shorter string"),
        ("python", "from math import*\nprint(gcd(6,4),end='')", "import math as a\nprint(a.gcd(6,4),end='')", "a shorter import"),
        ("python2", "print list(s)", "print[*s]", "a splat"),
        ("javascript", "a=>Math.floor(a/2)*5", "a=>(a>>1)*5", "a conversion by an operator"),
        ("c", "r;f(n){for(;n;n=n/2)r=r+n;n=r;}", "r;f(n){for(;n;n/=2)r+=n;n=r;}", "an assignment in place"),
        ("ruby", "->a{a.map{|x|x*x}}", "->a{a.map{_1*_1}}", "a shorter block"),
    ],
)  # fmt: skip
def test_a_candidate_has_the_brackets_that_it_needs_and_its_tips_name(
    language, code, candidate, name
):
    assert (candidate, name) in list(tips(code, LANGUAGES[language].shortening))


@pytest.mark.parametrize(
    ("code", "nonsense"),
    [
        ("if a:b=1", "(b=1)"),  # a statement is no expression
        ("a-~b", "b+1"),  # this minus subtracts
        ("[x for x in l]+m", ",*m"),  # a comprehension is no list of items
        ("[x for x in(1,2)]", ">>"),  # this `in` is no test
        ("[x*2for x in range(a)]", "eval"),  # the item needs the loop's variable
    ],
)
def test_a_tip_leaves_alone_what_only_looks_like_its_pattern(code, nonsense):
    candidates = dict(tips(code, LANGUAGES["python"].shortening))
    assert not [candidate for candidate in candidates if nonsense in candidate]


def test_a_loops_heading_is_not_taken_for_statements():
    assert not [
        text
        for text, _ in tips("f(n){for(n=0;n<9;)n++;}", LANGUAGES["c"].shortening)
        if "n=0,n" in text
    ]


def test_a_pattern_fits_only_a_whole_part():
    assert not [
        text
        for text, _ in tips("a+1*b", LANGUAGES["python"].shortening)
        if "-~a" in text and "*b" in text
    ]


@pytest.mark.parametrize(
    "code",
    [
        "",
        "(((",
        "a)]",
        "def f(:\n  }}",
        "(" * 500 + "1" + ")" * 500,
        "x=" + "9" * 5000 + "==1",
        r"exec('\ud800'*9)",
        r"f('\N','')",
    ],
)
@pytest.mark.parametrize("language", ["python", "javascript", "c", "ruby", "jelly"])
def test_code_that_does_not_parse_raises_nothing(code, language):
    assert code not in dict(tips(code, LANGUAGES[language].shortening))
