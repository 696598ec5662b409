"""What a reference defines, read from its source without running it."""

import ast

from golf.errors import GolfError

INPUTS = "INPUTS"
ACCEPTS = "accepts"
# Other calls may be given a lambda too, but give no function, as `defaultdict(lambda: 0)` shows.
MEMOISERS = ("cache", "lru_cache")


class ReferenceSource:
    """The statements at the top level of a reference."""

    def __init__(self, code: bytes) -> None:
        try:
            self._statements = ast.parse(code, "reference.py").body
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            raise GolfError(f"the reference does not compile: {error}") from error
        self._last_binding = {name: each for each in self._statements for name in _binds(each)}

    def defines(self, name: str) -> bool:
        return name in self._last_binding

    def mentions(self, name: str) -> bool:
        return name in _names_in(*self._statements)

    def solution(self) -> str:
        """Return an expression for the function that solves the challenge, or "" if there is none.

        It is the last function, as in an entry. But one that another function uses is passed
        over, and so is one that serves INPUTS or `accepts`, unless there is no other.
        """
        functions = self._functions()
        helpers: set[str] = set()
        for name, statement in functions.items():
            helpers |= _names_in(statement) - {name}
        extras = [self._last_binding[name] for name in (INPUTS, ACCEPTS) if self.defines(name)]
        serving_extras = _names_in(*extras)

        def merit(name: str) -> tuple[bool, bool]:
            return name not in helpers, name not in serving_extras

        return max(reversed(functions), key=merit, default="")

    def _functions(self) -> dict[str, ast.stmt]:
        """Return each function's statement, by its name, or by its text if it has none."""
        functions: dict[str, ast.stmt] = {}
        for statement in self._statements:
            match statement:
                case ast.Expr(value=ast.Lambda() as nameless):
                    functions[ast.unparse(nameless)] = statement
                case _ if _names_a_function(statement):
                    functions |= dict.fromkeys(_binds(statement) - {ACCEPTS}, statement)
        return functions


def _names_a_function(statement: ast.stmt) -> bool:
    """Return whether it is `def f`, `f = lambda`, or `f = cache(lambda)`."""
    match statement:
        case ast.FunctionDef() | ast.Assign(value=ast.Lambda()):
            return True
        case ast.Assign(value=ast.Call(func=wrapper, args=[ast.Lambda()])):
            return _is_a_memoiser(wrapper)
    return False


def _is_a_memoiser(expression: ast.expr) -> bool:
    """Return whether it is such as `cache`, `functools.cache` or `lru_cache(None)`."""
    match expression:
        case ast.Name(id=name) | ast.Attribute(attr=name):
            return name in MEMOISERS
        case ast.Call(func=called):
            return _is_a_memoiser(called)
    return False


def _binds(statement: ast.stmt) -> set[str]:
    if isinstance(statement, ast.FunctionDef):
        return {statement.name}
    if isinstance(statement, ast.Assign):
        return _names_in(*statement.targets)
    return set()


def _names_in(*nodes: ast.AST) -> set[str]:
    return {each.id for node in nodes for each in ast.walk(node) if isinstance(each, ast.Name)}
