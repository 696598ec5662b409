"""Undoes what a Jelly program leaves behind. Python's driver/hosted.py runs this inside Jelly."""

from typing import Any, Callable, Dict


def resetter(guards: Dict[str, Any]) -> Callable[[], None]:
    """Jelly keeps its register and its arguments in the table of atoms."""
    from jelly import atoms, interpreter

    vars(interpreter).update(guards)
    originals = [(atom, dict(atom)) for atom in atoms.values()]

    def reset() -> None:
        for atom, original in originals:
            if atom != original:
                atom.clear()
                atom.update(original)

    return reset
