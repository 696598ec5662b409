"""Where the command starts."""

import gc


def main() -> None:
    # Nothing imported is garbage. Sweeping it, on the way in and again at exit, took a tenth of
    # a check.
    gc.set_threshold(100_000)
    from golf.cli import run

    try:
        run()
    finally:
        gc.freeze()


if __name__ == "__main__":
    main()
