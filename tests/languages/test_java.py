"""Java in a real JDK. Each compilation takes a while, so an entry tests several things at once."""

import math
import re

import pytest
from helpers import (
    AS_IT_IS,
    DOUBLING,
    FEW_HANDS,
    assert_driver_agrees,
    assert_values_survive,
    challenge_of,
    interpreter,
    judged,
    link_output,
)
from hypothesis import given, settings
from hypothesis import strategies as st

from golf.languages.java import build
from golf.languages.java.parameters import Parameters
from golf.values import Scalar, Type

N = "a+b>11?4*(a+b)-32-(a+a+b)/22-(b+a+b)/22-(c+a+b)/22:0"
EXAMPLE_ANSWERS = [0, 0, 45, 45, 30, 29]
TRIPLED = [([1], 3), ([0], 0), ([7], 21)]
INT, CHAR = Type(Scalar.INT), Type(Scalar.CHAR)


@pytest.mark.parametrize(
    ("code", "division", "types", "site"),
    [
        (f"a->b->c->{N}", "values", "int|int|int", "tio"),
        (f"s->{{int a=s[0],b=s[1],c=s[2];s[0]=a*c;return {N};}};", "values", "int[]", "ato"),
        (f"s->{{int a=Math.min(s.charAt(0)-48,10),b=Math.min(s.charAt(1)-48,10),c=Math.min(s.charAt(2)-48,10);return {N};}}", "text", "String", "tio"),
        (f"(a,b,c)->{{out.print({N});}}\nimport static java.lang.System.*;", "values", "int,int,int", "ato"),
        (f"import java.util.*;float f(int a,int b,int c){{new Stack();return g({N});}}float g(int n){{return n/49f;}}", "values", "int,int,int", "tio"),
    ],
)  # fmt: skip
def test_a_function_passes_and_its_link_prints_the_examples(code, division, types, site):
    result = judged(code, "java", challenge=FEW_HANDS)
    assert (result.verdict, result.division, result.tier) == ("pass", division, "driver")
    assert result.usage.convention.settings()["types"] == types
    scale = 49 if "float" in code else 1
    assert [round(float(n) * scale) for n in link_output(result, site).split()] == EXAMPLE_ANSWERS


@pytest.mark.parametrize(
    ("code", "cases", "types", "shown"),
    [
        ("s->s.mapToObj(x->java.math.BigInteger.valueOf(x).pow(70))", [([[2, 3]], [2**70, 3**70]), ([[]], [])], "java.util.stream.IntStream", f"[{2**70}, {3**70}]"),
        ('import java.util.*;String t="*/";l->{l.add(t);Collections.reverse(l);}', [([["é\n", "\\u000a"]], ["*/", "\\u000a", "é\n"]), ([["bc"]], ["*/", "bc"])], "java.util.List<String>", "[*/, \\u000a, é\n]"),
        ("interface N{double g(long a);}N n=a->a<1?.5:this.n.g(a/2)+1;", [([2**40], 41.5), ([1], 1.5)], "long", "41.5"),
    ],
)  # fmt: skip
def test_parameters_are_typed_from_the_cases(code, cases, types, shown):
    result = judged(code, "java", challenge=challenge_of(cases))
    assert (result.verdict, result.tier) == ("pass", "driver"), result.message
    assert result.usage.convention.signature.types == types
    assert shown in link_output(result)


def test_chars_that_could_be_ints_are_codes_and_not_text():
    chars, ints = ((CHAR, CHAR),), ((INT, INT),)
    parameters = Parameters([chars, ints], INT)
    assert not parameters.signatures(["char,char", "int,int"], chars)
    assert parameters.signatures(["char,char"], chars)[0].types == "char,char"


def test_an_empty_last_call_may_have_an_unused_parameter():
    pattern = ((INT,), ())
    parameters = Parameters([pattern], INT)
    offered = parameters.signatures(parameters.candidates(), pattern)
    assert [signature.types for signature in offered[:2]] == ["int|", "int|Void"]


@pytest.mark.parametrize("damaged", ["{}/tools.jar", "{}/compiler.jsa", "{}.seal", None])
def test_tools_are_made_again_just_when_the_cache_is_damaged(damaged, tmp_path, monkeypatch):
    made = []

    def make(folder, *_):
        folder.mkdir()
        made.extend((folder / name).write_text("whole") for name in (build.JAR, build.ARCHIVE))

    monkeypatch.setattr(build, "_make", make)
    monkeypatch.setattr(build, "cache_folder", lambda: tmp_path)
    folder = build.tools_for("java", str(tmp_path.name))
    if damaged:
        (tmp_path / damaged.format(folder.name)).write_text("who")
    build.tools_for.cache_clear()
    build.tools_for("java", str(tmp_path.name))
    assert len(made) == (4 if damaged else 2)


def test_any_value_survives_and_a_real_process_needs_no_second_compilation(monkeypatch):
    builds, usual = [], build.build_arguments
    monkeypatch.setattr(build, "build_arguments", lambda tools: builds.append(1) or usual(tools))
    drawn = [[], None, math.nan, -(2**200), "😁" * 9000]
    scalars = st.none() | st.booleans() | st.integers() | st.floats() | st.text()

    @settings(max_examples=60)
    @given(st.recursive(scalars, st.lists))
    def draw(value):
        drawn.append(value)

    draw()
    assert_values_survive("java", "a->a", [[place, value] for place, value in enumerate(drawn)])
    assert len(builds) == 1


def test_a_crash_counts_its_input_and_judging_goes_on():
    result = judged(f"(a,b,c)->0/(a+b-12)+({N})", "java")
    assert (result.verdict, result.cases, result.failed) == ("error", 2197, 195)
    assert "ArithmeticException" in result.message


@pytest.mark.parametrize(
    ("code", "verdict", "cause"),
    [
        ("a->{return", "error", "does not compile"),
        ("a->missing", "error", "cannot find symbol"),
        ("void main(String[]a){}n->n*3", "error", "already defined"),  # as it would be in its link
        ("int k;", "invalid", "snippet"),
        ("int f(int a){for(;;);}", "timeout", "one input"),
        ("Object f(int a){return new long[1<<27][a];}", "limit", "memory"),
        ("void f(int a){System.exit(0);}", "error", "exit"),
        ("static int k;int f(int n){return k+=n*3;}", "wrong", ""),
    ],
)
def test_other_verdicts(code, verdict, cause):
    seconds = 0.3 if verdict == "timeout" else 10
    result = judged(code, "java", pins=AS_IT_IS, challenge=challenge_of(TRIPLED), seconds=seconds)
    assert result.verdict == verdict
    assert cause in result.message
    assert "Caller" not in result.message


@pytest.mark.parametrize(
    ("code", "is_fast"),
    [
        # A package, words that look like main, the driver's own names, state, and no flush.
        ("package p;class Main{int remaining;}class Driver{static int k;public static void main(String[]a){"
         'System.out.print(++k+" "+a.length);System.out.write(65);'
         "System.err.print(new java.util.Scanner(System.in).nextInt());}}", True),
        ("interface M{static void main(String[]a){"
         "System.out.print(new java.util.Scanner(System.in).nextInt());System.out.close();}}", False),
        ('interface M{static void main(String[]a){try{System.exit(3);}finally{System.out.print("after");}}}', False),
        ('interface M{static void main(String[]a){System.out.print(System.setProperty("k","1"));System.exit(0);}}', False),
    ],
)  # fmt: skip
def test_the_driver_agrees_with_real_processes(code, is_fast):
    assert_driver_agrees("java", code, is_fast=is_fast)


def test_a_program_of_several_classes_runs_on_both_sites():
    code = 'class H{int remaining(){return"}".length()*3;}}interface M{static void main(String[]a){System.out.print(new H().remaining()*new Long(a[0]));}}'
    result = judged(code, "java", challenge=challenge_of([([7], 21)]))
    assert [link_output(result, site) for site in ("ato", "tio")] == ["21", "21"]


def test_a_compact_source_file_runs_where_the_jdk_has_them():
    result = judged(
        "int k=3;void main(){IO.print(k++*new Long(IO.readln()));}",
        "java",
        challenge=challenge_of(TRIPLED),
    )
    if int(re.match(r"\d+", interpreter("java").version)[0]) >= 25:
        assert result.passed
    else:
        assert not result.passed
        assert "Java 25" in result.notes[0]


@pytest.mark.usefixtures("confined")
def test_java_is_confined(write):
    secret = write("secret", "kept_outside")
    code = f'Object f(int a)throws Exception{{return java.nio.file.Files.readString(java.nio.file.Path.of("{secret}"));}}'
    result = judged(code, "java", challenge=challenge_of(TRIPLED))
    assert "AccessDeniedException" in result.message
    assert "kept_outside" not in repr(result)


@pytest.mark.parametrize(
    "code",
    [
        r"interface M{static void m\u0061in(String[]a){System.out.print(new Long(a[0])*2+1);}}",
        "interface M{static void/**/main(String[]a){System.out.print(new Long(a[0])*2+1);}}",
    ],
)
def test_the_compiler_says_whether_it_is_a_program(code):
    assert judged(code, "java", challenge=DOUBLING).settings["form"] == "program"


def test_a_hole_starts_the_first_class_however_it_is_named():
    hole = challenge_of([([], "hi")], rules="code.golf", kind="output")
    main = 'static void main(String[]a){System.out.print("hi");}'
    assert judged(rf"interface \u0041{{{main}}}class B{{}}", "java", challenge=hole).passed
    assert not judged(rf"\u0063lass B{{}}interface A{{{main}}}", "java", challenge=hole).passed
