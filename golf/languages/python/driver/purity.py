"""What a Python source can touch, read from its syntax tree.

Code is pure if it can change nothing but its own globals and the standard streams. Such code needs
no new process to start afresh. The test is a list of what is allowed, so a doubt only costs speed.
"""

import ast
import sys

from channel import BUILTINS, IS_PYTHON2, Any


def words(text):
    # type: (str) -> set[str]
    return set(text.split())


SAFE_MODULES = words("cmath fractions functools itertools math re sys")
# `from ... import *` brings these, and they lead to getattr, setattr or the interpreter's frames.
LEAKY_MEMBERS = words(
    "sys operator functools enum copyreg copy_reg wraps update_wrapper cached_property "
    "partialmethod singledispatch singledispatchmethod total_ordering namedtuple Scanner "
    "get_cache_token recursive_repr"
)
SAFE_BUILTINS = words(
    "abs all any ascii bin bool bytearray bytes callable chr cmp complex dict divmod enumerate "
    "filter float format frozenset hash hex id int isinstance iter len list long map max min next "
    "oct ord pow print range reduce repr reversed round set slice sorted str sum tuple unichr "
    "unicode xrange zip True False None Ellipsis Exception EOFError IndexError KeyError TypeError "
    "ValueError ZeroDivisionError input raw_input open exit quit eval exec"
)
UNSAFE_BUILTINS = set(dir(BUILTINS)) - SAFE_BUILTINS
# A safe module may be named, since each attribute that is taken from it is checked.
BARRED_NAMES = UNSAFE_BUILTINS | (LEAKY_MEMBERS - SAFE_MODULES)
SAFE_IN_SYS = words("argv exit stdin stdout stderr maxsize maxint")
SAFE_ATTRIBUTES = SAFE_IN_SYS | words(
    "read readline readlines write writelines flush buffer next send "
    "ceil floor sqrt log log2 log10 exp pow prod comb perm gcd lcm trunc fsum copysign pi e inf "
    "product permutations combinations chain accumulate starmap repeat cycle islice groupby "
    "reduce partial cache lru_cache Fraction limit_denominator "
    "sub subn findall finditer match search fullmatch group groups start end span"
)
for kind in int, float, complex, str, bytes, bytearray, type(b"".decode()), list, dict, set:
    SAFE_ATTRIBUTES.update(name for name in dir(kind) if not name.startswith("_"))
# `with` closes a stream, and a class or a pattern reaches attributes without naming them as such.
IMPURE_NODES = words("ClassDef Exec With AsyncWith AsyncFunctionDef MatchClass TypeAlias")
# At top level, each of these does more than to define something.
ACTING_NODES = words("Call ClassDef Exec Print Raise Assert")

# These are for `Survey.mentions`, and so may hold types of node, such as Print, among the names.
STREAM_NAMES = words("input raw_input open exit quit sys eval exec")
PRINTING_NAMES = words("print Print")
FUNCTION_NAMES = words("Lambda FunctionDef eval exec Exec")
# The ways to see the hash seed, which differs between processes: sets, the views of a dict that
# make them, and the ways to run code that is not in the tree.
SEEDED_NAMES = words(
    "hash id set frozenset Set SetComp keys items __hash__ compile __import__ getattr "
    "vars globals __builtins__ builtins __dict__ code importlib marshal pickle runpy timeit types"
)
EVALUATING_NAMES = words("eval exec")
# The ways in which pure code could notice the driver: by its stand-ins, by an object's address or
# identity, or by catching the error when the stack is full.
OBSERVING_NAMES = words("eval exec open sys id hash Is IsNot Try TryStar TryExcept TryFinally")
# These can write an object's address, which differs from run to run. So can a format with `%`.
TEXT_MAKING_NAMES = words("str repr ascii format JoinedStr")
FORMATTING_METHODS = words("format format_map")  # their fields can name any attribute


def reads_at_once(tree):
    # type: (Any) -> bool
    """Return whether a statement with no function or `if` in it calls input() or open(0)."""
    for statement in tree.body:
        survey = Survey(statement)
        if survey.reads_stdin and not survey.nodes & (FUNCTION_NAMES | {"AsyncFunctionDef", "If"}):
            return True
    return False


def only_defines(tree):
    # type: (Any) -> bool
    """Return whether the code defines a function, and calls nothing outside the body of one."""
    defines = False
    waiting = [tree]
    while waiting:
        node = waiting.pop()
        if isinstance(node, (ast.Lambda, ast.FunctionDef)):
            if getattr(node, "decorator_list", None):
                return False
            defines = True
            waiting.append(node.args)  # whose defaults are worked out at once
        elif type(node).__name__ in ACTING_NODES:
            return False
        else:
            waiting.extend(ast.iter_child_nodes(node))
    return defines


def is_reading_stdin(call):
    # type: (Any) -> bool
    """Return whether this call of a name is input() or open(0)."""
    if call.func.id == "open" and call.args:
        return getattr(call.args[0], "value", None) == 0
    return call.func.id in ("input", "raw_input")


class Survey(object):
    """What one or more trees use. Code given to eval or exec is added as it turns up."""

    def __init__(self, tree):
        # type: (Any) -> None
        self.nodes = set()  # type: set[str]
        self.names = set()  # type: set[str]
        self.attributes = set()  # type: set[str]
        self.modules = set()  # type: set[str]
        self.imports = []  # type: list[tuple[str, list[str]]]
        self.reads_stdin = False
        self._has_a_format = False
        self._barred = BARRED_NAMES
        self.add(tree)

    def add(self, tree):
        # type: (Any) -> None
        for node in ast.walk(tree):
            self.nodes.add(type(node).__name__)
            if isinstance(node, ast.Name):
                self.names.add(node.id)
            elif isinstance(node, ast.Attribute):  # to set or delete one is never pure
                self.attributes.add(node.attr if isinstance(node.ctx, ast.Load) else "__setattr__")
            elif isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
                self.reads_stdin |= is_reading_stdin(node)
            elif type(node).__name__ in ("Constant", "Str", "Bytes"):
                self._has_a_format |= "%" in ast.dump(node)
            elif isinstance(node, ast.Import):
                for alias in node.names:
                    self._add_import(alias.name, [])
            elif isinstance(node, ast.ImportFrom):
                self._add_import(node.module or "", [alias.name for alias in node.names])

    def _add_import(self, module, members):
        # type: (str, list[str]) -> None
        self.modules.add(module)
        self.imports.append((module, members))
        self.attributes.update(set(members) - {"*"})
        if module == "sys" and "*" in members:
            self._barred = self._barred | (set(dir(sys)) - SAFE_IN_SYS)

    def mentions(self, wanted):
        # type: (set[str]) -> bool
        """Return whether the code has any of these as a type of node, name, attribute or module."""
        return bool(wanted & (self.nodes | self.names | self.attributes | self.modules))

    def is_pure(self):
        # type: () -> bool
        if self.nodes & IMPURE_NODES or self.names & self._barred:
            return False
        if self.modules - SAFE_MODULES or self.attributes - SAFE_ATTRIBUTES:
            return False
        if any(name.startswith("__") for name in self.names):
            return False
        # Two readers of one descriptor would each buffer part of it.
        return not ("open" in self.names and self.mentions({"input", "raw_input", "stdin"}))

    def is_sealed(self):
        # type: () -> bool
        """Return whether only a full stack could tell this code that it is under a driver."""
        may_observe = self.mentions(OBSERVING_NAMES) or self.attributes & FORMATTING_METHODS
        is_evaluating_input = IS_PYTHON2 and "input" in self.names
        return self.is_pure() and not may_observe and not is_evaluating_input

    def is_deterministic(self):
        # type: () -> bool
        """Return whether every process must give the same answers."""
        if IS_PYTHON2:  # which orders objects by their addresses
            return False
        may_see_an_address = self.mentions(TEXT_MAKING_NAMES) or self._has_a_format
        may_vary = may_see_an_address or self.mentions(SEEDED_NAMES)
        return self.is_sealed() and not may_vary
