"""Loading the compiled code of the search, which is compiled the first time."""

import os
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from golf.cache import fill_unless_sealed
from golf.errors import GolfError
from golf.search.engine import compiler
from golf.search.grammar import PYTHON
from golf.search.search import LARGEST_SIMPLE_SIZE, Search
from golf.search.table import Row, Table, one_of


def load_engine(announce: Callable[[], None]) -> bool:
    """Load the compiled code. If there is none yet, announce that, compile it, and return True.

    The compiler swallows or garbles a Ctrl-C, so it works in another process.
    """

    def compile_elsewhere() -> None:
        announce()
        code = f"import sys; sys.path = {sys.path!r}; import {__name__} as it; it.compile_all()"
        env = os.environ | {"NUMBA_CACHE_DIR": str(compiler.FOLDER.parent)}
        done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, env=env)
        if done.returncode:
            cause = done.stderr.strip().rpartition("\n")[2] or "the compiler was killed"
            raise GolfError(f"cannot compile the search: {cause}")

    is_new = fill_unless_sealed(compiler.FOLDER, compile_elsewhere)
    with ThreadPoolExecutor(1) as thread:  # where Numba cannot be given a Ctrl-C
        thread.submit(warm_up).result()
    return is_new


def compile_all() -> None:
    """Call every kernel. Those of the lookups are loaded later, by a search that needs them."""
    from golf.search.lookups import kernels, lattice

    warm_up()
    kernels.warm_up()
    lattice.warm_up()


def warm_up() -> None:
    """Run a search that calls every kernel of the engine."""
    table = Table(("n",), (Row((1,), one_of([2])),))
    search = Search(table, PYTHON, [1], lambda: None)
    for size in len("n+1"), LARGEST_SIMPLE_SIZE:
        next(search.finds(size), None)
