"""What all the commands of one run share. `host()` gives it, and sets it up on first use."""

import atexit
import logging
import socket
import tempfile
import threading
from functools import cache
from pathlib import Path

from golf.errors import GolfError, machine_fault
from golf.sandbox.confinement import best_support
from golf.sandbox.fork_server import ForkServer
from golf.sandbox.temporary import is_full, new_root, remove_folder, remove_when_abandoned

log = logging.getLogger(__name__)


class Host:
    """This run's temporary folder and fork server, and how well the system can confine."""

    def __init__(self) -> None:
        self.support = best_support()
        log.info("confinement: %s", self.support.why_unconfined or self.support.confinement)
        self.fork_server = ForkServer()
        self._fork_server_lock = threading.Lock()
        self.root = new_root()  # holds every other folder of this run
        self.in_use: set[Path] = set()  # the scratch folders of live processes
        atexit.register(self._close)
        self.lease = remove_when_abandoned(self.root)  # keeps the root until all have closed it

    def new_reaper(self) -> socket.socket:
        """Return a socket to a new reaper, or raise OSError."""
        with self._fork_server_lock:
            try:
                return self.fork_server.new_reaper()
            except ProcessLookupError:
                log.info("the fork server was killed, so another is started")
                killed = self.fork_server
                self.fork_server = ForkServer()
                killed.close()
                return self.fork_server.new_reaper()

    def new_folder(self) -> Path:
        """Make an empty folder, which lasts no longer than this run."""
        try:
            return Path(tempfile.mkdtemp(prefix="", dir=self.root))
        except OSError as error:
            raise self._unusable(f"cannot be written ({error.strerror})") from error

    def check_room(self) -> None:
        """Raise GolfError if a failure may be the temporary folder's fault, not an entry's."""
        self.new_folder().rmdir()  # only trying shows that a quota is used up
        if is_full(self.root):
            raise self._unusable("is full")

    def _unusable(self, fault: str) -> GolfError:
        return GolfError(f"the temporary folder {self.root.parent} {fault}. Set TMPDIR to another")

    def _close(self) -> None:
        # After an interruption, the folder is left to go when the last lease on it does.
        if not self.in_use and threading.active_count() == 1:
            remove_folder(self.root)
            self.fork_server.close(wait=True)


_host_lock = threading.Lock()  # a cache alone would let two threads each make a host


def host() -> Host:
    """Return the one host of this run. Raise GolfError if it cannot be set up."""
    with _host_lock:
        return _only_host()


@cache
def _only_host() -> Host:
    try:
        return Host()
    except OSError as error:
        raise machine_fault(error) from error
