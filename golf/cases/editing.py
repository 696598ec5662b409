"""`golf new --edit`: the user mends a file's cases in an editor before they are stored."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from golf.cases.cases import CaseFile, Content, parse_cases
from golf.cases.json_cases import json_lines
from golf.cases.limits import text_of
from golf.errors import GolfError

NOTE = "#golf: "
NOTE_LINE = re.compile(rf"(?m)^{NOTE}.*\n?")

Editor = Callable[[str], str]  # from the text that is shown to the text that is saved


def mended(data: bytes, name: str, types: str | None, content: Content, edit: Editor) -> CaseFile:
    """Edit the cases as JSON Lines if they can be read, and otherwise the file as it is."""
    try:
        first = parse_cases(data, name, types, content)
    except GolfError as error:
        parse = partial(parse_cases, name=name, types=types, content=content)
        return _edit_until_read(text_of(data), [str(error)], edit, parse)
    text = json_lines(first.cases).decode()
    notes = [f"left out line {number}: {line}" for number, line in first.left_out]
    edited = _edit_until_read(text, notes, edit, partial(parse_cases, name="edited.jsonl"))
    return edited._replace(settings=first.settings or edited.settings)


def _edit_until_read(
    text: str, notes: Sequence[str], edit: Editor, parse: Callable[[bytes], CaseFile]
) -> CaseFile:
    """Open the editor for as long as what is saved is refused. Saving it unchanged gives up."""
    while True:
        # The notes go last, so that the line numbers in them hold.
        lines = [text.removesuffix("\n"), *(NOTE + note for note in notes)]
        shown = "\n".join(lines) + "\n"
        saved = edit(shown)
        text = NOTE_LINE.sub("", saved)
        try:
            return parse(text.encode())
        except GolfError as error:
            if saved == shown:
                raise
            notes = [str(error)]
