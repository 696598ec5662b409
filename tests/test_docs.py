"""Every `console` block in the docs is run, and must print what it shows.

In what is shown, `...` stands for anything. A page's commands read as if typed into one shell:
the working folder and exported variables carry over, and a command may have a here-document that
begins with `<<'EOF'`.
"""

import os
import re
import shlex
import shutil
import subprocess
from typing import NamedTuple

import pytest
from helpers import GOLF, ROOT, interpreter, without_sandbox_notes

from golf.languages import by_name

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
TASKS_PAGE = ROOT / "docs/tasks.md"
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
# Remarks that depend on what is cached, and on the version of an interpreter.
LOCAL_REMARK = re.compile(r".*(compiling the search|so check that the link works).*\n")


class Step(NamedTuple):
    command: str
    shown: str


def steps_in(markdown):
    """Yield each command of the `console` blocks, with the output that is shown after it."""
    for _, block in re.findall(r"(?ms)^(`{3,})console\n(.*?)^\1$", markdown):
        for typed in re.split(r"(?m)^\$ ", block)[1:]:
            command, _, shown = typed.partition("\n")
            if here_document := re.search(r"<<'(\w+)'", command):
                body, last_line, shown = shown.partition(f"\n{here_document[1]}\n")
                command += "\n" + body + last_line
            yield Step(command, shown)


class Shell:
    """Runs each command in the folder, and with the exported variables, that the last one left."""

    def __init__(self, folder, scratch, define_golf):
        self._folder = folder
        self._define_golf = define_golf
        self._saved_folder = scratch / "folder"
        self._saved_variables = scratch / "variables"
        self._saved_variables.touch()

    def export(self, name, value):
        with self._saved_variables.open("a") as file:
            print(f"export {name}={shlex.quote(value)}", file=file)

    def run(self, command):
        """Return what the command prints on stdout, and then on stderr."""
        variables = shlex.quote(str(self._saved_variables))
        script = [
            self._define_golf,
            f". {variables}",
            command,
            f"export -p > {variables}",
            f"pwd > {shlex.quote(str(self._saved_folder))}",
        ]
        done = subprocess.run(
            ["sh", "-c", "\n".join(script)],
            cwd=self._folder,
            stdin=subprocess.DEVNULL,
            timeout=600,
            capture_output=True,
            text=True,
        )
        self._folder = self._saved_folder.read_text().removesuffix("\n")
        return done.stdout + done.stderr


def normalised(text):
    """Versions and warnings differ from one Python to the next."""
    text = re.sub(r"Python 3\.\d+", "Python 3", re.sub(r"  note: warns: .*\n", "", text))
    return "\n".join(line.rstrip() for line in text.strip().splitlines())


def follow(markdown, shell):
    """Type the commands into the shell, and compare what each prints with what is shown."""
    for command, shown in steps_in(markdown):
        assert "--hole" not in command or "--cases" in command, "this would ask the real site"
        for name in re.findall(r" (?:-l|--language) (\w+)", command):
            language = by_name(name)
            interpreter(language.id)
            shell.export(language.variable, os.environ[language.variable])
        printed = normalised(LOCAL_REMARK.sub("", without_sandbox_notes(shell.run(command))))
        pattern = ".*".join(map(re.escape, normalised(shown).split("...")))
        assert re.fullmatch(pattern, printed, re.S), f"$ {command}\n{printed}"


@pytest.fixture
def folder(tmp_path, own_cache, monkeypatch):
    """An empty folder, for a reader who has chosen no store."""
    monkeypatch.delenv("GOLF_ENTRIES")
    # Without bytecode, each command would spend most of its time compiling golf's source.
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    (tmp_path / "reader").mkdir()
    return (tmp_path / "reader").resolve()


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if page != TASKS_PAGE and any(steps_in(page.read_text()))],
    ids=lambda page: page.name,
)
def test_the_commands_print_what_the_page_shows(page, folder, tmp_path):
    store = folder / "golf/entries/python"
    store.mkdir(parents=True)
    for name in ENTRIES:
        for path in (ROOT / "golf/entries/python").glob(f"{name}.*"):
            shutil.copy(path, store)
    # The first folder stands in for a clone. Elsewhere a challenge has its own store.
    define_golf = f"""golf() (
        if [ -d golf/entries ]; then export GOLF_ENTRIES=golf/entries; fi
        exec {shlex.join(GOLF)} "$@"
    )"""
    follow(page.read_text(), Shell(folder, tmp_path, define_golf))


@pytest.mark.parametrize(
    "task",
    re.split(r"(?m)^## ", TASKS_PAGE.read_text())[1:],
    ids=lambda task: task.splitlines()[0],
)
def test_each_task_can_be_typed_into_an_empty_folder(task, folder, tmp_path):
    define_golf = f'golf() {{ {shlex.join(GOLF)} "$@"; }}'
    follow(task, Shell(folder, tmp_path, define_golf))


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
