"""Giving an interpreter its source in a file that the code itself cannot read again.

The file is a named pipe. It loses its name when it is first opened, before any code is in it.
"""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from golf.sandbox import Command
from golf.sandbox.host import host, remove_folder


@contextmanager
def reading_once(command: Command, entry: Path, code: bytes) -> Iterator[Command]:
    """Yield the command with such a file in place of `entry`. It serves for one process."""
    if not any(str(entry) in word for word in command.arguments):
        yield command  # it was compiled, or gets its code in another way
        return
    folder = host().new_folder()
    pipe = folder / entry.name
    os.mkfifo(pipe)
    writer = threading.Thread(target=_write_once, args=(pipe, code), daemon=True)
    writer.start()
    try:
        arguments = tuple(word.replace(str(entry), str(pipe)) for word in command.arguments)
        yield replace(command, arguments=arguments, readable=(*command.readable, str(folder)))
    finally:
        _release(writer, pipe)
        remove_folder(folder)


def _write_once(pipe: Path, code: bytes) -> None:
    with suppress(BrokenPipeError), pipe.open("wb") as file:  # which waits for a reader
        pipe.unlink()
        file.write(code)


def _release(writer: threading.Thread, pipe: Path) -> None:
    """End the writer. If the interpreter never opened the pipe, it is still waiting for that."""
    while writer.is_alive():
        with suppress(FileNotFoundError):
            os.close(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK))
        writer.join(timeout=0.01)
