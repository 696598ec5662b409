"""Posts that repeat one piece of Markdown. The time to read one must grow in step with its size."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.measuring import GOLF, REFUSAL, Cost, Row, cost, written

# Each opens something that it never closes, or could begin a header or a size.
PIECES = ("<a ", "<pre>", "<!--", "<![x", "[", "`a` ", "~~a ", "1", "#a\n", "> ", "&#1")
COPIES = 2000
GROWTH = 10


def rows(folder: Path) -> Iterator[Row]:
    for piece in PIECES:
        small = _refusal(piece * COPIES, folder)
        large = _refusal(piece * COPIES * GROWTH, folder)
        name = f"a post with {COPIES * GROWTH:,} of {piece!r}, against {COPIES:,}"
        yield name, str(large), f"{large.seconds / small.seconds:.1f}x"


def _refusal(text: str, folder: Path) -> Cost:
    """Return the cost of refusing a post with this text in a header, and again in HTML."""
    post = written(folder / "post.md", f"<div>\n\n# {text}\n\n<div>{text}")
    return cost(GOLF, "check", post, statuses=(REFUSAL,))
