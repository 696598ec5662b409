"""The folders are the architecture."""

import ast
import re
from collections import Counter
from graphlib import TopologicalSorter

import pytest
from helpers import ROOT

LAYERS = re.findall(r"(?m)^\| `golf/(\w+)/` \|", (ROOT / "docs/architecture.md").read_text())
TREES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): ast.parse(
        path.read_text()
    )
    for path in (ROOT / "golf").rglob("*.py")
    if not {"entries", "driver"} & set(path.relative_to(ROOT).parts[:-1])
}


def imported(tree):
    """The modules, whether they are imported at once or when they are needed."""
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom):
            names = (f"{node.module}.{alias.name}" for alias in node.names)
            yield from (name if name in TREES else node.module for name in names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


IMPORTS = {module: set(imported(tree)) for module, tree in TREES.items()}


def level(module):
    """The modules that every part shares come before all the folders, and the command after."""
    part = [*module.split("."), ""][1]
    return len(LAYERS) if part == "__main__" else LAYERS.index(part) if part in LAYERS else -1


def test_the_page_lists_every_folder():
    assert set(LAYERS) == {path.parent.name for path in ROOT.glob("golf/*/__init__.py")}


def test_a_part_imports_only_those_above_it():
    pairs = [(module, name) for module in IMPORTS for name in IMPORTS[module] & TREES.keys()]
    assert not [(module, name) for module, name in pairs if level(name) > level(module)]


def test_no_files_import_each_other_in_a_circle():
    assert len(list(TopologicalSorter(IMPORTS).static_order())) >= len(TREES)


def test_no_two_types_have_one_name():
    classes = (
        node for tree in TREES.values() for node in tree.body if isinstance(node, ast.ClassDef)
    )
    assert not [name for name, count in Counter(node.name for node in classes).items() if count > 1]


def test_no_command_imports_another():
    for module in filter(lambda name: name.startswith("golf.cli.commands."), IMPORTS):
        assert not [name for name in IMPORTS[module] if name.startswith("golf.cli.commands")], (
            module
        )


@pytest.mark.parametrize(
    ("library", "users"),
    [
        (
            "reference",
            r"golf\.challenges\.blackjack\..*|golf\.cli\..*\.(odds|simulate|study_report)",
        ),
        ("numba", r"golf\.search\..*"),
    ],
)
def test_who_may_import(library, users):
    found = [
        module for module in IMPORTS if any(n.split(".")[0] == library for n in IMPORTS[module])
    ]
    assert found
    assert not [module for module in found if not re.fullmatch(users, module)]
