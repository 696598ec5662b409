"""Defining a Python function entry, and calling it. docs/drivers.md explains each reply."""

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
FORK_SECONDS = 0.001  # about what a fork costs; a quicker definition is run again instead

# Entry after entry gets the same calls, so they are kept once decoded, within these bounds.
MOST_KEPT = 20000
LONGEST_KEPT = 200  # characters
kept_calls = {}  # type: dict[str, Any]


def failure(error, letter="e"):
    # type: (BaseException, str) -> str
    """Return the reply for an exception."""
    return "l" if isinstance(error, MemoryError) else letter + error_text(error)


def call_in(line):
    # type: (str) -> tuple[int, list[Any]]
    """Return the position of the watched argument, and the arguments of each step of the call."""
    fields = decode(line)
    watched = fields[1]
    steps = fields[2:]
    # An entry could change a list. The line has one bracket of its own, and one for each step.
    has_no_list = line.count("[") == 1 + len(steps)
    if has_no_list and len(line) < LONGEST_KEPT and len(kept_calls) < MOST_KEPT:
        kept_calls[line] = watched, steps
    return watched, steps


def awaited(coroutine):
    # type: (Any) -> Any
    loop = __import__("asyncio").new_event_loop()
    try:
        return loop.run_until_complete(coroutine)
    finally:
        loop.close()


def outcome(function, line):
    # type: (Any, str) -> Any
    """Make one call, and return the reply."""
    watched, steps = kept_calls.get(line) or call_in(line)
    try:
        value = function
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
    """Return the names that the top level defines or assigns to, the last first."""
    names = []  # type: list[str]
    for statement in tree.body:
        if type(statement).__name__ in ("FunctionDef", "AsyncFunctionDef"):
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
    """An entry that may be a function. It is compiled at once, and runs only in `define`."""

    def __init__(self, channel, streams, script):
        # type: (Channel, Streams, Script) -> None
        self._channel = channel
        self._streams = streams
        self._script = script

        survey = script.survey
        tree = script.tree
        is_pure = survey.is_pure()
        # Such code changes nothing outside its globals, and does not read its input or exit.
        self.leaves_no_mark = is_pure and not survey.mentions(STREAM_NAMES)
        self._may_print = not self.leaves_no_mark or survey.mentions(PRINTING_NAMES)
        self.is_no_program = not self._may_print or (is_pure and only_defines(tree))
        # These two are not opposites: of much code, neither is known until it has run.
        self._is_program = not self.leaves_no_mark and reads_at_once(tree)

        # A final expression is compiled apart, since its value may be the function.
        self._final = None  # type: Any
        if tree.body and isinstance(tree.body[-1], ast.Expr):
            final = tree.body.pop()
            expression = ast.Expression(final.value)
            self._final = compile(expression, script.path, "eval", script.future_flags)
            self._final_place = "%d:%d" % (final.lineno, final.col_offset)
        self._body = compile(tree, script.path, "exec")
        if not self._is_program:  # a fault of the codec must show before the entry has run
            try_out()

    def define(self, wanted_name):
        # type: (str) -> str
        """Run the entry to find its function, and return the reply.

        Code that reads stdin as it runs is a program, whatever helpers it has.
        """
        if self._is_program:
            return "nreusable"
        self._wanted_name = wanted_name
        self._likely_names = [wanted_name] + bound_names(self._script.tree)
        self._streams.set_stdin(b"\n")
        sys.argv = [self._script.path]
        started = time()
        process = getpid()
        try:
            self._function, handle = self._defined(vars(fresh_main(self._script.path)))
            status = "r\n" + handle if handle else "n"
        except BaseException as error:
            has_no_function = not self._script.survey.mentions(FUNCTION_NAMES | STREAM_NAMES)
            is_snippet = has_no_function and type(error) is NameError
            status = failure(error, "s" if is_snippet else "e")
        if getpid() != process:  # the entry forked, and only one of the two may answer
            _exit(0)
        self._redefines = self.leaves_no_mark and time() - started < FORK_SECONDS
        flush()
        return "n" if has_read_stdin() else status

    def _defined(self, scope):
        # type: (dict[str, Any]) -> tuple[Any, str]
        """Run the entry, and return its function and a handle: its name, or its line and column."""
        exec(self._body, scope)
        final = eval(self._final, scope) if self._final else None
        if callable(final) and not callable(scope.get(self._wanted_name)):
            return final, self._final_place
        # A function that is bound in some other way must be the entry's own, and no import.
        for name in self._likely_names + list(scope)[::-1]:
            value = scope.get(name)
            is_own = getattr(value, "__globals__", None) is scope
            if is_own or (callable(value) and name in self._likely_names):
                return value, name
        return None, ""

    def call(self, lines, afresh):
        # type: (list[str], bool) -> None
        """Reply to each call. They share one new definition, or have one each if `afresh`."""
        batches = [[line] for line in lines] if afresh else [lines]
        for batch in batches:
            if self._redefines:
                scope = {"__name__": MODULE_NAME, "__builtins__": BUILTINS}
                self._answer(self._defined(scope)[0], batch)
                scope.clear()
                continue
            child = fork()
            if not child:
                self._answer(self._function, batch)
                _exit(FINISHED)
            status = exit_status(child)
            if status != FINISHED:
                self._channel.reply("d%d\n" % status)
                return

    def _answer(self, function, lines):
        # type: (Any, list[str]) -> None
        reply = self._channel.reply
        may_print = self._may_print
        process = getpid()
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
