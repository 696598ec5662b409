"""Telling which input each line of output is for, where one run is given many as its arguments.

A hole of code.golf is judged on a run's whole output. Breaking the run down lets a report say
"2 of 30 inputs fail", and name them. It decides no verdict.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from golf.conventions.comparator import Comparator
from golf.conventions.matching import in_order_of, trimmed
from golf.values import Case, Value

# How many lines of output each input has, counting any empty line that follows them.
Heights = Sequence[int]


class Breakdown(NamedTuple):
    """One run, as the inputs in it."""

    inputs: Sequence[Sequence[str]]  # each is some arguments, and nearly always one
    heights: Heights
    lines: Sequence[str]  # that the run must print

    def cases(self) -> list[Case]:
        """Return each input as a run of its own."""
        pairs = zip(self.inputs, self._answers(), strict=True)
        return [run_of(arguments, _text(answer)) for arguments, answer in pairs]

    def wrong_inputs(self, printed: str, comparator: Comparator) -> list[tuple[Case, str]]:
        """Return the inputs whose part of this output is wrong, each with that part."""
        got = _lines(printed)
        if not comparator.is_ordered:
            got = in_order_of(self.lines, got)
        cases = self.cases()
        wrong = []
        for case, answer, part in zip(cases, self._answers(), self._parts(got), strict=True):
            if len(part) != len(answer) or not all(map(comparator.matches, part, answer)):
                wrong.append((case, _text(part)))
        # If no input is to blame, as when blank output is refused, then they all are.
        return wrong or [(case, "") for case in cases]

    def _answers(self) -> list[Sequence[str]]:
        edges = [0, *accumulate(self.heights)]
        return [self.lines[start:end] for start, end in pairwise(edges)]

    def _parts(self, got: Sequence[str]) -> list[list[str]]:
        """Share the printed lines out among the inputs.

        With heights of 2 and 1, the expected lines belong to the inputs 0, 0 and 1. Each printed
        line stands for one of those lines, and so goes to its owner.
        """
        owners = [index for index, height in enumerate(self.heights) for _ in range(height)]
        # A filter prints some of its arguments. A wrongly printed one is blamed on itself.
        unprinted = {
            " ".join(arguments): index
            for index, arguments in enumerate(self.inputs)
            if not self.heights[index]
        }
        parts: list[list[str]] = [[] for _ in self.inputs]
        for line, place in zip(got, self._places(got), strict=True):
            owner = owners[place] if owners else 0
            parts[unprinted.get(line, owner)].append(line)
        return parts

    def _places(self, got: Sequence[str]) -> Iterator[int]:
        """Yield for each printed line the number of the expected one that it stands for."""
        from difflib import SequenceMatcher  # a pass need not wait for this

        if len(got) == len(self.lines) and all(self.heights):
            yield from range(len(got))
            return
        matcher = SequenceMatcher(None, self.lines, got)
        for _, start, end, got_start, got_end in matcher.get_opcodes():
            last = max(0, end - 1)  # extra lines go with the one before them
            yield from (min(start + offset, last) for offset in range(got_end - got_start))


def run_of(arguments: Sequence[str], output: str) -> Case:
    """Return the case for a run. Its one argument is the list of those on the command line."""
    command_line: list[Value] = list(arguments)
    return Case([command_line], output)


def is_a_run(case: Case) -> bool:
    match case:
        case Case(args=[list(command_line)], expected=str()):
            return all(isinstance(argument, str) for argument in command_line)
    return False


def arguments_of(run: Case) -> list[str]:
    (command_line,) = run.args
    assert isinstance(command_line, list)
    return [str(argument) for argument in command_line]


def broken_down(run: Case, heights: Heights | None) -> Breakdown:
    """Return the run with an input for each argument.

    With no heights, the arguments together are one input, as the rows of a sudoku are.
    """
    arguments = arguments_of(run)
    lines = _lines(str(run.expected))
    if not heights:
        return Breakdown([arguments], [len(lines)], lines)
    return Breakdown([[argument] for argument in arguments], heights, lines)


def guessed_breakdowns(runs: Sequence[Case]) -> list[Breakdown]:
    """Break the runs down in the first way that fits them all, since no run says how it is made."""
    texts = [(arguments_of(run), _lines(str(run.expected))) for run in runs]
    for layout in (_a_line_each, _a_paragraph_each, _equal_blocks, _filtered):
        heights = [layout(arguments, lines) for arguments, lines in texts]
        if None not in heights:
            return list(map(broken_down, runs, heights))
    return [broken_down(run, None) for run in runs]


def _a_line_each(arguments: Sequence[str], lines: Sequence[str]) -> Heights | None:
    return [1] * len(lines) if len(lines) == len(arguments) else None


def _a_paragraph_each(arguments: Sequence[str], lines: Sequence[str]) -> Heights | None:
    paragraphs = "\n".join(lines).split("\n\n")
    if len(paragraphs) != len(arguments):
        return None
    return [len(paragraph.split("\n")) + 1 for paragraph in paragraphs]


def _equal_blocks(arguments: Sequence[str], lines: Sequence[str]) -> Heights | None:
    """Look for blocks of one height, parted by empty lines. They may have empty lines inside."""
    if not arguments:
        return None
    height, left_over = divmod(len(lines) + 1, len(arguments))  # the last has no empty line after
    if left_over:
        return None
    between_blocks = lines[height - 1 :: height]
    if any(between_blocks):
        return None
    return [height] * len(arguments)


def _filtered(arguments: Sequence[str], lines: Sequence[str]) -> Heights | None:
    """Look for output that is some of the arguments, in their order."""
    heights = []
    found = 0
    for argument in arguments:
        if found < len(lines) and trimmed(argument) == lines[found]:
            heights.append(1)
            found += 1
        else:
            heights.append(0)
    return heights if found == len(lines) else None


def _lines(output: str) -> list[str]:
    text: str = trimmed(output)
    return text.split("\n") if text else []


def _text(lines: Sequence[str]) -> str:
    return "\n".join(lines).rstrip("\n")
