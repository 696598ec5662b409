"""Where nothing can be confined, a stranger's code runs only if the user has agreed to that."""

import os

from golf.errors import CannotConfine
from golf.sandbox.host import host

VARIABLE = "GOLF_UNCONFINED"


def allow_unconfined() -> None:
    """Record the user's consent, for as long as this process lasts."""
    os.environ[VARIABLE] = "1"


def check_may_run() -> None:
    """Raise CannotConfine, unless this system confines code or the user agrees to do without."""
    why_unconfined = host().support.why_unconfined
    if why_unconfined and os.environ.get(VARIABLE) != "1":
        raise CannotConfine(
            f"refusing to run an entry or a reference, since {why_unconfined}. If you trust the "
            f"code with your files and network, give --unconfined or set {VARIABLE}=1"
        )
