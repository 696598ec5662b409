"""A link of each form, judged and then run with the site's own command."""

import pytest
from helpers import AS_IT_IS, challenge_of, judged
from sites import SITES, run_link, run_on_site

from golf.sharing import post
from golf.sharing.post import example_page

DOUBLE = challenge_of([([n], 2 * n) for n in (21, 3, 40)])
THREE = challenge_of([([5, 3, 2], 13), ([2, 7, 1], 13), ([4, 4, 9], 7), ([9, 1, 3], 6)])
TOTAL = challenge_of([([[4, 5, 9]], 18), ([[7]], 7), ([[1, 2]], 3)])
TIMES = challenge_of([([5, [4, 4]], 10), ([3, [7]], 3), ([2, [1, 2, 9]], 6)])
SQUARES = challenge_of([([n], (n + 2) ** 2) for n in range(6)], kind="sequence")
THIRDS = challenge_of([([n], n % 3 > 0) for n in range(1, 8)], "decision")
HOLE = challenge_of([([word], word + word) for word in ("ab", "c d", "e")], rules="code.golf")


def passing(code, language, challenge, **pins):
    result = judged(code, language, pins=pins, challenge=challenge)
    assert result.passed, result.message
    return result


def printed_by_link(result):
    """On one site. What differs on the other is the same for every form, and is in test_links."""
    return run_on_site(example_page(result), "ato")


@pytest.mark.parametrize(
    ("language", "code", "challenge", "first_line"),
    [
        ("python", "lambda a,b:lambda c:a*b-c", THREE, "f(5, 3)(2): expected 13, got 13"),
        ("javascript", "a=>(b,c)=>a*b-c", THREE, "f(5)(3, 2): expected 13, got 13"),
        ("python", "lambda n:lambda:n*2", DOUBLE, "f(21)(): expected 42, got 42"),
        ("javascript", "async n=>n*2", DOUBLE, "f(21): expected 42, got 42"),
        ("python", "lambda l,n:sum(l[:n])", TOTAL, "f([4, 5, 9], 3): expected 18, got 18"),
        ("php", "fn($n)=>$n*2", DOUBLE, "f(21): expected 42, got 42"),
        ("php", "function f($n){echo$n*2;}", DOUBLE, "f(21): expected 42, got 42"),
        ("bash", "f(){ echo $[$1*2];}", DOUBLE, "f(21): expected 42, got 42"),
        ("bash", "f()(echo $[$1*~-$#])", TIMES, "f(5, 4, 4): expected 10, got 10"),
        ("ruby", "->n{n*2}\n__END__\nx", DOUBLE, "f(21): expected 42, got 42"),
        ("perl", "sub{2*pop}", DOUBLE, "f(21): expected 42, got 42"),
        ("c", "f(n){return n*2;}", DOUBLE, "f(21): expected 42, got 42"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_call_is_shown_with_both_answers(language, code, challenge, first_line):
    printed = printed_by_link(passing(code, language, challenge))
    assert printed.splitlines()[0] == first_line
    assert printed.count(", got ") == len(challenge.cases)


def test_a_generators_items_are_shown():
    counts = challenge_of([([n], list(range(n))) for n in (3, 2, 5)])
    result = passing("lambda n:(k for k in range(n))", "python", counts)
    assert printed_by_link(result).startswith("f(3): expected [0, 1, 2], got [0, 1, 2]\n")


@pytest.mark.parametrize(
    ("language", "code"),
    [
        ("python", "lambda:int(input())*2"),
        ("ruby", "->{p gets.to_i*2}"),
        ("php", "fn()=>fgets(STDIN)*2"),
        ("bash", "f(){ read n;echo $[n*2];}"),
    ],
)
def test_a_function_that_reads_stdin_is_given_a_case(language, code):
    result = passing(code, language, DOUBLE, form="function", **AS_IT_IS)
    assert printed_by_link(result) == f"{DOUBLE.task.sample.expected}\n"


def test_a_function_that_decides_by_raising_ends_on_an_error():
    result = passing("lambda n:n/(n%3)", "python", THIRDS)
    assert "raises an error if and only if the answer is false" in post.answer(result, [])
    done = run_link(SITES["ato"](example_page(result)))
    assert done.stdout.count(b"no error") == 5
    assert b"f(3)" in done.stdout + done.stderr
    assert b"ZeroDivisionError" in done.stderr


@pytest.mark.parametrize(
    ("language", "code"),
    [
        ("python", "n=1\nwhile 1:n+=1;print(n*n)"),
        ("python", "def f(n=2):\n while 1:yield n*n;n+=1"),
        ("python", "def f(n=2):\n while 1:print(n*n);n+=1"),
        ("javascript", "function*f(n=2){for(;;)yield n*n++}"),
        ("c", 'n=1;f(){for(;++n;)printf("%d ",n*n);}'),
        ("php", "for($n=1;++$n;)echo$n*$n,' ';"),
        ("php", "function(){for($n=1;++$n;)yield$n*$n;}"),
        ("bash", "f()for((n=2;;n++)){ echo $[n*n];}"),
        ("awk", "BEGIN{for(n=2;;)print n++^2}"),
        ("ruby", "->{(2..).lazy.map{_1*_1}}"),
    ],
)
def test_an_endless_entrys_link_ends_after_the_known_terms(language, code):
    printed = printed_by_link(passing(code, language, SQUARES))
    assert printed.split() == ["4", "9", "16", "25", "36", "49"]


@pytest.mark.parametrize(
    ("language", "code"),
    [
        ("python", "import sys\nfor a in sys.argv[1:]:print(a*2)"),
        ("javascript", "for(a of arguments)print(a+a)"),
        ("perl", "say$_.$_ for@ARGV"),
        ("php", 'for(;$a=$argv[++$i];)echo"$a$a\n"'),
        ("bash", 'for a;{ echo "$a$a";}'),
        ("awk", "$0=$0$0"),
    ],
)
def test_a_holes_link_runs_every_case(language, code):
    result = passing(code, language, HOLE)
    assert printed_by_link(result).strip() == result.task.sample.expected


STAIRS = challenge_of([([n], "\n".join("#" * k for k in range(1, n + 1))) for n in (2, 1, 3)])


@pytest.mark.parametrize(
    ("language", "code"),
    [
        ("python", "lambda n:['#'*-~k for k in range(n)]"),
        ("javascript", "n=>[...Array(n)].map((_,k)=>'#'.repeat(k+1))"),
        ("java", 'n->java.util.Arrays.copyOf("# ## ###".split(" "),n)'),
        ("perl", "sub{map'#'x$_,1..pop}"),
        ("perl", "sub{[map'#'x$_,1..pop]}"),
        ("ruby", "->n{(1..n).map{?#*_1}}"),
        ("php", "fn($n)=>array_slice(['#','##','###'],0,$n)"),
    ],
)
def test_art_that_is_returned_as_a_list_of_lines_is_shown_as_art(language, code):
    result = passing(code, language, STAIRS, answer="lines", form="function")
    first, second = "f(2): expected\n#\n##\ngot\n#\n##\n\n", "f(1): expected\n#\ngot\n#\n\n"
    assert printed_by_link(result).startswith(first + second)
