"""Importing the libraries of an optional extra, such as [shorten], which may not be installed."""

import contextlib
import importlib.metadata
import re
import shlex
import sys
from collections.abc import Iterator

from golf.cli.output import terminal
from golf.errors import GolfError


@contextlib.contextmanager
def needing_extra(extra: str) -> Iterator[None]:
    """Wrap the imports that need an extra. A missing library becomes an error with the remedy."""
    try:
        yield
    except ModuleNotFoundError as error:
        missing, _, _ = str(error.name).partition(".")
        # The hint names the libraries, since this project is in no registry.
        libraries = shlex.join(_libraries(extra) or [missing])
        # It names the interpreter, since pipx and uv keep theirs off the PATH.
        python = shlex.quote(sys.executable)
        raise GolfError(
            f"this needs the extra [{extra}], and {missing} is missing. Install it with "
            f"`{python} -m pip install {libraries}` or `uv pip install -p {python} {libraries}`"
        ) from error


def load_engine() -> bool:
    """Load the expression search, and return whether it had to be compiled first."""
    with needing_extra("shorten"):
        from golf.search import loading

    return loading.load_engine(
        lambda: terminal.complain("compiling the search, which happens once")
    )


def _libraries(extra: str) -> list[str]:
    """Return what an extra requires, from lines such as `numba>=0.61; extra == 'shorten'`."""
    try:
        requirements = importlib.metadata.requires("blackjack-bust-golf") or []
    except importlib.metadata.PackageNotFoundError:  # run from its source, and never installed
        return []
    libraries = []
    for requirement in requirements:
        library, _, condition = requirement.partition(";")
        if re.search(f"extra == ['\"]{extra}['\"]", condition):
            libraries.append(library.strip())
    return libraries
