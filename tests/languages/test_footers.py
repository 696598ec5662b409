"""The links of C, Java, JavaScript, Perl and Ruby, run by the site's own command."""

from dataclasses import replace

import pytest
from helpers import challenge_of, judged, prepared
from sites import run_on_site

from golf.challenges.settings import KindName, RulesName
from golf.languages import LANGUAGES, wire
from golf.languages.footers import Demonstration
from golf.languages.posting import posting_of
from golf.languages.runtime import runtime_of
from golf.languages.wire import Signature
from golf.sharing.links import Page

PAIRS = challenge_of([([2, 3], "ab\ncd")])
POWERS = challenge_of([([n], 2**n) for n in range(6)], kind=KindName.SEQUENCE)
SHOUTS = challenge_of(
    [([text], f"{text}!") for text in ("-a", "é", "b c")], rules=RulesName.CODE_GOLF
)
AWKWARD = "%s $x @y #{z} \\ \"é😁': "


def page_for(language, code, calls, **wishes):
    with prepared(language, code, challenge=PAIRS) as ready:
        handle, signatures = ready.definition.function, ready.plan.signatures
        signature = signatures(wire.pattern_of(calls))[0] if signatures else Signature()
    shown = Demonstration(code.encode(), handle, signature, calls, **wishes)
    return Page(LANGUAGES[language], code.encode()).between(
        *runtime_of(LANGUAGES[language]).wrap(shown)
    )


@pytest.mark.parametrize(
    ("language", "code"),
    [
        ("c", 'char*f(a,b){return a<b?"/\\\\\\n\\\\/":"o";}'),
        ("java", '(a,b)->a<b?"/\\\\\\n\\\\/":"o"'),
        ("javascript", '(a,b)=>a<b?"/\\\\\\n\\\\/":"o"'),
        ("perl", 'sub{$_[0]<$_[1]?"/\\\\\\n\\\\/":"o"}'),
        ("ruby", '->a,b{a<b ?"/\\\\\\n\\\\/":"o"}'),
    ],
)
def test_art_stands_as_art_between_captions_that_may_hold_anything(language, code):
    captions = [("first\n", "\n"), (AWKWARD, AWKWARD)]
    page = page_for(language, code, [[[2, 3]], [[3, 2]]], captions=captions)
    assert run_on_site(page, "ato") == f"first\n/\\\n\\/\n\n{AWKWARD}o{AWKWARD}\n"


@pytest.mark.parametrize(
    ("language", "code", "prints", "output"),
    [
        ("c", "f(c){for(;~(c=getchar());)putchar(c+1);}", True, "23"),
        ("c", 'n;f(){scanf("%d",&n);return-n;}', False, "-12\n"),
        ("java", "v->-new java.util.Scanner(System.in).nextInt()", False, "-12\n"),
        ("javascript", "_=>[-require('fs').readFileSync(0),2n,'a']", False, '[-12, 2, "a"]\n'),
        ("perl", "sub{print-<>}", True, "-12"),
        ("ruby", "->{-gets.to_i}", False, "-12\n"),
    ],
)
def test_a_function_of_no_arguments_reads_stdin(language, code, prints, output):
    page = page_for(language, code, [[[]]], prints=prints)
    assert run_on_site(replace(page, stdin="12"), "ato") == output


@pytest.mark.parametrize(
    ("language", "code"),
    [
        ("java", "()->java.util.stream.Stream.iterate(1,n->n*2)"),
        ("javascript", "function*(){for(n=1n;;n*=2n)yield n}"),
        ("javascript", "async function*(){for(n=1;;n*=2)yield n}"),
        ("perl", "sub{map 2**$_,0..9}"),
        ("ruby", "->{Enumerator.produce(1){_1*2}}"),
    ],
)
def test_a_link_ends_after_the_terms_that_are_asked_for(language, code):
    assert run_on_site(page_for(language, code, [[[]]], terms=4), "ato") == "1\n2\n4\n8\n"


@pytest.mark.parametrize(
    ("language", "code"),
    [
        ("c", 'f(n){for(n=1;;)printf("%d ",n++);}'),
        ("java", 'v->{for(int n=1;;)System.out.print(n+++" ");}'),
    ],
)
def test_the_link_of_a_function_that_prints_for_ever_ends(language, code):
    page = page_for(language, code, [[[]]], prints=True)
    assert (
        run_on_site(page.between(*posting_of(page.language).stop_after(page.code, 6)), "ato")
        == "1 2 3 "
    )


@pytest.mark.parametrize(
    ("language", "code"),
    [
        ("c", 'main(n){for(;n<99;n*=2)printf("%d ",n);pause();}'),
        ("c", 'f(n){for(n=1;n<99;n*=2)printf("%d ",n);pause();}'),
        ("javascript", "for(n=1;;n*=2)n<99&&console.log(n)"),
        ("perl", "print 2**$_+$|,$/for 0..6;sleep"),
        ("ruby", "7.times{p 2**_1};sleep"),
    ],
)
def test_an_endless_entrys_terms_are_not_left_in_a_buffer(language, code):
    result = judged(code, language, pins={"answer": "endless"}, challenge=POWERS)
    assert result.passed, result.message


@pytest.mark.parametrize(
    ("language", "code"),
    [
        ("c", 'main(c,v)char**v;{for(;*++v;)printf("%s!\\n",*v);abort();}'),
        ("javascript", "var s;for(;s=arguments.shift();print(typeof Buffer=='undefined'?'!':0))write(this.s)"),
        ("perl", 'say"$_!"for@ARGV'),
        ("ruby", "$*.map{puts _1+?!}"),
    ],
)  # fmt: skip
def test_a_hole_is_run_as_its_site_does(language, code):
    result = judged(code, language, challenge=SHOUTS)
    assert result.passed, result.message
