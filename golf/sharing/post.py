"""Writing a result as an answer for Code Golf Stack Exchange.

The page that the answer's link opens is made in example.py.
"""

import re
import shlex
from collections.abc import Iterable
from datetime import datetime

from golf import text, values
from golf.conventions.convention import Convention
from golf.conventions.reading import Output
from golf.judging.result import Result
from golf.languages.posting import posting_of
from golf.languages.wire import Form
from golf.sharing.example import cases_that_raise, example_page
from golf.store.entries import Stored

__all__ = ["FLAGS_CAPTION", "LINK_TEXTS", "WIDE_COMMA", "answer", "earlier_scores", "example_page"]

# This stands for a comma in a header's flags. The site's leaderboard would take a real one, however
# it was escaped, for the end of the language's name.
WIDE_COMMA = "\N{FULLWIDTH COMMA}"
FLAGS_CAPTION = "Its flags are:"
# A flag such as -p or -M5.010 can be read back from a header. Others are repeated below the code.
SIMPLE_FLAG = re.compile(r"--?[A-Za-z0][\w.:=-]*")
LINK_TEXTS = {"ato": "Attempt This Online!", "tio": "Try it online!"}
VERBS = {
    Output.RETURNED: "returns {}",
    Output.PRINTED: "prints {}",
    Output.ARGUMENT: "leaves {} in its argument",
    Output.POINTER: "writes {} through a pointer that it is given",
    Output.EXIT_CODE: "gives {} as its exit code",
}

SHORTEST_FENCE = 3  # backticks
DUMP_ROW = 16  # bytes, as xxd has them
DUMP_GROUP = 2


def earlier_scores(
    result: Result, entries: Iterable[Stored], author: str, before: datetime | None
) -> list[int]:
    """Return the scores to strike through: the author's higher ones on this board, highest first.

    With `before`, entries that were submitted after that moment are left out.
    """
    scores = set()
    for stored in entries:
        about = stored.metadata
        if not about or not about.is_by(author):
            continue
        is_on_this_board = stored.division == result.division and stored.packages == result.packages
        is_earlier = before is None or about.date <= before
        score = stored.score(result.challenge.score)
        if is_on_this_board and is_earlier and score > result.score:
            scores.add(score)
    return sorted(scores, reverse=True)


def answer(result: Result, earlier: Iterable[int], unpacked: bytes | None = None) -> str:
    """Return the Markdown of an answer, all but its link.

    `earlier` is the scores to strike through, and `unpacked` is the source within a packed entry.
    """
    paragraphs = [_header(result, earlier), _listing(result.source)]
    if unpacked:
        paragraphs += ["It unpacks to:", _fenced(text.copyable(unpacked))]
    if result.passed:  # only a pass shows how an entry is called
        paragraphs.append(_how_it_is_used(result))
    if not all(map(SIMPLE_FLAG.fullmatch, result.flags.split())):
        paragraphs += [FLAGS_CAPTION, _fenced(result.flags)]
    return "\n\n".join(paragraphs)


def _header(result: Result, earlier: Iterable[int]) -> str:
    """Return a line such as "# Perl 5 -p, <s>50</s> 45 bytes"."""
    language = text.markdown(_language(result)).replace(",", WIDE_COMMA)
    struck = "".join(f"<s>{score}</s> " for score in earlier)
    return f"# {language}, {struck}{result.score} {result.challenge.score}"


def _language(result: Result) -> str:
    """Return the language's name with all that the entry needs, such as "Python 3 + numpy -O"."""
    language = result.language
    engine = language.engines.get(result.engine)
    words = [language.name]
    if engine and engine.name:
        words.append(f"({engine.name})")
    words += [f"+ {package}" for package in result.packages]

    # These are other programs, such as "+ sed", or else a flag, such as PHP's "-r".
    needs = posting_of(language).needs(result.source, shlex.split(result.flags))
    is_function = result.usage is not None and result.usage.convention.form == Form.FUNCTION
    has_command_line = not is_function and not engine
    is_a_flag = needs.startswith("-")
    if needs and (has_command_line or not is_a_flag):
        words.append(needs)
    if result.flags:
        words.append(result.flags)
    return " ".join(words)


def _listing(code: bytes) -> str:
    """Return the code in a fence. The site drops control characters, so those need a dump too."""
    if (shown := text.as_text(code)) is not None:
        return _fenced(shown)
    explanation = "Unprintable bytes are shown as escapes. `xxd -r` turns this into the code:"
    return "\n\n".join([_fenced(text.copyable(code)), explanation, _fenced(_hex_dump(code))])


def _hex_dump(code: bytes) -> str:
    """Return lines such as "00000000: 7072 696e 74"."""
    lines = []
    for offset in range(0, len(code), DUMP_ROW):
        row = code[offset : offset + DUMP_ROW]
        digits = row.hex(" ", -DUMP_GROUP)  # a negative size groups them from the left
        lines.append(f"{offset:08x}: {digits}")
    return "\n".join(lines)


def _fenced(code: str) -> str:
    """Return a code block whose fence is longer than any run of backticks in the code."""
    longest_run = max(map(len, re.findall("`+", code)), default=0)
    fence = "`" * max(SHORTEST_FENCE, longest_run + 1)
    return f"{fence}\n{code}\n{fence}"


def _how_it_is_used(result: Result) -> str:
    """Return the sentence that says what the entry takes, and how it gives its answer."""
    assert result.usage
    taking = _taking(result.usage.convention)
    reading = result.usage.reading
    if reading.output == Output.ERROR:
        truth = text.markdown(values.shown(cases_that_raise(result)[0].expected))
        return f"Takes {taking}, and raises an error if and only if the answer is {truth}."
    giving = text.markdown(result.task.comparator.giving(reading.style))
    if reading.boxed and reading.output in (Output.RETURNED, Output.PRINTED):
        giving += " in a list"
    return f"Takes {taking}, and {VERBS[reading.output].format(giving)}."


def _taking(convention: Convention) -> str:
    """Return the words that follow "Takes" in a post."""
    taking = convention.taking()
    if types := convention.signature.types:  # such as "int,int|int", for a curried function
        spaced = types.replace("|", " -> ").replace(",", ", ")
        taking += f", typed `{spaced}`"
    if convention.newline is False:
        taking += ", with no final newline"
    return taking
