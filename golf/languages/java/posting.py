"""Java on the link sites. One runs the first class in the file, and the other the class Main."""

import re
from collections.abc import Iterator, Sequence

from golf.languages.java.wrapping import LITERAL, MAIN, set_aside, split_imports
from golf.languages.posting import Posting

TYPE = r"\b(?:class|interface|enum|record)\s+([\w$]+)"
ANONYMOUS_CLASS = r"\bnew\b[\w\s.<>,]*\([^()]*\)\s*\{"
STATIC_MAIN = r"\bstatic\b[\w\s]*\bvoid\s+main\s*\(\s*\w"
# Sends the output through `head`, and ends with it.
STOPPING = """
try {
  Process head = new ProcessBuilder("head", "-c%d").inheritIO()
    .redirectInput(ProcessBuilder.Redirect.PIPE).start();
  System.setOut(new java.io.PrintStream(head.getOutputStream(), true));
  head.onExit().thenRun(() -> System.exit(0));
} catch (java.io.IOException error$) {}
"""


class JavaPosting(Posting):
    def as_file(self, code: bytes, flags: Sequence[str]) -> tuple[str, tuple[str, ...]]:
        text = _bare(code)
        has_imports = re.match(r"\s*(import|package)\b", text)  # and nothing can come before those
        if has_imports or not (re.search(STATIC_MAIN, text) and _lacks_its_main_class(text)):
            return "", tuple(flags)
        owner = ".".join(_owner_of_main(text))
        return f"class Main {{ {MAIN} {{ {owner}.main(arguments); }} }}", tuple(flags)

    def stop_after(self, code: bytes, characters: int) -> tuple[str, str]:
        stopping, (start, end) = STOPPING % characters, set_aside(code)
        main = r"\bvoid\s+main\b[^{]*\{"
        changed, count = re.subn(main, rf"\g<0>{stopping}", code.decode(errors="replace"))
        if count:
            return f"{changed}\n{start}", end
        # A function is in the class Main. Nothing can come before that if it has imports.
        starter = f"class Start$ {{ {MAIN} {{{stopping} Main.main(arguments); }} }}"
        return "" if split_imports(code)[0] else starter, ""

    def caveats(self, site: str, program: bytes, flags: Sequence[str]) -> Iterator[str]:
        text = _bare(program)
        return _ato_caveats(text) if site == "ato" else _tio_caveats(text)


def _bare(code: bytes) -> str:
    """Without strings, characters or comments."""
    return re.sub(LITERAL, " ", code.decode(errors="replace"))


def _owner_of_main(text: str) -> list[str]:
    """The classes around the first main, outermost first."""
    before = re.split(r"\bvoid\s+main\b", text)[0]
    while (outer := re.sub(rf"{TYPE}[^{{}}]*\{{[^{{}}]*\}}|\{{[^{{}}]*\}}", "", before)) != before:
        before = outer
    return re.findall(rf"{TYPE}[^{{}}]*\{{", before)


def _lacks_its_main_class(text: str) -> bool:
    names = re.findall(TYPE, text)
    return len(names + re.findall(ANONYMOUS_CLASS, text)) > 1 and "Main" not in names


def _ato_caveats(text: str) -> Iterator[str]:
    if _owner_of_main(text)[:1] not in ([], re.findall(TYPE, text)[:1]):
        yield "starts Java in the first class, and main is in a later one; move it up"


def _tio_caveats(text: str) -> Iterator[str]:
    if "Main" not in text and (public := re.search(rf"\bpublic\s+(?:\w+\s+)*?{TYPE}", text)):
        yield f"compiles Java as Main.java, so {public[1]} cannot be public"
    elif _lacks_its_main_class(text):
        yield "starts Java in Main if there are several classes, and none is Main"
