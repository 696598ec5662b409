"""A code-golf judge. Its interface is the `golf` command; these modules are internal."""

__version__ = "1.0.0"
