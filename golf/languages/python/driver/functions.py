"""Defining a Python function entry, and calling it."""

import ast
import os
import sys
from os import _exit, fork, getpid
from time import time

from channel import BUILTINS, MODULE_NAME, OWN_BUILTINS, Any, Channel, flush
from children import Streams, exit_status
from codec import decode, encode, try_out
from programs import Script, error_text, fresh_main
from purity import FUNCTION_NAMES, PRINTING_NAMES, STREAM_NAMES, only_defines, reads_at_once

__builtins__ = OWN_BUILTINS
FINISHED = 86  # an exit status that an entry's own exit is unlikely to have
FORK_SECONDS = 0.001
MOST_KEPT, LONGEST_KEPT = 20000, 200
kept_calls = {}  # type: dict[str, Any]


def failure(error, letter="e"):
    # type: (BaseException, str) -> str
    """The reply for an exception."""
    return "l" if isinstance(error, MemoryError) else letter + error_text(error)


def call_in(line):
    # type: (str) -> tuple[int, list[Any]]
    """The watched position and the steps. Entry after entry gets the same calls, so those that
    no entry can change are kept."""
    call = decode(line)
    has_no_list = line.count("[") == len(call) - 1
    if has_no_list and len(line) < LONGEST_KEPT and len(kept_calls) < MOST_KEPT:
        kept_calls[line] = call[1], call[2:]
    return call[1], call[2:]


def awaited(coroutine):
    # type: (Any) -> Any
    with __import__("contextlib").closing(__import__("asyncio").new_event_loop()) as loop:
        return loop.run_until_complete(coroutine)


def outcome(value, line):
    # type: (Any, str) -> Any
    """The reply of the function `value` to one call."""
    watched, steps = kept_calls.get(line) or call_in(line)
    try:
        for arguments in steps:
            value = value(*arguments)
        if type(value).__name__ == "coroutine":
            value = awaited(value)
        if watched >= 0:
            value = [argument for arguments in steps for argument in arguments][watched]
        return "v" + encode(value)
    except BaseException as error:
        trace = sys.exc_info()[2]
        never_ran = isinstance(error, TypeError) and trace is not None and trace.tb_next is None
        return failure(error, "m" if never_ran else "e")


def bound_names(tree):
    # type: (Any) -> list[str]
    """Last first. Imports are left out, and so is whatever a function binds inside itself."""
    names = []  # type: list[str]
    for statement in tree.body:
        if type(statement).__name__.endswith("FunctionDef"):
            names.append(statement.name)
        elif isinstance(statement, ast.Assign):
            nodes = [node for target in statement.targets for node in ast.walk(target)]
            names += [node.id for node in nodes if isinstance(node, ast.Name)]
    return names[::-1]


def has_read_stdin():
    # type: () -> bool
    try:
        return os.lseek(0, 0, os.SEEK_CUR) > 0
    except OSError:  # closed, as open(0) leaves it
        return True


class Function(object):
    def __init__(self, channel, streams, script):
        # type: (Channel, Streams, Script) -> None
        self._channel, self._streams, self._script = channel, streams, script
        survey, tree = script.survey, script.tree
        self.leaves_no_mark = survey.is_pure() and not survey.mentions(STREAM_NAMES)
        self.only_defines = survey.is_pure() and only_defines(tree)
        self._may_print = not self.leaves_no_mark or survey.mentions(PRINTING_NAMES)
        self._is_program = not self.leaves_no_mark and reads_at_once(tree)
        self._final = None  # type: Any
        if tree.body and isinstance(tree.body[-1], ast.Expr):
            final = tree.body.pop()
            self._final = compile(ast.Expression(final.value), script.path, "eval", script.future)
            self._final_place = "%d:%d" % (final.lineno, final.col_offset)
        self._body = compile(tree, script.path, "exec")
        if not self._is_program:  # a fault of the codec must show before the entry has run
            try_out()

    def define(self, wanted_name):
        # type: (str) -> str
        """The reply. Code that reads stdin as it runs is a program, whatever helpers it has."""
        if self._is_program:
            return "nreusable"
        self._names = [wanted_name] + bound_names(self._script.tree)
        self._streams.set_stdin(b"\n")
        sys.argv = [self._script.path]
        started, process = time(), getpid()
        try:
            self._function, handle = self._defined(vars(fresh_main(self._script.path)))
            status = "r\n" + handle if handle else "n"
        except BaseException as error:
            has_no_function = not self._script.survey.mentions(FUNCTION_NAMES | STREAM_NAMES)
            status = failure(error, "s" if has_no_function and type(error) is NameError else "e")
        if getpid() != process:
            _exit(0)
        self._redefines = self.leaves_no_mark and time() - started < FORK_SECONDS
        flush()
        return "n" if has_read_stdin() else status

    def _defined(self, scope):
        # type: (dict[str, Any]) -> tuple[Any, str]
        """The function, and its name or else its line and column."""
        exec(self._body, scope)
        value = eval(self._final, scope) if self._final else None
        if callable(value) and not callable(scope.get(self._names[0])):  # which is the wanted name
            return value, self._final_place
        for name in self._names + list(scope)[::-1]:
            value = scope.get(name)
            is_own = getattr(value, "__globals__", None) is scope
            if is_own or (callable(value) and name in self._names):
                return value, name
        return None, ""

    def call(self, lines, afresh):
        # type: (list[str], bool) -> None
        """Call it as just defined: for each line if `afresh`, or else once for them all."""
        for run in [[line] for line in lines] if afresh else [lines]:
            if self._redefines:
                scope = {"__name__": MODULE_NAME, "__builtins__": BUILTINS}
                self._answer(self._defined(scope)[0], run)
                scope.clear()
                continue
            child = fork()
            if not child:
                self._answer(self._function, run)
                _exit(FINISHED)
            status = exit_status(child)
            if status != FINISHED:
                self._channel.reply("d%d\n" % status)
                return

    def _answer(self, function, lines):
        # type: (Any, list[str]) -> None
        reply, may_print, process = self._channel.reply, self._may_print, getpid()
        if may_print:  # what it printed while it was being defined belongs to no call
            flush()
            self._channel.disown_output()
        for line in lines:
            status = outcome(function, line)
            if may_print:
                if getpid() != process:  # the entry forked, and only one of the two may answer
                    _exit(0)
                flush()
            reply(status)
