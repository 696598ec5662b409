"""How the engine is compiled, and where the compiled code is kept."""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from llvmlite.binding import get_host_cpu_name
from numba.extending import intrinsic

from golf.cache import cache_folder, digest, writable

Code = TypeVar("Code", bound=Callable[..., Any])

# Python calls no inlined function, and a way to do so takes as long to compile as the function.
UNWRAPPED: dict[str, Any] = {"no_cfunc_wrapper": True, "no_cpython_wrapper": True}

# The folder is named for all the source, since Numba misses a change to a function in another file.
SEARCH = Path(__file__).parents[1]
COMPILED = ("engine/**/*.py", "grammar.py", "lookups/kernels.py", "lookups/lattice.py")
SOURCES = [path for pattern in COMPILED for path in SEARCH.glob(pattern)]
NAME = digest(SOURCES, __file__, sys.version, numba.__version__, get_host_cpu_name())
FOLDER = writable(Path(os.environ.get("NUMBA_CACHE_DIR") or cache_folder())) / f"engine-{NAME}"
numba.config.CACHE_DIR = str(FOLDER)  # type: ignore[attr-defined]


def kernel(function: Code) -> Code:
    """Compile a function that Python calls. Other threads can run while it does."""
    return cast(Code, numba.njit(nogil=True, cache=True, error_model="numpy")(function))


def inlined(function: Code) -> Code:
    """Compile a function into each caller, where a constant argument leaves only its own branch."""
    return cast(Code, numba.njit(forceinline=True, error_model="numpy", **UNWRAPPED)(function))


@numba.njit(forceinline=True, locals={"address": numba.types.voidptr}, **UNWRAPPED)  # type: ignore[untyped-decorator]
def view(array: Any) -> Any:
    """Return the same array with no count of references, so the original must outlive it.

    Numba keeps those counts with atomic instructions, which would add half to a search's time.
    """
    address = array.ctypes.data  # `ctypes` itself holds a reference, which a cast would leak
    return numba.carray(address, array.shape, array.dtype)  # type: ignore[attr-defined]


def _fused_multiply_add(_context: Any, a: Any, b: Any, c: Any) -> Any:
    """Tell Numba the types of LLVM's `fma`, for which it has no name, and how to call it."""

    def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.fma(*arguments)

    double = numba.types.float64
    return double(double, double, double), emit


# In compiled code, this gives `a * b + c` without rounding the product.
multiply_add = cast(Callable[[float, float, float], float], intrinsic(_fused_multiply_add))
