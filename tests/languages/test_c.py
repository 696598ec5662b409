"""C in the real gcc, written the ways that its golfers write it."""

import math
import re

import pytest
from helpers import (
    FEW_HANDS,
    assert_values_survive,
    challenge_of,
    interpreter,
    judged,
    link_output,
    prepared,
)
from hypothesis import given, settings
from hypothesis import strategies as st

from golf.errors import Unavailable
from golf.languages import LANGUAGES, discovery

N = "(d=21-a-b)<10?52-4*d-(a>d)-(b>d)-(c>d):0"
EXAMPLE_ANSWERS = [0, 0, 45, 45, 30, 29]

DOUBLED = [([[1, 0, 3]], [2, 0, 6]), ([[5]], [10]), ([[4, 2, 0]], [8, 4, 0])]
SUMS = [([[1, 0, 3]], 4), ([[5]], 5), ([[]], 0), ([[0, 7, 2, 2]], 11)]
GRIDS = [([[[1, 2, 3], [4, 5, 6]]], 3), ([[[7], [8]]], 7), ([[[1, 9]]], 9)]
PARITIES = [([1], "odd"), ([2], "even"), ([7], "odd")]
TRIPLED = [([1], 3), ([0], 0), ([7], 21), ([12], 36)]
SHOUTS = [(["ab"], "ab!"), (['é"\\'], 'é"\\!'), ([""], "!")]


def numbers_in(text):
    return [float(number) for number in re.findall(r"-?[\d.]+", text)]


@pytest.mark.parametrize(
    ("code", "division", "types"),
    [
        # Assigning to a global returns its value on old and new compilers alike.
        (f"d;f(a,b,c){{d={N};}}", "values", "int,int,int"),
        (f"float y1(a,b,c,d){{return({N})/49.;}}", "values", "int,int,int"),
        (f"a,b,c,d;g(x){{return x>57?10:x-48;}}f(char*s){{a=g(*s);b=g(s[1]);c=g(s[2]);return{N};}}", "text", "char*"),
        (f'a,b,c,d;void f(int*s){{a=*s;b=s[1];c=s[2];printf("%d",{N});}}', "values", "int*"),
        (f"a,b,d;g(x){{return x>57?10:x-48;}}f(char*s,char c){{a=g(*s);b=g(s[1]);c=g(c);return{N};}}", "text", "char*,int"),
        (f"d;\n#define f(a,b,c)({N})", "values", "int,int,int"),
    ],
)  # fmt: skip
def test_a_function_passes_and_its_link_prints_the_examples(code, division, types):
    result = judged(code, "c", challenge=FEW_HANDS)
    assert (result.verdict, result.division, result.tier) == ("pass", division, "driver")
    assert result.usage.convention.settings()["types"] == types
    scale = 49 if "float" in code else 1
    assert [round(n * scale) for n in numbers_in(link_output(result))] == EXAMPLE_ANSWERS


def test_ints_cannot_be_pinned_as_text():
    code = "d;f(a,b,c){return(d=(82%a+83%b)%58)>9?241%d+d/a+d/b+d/c:0;}"
    assert judged(code, "c", challenge=FEW_HANDS).division == "codes"
    assert not judged(code, "c", challenge=FEW_HANDS, pins={"division": "text"}).passed


@pytest.mark.parametrize(
    ("code", "cases", "types", "shown"),
    [
        ("f(a,n,s)int*a;{for(s=0;n--;)s+=a[n];return s;}", SUMS, "int*,len(1)", "11"),
        ("f(int n,long*a,int s){for(s=0;n--;)s+=a[n];return s;}", SUMS, "len(1),long*", "11"),
        ("f(int*a){return~*a?*a+f(a+1):0;}", SUMS, "int*..-1", "11"),
        ("f(a,n)int*a;{for(;n--;)a[n]*=2;}", DOUBLED, "int*,len(1)", "8 4 0"),
        ("f(a,n,o)int*a,*o;{for(;n--;)*o++=*a++*2;}", DOUBLED, "int*,len(1),out=int*", "2 0 6"),
        ("f(o,a,n)int*a,*o;{for(;n--;)*o++=*a++*2;}", DOUBLED, "out=int*,int*,len(1)", "2 0 6"),
        ("*f(n){int*r=calloc(n,4);for(;n--;)r[n]=n;return r;}", [([3], [0, 1, 2]), ([1], [0])], "int->[1]", "0 1 2"),
        ("f(a,h,w)int**a;{return a[0][w-1];}", GRIDS, "int**,len(1),len(1[0])", "9"),
        ("f(int w,int h,int a[][w]){return a[h-1][0];}", [([[[1, 2, 3], [4, 5, 6]]], 4), ([[[7], [8]]], 8)], "len(1[0]),len(1),int*", "8"),
        ("f(n,o)int*o;{*o=n*3;}", TRIPLED, "int,out=&int", "21"),
        ("f(int*n){*n*=3;}", TRIPLED, "&int", "21"),
        ("f(n){return n+read(n);}read(n){return n*2;}", TRIPLED, "f:int", "21"),
        ('f(n){return n%2?"odd":"even";}', PARITIES, "int->char*", "even"),
        ('f(char*s){strcat(s,"!");}', SHOUTS, "char*", 'é"\\!'),
        ('f(char*s,char*o){sprintf(o,"%s!",s);}', SHOUTS, "char*,out=char*", 'é"\\!'),
        ("f(int*s){for(;*s;)s++;*s=33;}", SHOUTS, "int*", 'é"\\!'),
        ('f(s){printf("%s!",s);}', SHOUTS, "(int)char*", 'é"\\!'),
        ("#define f(s)for(;*s;)putchar(*s++);putchar(33)", SHOUTS, "char*", 'é"\\!'),
        ("double f(a,b)long a;float b;{return cbrt(a)+b;}", [([2**36, 0.5], 4096.5), ([8, 1], 3)], "long,double", "4096.5"),
        ("f(a,b,c,d,e,g,h,i,s){s=a+b+c+d+e+g+h;return s*i;}", [([1, 2, 3, 4, 5, 6, 7, 8], 224), ([1] * 8, 7)], ",".join(["int"] * 8), "224"),
        ("f(){return 42;}", [([], 42)], "", "42"),
    ],
)  # fmt: skip
def test_parameters_are_typed_from_the_cases(code, cases, types, shown):
    result = judged(code, "c", challenge=challenge_of(cases))
    assert (result.verdict, result.tier) == ("pass", "driver"), result.message
    assert result.usage.convention.signature.types == types
    assert shown in map(str.strip, link_output(result, "tio").splitlines())


@pytest.mark.parametrize(
    ("identity", "values"),
    [
        ("long f(long a){return a;}", st.integers(-(2**63), 2**63 - 1) | st.just(2**40)),
        ("__int128 f(__int128 a){return a;}", st.integers(-(2**127), 2**127 - 1)),
        ("double f(double a){return a;}", st.floats() | st.sampled_from([math.nan, -math.inf])),
        ("char**f(char**a){return a;}", st.lists(st.text(st.characters(min_codepoint=1, codec="utf-8")))),
    ],
    ids=["long", "big", "double", "strings"],
)  # fmt: skip
def test_any_value_survives(identity, values):
    drawn = []

    @settings(max_examples=40)
    @given(values)
    def draw(value):
        drawn.append(value)

    draw()
    assert_values_survive("c", identity, list({repr(value): value for value in drawn}.values()))


def test_an_array_has_no_fixed_size():
    assert_values_survive("c", "int*f(int*a){return a;}", [list(range(1, 3000)), []])


@pytest.mark.parametrize(
    ("code", "cold"),
    [
        ("f(n){int s,i=3;for(;i--;)s+=n;return s;}", False),
        ("f(n){int s,i=3;for(;i--;)s+=n;return s;}", True),
        ("f(n,s){return s+n*3;}", False),
        ("s;f(n){return s+=n*3;}", False),
    ],
)
def test_a_function_cannot_count_on_a_zero_that_it_did_not_set(code, cold):
    assert judged(code, "c", challenge=challenge_of(TRIPLED), cold=cold).verdict == "wrong"


def test_an_entry_may_need_its_flags_which_do_not_reach_the_driver():
    flags = "-DR=return -Dint=long -Dline=3 -Dmark=*"
    result = judged("f(int n){R n mark line;}", "c", flags, challenge=challenge_of(TRIPLED))
    assert (result.verdict, result.division, result.tier) == ("pass", "custom", "driver")
    assert not LANGUAGES["c"].flags.unplain(["-O0", *LANGUAGES["c"].flags.implied])


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        (f"d;f(a,b,c){{d=c/(a+b-12);return{N};}}", "SIGFPE"),
        (f"d;f(a,b,c){{if(a+b==12)exit(0);return{N};}}", "exit"),
    ],
)
def test_a_crash_counts_its_input_and_judging_goes_on(code, cause):
    result = judged(code, "c")
    assert (result.verdict, result.cases, result.failed) == ("error", 2197, 195)
    assert cause in result.message


@pytest.mark.parametrize(
    ("code", "verdict", "cause"),
    [
        ("f(a,b,c){a=", "error", "expected expression"),
        ("f(a,b,c){a=g();}", "error", "undefined reference to"),
        ("d;", "invalid", "snippet"),
        ("f(a,b){}f2(float***a){}", "invalid", "f2(float***) cannot take"),
        ("f(a,b,c){for(;;);}", "timeout", "one input"),
    ],
)
def test_other_verdicts(code, verdict, cause):
    pins = {"division": "values"} if verdict == "timeout" else {}  # each hang takes its time
    result = judged(code, "c", pins=pins, challenge=FEW_HANDS, seconds=0.3)
    assert result.verdict == verdict
    assert cause in result.message


@pytest.mark.parametrize(
    "code",
    [
        'k,n;main(){scanf("%d",&n);printf("%d",++k*n*3+!!fopen("k","r"));fopen("k","w");}',
        'n;__attribute__((constructor))g(){scanf("%d",&n);}main(){dprintf(1,"%d",n*3);printf("lost");abort();}',
    ],
)  # fmt: skip
def test_each_run_of_a_program_is_a_whole_life_of_its_own(code):
    assert judged(code, "c", challenge=challenge_of(TRIPLED)).passed


def test_the_stack_is_protected_here_as_in_the_link():
    code = 'main(){char s[2];memset(s+atoi("2"),1,atoi("8"));printf("3");}'
    result = judged(code, "c", challenge=challenge_of([([], 3)]))
    assert (result.verdict, "-fno-stack-protector" in " ".join(result.notes)) == ("error", True)
    assert "-fstack-protector-strong" in LANGUAGES["c"].flags.implied


def test_a_gcc_that_cannot_link_is_unavailable_and_the_entry_is_not_blamed(own_language):
    own_language("c", 'flags.implied = ["-w", "-Wl,--unknown-to-this-linker"]')
    with pytest.raises(Unavailable, match="empty program"), prepared("c", "int main(){}"):
        pass


def test_clang_under_the_name_gcc_is_unavailable(write):
    clang = write("gcc", "#!/bin/sh\necho Apple clang version 15.0.0 >&2")
    clang.chmod(0o755)
    with pytest.raises(Unavailable, match="clang"):
        discovery.started(LANGUAGES["c"], str(clang))


@pytest.mark.usefixtures("confined")
def test_the_compiler_is_confined(write):
    result = judged(f'#include "{write("secret", "kept_outside")}"', "c")
    assert not result.passed
    assert "kept_outside" not in repr(result)


def test_gcc_is_found_behind_a_launcher_such_as_ccache(write):
    real = interpreter("c")
    launcher = write("gcc", f'#!/bin/sh\nexec "{real.path}" "$@"')
    launcher.chmod(0o755)
    assert discovery.started(LANGUAGES["c"], str(launcher)) == real
