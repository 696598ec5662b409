"""Bash, AWK and PHP, run as their golfers run them."""

import select
import subprocess

import pytest
from helpers import AS_IT_IS, challenge_of, interpreter, judged, link_output
from sites import SITES, run_on_site

from golf.languages import LANGUAGES, wire
from golf.languages.footers import Demonstration
from golf.languages.plan import Job
from golf.languages.runtime import runtime_of
from golf.languages.wire import Signature
from golf.sharing.links import Page

DOUBLE = challenge_of([([n], 2 * n) for n in (21, 3, 40)])
# Each convention costs a process, and a wrong entry would be tried on all.
ONE_WAY = {"shape": "arguments", "numbers": "plain", "notation": "bare"}


@pytest.mark.parametrize(
    ("language", "flags", "code"),
    [
        ("bash", "", "echo $[$1*2]"),
        ("bash", "", "seq `cat`|sed p|wc -l"),
        ("awk", "", "$0*=2"),
        ("awk", "-M", "BEGIN{print(2^99+ARGV[1]*2)%2^99}"),
        ("php", "", "<?=$argv[1]*2+$unset;"),
        ("php", "", "echo fgets(STDIN)*2;"),
        ("php", "-r", "echo$argv[1]*2,strstr('','<?');"),
        ("php", "-nR", "echo$argn*2;"),
        ("php", "-F", "<?=$argn*2;"),
    ],
)
def test_a_program_passes_and_runs_on_both_sites(language, flags, code):
    result = judged(code, language, flags, AS_IT_IS, DOUBLE)
    assert (result.verdict, result.division) == ("pass", "standard"), result.message
    assert {link_output(result, site).strip() for site in ("ato", "tio")} == {
        str(DOUBLE.task.sample.expected)
    }


@pytest.mark.parametrize(
    ("language", "flags", "code"),
    [("awk", "-vk=2", "$0*=k"), ("php", "-dprecision=2", "<?=$argv[1]*ini_get('precision');")],
)
def test_a_flag_that_carries_data_is_unranked(language, flags, code):
    result = judged(code, language, flags, challenge=DOUBLE)
    assert (result.verdict, result.division) == ("pass", "custom")


def test_a_bash_function_may_answer_by_its_status():
    result = judged("f()(exit $[$1*2])", "bash", challenge=DOUBLE)
    assert (result.verdict, result.settings["output"]) == ("pass", "returned")


def test_a_wrong_bash_function_is_shown_by_what_it_printed():
    result = judged("f()(echo $[$1*3])", "bash", pins=ONE_WAY, challenge=DOUBLE)
    assert result.failures[0].got.strip('"\\n') == "9"


def test_php_suggests_a_forgotten_flag():
    assert any(
        "--flags=-R" in note
        for note in judged("<?=$argn*2;", "php", pins=ONE_WAY, challenge=DOUBLE).notes
    )


@pytest.mark.parametrize(
    ("language", "code", "verdict", "cause"),
    [
        ("bash", "echo $(", "error", "unexpected EOF"),
        ("awk", "{print)}", "error", "syntax error"),
        ("awk", "BEGIN{print 1/z}", "error", "division by zero"),
        ("php", "echo(", "error", "Unclosed"),
        ("php", "echo str_repeat('x',2**30);", "limit", "memory"),
    ],
)
def test_other_verdicts(language, code, verdict, cause):
    result = judged(code, language, pins=ONE_WAY, challenge=DOUBLE)
    assert result.verdict == verdict
    assert cause in result.message


@pytest.mark.usefixtures("confined")
@pytest.mark.parametrize(
    ("language", "code"),
    [
        ("bash", "echo tried`cat {}`"),
        ("awk", 'BEGIN{{getline s<"{}";print"tried"s}}'),
        ("php", "echo'tried',file_get_contents('{}');"),
    ],
)
def test_each_interpreter_is_confined(write, language, code):
    result = judged(
        code.format(write("secret", "kept_outside")), language, pins=ONE_WAY, challenge=DOUBLE
    )
    assert "tried" in result.failures[0].got
    assert "kept_outside" not in repr(result)


@pytest.fixture
def planned(write):
    def planned(language, code, **settings):
        job = Job(
            LANGUAGES[language],
            interpreter(language),
            write("entry", code),
            code.encode(),
            (),
            None,
            **settings,
        )
        return runtime_of(LANGUAGES[language]).plan(job)

    return planned


@pytest.fixture
def linked(planned):
    """What a function prints between its header and footer."""

    def linked(language, code, calls, signature="", stdin="", site="ato", **settings):
        function, record = planned(language, code).function, LANGUAGES[language]
        shown = Demonstration(code.encode(), function, Signature(signature), calls, **settings)
        page = Page(record, code.encode(), stdin=stdin).between(*runtime_of(record).wrap(shown))
        return run_on_site(page, site)

    return linked


@pytest.mark.parametrize(
    ("language", "code"),
    [
        ("php", "fn($n)=>$n*2"),
        ("php", "<?php $g=fn($n)=>$n*2;"),
        ("php", "function($n){return$n*2;}"),
        ("php", "<?function g($n){return$n?g($n-1)+2:0;}?>"),
        ("php", "function f($n){return g($n);}function g($n,$k='}'){return$n*2;}"),
        ("php", "function g($n){return$n;}fn($n)=>g($n)*2"),
        ("bash", "g(){ return $[$1*2];}"),
        ("bash", "function g { return $[$1*2];}"),
        ("bash", "f()(g $1 2);g()(exit $[$1*$2])"),
        ("bash", "f()if(($1));then f $[$1-1];return $[$?+2];fi"),
    ],
)
def test_a_function_is_found_and_replies_through_its_footer(linked, language, code):
    assert linked(language, code, [[[2]], [[21]]], "status", mark="M") == "M:rM;M:v4M;M:v42M;"


@pytest.mark.parametrize(
    ("language", "code"),
    [
        ("php", "function f($n){return$n*2;}echo f($argv[1]);"),
        ("php", "echo f($argv[1]);function f($n){return$n*2;}"),
        ("php", "echo'function f(){}';"),
        ("bash", "f(){ echo $[$1*2];};f $1"),
        ("bash", "a=();echo 'f(){ :;}'"),
    ],
)
def test_a_program_is_not_taken_for_a_function(planned, language, code):
    assert planned(language, code).function == ""


def test_values_survive_a_php_function(linked):
    given = [-1, 2.5, True, None, 'é"$a\\\n<?\0', [[1], []], float("-inf")]
    replies = linked("php", "fn($v)=>$v", [[[value]] for value in given], mark="MARK")
    texts = [reply.removeprefix("MARK:v") for reply in replies.split("MARK;")[1:-1]]
    assert list(map(wire.value_in, texts)) == given


CAPTIONS = [("%s '$a\" ", " é")]


@pytest.mark.parametrize(
    ("language", "code", "call", "settings", "printed"),
    [
        ("php", "fn($a)=>fn($b)=>[$a,$b]", [[1], ["x"]], {}, '[1, "x"]\n'),
        ("php", "function(&$a){sort($a);}", [[[2, 1]]], {"watched": 0}, "[1, 2]\n"),
        ("php", "fn($s)=>$s", [["a\nb"]], {"captions": CAPTIONS}, "%s '$a\" a\nb é\n"),
        ("php", "function(){for($n=1;;)yield$n*=2;}", [[]], {"terms": 3}, "2\n4\n8\n"),
        ("php", "fn()=>fgets(STDIN)*2", [[]], {"stdin": "4"}, "8\n"),
        ("bash", "f()(echo -n $1)", [["*a"]], {"captions": CAPTIONS, "prints": True}, "%s '$a\" *a é\n"),
        ("bash", "f()(return $#)", [[[1, 2, 3]]], {}, "1\n"),
        ("bash", "f()(rev)", [[]], {"stdin": "ab\n", "prints": True}, "ba\n"),
    ],
    ids=range(8),
)  # fmt: skip
def test_a_link_shows_each_way_to_call_a_function(linked, language, code, call, settings, printed):
    assert {linked(language, code, [call], site=site, **settings) for site in SITES} == {printed}


@pytest.mark.parametrize("variable", ["$n", "$left"])
def test_a_php_link_counts_terms_in_no_variable_of_the_entry(linked, variable):
    code = f"function(){{global{variable};foreach([2,4,6,8]as{variable})yield{variable};}}"
    assert linked("php", code, [[[]]], terms=3) == "2\n4\n6\n"


def started(command, *arguments):
    environment = {"PATH": "/usr/bin:/bin", **command.environment}
    words = [*command.arguments, *arguments]
    return subprocess.Popen(
        words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment, text=True
    )


@pytest.mark.parametrize(
    ("language", "code"),
    [
        ("awk", 'BEGIN{print 1;getline<"/dev/stdin"}'),
        ("bash", """awk 'BEGIN{print 1;getline<"/dev/stdin"}'"""),
        ("php", 'echo"1\n";fgets(STDIN);'),
    ],
)
def test_an_endless_programs_output_is_not_held_back(planned, language, code):
    with started(planned(language, code, is_endless=True).process) as process:
        assert select.select([process.stdout], [], [], 30)[0]
        assert process.stdout.readline() == "1\n"
