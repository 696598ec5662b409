"""The screen, in real interpreters."""

import pytest
from helpers import DOUBLING, challenge_of
from shortening import nothing, opened, referee_of, screen_of, survivors, table

REVERSING = [(["ab"], "ba"), (["xyz"], "zyx")]
COUNTING = [([], "\n".join(map(str, range(300))))]
EVENS = [([n], 2 * n) for n in range(6)]


@pytest.fixture(autouse=True)
def time_to_spare(monkeypatch):
    """On a busy machine the screen may stop a right candidate, which no test here is about."""
    monkeypatch.setattr("golf.shorten.screen.killers.SPARE_SECONDS", 0.5)


@pytest.mark.parametrize(
    ("language", "entry", "right", "wrong"),
    [
        ("python", "lambda n:2*n+1", ["lambda n:n-~n", "def g(n):return n+n+1.", "a=1\nlambda n:n+n+a"], ["lambda n:", "lambda n:2*n+(n!=7)", "lambda n:m"]),
        ("python", "print(2*int(input())+1)", ["n=int(*open(0));print(n-~n);1/0"], ["print(1)", "input()"]),
        ("python", "def f(n):print(2*n+1)", ["lambda n:print(n-~n)"], ["lambda n:n-~n"]),
        ("javascript", "n=>2*n+1", ["n=>n-~n", "function f(n){return a=n-~n}", "const g=n=>n-~n"], ["n=>", "n=>a", "n=>2*n+(n!=7)"]),
        ("javascript", "console.log(require('fs').readFileSync(0)*2+1)", ["process.stdout.write(''+-~(require('fs').readFileSync(0)*2))"], ["console.log(1)"]),
        ("python2", "lambda n:2*n+1", ["lambda n:n-~n"], ["lambda n:", "lambda n:n"]),
        ("python2", "print 2*input()+1", ["n=input();print n-~n"], ["print 1", "print"]),
        ("ruby", "->n{2*n+1}", ["->n{n-~n}", "def g(n)n-~n end", "f=proc{_1*2+1}"], ["->n{", "->n{n==7?0:n-~n}", "->n{code}"]),
        ("ruby", "p gets.to_i*2+1", ["$x||=1;$x+=1;puts $<.read.to_i*$x+1"], ["p 1", "p(", "p gets"]),
        ("perl", "sub{2*pop()+1}", ["sub{1+2*pop}", "sub g{$x=pop;$x+$x+1}"], ["sub{", "sub{$x+$x+1}", "sub{$_[0]-7&&1+2*pop}"]),
        ("perl", "print 2*<>+1", ["$\\=1+2*<>;print", "$_=<>;print$_+$_+1;exit;print 0"], ["print 1", "print(", "print$_+$_+1"]),
        ("c", "f(n){return 2*n+1;}", ["f(n){return n-~n;}", "k=1;g(n){return n+n+k;}", "#define f(n)n-~n"], ["f(n){", "f(n){return k;}", "f(n){return h(n);}", "f(n){return n-~n+(n/(n-7)>99);}", 'f(n){"}', "f(n){return n;}x"]),
        ("c", 'main(n){scanf("%d",&n);printf("%d",2*n+1);}', ['n;main(){scanf("%d",&n);printf("%d",n-~n);}'], ['main(){puts("1");}', "main(){", "f(){}", "main(){h();}"]),
        ("cpp", "[](int n){return 2*n+1;}", ["[](auto n){return n-~n;}", "int g(int n){return n-~n;}"], ["[](int n){", "[](int n){return m;}", "[](auto n){return n.x;}", "[](int n){return n;}"]),
        ("go", "func(n int)int{return 2*n+1}", ["func(n int)int{return n-^n}"], ["func(n int)int{", "func(n int)int{return m}", "func(n int)int{return n+}", "func(n int)int{return n}"]),
        ("rust", "|n|2*n+1", ["|n|n+n+1"], ["|n|(", "|n|m", "|n|n+*/1", "|n|n", "|n|n/(n-7)*0+n+n+1"]),
        ("lua", "function(n)return 2*n+1 end", ["function(n)return n-~n end", "function g(n)return n+n+1 end"], ["function(n)", "function(n)return n end"]),
        ("r", "function(n)2*n+1", ["function(n)n+n+1", "f=function(n)n+n+1"], ["function(", "function(n)n"]),
        ("julia", "n->2n+1", ["n->n-~n", "f(n)=n+n+1"], ["n->", "n->n"]),
        ("julia", "print(2parse(Int,readline())+1)", ["println(1+2parse(Int,readline()))"], ["print(", "print(1)"]),
        ("raku", "*×2+1", ["{$_+$_+1}", "sub g($n){$n+$n+1}"], ["{", "*+1"]),
        ("raku", "say get()*2+1", ["put 1+2*slurp"], ["say(", "say 1"]),
        ("octave", "@(n)2*n+1", ["@(n)n+n+1", "f=@(n)n+n+1"], ["@(n", "@(n)n"]),
        ("powershell", "2*$args[0]+1", ["param($n)$n+$n+1", "function g($n){$n+$n+1}"], ["2*(", "$args[0]"]),
        ("zsh", "f()echo $[2*$1+1]", ["g()echo $[$1-~$1]"], ["f()echo $[", "f()echo $1"]),
    ],
)  # fmt: skip
def test_the_screen_tells_right_from_wrong(language, entry, right, wrong):
    with screen_of(entry, DOUBLING, language) as screen:
        assert survivors(screen, [*right, *wrong]) == right


def test_a_linkers_warning_does_not_cost_a_candidate_its_place_in_a_bundle():
    entry = 'main(n){scanf("%d",&n);printf("%d",2*n+1);}'
    warned_of = 's[9];main(){gets(s);printf("%d",2*atoi(s)+1);}'
    with screen_of(entry, DOUBLING, "c") as screen:
        assert survivors(screen, [warned_of, "main(){}"]) == [warned_of]


@pytest.mark.parametrize(
    ("language", "entry", "troubles"),
    [
        ("python", "lambda n:n-~n", ["while 1:0", "lambda n:9**9**9", "lambda n:sum(range(9**19))", "lambda n:[0]*9**10", "lambda n:iter(int,1)", "def f(n):\n while 1:print(n)", "def f(n):\n while 1:\n  try:\n   while 1:0\n  except:0", "lambda n:exit()", "import os\nlambda n:os._exit(0)"]),
        ("javascript", "n=>n-~n", ["n=>{for(;;);}", "f=n=>f(n)", "n=>{for(;;)console.log(n)}", "n=>process.exit(0)"]),
        ("ruby", "->n{n-~n}", ["->n{loop{}}", "f=->n{f[n]}", "->n{loop{p n}}", "->n{exit!}", "->n{sleep}"]),
        ("perl", "sub{1+2*pop}", ["sub{1 while 1}", "sub{print 1 while 1}", "sub{exit}", "sub{sleep}"]),
        ("c", "f(n){return n-~n;}", ["f(n){for(;;);}", "f(n){f(n);}", "f(n){for(;;)puts(\"\");}", "f(n){exit(0);}"]),
    ],
)  # fmt: skip
def test_a_hang_a_flood_or_an_exit_costs_only_that_candidate(language, entry, troubles):
    with screen_of(entry, DOUBLING, language) as screen:
        rights = [entry + " " * count for count in range(len(troubles))]
        codes = [code for pair in zip(troubles, rights, strict=True) for code in pair]
        assert survivors(screen, codes) == rights


@pytest.mark.parametrize(
    ("language", "flags", "entry", "right", "wrong"),
    [
        ("perl", "-p", "$_=2*$_+1", "$\\=$_+$_+1}{", "$_*=2"),
        ("perl", "-al", "print 2*$F[0]+1", "print 1+$_*2", "print"),
        ("ruby", "-n", "p 2*$_.to_i+1", "p -~($_.to_i*2)", "p 1"),
    ],
)
def test_a_program_with_a_loop_from_its_flags_shares_a_process(
    language, flags, entry, right, wrong
):
    with screen_of(entry, DOUBLING, language, flags=flags) as screen:
        assert survivors(screen, [wrong, right]) == [right]


@pytest.mark.parametrize(
    ("language", "options", "entry", "right", "wrong"),
    [
        ("python", {"cold": True}, "lambda n:2*n+1", "lambda n:n-~n", ["lambda n:", "print(1)"]),
        ("python", {}, "import os\nos.write(1,b'%d'%-~(2*int(input())))", "print(2*int(input())+1)", ["1/0"]),
        ("awk", {}, "{print 2*$1+1}", "$0=2*$1+1", ["{print", "1"]),
        ("haskell", {}, "f n=2*n+1", "g n=n+n+1", ["f n=", "f n=n"]),
    ],
)  # fmt: skip
def test_any_other_entry_has_each_candidate_run_by_itself(language, options, entry, right, wrong):
    with opened(referee_of(entry, DOUBLING, language, **options)) as screen:
        assert not screen.is_quick
        assert survivors(screen, [*wrong, right]) == [right]


def test_what_a_candidate_spoils_is_whole_again_for_the_next_glance():
    entry, spoiler = "lambda n:abs(n)*2+1", "import builtins;builtins.abs=0"
    with screen_of(entry, DOUBLING) as screen:
        for _ in range(screen.lanes):
            assert screen.glance([spoiler, entry]).result()[0]
        assert survivors(screen, [entry]) == [entry]


def test_a_case_that_killed_late_is_tried_at_once_from_then_on():
    def sometimes_large(n):
        return n % 40 * (n != 777)

    with screen_of("lambda n:n%40*(n!=777)", table(sometimes_large, range(3000))) as screen:
        assert screen.glance(["lambda n:n%40"]).result() == [None]
        killer = screen.failure("lambda n:n%40")
        assert killer.case.args == [777]
        assert screen.glance(["lambda n:n%40+0"]).result() == [killer]


def test_the_case_that_has_killed_most_comes_first():
    with screen_of("lambda n:n-~n", DOUBLING) as screen:
        (killer,) = screen.glance(["lambda n:n!=9and n-~n"]).result()
        assert screen.glance(["lambda n:0"]).result() != [killer]
        screen.learn([killer] * 3)
        assert screen.glance(["lambda n:0"]).result() == [killer]


def test_a_long_output_is_stopped_where_it_goes_wrong():
    with screen_of("for n in range(300):print(n)", challenge_of(COUNTING)) as screen:
        early, late = screen.glance(["while 1:print(0)", "print(*range(299),sep='\\n')"]).result()
        assert early.beginning
        assert not late.beginning


def test_an_output_that_is_mostly_spaces_is_stopped_early_too():
    art = "\n".join(" " * 30 + "*" for _ in range(200))
    with screen_of("for n in range(200):print(' '*30+'*')", challenge_of([([], art)])) as screen:
        (failure,) = screen.glance(["while 1:print(' '*30+'+')"]).result()
        assert failure.beginning


@pytest.mark.parametrize(
    ("language", "settings", "cases", "entry", "right", "wrong"),
    [
        ("python", {"kind": "quine"}, [], "exec(s:='0;print(end=\"exec(s:=%r)\"%s)')", "exec(s:='print(end=\"exec(s:=%r)\"%s)')", "print(0)"),
        ("ruby", {"kind": "quine"}, [], '_="_=%p;0;$><<_%%_";0;$><<_%_', '_="_=%p;$><<_%%_";$><<_%_', '_="_=%p;0;$><<_%%_";$><<_%_'),
        ("perl", {"kind": "quine"}, [], '$_=q(0;print"\\$_=q($_);eval");eval', '$_=q(print"\\$_=q($_);eval");eval', "print 0"),
        ("c", {"kind": "quine"}, [], 'main(s){0;printf(s="main(s){0;printf(s=%c%s%1$c,34,s);}",34,s);}', 'main(s){printf(s="main(s){printf(s=%c%s%1$c,34,s);}",34,s);}', "main(){}"),
        ("python", {"kind": "sequence"}, EVENS, "n=0\nwhile True:print(n);n+=2", "n=0\nwhile 1:print(n);n+=2", "while 1:print(0)"),
        ("python", {"kind": "sequence"}, EVENS, "def f(n=0):\n while True:yield n;n+=2", "def f(n=0):\n while 1:yield n;n+=2", "def f():yield 0"),
        ("ruby", {"kind": "sequence"}, EVENS, "n=0;loop{p n;n+=2}", "0.step{|n|p n*2}", "loop{p 0}"),
        ("perl", {"kind": "sequence"}, EVENS, 'print 2*$n++,"\\n"while 1', "print 2*$n++,$/while 1", "print 0,$/while 1"),
        ("c", {"kind": "sequence"}, EVENS, 'n;main(){for(;;n+=2)printf("%d\\n",n);}', 'n;main(){for(;;)printf("%d ",2*n++);}', 'main(){for(;;)puts("0");}'),
        ("python", {"rules": "code.golf"}, REVERSING, "import sys\nfor a in sys.argv[1:]: print(a[::-1])", "import sys\nfor a in sys.argv[1:]:print(a[::-1])", "print('ba')"),
        ("javascript", {"rules": "code.golf"}, REVERSING, "for(a of arguments)print([...a].reverse().join(''))", "for(a of arguments)print([...a].reverse().join``)", "print('ba')"),
        ("ruby", {"rules": "code.golf"}, REVERSING, "ARGV.each{|a|puts a.reverse}", "puts$*.map &:reverse", "puts$*"),
        ("perl", {"rules": "code.golf"}, REVERSING, "say scalar reverse for@ARGV", 'say"".reverse for@ARGV', "say for@ARGV"),
        ("c", {"rules": "code.golf"}, REVERSING, 'i;main(c,v)char**v;{for(;*++v;puts(""))for(i=strlen(*v);i;)putchar(v[0][--i]);}', 'main(i,v)char**v;{for(;*++v;puts(""))for(i=strlen(*v);i;)putchar(v[0][--i]);}', 'main(){puts("ba");}'),
        ("python", {}, REVERSING, "lambda : input()[::-1]", "lambda:input()[::-1]", "lambda:input()"),
        ("python", {}, [([[1, 2]], [2, 1]), ([[3, 4, 6]], [6, 4, 3])], "def f(l): l.reverse()", "lambda l:l.reverse()", "lambda l:l[::-1]"),
        ("python", {}, [([5, 2], 3), ([9, 1], 8)], "lambda a:lambda b: a-b", "lambda a:lambda b:a-b", "lambda a:lambda b:3"),
    ],
)  # fmt: skip
def test_every_kind_of_challenge_is_screened(language, settings, cases, entry, right, wrong):
    with screen_of(entry, challenge_of(cases, **settings), language) as screen:
        assert survivors(screen, [wrong, right]) == [right]
    assert screen.referee.accepted(right, nothing)
