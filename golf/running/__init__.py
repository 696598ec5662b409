"""Running an entry, confined. Begin with `workspace`, and then `runner`."""
