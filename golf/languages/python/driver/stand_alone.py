"""Sends the replies of a function that is run with its header and footer, in a real process.

It uses only the modules of the driver, which have been seen to work in this Python.
"""

from os import _exit, dup2, getpid, write

from channel import REPLIES, encoded, flush
from codec import encode

dup2(1, REPLIES)  # the entry may close stdout
PROCESS = getpid()


def send(mark, letter, value):
    # type: (str, str, object) -> None
    if getpid() != PROCESS:  # the entry forked, and only one of the two may answer
        _exit(0)
    frame = "%s:%s%s%s;" % (mark, letter, encode(value), mark)
    flush()
    write(REPLIES, encoded(frame))
