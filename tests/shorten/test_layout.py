import pytest

from golf.languages import LANGUAGES
from golf.shorten.layout import layouts

PYTHON = '''
def total_of(numbers, start = 0):
    """Adds them."""
    running = start  # so far
    for number in numbers:
        if number > 0 :
            running += number
            print(f"{running} running", end = "")
    return running
'''
C = """
#include <stdio.h>
#define TWICE(value) value * 2
int twice(int value) { // doubles
    return TWICE(value) - -1;
}
int main() { printf("%d  value", twice(2)); }
"""
JAVASCRIPT = """
function greet(name) {
  let count = 1 // once
  for (; count < 3; count++);
  return `${name} name` + count.toFixed() + +count
}
"""
RUBY = """
def show(list)
  list.each do |item|
    puts [item].first
    puts item > 1 ? item : 0
  end
end
"""


@pytest.mark.parametrize(
    ("language", "code", "shortest"),
    [
        ("python", PYTHON, "def t(n,s=0):\n A=s\n for B in n:\n  if B>0:A+=B;print(f\"{A} running\",end='')\n return A"),
        ("c", C, '#include <stdio.h>\n#define TWICE(v) v * 2\nint t(int v){return TWICE(v)- -1;}int main(){printf("%d  value",t(2));}'),
        ("javascript", JAVASCRIPT, "function g(n){let c=1;for(;c<3;c++);return`${n} name`+c.toFixed()+ +c}"),
        ("ruby", RUBY, "def s(l);l.each do|i|puts [i].first;puts i>1?i:0end end"),
    ],
)  # fmt: skip
def test_the_first_layout_has_no_comments_spare_spaces_or_long_names(language, code, shortest):
    assert next(layouts(code, LANGUAGES[language].shortening))[0] == shortest


def test_a_layout_keeps_the_name_that_a_challenge_may_ask_for():
    kept = [
        text
        for text, _ in layouts(PYTHON, LANGUAGES["python"].shortening)
        if text.startswith("def total_of(")
    ]
    assert "number" not in kept[0]


def test_tight_code_has_no_other_layout():
    assert not list(layouts("lambda n:n and 1or 0", LANGUAGES["python"].shortening))


@pytest.mark.parametrize(
    ("language", "code", "tight"),
    [
        ("python", "if a :\n  b = [ 1 for x in 'a  b' if 0 or x ]", "if a:b=[1for x in'a  b'if 0 or x]"),
        ("javascript", "a + +b - 1 .toFixed() in c", "a+ +b-1 .toFixed()in c"),
        ("ruby", "a = ~b ? 1 : 2", "a= ~b ?1:2"),
    ],
)  # fmt: skip
def test_a_layout_keeps_only_the_spaces_that_matter(language, code, tight):
    assert next(layouts(code, LANGUAGES[language].shortening))[0] == tight
