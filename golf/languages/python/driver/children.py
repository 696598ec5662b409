"""Running a program in one child process per input."""

import os
from os import SEEK_END, SEEK_SET, ftruncate, listdir, lseek, waitpid, write

from channel import IS_PYTHON2, Any, Callable, Channel, native

TEXT_LIMIT = 3600  # of an error's text, which a reply must hold in 4 KiB
STDERR_PART = 1750  # bytes that are kept from each end of stderr, which is within that limit
# Each library that is loaded makes every fork slower.
unhexlify = __import__("binascii").unhexlify if IS_PYTHON2 else bytes.fromhex  # type: Any


def program_call(line):
    # type: (str) -> tuple[bytes, list[str]]
    """Return a program's stdin and arguments, from a line such as "x3937 x2d61"."""
    words = line[1:].split(" x")
    return unhexlify(words[0]), [native(unhexlify(word)) for word in words[1:]]


def exit_status(child):
    # type: (int) -> int
    """Wait for a child to end, and return its exit code, or minus the signal that ended it."""
    _, status = waitpid(child, 0)
    if status == 0:
        return 0
    return -os.WTERMSIG(status) if os.WIFSIGNALED(status) else os.WEXITSTATUS(status)


def remove(name):
    # type: (str) -> None
    if os.path.isdir(name) and not os.path.islink(name):
        __import__("shutil").rmtree(name, ignore_errors=True)
    else:
        os.remove(name)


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
        """Empty stderr, and return its start and its end. Either may have an error's cause."""
        size = lseek(self.stderr, 0, SEEK_END)
        if not size:
            return ""
        lseek(self.stderr, 0, SEEK_SET)
        text = os.read(self.stderr, STDERR_PART)
        lseek(self.stderr, max(STDERR_PART, size - STDERR_PART), SEEK_SET)
        text += os.read(self.stderr, STDERR_PART)
        ftruncate(self.stderr, 0)
        if not self._has_passed_on_stderr:  # once is enough for the judge to see warnings
            self._has_passed_on_stderr = True
            write(2, text)
        return str(native(text))

    def run_each(self, channel, lines, start):
        # type: (Channel, list[str], Callable[[list[str]], int]) -> None
        """Run one process for each line, and reply with how it ended.

        `start` takes the arguments, and returns the id of a process that uses these streams.
        """
        # Decoded first, since after a fork each page that is written to costs a fault.
        for stdin, arguments in list(map(program_call, lines)):
            self.set_stdin(stdin)
            try:
                status = exit_status(start(arguments))
            except OSError as error:
                channel.give_up("no process could be started: %s" % error.strerror)
            channel.reply("x%d\n%s" % (status, self._take_stderr()))
            for name in listdir("."):  # files are state too
                remove(name)
