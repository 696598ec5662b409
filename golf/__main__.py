"""Where the command starts. It imports nothing else until it knows that doing so is safe."""

import os
import sys


def main() -> None:
    if sys.platform == "win32":
        print("golf: on Windows it needs WSL 2; see `wsl --install`", file=sys.stderr)
        raise SystemExit(2)
    from golf.errors import INTERRUPTED

    try:
        from golf.cli import run

        run()
    except KeyboardInterrupt:
        raise SystemExit(INTERRUPTED) from None


if __name__ == "__main__":
    # `python -m golf` looks for modules in the working folder first. A golfer's reference.py or
    # random.py there would be taken for ours or Python's, and would run unconfined.
    folder_of_the_package = os.path.dirname(os.path.dirname(__file__))
    if not sys.flags.safe_path and sys.path[0] != folder_of_the_package:
        del sys.path[0]
    main()
