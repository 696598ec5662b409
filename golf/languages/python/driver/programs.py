"""Running a Python script from fresh state without starting Python again."""

import ast
import gc
import io
import sys
from functools import partial
from os import _exit, devnull, dup2, fork, write

from channel import (
    BUILTINS,
    IS_PYTHON2,
    MODULE_NAME,
    REPLIES,
    Any,
    Callable,
    Channel,
    encoded,
    flush,
)
from children import TEXT_LIMIT, Streams, program_call
from purity import SEEDED_NAMES, Survey

INTEGERS = (int, getattr(BUILTINS, "long", int))
# The driver is a real script too, so it has the names that the entry should find.
MAIN_NAMES = {
    name: value for name, value in vars(sys.modules["__main__"]).items() if name.startswith("__")
}
# The bits of a code object's flags that Python 2's imports from __future__ set.
FUTURE_FLAGS = 0x3E000 if IS_PYTHON2 else 0
# Python's whole exit takes longer than the rest of a run, so only such code gets it.
NEEDS_A_REAL_EXIT = (b"atexit", b"thread", b"concurrent", b"multiprocessing", b"__del__")
UTF8_MARK = b"\xef\xbb\xbf"
LONGEST_MESSAGE = 1000  # bytes, so that it fits in the part of stderr that is kept
MOST_COMPILED = 4096  # texts that a program has evaluated; it may build a new one for each input


def error_text(error):
    # type: (BaseException) -> str
    try:
        detail = str(error)
    except Exception:
        detail = ""
    return type(error).__name__ + (": " + detail[:TEXT_LIMIT] if detail else "")


def check_encoding(source):
    # type: (bytes) -> None
    """Raise SyntaxError if Python would refuse this file's encoding. compile() is laxer."""
    comments = [line for line in source.splitlines()[:2] if line.lstrip().startswith(b"#")]
    if any(b"coding:" in line or b"coding=" in line for line in comments):
        return
    encoding = "ASCII" if IS_PYTHON2 and not source.startswith(UTF8_MARK) else "UTF-8"
    try:
        source.decode(encoding)
    except UnicodeDecodeError as error:
        line = source.count(b"\n", 0, error.start) + 1
        raise SyntaxError("Non-%s code on line %d, and no encoding is declared" % (encoding, line))


class Script(object):
    """A file of Python, read, compiled and surveyed."""

    def __init__(self, path):
        # type: (str) -> None
        self.path = path
        with open(path, "rb") as file:
            self.source = file.read()
        check_encoding(self.source)
        self.tree = ast.parse(self.source, path)  # type: Any
        self.code = compile(self.tree, path, "exec")
        self.future_flags = self.code.co_flags & FUTURE_FLAGS
        self.survey = Survey(self.tree)


def fresh_main(path):
    # type: (str) -> Any
    """Replace the module __main__ with one that a real run of this file would start in."""
    main = sys.modules["__main__"] = type(sys)("__main__")
    vars(main).update(MAIN_NAMES)
    vars(main).update(__name__=MODULE_NAME, __doc__=None, __file__=path, __builtins__=BUILTINS)
    return main


def ending(code, scope):
    # type: (Any, dict[str, Any]) -> tuple[int, str]
    """Run the code, and return the status that a real process would have, and its error's text."""
    try:
        exec(code, scope)
    except SystemExit as stop:
        if stop.code is None:
            return 0, ""
        if isinstance(stop.code, INTEGERS):
            return stop.code & 0xFF, ""  # a status is one byte
        return 1, error_text(stop)
    except BaseException as error:
        return 1, "Traceback\n" + error_text(error)
    return 0, ""


def run_forked(channel, streams, script, lines, leading=()):
    # type: (Channel, Streams, Script, list[str], Any) -> None
    """Run any script, in a copy of this process for each input.

    A copy's time goes on the pages that it writes to, so all that can be is done before the fork.
    """
    scope = vars(fresh_main(script.path))
    code = script.code
    stderr = streams.stderr
    argv = sys.argv = [script.path] + list(leading)
    must_seed = "random" in sys.modules and sys.version_info < (3, 7)  # later ones do it themselves
    needs_a_real_exit = any(word in script.source for word in NEEDS_A_REAL_EXIT)
    can_freeze = hasattr(gc, "freeze") and not needs_a_real_exit  # what is frozen is never freed

    def start(arguments):
        # type: (list[str]) -> int
        if can_freeze:  # or each child's collector would copy every page
            gc.freeze()
        child = fork()
        if child:
            return child
        dup2(stderr, 2)
        dup2(stderr, REPLIES)  # the child sends no reply, and the entry may close descriptor 2
        if must_seed:
            sys.modules["random"].seed()
        argv.extend(arguments)
        status, error_message = ending(code, scope)
        if error_message:
            write(REPLIES, b"\n" + encoded(error_message)[:LONGEST_MESSAGE])
        if needs_a_real_exit:
            raise SystemExit(status)
        flush()
        scope.clear()  # which flushes the files that it opened
        _exit(status)

    streams.run_each(channel, lines, start)


def reader(data, mode="r"):
    # type: (bytes, str) -> Any
    """Return a stream that reads the data as stdin would."""
    if IS_PYTHON2:
        return io.BytesIO(data)
    buffered = io.BufferedReader(io.BytesIO(data))
    return buffered if "b" in mode else io.TextIOWrapper(buffered, "utf-8", newline="\n")


def run_shared(channel, script, lines, reset, leading=()):
    # type: (Channel, Script, list[str], Callable[[bytes], dict[str, Any]], Any) -> None
    """Run a script that keeps no state outside its globals, or none that `reset` does not undo.

    `reset` is given the stdin of each run, and returns the globals that the run starts with.
    """
    command = [script.path] + list(leading)
    # A real stream takes as long to make as most entries do to run. StringIO will do for input().
    is_only_for_input = not (IS_PYTHON2 or script.survey.mentions({"sys", "eval", "exec"}))
    for stdin, arguments in map(program_call, lines):
        sys.argv = command + arguments
        sys.stdin = io.StringIO(stdin.decode()) if is_only_for_input else reader(stdin)
        scope = dict(reset(stdin), __name__="__main__", __builtins__=BUILTINS)
        ended = ending(script.code, scope)
        scope.clear()
        flush()
        channel.reply("x%d\n%s" % ended)
    sys.stdin = sys.__stdin__


class Guards(object):
    """Stand-ins that let a pure program use eval, exec and open, for as long as it stays pure."""

    def __init__(self, channel, survey):
        # type: (Channel, Survey) -> None
        self._give_up = channel.give_up
        self._survey = survey
        self._may_be_seeded = IS_PYTHON2 or survey.mentions(SEEDED_NAMES)
        self._compiled = {}  # type: dict[Any, Any]
        self._evaluators = {mode: partial(self._run, mode) for mode in ("eval", "exec")}
        self._stdin = b""
        self._has_opened_stdin = False

    def fresh_globals(self, stdin):
        # type: (bytes) -> dict[str, Any]
        """Return the globals for one run. A pure program has no way to list them."""
        self._stdin = stdin
        self._has_opened_stdin = False
        return dict(self._evaluators, open=self._open)

    def _open(self, *arguments, **options):
        # type: (*Any, **Any) -> Any
        is_stdin = arguments in ((0,), (0, "r"), (0, "rb")) and not (options or IS_PYTHON2)
        # A real open() translates a carriage return.
        if not is_stdin or self._has_opened_stdin or b"\r" in self._stdin:
            self._give_up("it opens more than its stdin, once")
        self._has_opened_stdin = True
        return reader(self._stdin, *arguments[1:])

    def _vetted(self, mode, source):
        # type: (Any, Any) -> Any
        """Return the source compiled, or give up if the program is no longer pure with it."""
        if (mode, source) not in self._compiled:  # the same text is often run for every input
            if len(self._compiled) > MOST_COMPILED:
                self._compiled.clear()
            tree = ast.parse(source.lstrip() if mode == "eval" else source, "<string>", mode)
            self._survey.add(tree)
            is_newly_seeded = not self._may_be_seeded and self._survey.mentions(SEEDED_NAMES)
            if is_newly_seeded or not self._survey.is_pure():
                self._give_up("it evaluates code that is not pure")
            self._compiled[mode, source] = compile(tree, "<string>", mode)
        return self._compiled[mode, source]

    def _run(self, mode, source, *scopes):
        # type: (str, Any, *Any) -> Any
        if scopes or not isinstance(source, (str, bytes)):
            self._give_up("it evaluates what cannot be checked")
        caller = sys._getframe(1)
        builtin = getattr(BUILTINS, mode)
        return builtin(self._vetted(mode, source), caller.f_globals, caller.f_locals)
