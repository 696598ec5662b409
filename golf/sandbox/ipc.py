"""Messages between two of our own processes, with descriptors attached.

A message is its size and then a pickle. An entry never holds one of these sockets, so what comes
from one is safe to unpickle.
"""

import array  # noqa: F401  socket.send_fds needs it, and a confined process cannot import it
import contextlib
import errno
import os
import pickle
import socket
import struct
from collections.abc import Sequence
from typing import Any, NamedTuple

from golf.errors import os_error

HEADER = struct.Struct("I")  # the size of the pickle
MOST_DESCRIPTORS = 4  # a command's three streams, and the lease on the temporary folder


class Received(NamedTuple):
    message: Any  # None once the other end has hung up
    descriptors: list[int]


def send(channel: socket.socket, message: object, descriptors: Sequence[int] = ()) -> None:
    """Send the message, or drop it if the other end has gone."""
    body = pickle.dumps(message)
    header = HEADER.pack(len(body))
    with contextlib.suppress(ConnectionError):
        if descriptors:
            socket.send_fds(channel, [header], descriptors)
            channel.sendall(body)
        else:
            channel.sendall(header + body)


def receive(channel: socket.socket) -> Received:
    """Wait for the next message. Raise OSError if there is no room for its descriptors."""
    try:
        header, descriptors, flags, _ = socket.recv_fds(channel, HEADER.size, MOST_DESCRIPTORS)
        body = _body_after(header, channel)
    except ConnectionError:
        return Received(None, [])
    for descriptor in descriptors:
        os.set_inheritable(descriptor, False)
    if flags & socket.MSG_CTRUNC:
        raise os_error(errno.EMFILE)
    message = pickle.loads(body) if body else None
    return Received(message, descriptors)


def _body_after(header: bytes, channel: socket.socket) -> bytes | None:
    """Return the pickle that the header announces, or None if the other end hangs up first."""
    if not header:
        return None
    (size,) = HEADER.unpack(header)
    body = b""
    while len(body) < size:
        more = channel.recv(size - len(body))
        if not more:
            return None
        body += more
    return body
