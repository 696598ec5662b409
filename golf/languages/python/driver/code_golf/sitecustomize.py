"""Takes away the modules that code.golf's Python lacks. Python imports this as it starts.

The facts are from code-golf/code-golf, in langs/python/Dockerfile.
"""

import sys

DELETED = "binascii ensurepip idlelib pydoc pydoc_data test tkinter turtle turtledemo unittest zlib"
# These need a library that the site's image does not have.
NOT_LINKED = "_bz2 _ctypes _curses _dbm _gdbm _lzma _sqlite3 _ssl _tkinter _zstd readline"
# Python itself has dropped these since 3.11.
RETIRED = (
    "aifc asynchat asyncore audioop cgi cgitb chunk crypt distutils imghdr imp lib2to3 mailcap "
    "nis nntplib ossaudiodev pipes smtpd sndhdr spwd sunau telnetlib uu xdrlib"
)
LACKING = {*DELETED.split(), *NOT_LINKED.split(), *RETIRED.split()}


class Refuser:
    """Is asked for each module before any of Python's own finders."""

    def find_spec(self, name: str, path: object, target: object = None) -> None:
        if name in LACKING:
            raise ModuleNotFoundError(f"code.golf has no module named {name!r}", name=name)


sys.meta_path.insert(0, Refuser())
