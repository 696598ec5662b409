"""Reading the variables and the goal that are typed for `golf find`."""

import json
import math
import re
import sys
from collections.abc import Iterator, Sequence

from golf.errors import GolfError
from golf.search.grammar import Grammar
from golf.search.problem import ANY_ANSWER, AnswerSet, Problem, posed
from golf.search.table import MOST_ROWS, one_of

INTEGER = r"\s*([-+]?[0-9]{1,1000})\s*"  # Python refuses to read a far longer one
STRING = r'"(?:[^"\\]|\\.)*"'  # as in JSON: "say \"no\""
ONE_NUMBER = r"^[-+.\s]*[0-9][-+.\s0-9]*$"  # even a faulty one, such as 1.5
LOOKS_LIKE_NUMBERS = re.compile(rf",|\.\.|{ONE_NUMBER}")  # a list, a run, or just one
SHOWN = 40  # characters of a mistake, in the message about it


def read_problem(variables: Sequence[str], goal: str, grammar: Grammar) -> Problem:
    """Read variables such as `n=1..3` or `s=["a","b"]`, and a goal such as `5,1|2,?`."""
    return posed(_columns(variables, grammar), list(_answer_sets(goal, grammar)), grammar)


def _columns(typed: Sequence[str], grammar: Grammar) -> dict[str, Sequence[int | str]]:
    columns: dict[str, Sequence[int | str]] = {}
    for text in typed:
        name, equals, values = text.partition("=")
        if not (equals and name.isascii() and name.isidentifier()):
            raise GolfError(f"{name[:SHOWN]!r} is not a variable with values, such as n=1,5,9")
        if name in grammar.keywords:
            raise GolfError(f"{name!r} is not a variable in this language, but a keyword")
        if name in columns:
            raise GolfError(f"{name} is given twice")
        columns[name] = _json_list(values, name) or _numbers(values, name)
    return columns


def _json_list(text: str, name: str) -> list[int | str] | None:
    """Read a JSON list. Return None if the text is not meant as one, like `[]{}`."""
    if not text.startswith("["):
        return None
    try:
        cells: list[int | str] = json.loads(text)
    except (ValueError, RecursionError) as error:
        if "," not in text:
            return None
        example = f'\'{name}=["a","b"]\''
        raise GolfError(f"{name} is not a JSON list ({error}); write it as {example}") from error
    for cell in cells:
        if type(cell) not in (int, str):
            raise GolfError(f"{json.dumps(cell)[:SHOWN]} in {name} is not an integer or a string")
    return cells


def _numbers(text: str, name: str) -> list[int]:
    """Read integers, or a string's code points. The shell has usually taken a string's quotes."""
    if quoted := re.fullmatch(r"""(["'])(.+)\1""", text, re.DOTALL):
        return list(map(ord, quoted[2]))
    if text and not LOOKS_LIKE_NUMBERS.search(text):
        return list(map(ord, text))
    advice = f"""; for a string's code points write {name}='"..."'"""
    advice += f""", and for words '{name}=["a","b"]'"""
    numbers: list[int] = []
    for cell in text.split(","):
        numbers += _integers(cell, name, advice)
    return numbers


def _integers(text: str, where: str, advice: str) -> range:
    """Read one integer, as in 5, or several, as in 1..13."""
    match = re.fullmatch(rf"{INTEGER}(?:\.\.{INTEGER})?", text)
    if not match:
        raise GolfError(f"{text[:SHOWN]!r} in {where} is not an integer{advice}")
    first = int(match[1])
    last = int(match[2] or match[1])
    if abs(last - first) >= MOST_ROWS:
        raise GolfError(f"{text} in {where} has too many values; the most is {MOST_ROWS:,} rows")
    return range(first, last + 1) if first <= last else range(first, last - 1, -1)


def _answer_sets(typed: str, grammar: Grammar) -> Iterator[AnswerSet]:
    """Yield the answers that would do on each row. A run such as `1..3` stands for three rows."""
    words = {"?": ANY_ANSWER, "false": _any_of([0]), "true": _truthy(grammar)}
    if listed := re.fullmatch(r"\s*\[(.*)\]\s*", typed, re.DOTALL):
        typed = listed[1]
    for cell in _split(typed, ","):
        word = cell.strip().lower()
        choices = _split(cell, "|")
        if word in words:
            yield words[word]
        elif len(choices) > 1:
            yield _any_of([answer for choice in choices for answer in _answers(choice)])
        else:
            for answer in _answers(cell):
                yield _any_of([answer])


def _truthy(grammar: Grammar) -> AnswerSet:
    """Return every number but 0, with the fractions if the language has them."""
    least = sys.float_info.min if grammar.numbers.has_fractions else 1
    negative = (-math.inf, -least)
    positive = (least, math.inf)
    return AnswerSet(numbers=(negative, positive))


def _split(text: str, separator: str) -> list[str]:
    """Split a text at each separator that is not inside a JSON string."""
    parts = [""]
    for token in re.findall(f"{STRING}|.", text, re.DOTALL):
        if token == separator:
            parts.append("")
        else:
            parts[-1] += token
    return parts


def _answers(text: str) -> Sequence[int | str]:
    """Read a JSON string, an integer or a run of integers."""
    if not text.lstrip().startswith('"'):
        return _integers(text, "the goal", '; for text write --goal=\'"a","b"\'')
    try:
        return [json.loads(text, strict=False)]
    except ValueError as error:
        raise GolfError(f"{text[:SHOWN]} in the goal is not a JSON string ({error})") from error


def _any_of(answers: Sequence[int | str]) -> AnswerSet:
    numbers = [answer for answer in answers if isinstance(answer, int)]
    texts = [answer for answer in answers if isinstance(answer, str)]
    return AnswerSet(one_of(numbers), tuple(texts))
