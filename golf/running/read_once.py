"""Giving an interpreter its source in a file that the code itself cannot read again.

The file is a named pipe. When it is first opened, and before any code is in it, a notice takes its
name.
"""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from golf.sandbox import Command
from golf.sandbox.host import host
from golf.sandbox.temporary import remove_folder

NOTICE = "(a quine may not read its own file)"  # which a report shows, if the entry prints it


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
    notice = pipe.with_name("notice")
    notice.write_text(NOTICE)
    with suppress(BrokenPipeError), pipe.open("wb") as file:  # which waits for a reader
        notice.replace(pipe)  # Ruby needs the name to be there still
        file.write(code)


def _release(writer: threading.Thread, pipe: Path) -> None:
    """End the writer. If the interpreter never opened the pipe, it is still waiting for that."""
    while writer.is_alive():
        os.close(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK))
        writer.join(timeout=0.01)
