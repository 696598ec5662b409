"""Java on the link sites. One runs the first class in the file, and the other the class Main."""

import re
from collections.abc import Iterator, Sequence

from golf.languages.java.footer import MAIN
from golf.languages.java.source import bare, set_aside, split_imports
from golf.languages.posting import Posting

TYPE = r"\b(?:class|interface|enum|record)\s+([\w$]+)"  # its name is the group
OPENING_OF_TYPE = TYPE + r"[^{}]*\{"
INNERMOST_BLOCK = r"\{[^{}]*\}"
INNERMOST_TYPE = TYPE + r"[^{}]*" + INNERMOST_BLOCK
PUBLIC_TYPE = r"\bpublic\s+(?:\w+\s+)*?" + TYPE
ANONYMOUS_CLASS = r"\bnew\b[\w\s.<>,]*\([^()]*\)\s*\{"
ANY_MAIN = r"\bvoid\s+main\b"
OPENING_OF_MAIN = ANY_MAIN + r"[^{]*\{"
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
        return _forwarding_class(bare(code)), tuple(flags)

    def stop_after(self, code: bytes, characters: int) -> tuple[str, str]:
        stopping = STOPPING % characters
        text = code.decode(errors="replace")
        if re.search(OPENING_OF_MAIN, text):
            # The header is a copy of the program, whose main begins with the stopping.
            copy = re.sub(OPENING_OF_MAIN, lambda opening: opening[0] + stopping, text)
            before, after = set_aside(code)
            return f"{copy}\n{before}", after
        # A function is in the class Main. Nothing can come before that if it has imports.
        imports, _ = split_imports(code)
        if imports:
            return "", ""
        return f"class Start$ {{ {MAIN} {{{stopping} Main.main(arguments); }} }}", ""

    def caveats(self, site: str, program: bytes, flags: Sequence[str]) -> Iterator[str]:
        text = bare(program)
        return _ato_caveats(text) if site == "ato" else _tio_caveats(text)


def _forwarding_class(text: str) -> str:
    """Return a class Main that calls the program's main, if it needs one and can have one."""
    if re.match(r"\s*(import|package)\b", text):  # nothing can come before those
        return ""
    if not (re.search(STATIC_MAIN, text) and _lacks_its_main_class(text)):
        return ""
    owner = ".".join(_classes_around_main(text))
    return f"class Main {{ {MAIN} {{ {owner}.main(arguments); }} }}"


def _classes_around_main(text: str) -> list[str]:
    """Return the names of the classes that are still open at the first main, outermost first."""
    before = re.split(ANY_MAIN, text)[0]
    closed = re.compile(f"{INNERMOST_TYPE}|{INNERMOST_BLOCK}")
    while closed.search(before):
        before = closed.sub("", before)
    return re.findall(OPENING_OF_TYPE, before)


def _lacks_its_main_class(text: str) -> bool:
    """Return whether the code has several classes, of which none is called Main."""
    names = re.findall(TYPE, text)
    count = len(names) + len(re.findall(ANONYMOUS_CLASS, text))
    return count > 1 and "Main" not in names


def _ato_caveats(text: str) -> Iterator[str]:
    around_main = _classes_around_main(text)
    if around_main and around_main[0] != re.findall(TYPE, text)[0]:
        yield "starts Java in the first class, and main is in a later one; move it up"


def _tio_caveats(text: str) -> Iterator[str]:
    if "Main" not in text and (public := re.search(PUBLIC_TYPE, text)):
        yield f"compiles Java as Main.java, so {public[1]} cannot be public"
    elif _lacks_its_main_class(text):
        yield "starts Java in Main if there are several classes, and none is Main"
