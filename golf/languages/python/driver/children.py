"""Running a program in one child process per input."""

import os
from os import SEEK_END, SEEK_SET, ftruncate, listdir, lseek, waitpid, write

from channel import IS_PYTHON2, Any, Callable, Channel, native

TEXT_LIMIT = 3600
# Each library that is loaded makes every fork slower.
unhexlify = __import__("binascii").unhexlify if IS_PYTHON2 else bytes.fromhex  # type: Any


def program_call(line):
    # type: (str) -> tuple[bytes, list[str]]
    """A program's stdin and arguments."""
    words = line[1:].split(" x")
    return unhexlify(words[0]), [native(unhexlify(word)) for word in words[1:]]


def exit_status(child):
    # type: (int) -> int
    """Once it has ended: its exit code, or minus the signal."""
    waited = waitpid(child, 0)[1]
    return waited and (-os.WTERMSIG(waited) if os.WIFSIGNALED(waited) else os.WEXITSTATUS(waited))


class Streams(object):
    """Nameless files for a child's stdin and stderr, made once and used for every input."""

    def __init__(self):
        # type: () -> None
        self._stdin = os.open("stdin", os.O_WRONLY | os.O_CREAT, 0o600)
        reader = os.open("stdin", os.O_RDONLY)
        os.dup2(reader, 0)
        os.close(reader)
        self.stderr = os.open("stderr", os.O_RDWR | os.O_CREAT | os.O_APPEND, 0o600)
        os.remove("stdin")
        os.remove("stderr")
        self._has_passed_on_stderr = False

    def set_stdin(self, data):
        # type: (bytes) -> None
        lseek(self._stdin, 0, SEEK_SET)
        write(self._stdin, data)
        ftruncate(self._stdin, len(data))
        lseek(0, 0, SEEK_SET)

    def _take_stderr(self):
        # type: () -> str
        """Its start and its end: runtimes differ on which has the cause."""
        size = lseek(self.stderr, 0, SEEK_END)
        if not size:
            return ""
        half = TEXT_LIMIT // 2 - 50
        lseek(self.stderr, 0, SEEK_SET)
        text = os.read(self.stderr, half)
        lseek(self.stderr, max(half, size - half), SEEK_SET)
        text += os.read(self.stderr, half)
        ftruncate(self.stderr, 0)
        if not self._has_passed_on_stderr:  # once is enough for the judge to see warnings
            self._has_passed_on_stderr = True
            write(2, text)
        return str(native(text))

    def run_each(self, channel, lines, start):
        # type: (Channel, list[str], Callable[[list[str]], int]) -> None
        """`start` takes the arguments, and gives the id of a process that uses these streams."""
        # Decoded first, since after a fork each page that is written to costs a fault.
        for stdin, arguments in list(map(program_call, lines)):
            self.set_stdin(stdin)
            try:
                status = exit_status(start(arguments))
            except OSError as error:
                channel.give_up("no process could be started: %s" % error.strerror)
            channel.reply("x%d\n%s" % (status, self._take_stderr()))
            for name in listdir("."):  # files are state too
                if os.path.isdir(name) and not os.path.islink(name):
                    __import__("shutil").rmtree(name, True)
                else:
                    os.remove(name)
