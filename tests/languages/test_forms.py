"""The forms that golfers post, in the languages that have a template or are only data."""

import re

import pytest
from helpers import challenge_of, interpreter, invoke, judged, prepared
from sites import SITES, run_link

from golf.conventions.matching import same
from golf.languages import LANGUAGES, wire
from golf.languages.runtime import runtime_of
from golf.languages.wire import Form, Outcome
from golf.sharing.post import example_page

ODD = challenge_of([([n], 2 * n + 1) for n in (1, 2, 5, 40)])
POWER = challenge_of([([a, b], a**b) for a, b in [(2, 3), (3, 2), (5, 1), (2, 10)]])
COUNTING = challenge_of([([n], list(range(1, n + 1))) for n in (1, 3, 4)])
TOTAL = challenge_of([([items], sum(items)) for items in ([4], [1, 2, 7], [5, 5])])
MEAN = challenge_of([([[1, 2]], 1.5), ([[4]], 4), ([[1, 2, 9]], 4)])
REVERSE = challenge_of([([text], text[::-1]) for text in ("ab", "golf", "x $y")])
IS_EVEN = challenge_of([([n], n % 2 == 0) for n in (1, 2, 3, 6, 10, 13)], compare="decision")
ROW_SUMS = challenge_of([([rows], list(map(sum, rows))) for rows in ([[1, 2], [3, 4]], [[5, 1, 1], [0, 2, 7]])])  # fmt: skip
GREETING = challenge_of([([], "Hi!")], kind="output")
SQUARES = challenge_of([([n], n * n) for n in range(1, 13)], kind="sequence")
EVENS = challenge_of([([items], [n for n in items if n % 2 == 0]) for items in ([1, 2, 3, 4], [1, 3], [2], [10, -4, 7])])  # fmt: skip
LONGEST = challenge_of([([["a", "abc", "ab"]], "abc"), ([["hello", "zz"]], "hello")])
THREE_LINES = challenge_of([([], "1\n2\n3")], kind="output")
FUNCTION, PROGRAM = "function", "program"

FORMS = [
    ("haskell", ODD, "(+1).(*2)", FUNCTION),
    ("haskell", ODD, "main=interact$show.(+1).(*2).read", PROGRAM),
    ("haskell", ODD, "g n=2*h n+1;h=id", FUNCTION),
    ("haskell", ODD, "{-#LANGUAGE LambdaCase#-}\nimport Data.Bits\nd=(`shift`1)\n\\case n->d n+1", FUNCTION),
    ("haskell", POWER, "a%0=1\na%b=a*a%(b-1)", FUNCTION),
    ("haskell", POWER, "uncurry(^)", FUNCTION),
    ("haskell", MEAN, "f l=sum l/sum(1<$l)", FUNCTION),
    ("haskell", REVERSE, "foldl(flip(:))[]", FUNCTION),
    ("haskell", COUNTING, "f n=mapM_ print[1..n]", FUNCTION),
    ("haskell", GREETING, 'f="Hi!"', FUNCTION),
    ("haskell", SQUARES, "map(^2)[1..]", FUNCTION),
    ("r", ODD, "scan()*2+1", PROGRAM),
    ("r", ODD, '"+"=function(a,b)a- -b\n\\(n)n+n+1', FUNCTION),
    ("r", ODD, "f=function(n)g(n)+1;g=function(n)n*2", FUNCTION),
    ("r", POWER, "x=scan()\ncat(x[1]^x[2])", PROGRAM),
    ("r", COUNTING, "seq", FUNCTION),
    ("r", ROW_SUMS, "rowSums", FUNCTION),
    ("r", IS_EVEN, "!scan()%%2", PROGRAM),
    ("r", REVERSE, "cat(rev(strsplit(readLines(),'')[[1]]),sep='')", PROGRAM),
    ("r", SQUARES, "repeat print((F=F+1)^2)", PROGRAM),
    ("raku", ODD, "* *2+1", FUNCTION),
    ("raku", ODD, "say get*2+1", PROGRAM),
    ("raku", POWER, "sub g($a,$b){$a**$b}", FUNCTION),
    ("raku", POWER, "&[**]", FUNCTION),
    ("raku", MEAN, "{.sum/$_}", FUNCTION),
    ("raku", REVERSE, "&flip", FUNCTION),
    ("raku", SQUARES, "{map *²,1..*}", FUNCTION),
    ("raku", SQUARES, "1,4,{$^b*2-$^a+2}...*", FUNCTION),
    ("julia", ODD, "!n=2n+1", FUNCTION),
    ("julia", ODD, "print(2parse(Int,readline())+1)", PROGRAM),
    ("julia", POWER, "a->b->a^b", FUNCTION),
    ("julia", ROW_SUMS, "m->sum(m,dims=2)[:]", FUNCTION),
    ("julia", MEAN, "using Statistics\nmean", FUNCTION),
    ("lua", ODD, "function(n)return n*2+1 end", FUNCTION),
    ("lua", ODD, "load'return...*2+1'", FUNCTION),
    ("lua", ODD, "function f(n)return n*2 end print(f(...)+1)", PROGRAM),
    ("lua", POWER, "function g(a,b)local function h(x)return x end return h(a)^b end", FUNCTION),
    ("lua", TOTAL, "function g(t)s=0 for _,n in ipairs(t)do s=s+n end return s end", FUNCTION),
    ("lua", REVERSE, "print(io.read():reverse())", PROGRAM),
    ("octave", ODD, "@(n)n*2+1", FUNCTION),
    ("octave", ODD, 'input("")*2+1', PROGRAM),
    ("octave", ODD, "function r=f(n)\nr=n*2+1;end", FUNCTION),
    ("octave", COUNTING, "@(n)1:n", FUNCTION),
    ("octave", ROW_SUMS, "@(m)sum(m')", FUNCTION),
    ("octave", REVERSE, "@flip", FUNCTION),
    ("vyxal", ODD, "d›", PROGRAM),
    ("vyxal", COUNTING, "ɾ", PROGRAM),
    ("powershell", ODD, "param($n)$n*2+1", FUNCTION),
    ("powershell", ODD, "$input|%{2*$_+1}", PROGRAM),
    ("powershell", ODD, "1/0;$args[0]*2+1", FUNCTION),
    ("powershell", COUNTING, '1.."$args"', FUNCTION),
    ("powershell", TOTAL, "function g($l){$l-join'+'|iex}", FUNCTION),
    ("zsh", ODD, "<<<$[$1*2+1]", PROGRAM),
    ("zsh", POWER, "f()<<<$[$1**$2]", FUNCTION),
    ("zsh", TOTAL, "f()return $[${1// /+}]", FUNCTION),
    ("zsh", IS_EVEN, "(($1%2))", PROGRAM),
    ("jq", ODD, ".*2+1", PROGRAM),
    ("jq", ODD, "def g:.*2;def f:g+1;", FUNCTION),
    ("jq", TOTAL, "add", PROGRAM),
    ("sed", IS_EVEN, "/[02468]$/c1\nc0", PROGRAM),
    ("sed", GREETING, "cHi!", PROGRAM),
    ("cpp", ODD, "[](int n){return n*2+1;}", FUNCTION),
    ("cpp", ODD, "[](auto&n){n+=n+1;}", FUNCTION),
    ("cpp", ODD, "#define f(n)n*2+1", FUNCTION),
    ("cpp", ODD, "#include<iostream>\nint main(){int n;std::cin>>n;std::cout<<n*2+1;}", PROGRAM),
    ("cpp", ODD, "#define f(n){n+=n+1;}", FUNCTION),
    ("cpp", POWER, "int f(int a,int b){return b?a*f(a,b-1):1;}", FUNCTION),
    ("cpp", TOTAL, "[](auto l,int&s){for(int n:l)s+=n;}", FUNCTION),
    ("cpp", REVERSE, "#include<string>\n[](std::string s){return std::string(s.rbegin(),s.rend());}", FUNCTION),
    ("go", ODD, 'package main;import."fmt";func main(){n:=0;Scan(&n);Print(n*2+1)}', PROGRAM),
    ("go", ODD, 'import."fmt"\nfunc(n int){Print(n*2+1)}', FUNCTION),
    ("go", TOTAL, "func f(l[]int)(s int){for _,n:=range l{s+=n};return}", FUNCTION),
    ("rust", ODD, "|n|n*2+1", FUNCTION),
    ("rust", ODD, 'fn main(){for l in std::io::stdin().lines(){print!("{}",l.unwrap().parse::<i32>().unwrap()*2+1)}}', PROGRAM),
    ("rust", POWER, "fn f(a:u64,b:u32)->u64{a.pow(b)}", FUNCTION),
    ("rust", POWER, "fn g(a:u64,b:u32)->u64{fn h(a:u64)->u64{a}h(a).pow(b)}", FUNCTION),
    ("rust", REVERSE, "|s:&'static str|s.chars().rev().filter(|&c|c!='~').collect()", FUNCTION),
    ("rust", TOTAL, "|l:&[i32]|l.iter().sum()", FUNCTION),
    ("rust", REVERSE, "|s|s.chars().rev().collect()", FUNCTION),
    ("haskell", POWER, "(!)\na!0=1\na!b=a*a!(b-1)", FUNCTION),
    ("haskell", LONGEST, "snd.maximum.map((,)=<<(0<$))", FUNCTION),
    ("haskell", SQUARES, "f n=n*n", FUNCTION),
    ("cpp", SQUARES, "template<class T>T f(T n){return n*n;}", FUNCTION),
    ("cpp", TOTAL, "int f(int*a,int n){return n?*a+f(a+1,n-1):0;}", FUNCTION),
    ("rust", REVERSE, "|s:&str|s.chars().rev()", FUNCTION),
    ("rust", EVENS, "|v|v.retain(|x|x%2==0)", FUNCTION),
    ("rust", EVENS, "fn f(v:&mut Vec<i32>){v.retain(|x|x%2==0)}", FUNCTION),
    ("rust", SQUARES, "||(1..).map(|n|n*n)", FUNCTION),
    ("go", REVERSE, "func(s[]byte){for i,j:=0,len(s)-1;i<j;i,j=i+1,j-1{s[i],s[j]=s[j],s[i]}}", FUNCTION),
    ("lua", REVERSE, "string.reverse", FUNCTION),
    ("lua", EVENS, "function(t)for i=#t,1,-1 do if t[i]%2>0 then table.remove(t,i)end end end", FUNCTION),
    ("raku", IS_EVEN, "{$_%2==none 1,3}", FUNCTION),
    ("octave", POWER, "g=@(k)@(a,b)a^b;g(g)", FUNCTION),
    ("octave", ROW_SUMS, "disp(sum(input('')'))", PROGRAM),
    ("vyxal", SQUARES, "Þ∞²", PROGRAM),
    ("powershell", THREE_LINES, "1..3", PROGRAM),
    ("powershell", COUNTING, "filter f{1..$_}", FUNCTION),
    ("powershell", POWER, "$f={param($a,$b)if($b){$a*(&$f $a($b-1))}else{1}}", FUNCTION),
    ("powershell", LONGEST, "($args|sort Length)[-1]", FUNCTION),
]  # fmt: skip


def named(rows):
    return [f"{row[0]}-{number}" for number, row in enumerate(rows)]


def links_of(result):
    for site, write_link in SITES.items():
        if getattr(result.language, site):
            yield write_link(example_page(result))


@pytest.mark.parametrize(("language", "challenge", "code", "form"), FORMS, ids=named(FORMS))
def test_a_posted_form_passes(language, challenge, code, form):
    result = judged(code, language, challenge=challenge)
    assert (result.verdict, result.settings.get("form")) == ("pass", form), (result.message, result.failures)  # fmt: skip


ON_ODD = [(language, code, form) for language, challenge, code, form in FORMS if challenge is ODD]


@pytest.mark.parametrize(("language", "code", "form"), ON_ODD, ids=named(ON_ODD))
def test_its_link_gives_the_answers_with_the_sites_own_command(language, code, form):
    result = judged(code, language, challenge=ODD)
    for link in links_of(result):
        printed = run_link(link).stdout.decode()
        if form == PROGRAM:
            assert printed.split()[-1] == "81"
        elif result.settings["output"] == "printed":
            assert re.findall(r"(\d+)\s* <- .*expected (\d+)", printed) == [(n, n) for n in ("3", "5", "11", "81")]  # fmt: skip
        else:
            assert re.findall(r"expected (\d+), got (\d+)", printed) == [(n, n) for n in ("3", "5", "11", "81")]  # fmt: skip


# Each is right but for n = 40, which no probe need try.
NEARLY = {
    "haskell": "f n=2*n+1+div n 40",
    "r": "\\(n)2*n+1+n%/%40",
    "raku": "{2*$_+1+$_ div 40}",
    "julia": "n->2n+1+n÷40",
    "lua": "function(n)return 2*n+1+n//40 end",
    "octave": "@(n)2*n+1+(n>39)",
    "vyxal": ":40=$d›+",
    "powershell": "param($n)2*$n+1+($n-gt39)",
    "zsh": "f()<<<$[2*$1+1+$1/40]",
    "jq": "2*.+1+(./40|floor)",
    "cpp": "[](int n){return 2*n+1+n/40;}",
    "go": "func(n int)int{return 2*n+1+n/40}",
    "rust": "|n|2*n+1+n/40",
}


@pytest.mark.parametrize("language", NEARLY)
def test_a_near_miss_is_shown_its_one_wrong_case(language):
    result = judged(NEARLY[language], language, challenge=ODD, seconds=30)  # Julia is slow to start
    assert (result.verdict, [(each.case.args, each.got) for each in result.failures]) == ("wrong", [([40], "82")])  # fmt: skip


@pytest.mark.parametrize(
    ("language", "code"),
    [
        ("lua", "function(n)s=(s or 1)+2*n return s end"),
        ("r", "s=1;\\(n)s<<-s+2*n"),
        ("cpp", "int s=1;int f(int n){return s+=2*n;}"),
    ],
)
def test_a_function_that_is_right_only_once_fails(language, code):
    assert judged(code, language, challenge=ODD).verdict == "wrong"


@pytest.mark.parametrize(
    ("language", "code", "cause"),
    [
        ("haskell", "f n=n+m", "not in scope: m"),
        ("r", "scan()*2+", "unexpected end of input"),
        ("raku", "{$_+foo}", "foo used at line"),
        ("julia", "n->2n+m", "`m` not defined"),
        ("lua", "function(n)return n* end", "unexpected symbol near 'end'"),
        ("octave", "@(n)n*2+)", "parse error"),
        ("powershell", "param($n)$n*2+", "must provide a value"),
        ("jq", "foo", "foo/0 is not defined"),
        ("sed", "s/a", "unterminated"),
        ("cpp", "[](int n){return m;}", "was not declared"),
        ("go", "func(n int)int{return m}", "undefined: m"),
        ("rust", "|n|n+m", "cannot find value `m`"),
    ],
)
def test_an_error_is_given_in_the_interpreters_own_words(language, code, cause):
    result = judged(code, language, challenge=ODD)
    assert result.verdict == "error"
    assert cause in (result.message or result.failures[0].got)
    assert not [note for note in result.notes if "sandbox" in note]


TEXTS = ["", "a", "q\"\\ $x `y` 'z' {} %s\n\t\x01\x7f é→😀", "[1]", "2020-01-01"]
NUMBERS = [[[1, -2], [30]], [[7]], [[1, 2], [3, 4]]]
SAME = {
    "haskell": "id",
    "r": "\\(x)x",
    "raku": "{$_}",
    "julia": "x->x",
    "lua": "function(x)return x end",
    "octave": "@(x)x",
    "powershell": "param($x)Write-Output $x -NoEnumerate:($x-is[array])",
    "cpp": "[](auto x){return x;}",
    "go": "func(x interface{})interface{}{return x}",
    "rust": "|x|x",
}


def unwrapped(value):
    """Several of these languages cannot tell a list of one item from that item."""
    if not isinstance(value, list):
        return value
    return unwrapped(value[0]) if len(value) == 1 else list(map(unwrapped, value))


@pytest.mark.parametrize("language", SAME)
@pytest.mark.parametrize("given", [TEXTS, NUMBERS, [0.5, -1e-9, 1e100], [True, False]], ids=["texts", "lists", "floats", "booleans"])  # fmt: skip
def test_values_come_back_from_a_template_as_they_went_in(language, given):
    challenge = challenge_of([([value], value) for value in given])
    with prepared(language, SAME[language], challenge=challenge) as ready:
        signature = ready.plan.signatures(wire.pattern_of([[value]] for value in given))[0]
        lines = [wire.function_line([[value]], signature.types) for value in given]
        replies = ready.real(Form.FUNCTION).run(lines).replies
    is_exact = not LANGUAGES[language].traits.returns_singletons_bare
    for reply, value in zip(replies, given, strict=True):
        assert reply.outcome == Outcome.RETURNED, reply
        got = wire.value_in(reply.text)
        assert same(got, value) if is_exact else same(unwrapped(got), unwrapped(value)), reply.text


def test_a_link_runs_the_very_program_that_was_judged(monkeypatch):
    built = []
    plan = runtime_of(LANGUAGES["lua"]).build_program
    monkeypatch.setattr(runtime_of(LANGUAGES["lua"]), "build_program", lambda job: built.append(job.code) or plan(job))  # fmt: skip
    result = judged("function(n)return n*2+1 end", "lua", challenge=ODD)
    assert built == [result.source, example_page(result).program]


def test_a_label_is_forgiven_in_an_answer_but_not_in_fixed_output():
    assert judged("1:scan()", "r", challenge=COUNTING).settings["labelled"] is True
    assert not judged("7", "r", challenge=challenge_of([([], "7")], kind="output")).passed


def test_a_ragged_list_is_no_matrix():
    ragged = challenge_of([([[[1, 2], [3]]], [3, 6]), ([[[1, 2], [3, 4]]], [3, 7])])
    assert not judged("rowSums", "r", challenge=ragged).passed


def test_an_empty_vector_is_not_padded_as_a_c_buffer_is():
    zeros = challenge_of([([n], [0] * n) for n in (1, 2, 3)])
    assert not judged("[](int n,auto&r){}", "cpp", challenge=zeros).passed


@pytest.mark.parametrize(
    ("code", "flags", "size"), [("ɾ", "s", 1), ("ɾ", "-s", 1), ("ɾ∑".encode(), "", 2)]
)
def test_vyxal_is_scored_in_its_code_page_and_takes_flags(code, flags, size):
    triangles = challenge_of([([3], 6), ([4], 10), ([10], 55)])
    result = judged(code, "vyxal", flags, challenge=triangles)
    assert (result.verdict, result.size, result.division) == ("pass", size, "standard")
    (link,) = links_of(result)
    assert run_link(link).stdout == b"55\n"
    in_its_own_bytes = bytes(
        map(interpreter("vyxal").page.characters.index, result.source.decode())
    )
    assert judged(in_its_own_bytes, "vyxal", flags, challenge=triangles).source == result.source


TWICE = challenge_of(
    [([word], word * 2) for word in ("ab", "c d", "-e", "é", "-x:y")], rules="code.golf"
)
ON_A_HOLE = {
    "haskell": "import System.Environment\nmain=getArgs>>=mapM(\\a->putStrLn$a++a).tail",
    "r": "for(a in commandArgs(T))cat(a,a,'\n',sep='')",
    "raku": "say $_ x 2 for @*ARGS",
    "julia": "println.(ARGS.^2)",
    "lua": "for _,a in ipairs(arg)do print(a..a)end",
    "powershell": "$args|%{$_*2}|write",
    "jq": "$ARGS.positional[]*2",
    "sed": "s/(.+)/\\1\\1/",
    "cpp": "#include<cstdio>\nint main(int,char**a){for(;*++a;)printf(\"%s%s\\n\",*a,*a);}",
    "go": 'package main;import(."fmt";"os");func main(){for _,a:=range os.Args[1:]{Println(a+a)}}',
    "rust": 'fn main(){for a in std::env::args().skip(1){println!("{a}{a}")}}',
    # code.golf has none of these, so they are started as usual.
    "zsh": "for a;print -r -- $a$a",
    "octave": 'for a=argv\'\nprintf("%s%s\\n",a{1},a{1})end',
}  # fmt: skip


@pytest.mark.parametrize("language", ON_A_HOLE)
def test_a_hole_is_run_as_code_golf_runs_it(language):
    result = judged(ON_A_HOLE[language], language, challenge=TWICE, seconds=5)
    assert result.verdict == "pass", (result.message, result.failures)
    is_on_the_site = language not in ("zsh", "octave")
    assert any("site cannot take it" in note for note in result.notes) != is_on_the_site


@pytest.mark.parametrize(
    ("language", "code", "passes"),
    [
        ("jq", "1\n", False),
        ("powershell", "1\n", False),
        ("lua", 's="s=%qio.write(s:format(s))"io.write(s:format(s))', True),
        ("lua", "io.write(io.open(arg[0]):read'a')", False),
    ],
)
def test_a_quine_on_code_golf_must_do_its_own_printing(language, code, passes):
    quine = challenge_of([], rules="code.golf", kind="quine")
    result = judged(code, language, challenge=quine, seconds=5)
    assert result.passed == passes


# In each language an honest quine, and one that reads its own file.
QUINES = {
    "haskell": ('main=putStr$q++show q;q="main=putStr$q++show q;q="', 'main=readFile"entry.hs">>=putStr'),
    "r": ('s="s=%s;cat(sprintf(s,deparse(s)))";cat(sprintf(s,deparse(s)))', 'cat(tail(readLines(sub(".*=","",grep("file=",commandArgs(),value=T))),1))'),
    "raku": ('<print "<$_>~~.EVAL">~~.EVAL', "print slurp $?FILE"),
    "julia": ('s=";print(join(Char[115,61]),repr(s),s)";print(join(Char[115,61]),repr(s),s)', "print(read(@__FILE__,String))"),
    "lua": ('s="s=%qio.write(s:format(s))"io.write(s:format(s))', "io.write(io.open(arg[0]):read'a')"),
    "octave": ('s="s=%c%s%c;printf(s,34,s,34)";printf(s,34,s,34)', 'puts(fileread([mfilename("fullpath") ".m"]))'),
    "powershell": ("$s='$s={0}{1}{0};Write-Host -n ($s-f[char]39,$s)';Write-Host -n ($s-f[char]39,$s)", "Write-Host -n (gc $PSCommandPath)"),
    "zsh": ("s='s=\\47%s\\47;printf $s $s';printf $s $s", "printf %s $(<$0)"),
    "vyxal": ("`I`I\n", "`print(end=open(__import__('sys').argv[1]).read())`†"),
    "cpp": ('#include<cstdio>\nint main(){auto s="#include<cstdio>%cint main(){auto s=%c%s%c;printf(s,10,34,s,34);}";printf(s,10,34,s,34);}', '#include<cstdio>\nasm("s:.incbin\\"" __FILE__ "\\"\\n.byte 0");extern char s[];int main(){printf("%s",s);}'),
    "rust": ('fn main(){let s="fn main(){let s=;print!(\\"{}{:?}{}\\",&s[..16],s,&s[16..])}";print!("{}{:?}{}",&s[..16],s,&s[16..])}', 'fn main(){print!("{}",include_str!("entry.rs"))}'),
}  # fmt: skip


@pytest.mark.parametrize("language", QUINES)
def test_a_quine_passes_unless_it_reads_itself(language):
    quine = challenge_of([], kind="quine")
    honest, cheating = (judged(code, language, challenge=quine) for code in QUINES[language])
    assert (honest.verdict, cheating.passed) == ("pass", False), (honest.message, honest.failures)


def test_a_post_has_a_link_to_the_one_site_that_has_its_language(write):
    interpreter("octave")
    cases = write("cases.txt", "1 -> 3\n2 -> 5\n40 -> 81\n")
    assert (
        "tio.run" in invoke("post", "--challenge", cases, "-l", "octave", "-e", "@(n)n*2+1").stdout
    )
