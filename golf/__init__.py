"""A code-golf judge. Its interface is the `golf` command; these modules are internal."""

__version__ = "1.0.0"
APPLICATION = "blackjack-bust-golf"  # names its folders of settings and of cached files
