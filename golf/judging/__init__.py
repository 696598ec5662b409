"""From an entry to its verdict. Begin with `judge`."""
