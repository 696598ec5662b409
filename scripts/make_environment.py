"""Make or mend .venv, with the extra that is named, or with none for `base`."""

import fcntl
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / "bin/python"
UNDER_WAY = ENVIRONMENT / "installing"  # if it is left behind, an installation was cut short
# What each extra in pyproject.toml brings with it.
INCLUDED = {
    "test": ["shorten", "studies"],
    "lint": ["test", "shorten", "studies"],
    "benchmark": ["shorten", "studies"],
}


def stamp(extra: str) -> Path:
    """Return the file that is written once the extra is installed. It holds the checkout's path."""
    return ENVIRONMENT / f"ready-{extra}"


def is_whole(extra: str) -> bool:
    """Return whether the extra was installed to the end, and the checkout has not moved since."""
    try:
        is_here = stamp(extra).read_text() == f"{ROOT}\n"
    except (OSError, UnicodeError):
        return False
    return is_here and PYTHON.exists()


def is_current(extra: str) -> bool:
    """Return whether the extra is whole, and was installed after pyproject.toml last changed."""
    if not is_whole(extra):
        return False
    return stamp(extra).stat().st_mtime >= (ROOT / "pyproject.toml").stat().st_mtime


def install(extra: str) -> None:
    print("golf: setting up .venv, which happens once", file=sys.stderr)
    if UNDER_WAY.exists() or not is_whole("base"):
        venv.create(ENVIRONMENT, clear=True, symlinks=True, with_pip=True)
    UNDER_WAY.touch()
    target = "." if extra == "base" else f".[{extra}]"
    pip = [str(PYTHON), "-I", "-m", "pip", "--disable-pip-version-check", "install", "-qq"]
    subprocess.run([*pip, "--editable", target], cwd=ROOT, check=True)
    # Drivers run where they cannot write, so they would otherwise be compiled on every start.
    compileall = [str(PYTHON), "-I", "-m", "compileall", "-q", "-x", "^golf/entries/"]
    subprocess.run([*compileall, "golf", "reference"], cwd=ROOT, check=True)
    UNDER_WAY.unlink()
    for name in ("base", extra, *INCLUDED.get(extra, [])):
        stamp(name).write_text(f"{ROOT}\n")


def main(extra: str) -> None:
    try:
        with (ROOT / ".venv.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)  # a second first run waits for this one
            if not is_current(extra):
                install(extra)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"golf: could not set up {ENVIRONMENT}; the next run tries again: {error}")
    except KeyboardInterrupt:
        sys.exit("golf: set-up was interrupted; the next run starts it again")


if __name__ == "__main__":
    main(sys.argv[1])
