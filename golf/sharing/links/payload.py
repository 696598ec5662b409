"""The data in a link. Both sites deflate it, and then write it in base64."""

import base64
import zlib

from golf.errors import GolfError

SIZE_LIMIT = 2**20
RAW_DEFLATE = -zlib.MAX_WBITS  # a negative window size asks zlib for no header and no checksum
# Base64's last two digits are + and /. In a link, the sites write others in their place.
STANDARD_DIGITS = str.maketrans({"@": "+", "-": "+", "_": "/"})
GROUP = 4  # digits, which base64 pads with = if there are too few


class Damaged(GolfError):
    """A link is to one of the sites, but its data cannot be read."""

    def __init__(self, reason: str) -> None:
        super().__init__(f"the link is damaged ({reason}); copy it again")


def packed(data: bytes, last_digits: bytes) -> str:
    """Return the data as it stands in a link, with these two characters in place of + and /."""
    deflated = zlib.compress(data, zlib.Z_BEST_COMPRESSION, wbits=RAW_DEFLATE)
    return base64.b64encode(deflated, last_digits).decode().rstrip("=")


def unpacked(text: str) -> bytes:
    """Return the data that this part of a link stands for."""
    inflater = zlib.decompressobj(wbits=RAW_DEFLATE)
    try:
        data = inflater.decompress(from_base64(text), SIZE_LIMIT + 1)
    except zlib.error as error:
        raise Damaged("its data does not decompress") from error
    if len(data) > SIZE_LIMIT:
        raise GolfError("the link is too large: it unpacks to over 1 MiB")
    if not inflater.eof:
        raise Damaged("it is cut short")
    return data


def from_base64(text: str) -> bytes:
    """Decode base64 in either site's alphabet, with or without its padding and white space."""
    digits = "".join(text.split()).translate(STANDARD_DIGITS).rstrip("=")
    if len(digits) % GROUP == 1:  # one digit is less than a byte
        raise Damaged("it is cut short")
    padding = "=" * (-len(digits) % GROUP)
    try:
        return base64.b64decode(digits + padding, validate=True)
    except ValueError as error:
        raise Damaged("it has a character that is not base64") from error
