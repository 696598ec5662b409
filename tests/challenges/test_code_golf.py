"""code.golf's rules: a pass here is one that the site would give."""

import pytest
from helpers import challenge_of, interpreter, invoke, json_lines, judged

from golf.challenges.breakdown import guessed_breakdowns, run_of
from golf.challenges.entry import Entry
from golf.errors import Refused
from golf.languages import LANGUAGES

pytestmark = pytest.mark.usefixtures("one_workspace")


def hole_of(cases, **settings):
    return challenge_of(cases, rules="code.golf", **settings)


def printing(text, **settings):
    return hole_of([([], text)], kind="output", **settings)


HELLO = printing("hello")
TWICE = hole_of([([word], word * 2) for word in ("ab", "c d", "-e", "é")])
QUINE = hole_of([], kind="quine")
EACH = "import sys\nfor a in sys.argv[1:]:"


@pytest.mark.parametrize(
    ("hole", "output", "passes"),
    [
        (HELLO, "hello \t\r\n\n", True),
        (HELLO, "[hello]", False),
        (HELLO, '"hello"', False),
        (HELLO, "\nhello", False),
        (HELLO, " hello", False),
        (HELLO, "Hello", False),
        (printing("1"), "1.0", False),
        (printing(""), "", False),
        (printing("hello", compare="ignore-case"), "HeLLo", True),
        (printing("a\nb\nb", compare="any-order"), "b \na\nb", True),
        (printing("a\nb\nb", compare="any-order"), "a\na\nb", False),
        (printing("a\nb\n\nc", compare="any-order", delimiter="\n\n"), "c\n\na\nb", True),
        (printing("a\nb\n\nc", compare="any-order", delimiter="\n\n"), "b\na\n\nc", False),
    ],
)
def test_output_is_compared_as_trimmed_text(hole, output, passes):
    assert judged(f"print(end={output!r})", challenge=hole).passed == passes


@pytest.mark.parametrize(
    ("code", "passes"),
    [
        (EACH + "print(a*2,' ')", True),
        (EACH + "print(a*2)\n1/0", True),
        ("import sys\nk=2\nfor a in sys.argv[1:]:print(a*k);k=1", False),
        ("print('abab\\nc dc d\\n-e-e\\néé')", False),
        ("print(input()*2)", False),
        ("lambda a:a*2", False),
    ],
)
def test_one_run_is_given_every_case(code, passes):
    assert judged(code, challenge=TWICE).passed == passes


def test_answers_of_several_lines_are_parted_by_an_empty_one():
    hole = hole_of([(["a"], "a\na"), (["b"], "b\nb")])
    codes = (f"{EACH}print(a+'\\n'+a+{end!r})" for end in ("\n", ""))
    assert [judged(code, challenge=hole).passed for code in codes] == [True, False]


def test_a_hole_has_the_sites_limits():
    limits = TWICE.rules.limits
    assert (limits.seconds, limits.output) == (5, 128 * 1024)


@pytest.mark.parametrize(
    ("language", "code"),
    [
        ("javascript", "for(a of arguments)print(a+a)"),
        ("perl", "say$_.$_ for@ARGV"),
        ("ruby", "$*.map{puts _1*2}"),
        ("bash", 'for a;{ echo "$a$a";}'),
        ("awk", "$0=$0$0"),
        ("php", 'for(;$a=$argv[++$i];)echo"$a$a\n"'),
        ("c", 'main(c,v)char**v;{for(;*++v;)printf("%s%s\\n",*v,*v);}'),
        ("java", "interface M{static void main(String[]v){for(var a:v)System.out.println(a+a);}}"),
        ("05ab1e", "|vyy«,"),
        ("python2", EACH + "print a*2"),
    ],
)
def test_each_language_gets_the_arguments(language, code):
    assert judged(code, language, challenge=TWICE).verdict == "pass"


@pytest.mark.parametrize(
    ("language", "code", "passes"),
    [
        ("ruby", "puts gets\n__END__\nhello", True),
        ("ruby", "puts DATA.read\n__END__\nhello", True),
        ("bash", "read a\nhello\necho $a", True),
        ("bash", "bash -c 'echo hello'", True),
        ("bash", "echo hello>~/a;echo $(<~/a)", True),
        ("perl", "print<DATA>\n__END__\nhello", False),
        ("php", 'echo"hello"//', False),
        ("javascript", "print('hello');quit(1)", True),
        ("javascript", "print('hello');x", False),  # V8's shell prints the error too
        ("javascript", "print('hello');(f=_=>f())()", False),
        ("awk", '@include"ord";BEGIN{print"hello"}', False),
        (
            "java",
            'interface A{static void main(String[]a){System.out.print("hello");}}class B{}',
            True,
        ),
        (
            "java",
            'class B{}interface A{static void main(String[]a){System.out.print("hello");}}',
            False,
        ),
        ("python", "print(open(0).read()or'hello')", True),
        ("python", "open(__file__);print('hello')", False),
    ],
)
def test_code_reaches_its_interpreter_as_on_the_site(language, code, passes):
    assert judged(code, language, challenge=HELLO).passed == passes


@pytest.mark.parametrize(
    ("language", "template", "has", "lacks"),
    [
        ("python", "import {};print('hello')", "re,random,hashlib,fractions,decimal", "zlib"),
        ("python", "__import__('{}'[::-1]);print('hello')", "htam", "46esab"),
        ("python", "'{}';import {};print('hello')", "math", "unittest"),
        ("perl", "use {};say'hello'", "bignum;use List::Util;use Math::BigFloat;use utf8", "POSIX"),
        ("perl", "eval'use {};say q(hello)'", "integer;use File::Glob;use constant", "Text::Wrap"),
        ("ruby", "require'{}';puts:hello", "set", "zlib"),
        ("ruby", "require'{}'.reverse;puts:hello", "etad", "lmay"),
        ("c", '#include<{}.h>\nmain(){{puts("hello");}}', "stdio", "unistd"),
        ("php", '{}("a");echo"hello"', "md5", "filter_var"),
        ("javascript", "{};print('hello')", "Math", "require"),
        ("javascript", "{};print('hello')", "BigInt", "WebAssembly"),
        ("bash", "{}>/dev/null&&echo hello", "type echo", "help"),
    ],
)
def test_what_the_site_lacks_is_lacking_when_the_entry_runs(language, template, has, lacks):
    codes = (
        template.replace("{}", name).replace("{{", "{").replace("}}", "}") for name in (has, lacks)
    )
    assert [judged(code, language, challenge=HELLO).passed for code in codes] == [True, False]


@pytest.mark.parametrize(
    ("language", "code"),
    [
        ("bash", "cat<<<hello"),
        ("bash", "/bin/cat<<<hello"),
        ("bash", "PATH=/bin:/usr/bin;c=ca;${c}t<<<hello"),
        ("bash", "echo hello>a;echo $(<a)"),  # its working folder cannot be written
        ("perl", "print`echo hello|cat`"),
        ("ruby", "puts`/bin/echo hello`"),
        ("awk", 'BEGIN{system("echo hello")}'),
        ("php", 'system("echo hello");'),
        ("c", 'main(){system("echo hello");}'),
        ("python", "import os;os.system('echo hello')"),
        ("python2", "import os;os.system('echo hello')"),
    ],
)
def test_there_are_no_other_programs(confined, language, code):
    assert judged(code, language, challenge=challenge_of([([], "hello")], kind="output")).passed
    assert not judged(code, language, challenge=HELLO).passed


@pytest.mark.parametrize(
    ("saved", "more", "cause"),
    [
        (b"#coding:L1\nprint('hello')#\xe9", {}, "only UTF-8, and byte 27 is not"),
        (b"print('hello')#\0", {}, "no null byte"),
        (b"print('hello')", {"flags": "-O"}, "no flags"),
        (b"print('hello')", {"packages": ("numpy",)}, "no packages"),
        (b"#" * 128 * 1024, {}, "over the limit of 131,071 bytes"),
    ],
    ids=["Latin-1", "null", "flags", "packages", "size"],
)
def test_what_the_site_would_not_take_is_refused(saved, more, cause):
    with pytest.raises(Refused, match=cause):
        HELLO.rules.admit(Entry(saved, LANGUAGES["python"], **more), exact=False)


@pytest.mark.parametrize(
    ("language", "start"), [("python", "print('hello')#"), ("perl", "say'hello'#")]
)
def test_an_entry_may_be_just_under_128_kib(language, start):
    assert judged(start.ljust(128 * 1024 - 1, "#"), language, challenge=HELLO).passed


def test_a_code_page_is_scored_in_utf_8(tmp_path, write):
    interpreter("05ab1e")
    folder = tmp_path / "c"
    invoke("new", folder, "--rules", "code.golf", "--kind", "output", "--cases", write("t", "10"))
    (result,) = json_lines(
        invoke("submit", "--json", "--challenge", folder, "-l", "osabie", "-e", "5·")
    )
    ((row,),) = json_lines(invoke("board", "--json", "--challenge", folder))
    assert (result["verdict"], result["bytes"], result["chars"], row["bytes"]) == ("pass", 3, 2, 3)


@pytest.mark.parametrize(
    ("language", "code", "passes"),
    [
        ("python", "s='s=%r;print(end=s%%s)';print(end=s%s)", True),
        ("python", "s='s=%r;print(s%%s)';print(s%s)", False),  # its output is not trimmed
        ("python", "import os;os.lseek(0,0,0);print(end=open(0).read())", False),
        ("python2", "import sys;sys.stdout.write(open(__file__).read())", False),
        ("ruby", "$><<IO.read($0,18)", False),
        ("bash", 'printf %s "$(</dev/stdin)"', False),
        ("05ab1e", "1\n", False),
        ("05ab1e", '0"D34çý"D34çý\n', True),
    ],
)
def test_the_quine_hole(language, code, passes):
    assert judged(code, language, challenge=QUINE).passed == passes


@pytest.mark.parametrize(
    ("language", "code", "said"),
    [
        ("python", "print('hello')", ""),
        ("python", "1/0", ""),
        ("python", "help;print('hello')", "without docstrings"),
        ("python", "print('hello'+'/tmp'*0)", "a /tmp to write in"),
        ("python", "open('/dev/stdout','w').write('hello')", "in /dev only"),
        ("javascript", "print('hello')", ""),
        ("javascript", "print([].newMethod())", "not Node"),
        ("c", 'main(){puts("hello");}', "TCC"),
        ("python2", "print'hello'", "cannot take it"),
    ],
)
def test_a_difference_from_the_site_is_said_only_where_it_can_matter(language, code, said):
    notes = judged(code, language, challenge=HELLO).notes
    assert [said in note for note in notes] == ([True] if said else [])


@pytest.mark.parametrize(
    ("version", "is_said"), [("3.11.7", True), ("3.14.2", False), ("3.1.4", True)]
)
def test_another_python_is_said_to_matter_to_an_error_that_it_may_cause(version, is_said):
    newer, *_ = LANGUAGES["python"].engines["code.golf"].differences
    assert newer.can_matter(b"", "AttributeError: no sumprod", version) == is_said


@pytest.mark.parametrize(
    ("arguments", "output", "answers"),
    [
        ("abc", "1\n2\n3", ["1", "2", "3"]),
        ("ab", "1\n2\n\n3", ["1\n2", "3"]),
        ("ab", "1\n\n2\n\n3\n\n4", ["1\n\n2", "3\n\n4"]),
        ("abcd", "b\nd", ["", "b", "", "d"]),
        ("abc", "1\n2", ["1\n2"]),
        ("a", "1\n\n2", ["1\n\n2"]),
    ],
)
def test_a_run_is_broken_down_into_its_inputs(arguments, output, answers):
    (breakdown,) = guessed_breakdowns([run_of(arguments, output)])
    assert [case.expected for case in breakdown.cases()] == answers


NUMBERS = [str(n) for n in range(10, 40)]
NEGATIONS = hole_of(
    [run_of(some, "\n".join(f"-{n}" for n in some))[:2] for some in (NUMBERS[:20], NUMBERS[10:])],
    runs=True,
)
EVENS = hole_of([run_of(NUMBERS, "\n".join(NUMBERS[::2]))[:2]], runs=True)


@pytest.mark.parametrize(
    ("hole", "code", "wrong"),
    [
        (NEGATIONS, "print('-'+a)", {}),
        (NEGATIONS, "print('-'+a.replace('25','x').replace('38','y'))", {"25": "-x", "38": "-y"}),
        (NEGATIONS, "a=='12'or print('-'+a)", {"12": "nothing"}),
        (NEGATIONS, "print('-'+a+'\\n!'*(a=='33'))", {"33": "-33\n!"}),
        (EVENS, "(int(a)%2>0)!=(a in'15 30')or print(a)", {"15": "15", "30": "nothing"}),
    ],
)
def test_a_result_counts_and_names_inputs_and_not_runs(hole, code, wrong):
    result = judged(EACH + code, challenge=hole)
    assert (result.cases, result.failed, result.is_partial) == (30, len(wrong), False)
    assert {failure.case.args[0][0]: failure.got for failure in result.failures} == wrong


def test_a_pass_on_a_few_of_a_random_holes_inputs_says_so():
    def notes_on(*runs):
        hole = hole_of([run_of(run, "\n".join(run))[:2] for run in runs], runs=True)
        return judged(EACH + "print(a)", challenge=hole).notes

    assert "a pass on 3 inputs proves little" in notes_on("ab", "bc")[0]
    assert not notes_on("abc", "cba")


def test_no_hint_advises_a_flag_and_a_missing_module_is_named():
    result = judged("use POSIX;say 1", "perl", challenge=HELLO)
    assert (result.message, result.notes) == (
        "Can't locate POSIX.pm in @INC: code.golf does not have it",
        (),
    )


def test_stored_pins_are_ignored():
    pins = {"boxed": True, "answer": "text", "form": "function"}
    results = [
        judged(f"print({text!r})", challenge=HELLO, pins=pins) for text in ("hello", "[hello]")
    ]
    assert [result.passed for result in results] == [True, False]
