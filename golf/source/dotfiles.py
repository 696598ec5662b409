"""The files at the top of a store that tell git and editors to leave its entries' bytes alone."""

GITATTRIBUTES = b"""\
# Every byte of an entry is scored, so git must not convert any.
*/* -text -whitespace
"""

EDITORCONFIG = b"""\
# Every byte of an entry is scored, so editors must not add or remove any.
[*/*]
charset = unset
end_of_line = unset
insert_final_newline = false
trim_trailing_whitespace = false
"""

STORE_DOTFILES = {".gitattributes": GITATTRIBUTES, ".editorconfig": EDITORCONFIG}
