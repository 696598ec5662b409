"""Running a Python script from fresh state without starting Python again."""

import _ast
import gc
import io
import os
import sys
from os import _exit, dup2, fork

from channel import (
    BUILTINS,
    IS_PYTHON2,
    TYPE_CHECKING,
    encoded,
    error_text,
    private_builtins,
    program_call,
)
from purity import Survey

if TYPE_CHECKING:
    from typing import Any, Callable, Dict, List

    from channel import Channel
    from children import Streams

__builtins__ = private_builtins()

RECURSION_LIMIT = sys.getrecursionlimit()
FUTURE_FLAGS = 0x3E000 if IS_PYTHON2 else 0
GUARDED = {name: getattr(BUILTINS, name, None) for name in ("eval", "exec", "open")}


def parse(source, path, mode):
    # type: (Any, str, str) -> Any
    return compile(source, path, mode, _ast.PyCF_ONLY_AST)


def check_encoding(source):
    # type: (bytes) -> None
    """Python refuses a file that is not in its declared encoding, where compile() is laxer."""
    lines = source.splitlines()[:2]
    comments = [line for line in lines if line.lstrip().startswith(b"#")]
    if any(b"coding:" in line or b"coding=" in line for line in comments):
        return
    encoding = "ascii" if IS_PYTHON2 and not source.startswith(b"\xef\xbb\xbf") else "utf-8"
    try:
        source.decode(encoding)
    except UnicodeDecodeError as error:
        line = source.count(b"\n", 0, error.start) + 1
        message = "line %d is not %s, and line 1 names no other encoding, such as #coding:L1"
        raise SyntaxError(message % (line, encoding.upper()))  # noqa: B904


class Script(object):
    def __init__(self, path):
        # type: (str) -> None
        with open(path, "rb") as file:
            source = file.read()
        check_encoding(source)
        self.path = path
        self.tree = parse(source, path, "exec")
        self.code = compile(self.tree, path, "exec")
        self.future = self.code.co_flags & FUTURE_FLAGS
        self.survey = Survey()
        self.survey.add(self.tree)


def fresh_main(path):
    # type: (str) -> Any
    main = sys.modules["__main__"] = type(sys)("__main__")
    vars(main).update(__file__=path, __builtins__=BUILTINS)
    return main


def with_full_recursion_limit(driver_levels):
    # type: (int) -> None
    sys.setrecursionlimit(RECURSION_LIMIT + driver_levels)


def flush():
    # type: () -> None
    for stream in getattr(sys, "stdout", None), sys.__stdout__:
        try:
            stream.flush()  # type: ignore[union-attr]
        except Exception:
            pass


def complaint(code, scope):
    # type: (Any, Dict[str, Any]) -> str
    """Run the code. Empty if a real process would exit with status 0."""
    try:
        exec(code, scope)
    except SystemExit as stop:
        return "" if stop.code in (None, 0) else error_text(stop)
    except BaseException as error:
        return error_text(error)
    return ""


def shut_down(scope):
    # type: (Dict[str, Any]) -> None
    """The parts of Python's exit that can print. The whole of it takes longer than a fork."""
    for module, step in ("threading", "_shutdown"), ("atexit", "_run_exitfuncs"):
        if module in sys.modules:
            complaint("step()", {"step": getattr(sys.modules[module], step, None)})
    flush()
    # Functions and classes go last, so that a __del__ still finds them.
    for name in sorted(scope, key=lambda name: name == "__builtins__" or callable(scope[name])):
        scope.pop(name, None)
    gc.collect()
    flush()


def run_forked(channel, streams, script, lines, leading=()):
    # type: (Channel, Streams, Script, List[str], Any) -> None
    """Run any script, in a copy of this process for each input."""

    def start(arguments):
        # type: (List[str]) -> int
        child = fork()
        if child:
            return child
        try:
            dup2(streams.stderr, 2)
            dup2(streams.stderr, channel.reply_descriptor)
            if "random" in sys.modules and sys.version_info < (3, 7):  # later ones do it themselves
                sys.modules["random"].seed()
            sys.argv = [script.path] + list(leading) + arguments
            main = fresh_main(script.path)
            failure = complaint(script.code, vars(main))
            shut_down(vars(main))
            if failure:
                os.write(2, b"\n" + encoded(failure)[:1000])
            _exit(1 if failure else 0)
        finally:
            _exit(1)

    if hasattr(gc, "freeze"):  # or each child's collector would copy every page
        gc.freeze()
    streams.run_each(channel, lines, start)


def reader(data, mode="r"):
    # type: (bytes, str) -> Any
    if IS_PYTHON2:
        return io.BytesIO(data)
    buffered = io.BufferedReader(io.BytesIO(data))
    return buffered if "b" in mode else io.TextIOWrapper(buffered, "utf-8")


def run_shared(channel, script, lines, leading=(), reset=None):
    # type: (Channel, Script, List[str], Any, Any) -> None
    """Run a script that keeps no state outside its globals, or none that `reset` does not undo."""
    for line in lines:
        stdin, arguments = program_call(line)
        sys.argv = [script.path] + list(leading) + arguments
        sys.stdin = reader(stdin)
        if reset:
            reset(stdin)
        scope = {"__name__": "__main__", "__builtins__": BUILTINS}
        failure = complaint(script.code, scope)
        scope.clear()
        flush()
        channel.reply("c" + failure if failure else "n")
    sys.stdin = sys.__stdin__


class Guards(object):
    """Stand-ins for the builtins whose purity depends on their arguments."""

    def __init__(self, channel, survey):
        # type: (Channel, Survey) -> None
        self._channel, self._survey = channel, survey
        self._unopened = []  # type: List[bytes]

    def __enter__(self):
        # type: () -> Guards
        stand_ins = {
            "eval": self._checked("eval"),
            "exec": self._checked("exec"),
            "open": self._open,
        }
        vars(BUILTINS).update((name, stand_ins[name]) for name in self._wanted())
        return self

    def __exit__(self, *error):
        # type: (*Any) -> None
        vars(BUILTINS).update((name, GUARDED[name]) for name in GUARDED if GUARDED[name])

    def _wanted(self):
        # type: () -> List[str]
        has_hidden_code = self._survey.names & {"eval", "exec"}
        return [n for n in GUARDED if GUARDED[n] and (has_hidden_code or n in self._survey.names)]

    def reset(self, stdin):
        # type: (bytes) -> None
        self._unopened = [stdin]

    def _open(self, *arguments, **options):
        # type: (*Any, **Any) -> Any
        if not self._is_entry(sys._getframe(1)):
            return GUARDED["open"](*arguments, **options)  # type: ignore[misc]
        is_stdin = arguments in ((0,), (0, "r"), (0, "rb")) and not IS_PYTHON2
        if options or not is_stdin or not self._unopened:
            self._channel.give_up()
        return reader(self._unopened.pop(), *arguments[1:])

    @staticmethod
    def _is_entry(frame):
        # type: (Any) -> bool
        """These builtins serve the import system and libraries too."""
        return "__file__" not in frame.f_globals and "__spec__" not in frame.f_globals

    def _checked(self, mode):
        # type: (str) -> Callable[..., Any]
        def run(source, *scopes):
            # type: (Any, *Any) -> Any
            frame = sys._getframe(1)
            if self._is_entry(frame):
                if scopes or not isinstance(source, (str, bytes)):
                    self._channel.give_up()
                self._survey.add(
                    parse(source.lstrip() if mode == "eval" else source, "<string>", mode)
                )
                if not self._survey.is_pure():
                    self._channel.give_up()
            return GUARDED[mode](source, *(scopes or (frame.f_globals, frame.f_locals)))  # type: ignore[misc]

        return run
