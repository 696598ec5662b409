"""Every `console` block in the docs is run, and must print what it shows. `...` stands for anything."""

import os
import re
import shlex
import shutil
import subprocess

import pytest
from helpers import GOLF, ROOT, interpreter, without_sandbox_notes

from golf.languages import by_name

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
# The transcripts show ranks among these, so that a new entry on the real board changes none.
ENTRIES = (
    "arnauld",
    "base36",
    "codes-57",
    "deck",
    "program-72",
    "ranks-69",
    "ratio",
    "text-76",
    "values-54",
    "values-55",
)


def transcript(page):
    fenced = re.findall(r"(?ms)^(`{3,})console\n(.*?)^\1$", page.read_text())
    blocks = [block for _, block in fenced]
    return [
        step.partition("\n")[::2] for block in blocks for step in re.split(r"(?m)^\$ ", block)[1:]
    ]


def normalised(text):
    """Versions and warnings differ from one Python to the next."""
    text = re.sub(r"Python 3\.\d+", "Python 3", re.sub(r"  note: warns: .*\n", "", text))
    return "\n".join(line.rstrip() for line in text.strip().splitlines())


@pytest.mark.parametrize("page", list(filter(transcript, PAGES)), ids=lambda page: page.name)
def test_the_commands_print_what_the_page_shows(page, tmp_path, write, own_cache, monkeypatch):
    monkeypatch.delenv("GOLF_ENTRIES")
    write("golf.sh", f'golf() {{ {shlex.join(GOLF)} "$@"; }}')
    (tmp_path / "golf/entries/python").mkdir(parents=True)
    for name in ENTRIES:
        for path in (ROOT / "golf/entries/python").glob(f"{name}.*"):
            shutil.copy(path, tmp_path / "golf/entries/python")
    for command, shown in transcript(page):
        for name in re.findall(r" (?:-l|--language) (\w+)", command):
            interpreter(by_name(name).id)
        done = subprocess.run(
            ["sh", "-c", f". ./golf.sh; {command}"],
            cwd=tmp_path,
            env=os.environ
            | ({} if command.startswith("cd ") else {"GOLF_ENTRIES": "golf/entries"}),
            timeout=600,
            capture_output=True,
            text=True,
        )
        printed = normalised(
            re.sub(
                r".*(compiling the search|so check that the link works).*\n",
                "",
                without_sandbox_notes(done.stdout + done.stderr),
            )
        )
        pattern = ".*".join(map(re.escape, normalised(shown).split("...")))
        assert re.fullmatch(pattern, printed, re.S), f"$ {command}\n{printed}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_between_pages_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", page.read_text()):
        target = page.parent / name if name else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text().lower())
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]


def test_the_golfing_guide_quotes_the_stored_entries():
    guide = (ROOT / "docs/golfing.md").read_text()
    quoted = re.findall(r"`([\w-]+)`, (\d+) bytes.*?```python\n(.*?)\n```", guide, re.S)
    assert len(quoted) >= 6
    for name, size, code in quoted:
        assert (ROOT / f"golf/entries/python/{name}.py").read_text() == code
        assert len(code) == int(size)
