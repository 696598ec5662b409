"""A driver's end of the protocol in docs/drivers.md.

The drivers run on Python 2.7 and from 3.6 on, so their types are in comments. They import functions
by name, as in `from os import write`, wherever an entry might have changed the module.
"""

import os
import sys
from os import write

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any as Any
    from typing import Callable as Callable
    from typing import Iterator
else:  # for the others to import; typing is slow to import, and Python 2 lacks it
    Any = Callable = None

IS_PYTHON2 = sys.version_info[0] == 2  # type: bool
# The ARC contest imports an entry as a module, and writes its answers with json.dumps alone.
IS_FOR_ARC = os.environ.get("GOLF_ENGINE") == "arc"
MODULE_NAME = "task_with_imports" if IS_FOR_ARC else "__main__"
BUILTINS = sys.modules["__builtin__" if IS_PYTHON2 else "builtins"]
# A copy of the builtins, which an entry cannot change. Python 2 keeps the real ones, since with a
# copy it would run the driver in its restricted mode.
OWN_BUILTINS = BUILTINS if IS_PYTHON2 else dict(vars(BUILTINS))  # type: Any
__builtins__ = OWN_BUILTINS
# The driver's own descriptors are far above any that an entry would meet.
DESCRIPTOR_LIMIT = min(os.sysconf("SC_OPEN_MAX"), 2048)
REPLIES = DESCRIPTOR_LIMIT - 2
REQUESTS = DESCRIPTOR_LIMIT - 3


def encoded(text):
    # type: (Any) -> bytes
    return text if type(text) is bytes else text.encode("utf-8", "backslashreplace")


def native(data):
    # type: (Any) -> Any
    """Return bytes as this Python's own `str`."""
    return data if IS_PYTHON2 else data.decode("utf-8", "replace")


def flush():
    # type: () -> None
    """Send on all that the entry has printed, whatever it has done to sys.stdout."""
    streams = getattr(sys, "stdout", None), sys.__stdout__  # type: Any
    for stream in streams:
        try:
            if IS_PYTHON2 and stream.softspace:  # `print x,` leaves a line for Python's exit to end
                stream.softspace = 0
                stream.write("\n")
            stream.flush()
        except Exception:
            pass


class Channel(object):
    """Requests and replies, moved off the standard streams so that the entry can have those."""

    def __init__(self):
        # type: () -> None
        for standard, private in (1, REPLIES), (0, REQUESTS):
            os.dup2(standard, private)
            if not IS_PYTHON2:
                os.set_inheritable(private, False)
        self._requests = os.fdopen(REQUESTS, "rb")
        mark = self._requests.readline().strip()
        self._separator = mark + b":"
        self._terminator = mark + b";"

    def requests(self):
        # type: () -> Iterator[tuple[str, list[str]]]
        """Yield the verb and the lines of each request."""
        for header in iter(self._requests.readline, b""):
            verb, size = native(header).split()
            yield verb, native(self._requests.read(int(size))).split("\n")

    def reply(self, status):
        # type: (str) -> None
        """Send a reply at once, since the judge must know which call it is that hangs."""
        write(REPLIES, self._separator + encoded(status) + self._terminator)

    def disown_output(self):
        # type: () -> None
        """Tell the judge that what has been printed so far belongs to no call."""
        write(REPLIES, self._separator)

    def give_up(self, reason=""):
        # type: (str) -> None
        """Have the judge start again with a slower way to run the entry, such as forking."""
        self.reply("u" + reason)
        os._exit(0)
