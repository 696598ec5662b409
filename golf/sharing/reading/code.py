"""Choosing an answer's code from among its blocks, its spans and its hex dump."""

import re
from collections.abc import Sequence

from golf.errors import GolfError
from golf.sharing.reading.answer import FirstAnswer
from golf.sharing.reading.outline import Listing, Part, TextLine, leading_lines

# A line from xxd has an offset and groups of digits. Two spaces part them from the text.
DUMP_LINE = re.compile(rb"(?im)^ *([0-9a-f]{7,8}): ((?:[0-9a-f]+ ?)+)")
BLOCKS_WITH_DUMP = 2  # a dump stands in place of the code, or in the block after it

NO_CODE = "the post has no code block under its header, nor a code span of the header's size"
NOT_THE_FIRST = "this is not the post's first code, but the first that has the size in its header"


def code_of(answer: FirstAnswer) -> tuple[bytes, list[str]]:
    """Return an answer's code, and a note if only its size made it the choice.

    An answer may begin with an example or a longer version, so the size in its header comes first.
    If no code has that size, the header is taken to be wrong.
    """
    likely = _likely_listings(answer.body)
    for listing in [*likely, *_all_listings(answer)]:
        has_the_size = any(size.fits(listing.code) for size in answer.header.sizes)
        if has_the_size and not listing.fault:
            is_unexpected = bool(likely) and listing.code != likely[0].code
            notes = [NOT_THE_FIRST] if is_unexpected else []
            return listing.code, notes
    if not likely:
        raise GolfError(NO_CODE)
    if likely[0].fault:
        raise GolfError(likely[0].fault)
    return likely[0].code, []


def _likely_listings(body: Sequence[Part]) -> list[Listing]:
    """Return the listings that stand where an answer's code does, likeliest first."""
    blocks = _blocks(body)
    dumps = [dump for block in blocks[:BLOCKS_WITH_DUMP] if (dump := _undumped(block.code))]
    from_blocks = [*dumps[:1], *blocks[:1]]
    lines = leading_lines(body)
    if lines and lines[0].is_only_code:  # so any block is an explanation or an example
        return [lines[0].spans[0], *from_blocks]
    lone_spans = [line.spans[0] for line in lines if line.is_only_code]
    return [*from_blocks, *lone_spans]


def _all_listings(answer: FirstAnswer) -> list[Listing]:
    """Return every block, and then every span that comes before the blocks."""
    listings = _blocks(answer.body)
    for line in leading_lines(answer.body):
        listings += line.spans
    return [*listings, *answer.header.other_spans]


def _blocks(body: Sequence[Part]) -> list[Listing]:
    return [part for part in body if not isinstance(part, TextLine)]


def _undumped(block: bytes) -> Listing | None:
    """Return the code in a block that is a hex dump, or None if it is not one."""
    rows = DUMP_LINE.findall(block)
    if not rows:
        return None
    code = bytearray()
    for offset, digits in rows:
        is_in_place = int(offset, 16) == len(code)
        has_half_a_byte = any(len(group) % 2 for group in digits.split())
        if has_half_a_byte or not is_in_place:
            return Listing(b"", f"the post's hex dump is damaged near offset {offset.decode()}")
        code += bytes.fromhex(digits.decode())
    return Listing(bytes(code))
