"""Values to and from the wire.

Importing json takes as long as starting Python, so it waits until a value needs it.
"""

import sys

from channel import IS_FOR_ARC, IS_PYTHON2, OWN_BUILTINS, Any

__builtins__ = OWN_BUILTINS
CONSTANTS = {None: "null", False: "false", True: "true"}
SMALL = 2**63  # an integer below this is far from Python's limit on digits
UNICODE = type(b"".decode())
converters = {}  # type: dict[str, Any]  # "encode" and "decode", once json has been imported


def with_native_text(value):
    # type: (Any) -> Any
    """Return the value with `str` in place of `unicode`, as Python 2's golfers expect."""
    if isinstance(value, list):
        return [with_native_text(item) for item in value]
    return value.encode("utf-8") if isinstance(value, UNICODE) else value


def as_bytes(fields):
    # type: (Any) -> Any
    return bytearray(fields["bytes"]) if IS_PYTHON2 else bytes(fields["bytes"])


def stand_in(value):
    # type: (Any) -> Any
    """Return what is sent for an object that JSON lacks."""
    if callable(value):
        return {"other": "a function"}
    plain = value.tolist() if hasattr(value, "tolist") else value  # NumPy's scalars have it too
    if type(plain) is not type(value):
        return plain
    if isinstance(value, __import__("numbers").Number):
        return {"number": str(value)}
    if isinstance(value, (bytes, bytearray)):
        return {"bytes": list(bytearray(value))}
    if hasattr(value, "__iter__") and not isinstance(value, dict):
        return list(value)
    return {"other": repr(value)}


def through_json(way, given):
    # type: (str, Any) -> Any
    """Return `given` encoded or decoded. `way` is "encode" or "decode".

    Python's limit on an integer's digits is lifted meanwhile, and put back for the entry.
    """
    if not converters:
        import json

        default = None if IS_FOR_ARC else stand_in
        encoder = json.JSONEncoder(default=default, separators=(",", ":"), check_circular=False)
        converters["encode"] = encoder.encode
        converters["decode"] = json.JSONDecoder(object_hook=as_bytes).raw_decode
    if not hasattr(sys, "set_int_max_str_digits"):
        return converters[way](given)
    limit = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)
    try:
        return converters[way](given)
    finally:
        sys.set_int_max_str_digits(limit)


def decode(line):
    # type: (str) -> Any
    value, _end = through_json("decode", line)
    return with_native_text(value) if IS_PYTHON2 else value


def encode(value):
    # type: (Any) -> Any
    """Return the value as JSON. A subclass counts for what it holds, not for what it claims."""
    if type(value) is int and -SMALL < value < SMALL:
        return "%d" % value
    if value is None or type(value) is bool:
        return CONSTANTS[value]
    text = through_json("encode", stand_in(value) if isinstance(value, dict) else value)
    if IS_FOR_ARC and "-0.0" in text:  # which would be equal to 0 once it was read
        raise ValueError("the contest refuses the minus sign of -0.0")
    return text


def try_out():
    # type: () -> None
    """Raise an error if this Python cannot carry the values that are in use."""
    encode(decode("[0.5]" if IS_FOR_ARC else '[0.5,"",{"bytes":[]}]'))
