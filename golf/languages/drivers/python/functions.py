"""Defining a Python function entry, and calling it."""

import _ast
import os
import sys
from os import _exit, fork, getpid, waitpid
from time import time

from channel import BUILTINS, IS_PYTHON2, TYPE_CHECKING, error_text, private_builtins
from children import ending
from programs import flush, fresh_main, with_full_recursion_limit
from purity import FUNCTION_NAMES, walk

if TYPE_CHECKING:
    from typing import Any, Dict, List, Tuple

    from channel import Channel
    from children import Streams
    from programs import Script

__builtins__ = private_builtins()

OUTPUT_LIMIT = 65536
FINISHED = 86  # an exit status that an entry's own exit is unlikely to have
FORK_SECONDS = 0.001
INTEGERS = (int, getattr(BUILTINS, "long", int))
STRINGS = (str, type(b"".decode()))


class Arguments(dict):  # type: ignore[type-arg]
    """Each argument by its encoding. One that an entry could change is made afresh every time."""

    def __missing__(self, text):
        # type: (str) -> Any
        kind, payload = text[0], text[1:]
        if kind in "is":
            return self.setdefault(text, int(payload) if kind == "i" else payload)
        items = payload.split("\x1f")
        if kind == "S":
            return items
        numbers = list(map(int, items))
        return numbers if kind == "I" else (bytearray if IS_PYTHON2 else bytes)(numbers)


argument = Arguments().__getitem__


def status_of(value):
    # type: (Any) -> str
    """The value as plain text. A subclass counts for what it holds, not for what it claims."""
    kind = type(value)
    if kind is int and -1000 < value < 1000:
        return "v%d" % value
    if kind is bool:
        return "b%s" % value
    if value is None:
        return "n"
    if issubclass(kind, INTEGERS):
        number = (INTEGERS[0] if issubclass(kind, int) else INTEGERS[1]).__add__(value, 0)
        bits = number.bit_length()
        return "v%d" % number if bits < 999 else "l" if bits > 217705 else "oa huge integer"
    if issubclass(kind, float):
        return "v" + float.__repr__(value)
    if issubclass(kind, STRINGS):
        text = "".join([value])
        return "s" + text.strip() if len(text) <= OUTPUT_LIMIT else "l"
    if kind.__module__ in ("fractions", "decimal"):
        return "v" + str(value)
    text = "a function" if callable(value) else repr(value)
    return "o" + text if len(text) <= OUTPUT_LIMIT else "l"


def outcome(function, line):
    # type: (Any, str) -> str
    value = function
    try:
        for step in line.split("\x1d")[1:]:
            value = value(*map(argument, step.split("\x1e")))
        return status_of(value)
    except BaseException as error:
        trace = sys.exc_info()[2]
        never_ran = isinstance(error, TypeError) and trace is not None and trace.tb_next is None
        return ("m" if never_ran else "e") + error_text(error)


class Function(object):
    def __init__(self, channel, streams, script, is_pure):
        # type: (Channel, Streams, Script, bool) -> None
        self._channel, self._streams, self._script = channel, streams, script
        self._is_pure = is_pure
        tree = script.tree
        self._final = None  # type: Any
        if tree.body and isinstance(tree.body[-1], _ast.Expr):
            final = tree.body.pop()
            self._final = compile(_ast.Expression(final.value), script.path, "eval", script.future)
            self._final_place = "%d:%d" % (final.lineno, final.col_offset)
        self._body = compile(tree, script.path, "exec")
        self._function = None  # type: Any
        self._redefines = False

    def define(self):
        # type: () -> None
        self._streams.set_stdin(b"\n")
        sys.argv = [self._script.path]
        with_full_recursion_limit(5)
        started, process = time(), getpid()
        try:
            self._function, handle = self._defined(vars(fresh_main(self._script.path)))
            status = "r" + handle if handle else "n"
        except BaseException as error:
            is_snippet = not self._script.survey.mentions(FUNCTION_NAMES)
            status = "n" if is_snippet and isinstance(error, NameError) else "e" + error_text(error)
        if getpid() != process:
            _exit(0)
        self._redefines = self._is_pure and time() - started < FORK_SECONDS
        flush()
        self._channel.reply("n" if self._has_read_stdin() else status)

    def _has_read_stdin(self):
        # type: () -> bool
        """Which makes it a program, whatever helpers it has."""
        try:
            return os.lseek(0, 0, os.SEEK_CUR) > 0
        except OSError:  # closed, as open(0) leaves it
            return self._script.survey.mentions({"open"})

    def _defined(self, scope):
        # type: (Dict[str, Any]) -> Tuple[Any, str]
        """The function, and its name or else its line and column."""
        exec(self._body, scope)
        value = eval(self._final, scope) if self._final else None
        if callable(value):
            return value, self._final_place
        for name in self._bound_names() + list(scope)[::-1]:
            value = scope.get(name)
            if getattr(value, "__globals__", None) is scope or (
                callable(value) and name in self._bound_names()
            ):
                return value, name
        return None, ""

    def _bound_names(self):
        # type: () -> List[str]
        """Last first. Imports are left out, and so is whatever a function binds inside itself."""
        names = []  # type: List[str]
        for statement in self._script.tree.body:
            if type(statement).__name__.endswith("FunctionDef"):
                names.append(statement.name)
            elif isinstance(statement, _ast.Assign):
                names += [node.id for node in walk(statement.targets) if hasattr(node, "id")]
        return names[::-1]

    def call(self, lines, afresh):
        # type: (List[str], bool) -> None
        """Call it as just defined: for each line if `afresh`, or else once for them all."""
        for run in [[line] for line in lines] if afresh else [lines]:
            if self._redefines:
                self._call_redefined(run)
            elif not self._call_in_a_copy(run):
                return

    def _call_redefined(self, lines):
        # type: (List[str]) -> None
        scope = {"__name__": "__main__", "__builtins__": BUILTINS}
        function = self._defined(scope)[0]
        may_print = self._script.survey.mentions({"print", "Print"})
        if may_print:
            flush()
            self._channel.disown_output()
        reply = self._channel.reply
        for line in lines:
            status = outcome(function, line)
            if may_print:
                flush()
            reply(status)
        scope.clear()

    def _call_in_a_copy(self, lines):
        # type: (List[str]) -> bool
        child = fork()
        if not child:
            process = getpid()
            for line in lines:
                status = outcome(self._function, line)
                if getpid() != process:  # the entry forked, and only one of the two may answer
                    _exit(0)
                flush()
                self._channel.reply(status)
            _exit(FINISHED)
        exit_status = waitpid(child, 0)[1]
        if exit_status != FINISHED << 8:
            self._channel.reply("d" + ending(exit_status))
        return exit_status == FINISHED << 8
