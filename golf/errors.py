"""The errors that a user or the machine can cause. Each carries a message that names the cause."""

import errno
import os

from golf.verdict import Verdict

INTERRUPTED = 130  # the exit status after Ctrl-C
SHORTAGES = (errno.EAGAIN, errno.EMFILE, errno.ENFILE, errno.ENOMEM)  # never an entry's fault


class GolfError(Exception):
    """Something could not be judged or stored."""


class Unavailable(GolfError):
    """A language's interpreter is missing, or does not start."""


class CannotConfine(GolfError):
    """Code was not run, because it would have run unconfined without the user's consent."""


class Refused(Exception):
    """An entry has its verdict before any input is tried."""

    def __init__(self, verdict: Verdict, message: str) -> None:
        super().__init__(message)
        self.verdict = verdict


def os_error(number: int) -> OSError:
    return OSError(number, os.strerror(number))


def machine_fault(error: OSError) -> GolfError:
    """Return the error to raise when the system will not start or serve an entry's process."""
    causes = {
        errno.EAGAIN: "too many processes are running (see ulimit -u)",
        errno.EMFILE: "too many files are open (see ulimit -n)",
        errno.ESRCH: "something killed the process that starts them",
    }
    cause = causes.get(error.errno or 0, error.strerror)
    return GolfError(f"cannot run entries: {cause}")
