"""The attempts follow from an entry's text, and the rules that it is judged by."""

from dataclasses import replace

import pytest
from helpers import BLACKJACK, DOUBLING, challenge_of, interpreter, judged

from golf.challenges.attempt import Role
from golf.challenges.entry import Entry
from golf.challenges.rules.stack_exchange import StackExchange
from golf.challenges.settings import KindName, RulesName
from golf.judging.attempts import attempts
from golf.judging.options import Options
from golf.languages import LANGUAGES

USUAL = [Role.FUNCTION, Role.PROGRAM]
ROUTINES = [Role.RETURNING_ROUTINE, Role.PRINTING_ROUTINE]


def planned(code, language="python", challenge=BLACKJACK, **pins):
    entry = Entry(code.encode(), LANGUAGES[language], interpreter=interpreter("python"))
    return attempts(entry, challenge, Options(pins))


@pytest.mark.parametrize(
    ("language", "code", "reads"),
    [
        ("python", "f=lambda*s:sum(c<9for c in s)", False),
        ("python", "lambda:input()", True),
        ("python", "lambda:\N{FULLWIDTH LATIN SMALL LETTER I}nput()", True),
        ("python", "from sys import*\nlambda:[*stdin]", True),
        ("javascript", "a=>a<9|0in a", False),
        ("javascript", "_=>require('fs').readFileSync(0)", True),
    ],
)
def test_only_code_that_can_reach_stdin_is_tried_as_a_reader_of_it(language, code, reads):
    assert [each.role for each in planned(code, language)] == USUAL + ROUTINES * reads


@pytest.mark.parametrize(
    ("code", "engines", "likely"),
    [
        ("n=>n", [""], ""),
        ("alert(prompt())", ["", "browser"], "browser"),
        ("print(...readline())", ["", "shell"], "shell"),
        ("eval('print(1)')", ["", "shell"], "shell"),
        ("process.stdout.write('1')", [""], ""),
        ("require('readline')", [""], ""),
        ("eval(unescape('%70rint(1)'))", ["", "browser", "shell"], ""),
    ],
)
def test_an_engine_is_chosen_by_what_the_code_names(code, engines, likely):
    programs = [each for each in planned(code, "javascript") if each.role is Role.PROGRAM]
    assert [each.program.engine for each in programs] == engines
    assert [each.program.engine for each in programs if not each.is_unlikely] == [likely]


@pytest.mark.parametrize(
    ("code", "verdict", "engine"),
    [
        ("eval(unescape('%70rint(%72eadline()*2+1)'))", "pass", "shell"),
        ("n=>{with(process.stdout)write(n-~n+'')}", "pass", ""),
        ("print(readline()*2)", "wrong", "shell"),
        ("print(readline()*missing)", "error", "shell"),
    ],
)
def test_an_entry_is_reported_under_the_engine_that_it_needs(code, verdict, engine):
    result = judged(code, "javascript", challenge=DOUBLING)
    assert (result.verdict, result.engine) == (verdict, engine)
    assert "is not defined" not in result.message.replace("missing is not defined", "")


def test_the_file_as_saved_comes_after_every_attempt_without_its_final_newline():
    found = [(each.source.code, each.is_fallback) for each in planned("0\n")]
    assert found == [(b"0", False)] * 2 + [(b"0\n", True)] * 2


def test_pins_leave_out_tasks_and_roles():
    squares = challenge_of([([n], n * n) for n in range(5)], kind=KindName.SEQUENCE)
    (attempt,) = planned("0", challenge=squares, answer="term-1", form="program")
    assert (attempt.task.cases[0].args, attempt.role) == ([1], Role.PROGRAM)


def test_a_hole_has_one_attempt():
    hole = challenge_of([(["a"], "aa")], rules=RulesName.CODE_GOLF)
    (attempt,) = planned("print(input())", challenge=hole)
    assert (attempt.role, attempt.program.engine) == (Role.PROGRAM, "code.golf")


def test_a_site_can_be_stricter_by_its_rules_alone():
    class FunctionsThatReturn(StackExchange):
        def roles(self, task, language, code):
            return [Role.FUNCTION]

        def conventions(self, attempt, plan):
            yield next(iter(super().conventions(attempt, plan)))[:1]

        def readings(self, attempt, outputs, seen):
            yield next(iter(super().readings(attempt, outputs, seen)))

    strict = replace(DOUBLING, rules=FunctionsThatReturn())
    lenient = ["lambda n:print(n-~n)", "lambda n:[n-~n]", "print(int(input())*2+1)"]
    lenient += ["lambda s:eval(s+'*2+1')", "lambda n:str(n-~n)"]
    assert judged("lambda n:n-~n", challenge=strict).passed
    for code in lenient:
        assert [judged(code, challenge=each).passed for each in (DOUBLING, strict)] == [True, False]
