"""Commands that a report suggests, written so that they can be pasted into a shell."""

import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path

from golf import values
from golf.challenges import loading
from golf.cli.output import terminal
from golf.judging.result import Disagreement, Result
from golf.values import Case


def show_how_to_run(result: Result, words_to_rerun: Sequence[str]) -> None:
    """Print the `golf run` for the first counterexample, if there is one.

    With `words_to_rerun`, that command finds the entry and judges it alike.
    """
    words = _words_for_counterexample(result)
    if words is not None:
        terminal.say()
        terminal.say_indented([_command(["run", *words_to_rerun, *words])])


def ways_to_settle(
    result: Result, disagreement: Disagreement, is_challenge_named: bool
) -> Iterator[str]:
    """Yield what a golfer who knows the right answer can do about a pass that differs."""
    folder = result.challenge.folder
    case = disagreement.case
    if result.task.indexing:
        yield "to settle it, give golf add-case the terms up to that one"
    elif folder:
        yield f"if the other is right: {_adding(case, folder, is_challenge_named)}"
        if result.challenge.reference_code:
            yield "if this entry is right: mend reference.py"
        elif disagreement.value is not None:
            own_case = case._replace(expected=disagreement.value)
            yield f"if this entry is right: {_adding(own_case, folder, is_challenge_named)}"
    yield "if that input is not allowed: submit it with --cases-only"


def _words_for_counterexample(result: Result) -> Sequence[str] | None:
    """Return the words that give it to `golf run`, or None if there is none to run."""
    if result.disagreement:
        if result.task.endless:  # which `golf run` would stop at the known terms
            return None
        return [values.literal(argument) for argument in result.disagreement.posed.args]
    if not result.failures:
        return None
    first = result.failures[0]
    if not first.case.args:
        return []
    return result.challenge.display.words(first.case, first.position)


def _adding(case: Case, folder: Path, is_challenge_named: bool) -> str:
    """Return the command that adds this case to the challenge in this folder."""
    words = ["add-case"]
    if is_challenge_named or loading.located(None) != folder:
        words.append(f"--challenge={folder}")
    arguments = ", ".join(map(values.literal, case.args))
    words.append(f"{arguments} -> {values.literal(case.expected)}")
    return _command(words)


def _command(words: Sequence[str]) -> str:
    return " ".join(map(_quoted, ["golf", *words]))


def _quoted(word: str) -> str:
    r"""Return a word for a shell, on one line. Bash and Zsh read escapes in $'a\nb'."""
    if word.isprintable():
        return shlex.quote(word)
    one_character_a_byte = word.encode(errors="surrogateescape").decode("latin-1")
    escaped = one_character_a_byte.encode("unicode_escape").decode().replace("'", r"\'")
    return f"$'{escaped}'"
