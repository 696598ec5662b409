"""C, as gcc takes it: implicit int, no headers, no optimisation."""

import re
from collections.abc import Iterator
from pathlib import Path

from golf.errors import Unavailable
from golf.languages import discovery
from golf.languages.c.build import IMPLIED_FLAGS, plan
from golf.languages.c.code_golf import ON_CODE_GOLF
from golf.languages.c.footer import wrap
from golf.languages.plan import Interpreter
from golf.languages.record import Hosting, Language, Symptoms, first_error
from golf.verdict import Verdict

PLAIN_FLAGS = (
    r"-O[0-3sg]?|-Ofast|-lm|-w|-m32|-m64|-no-pie|-static|-ansi|-std=(c|gnu)(89|90|99|11|17|18|2x|23)"
    r"|-f(no-)?(permissive|builtin|common|wrapv|(un)?signed-char|pie|PIE)"
    r"|-f(no-)?stack-protector(-strong)?|-Wl,--no-as-needed"
)


def _describe(path: str) -> Interpreter:
    """gcc names its own file, which is how it is found behind ccache or another launcher."""
    report = discovery.output_of([path, "-v"], {"LANGUAGE": ""})
    found = re.search(r"(?ms)^COLLECT_GCC=([^\n]*).*^gcc version (\S+)", report)
    if not found:
        raise Unavailable("it is not GNU gcc" + (", but clang" if "clang" in report else ""))
    gcc = Path(next(discovery.on_path(found[1]), path)).resolve()
    prefix = gcc.parent.parent
    toolchain = (prefix / "bin", prefix / "include", *prefix.glob("*-linux-*"))
    readable = (*discovery.own_files(str(gcc)), *toolchain, "/usr/include", "/usr/local/include")
    return Interpreter(str(gcc), found[2], tuple(map(str, readable)))


def _stop_after(code: bytes, characters: int) -> tuple[str, str]:
    """The library's names are reached by label, since the entry may have declared them wrongly."""
    return "", (
        'extern void *link_stdout asm("stdout"), *link_popen() asm("popen");\n'
        "__attribute__((constructor)) static void link_stop() {\n"
        f'  dup2(fileno(link_popen("head -c{characters}", "w")), 1);\n'
        "  setbuf(link_stdout, 0);\n"
        "}"
    )


def _error_in(stderr: str) -> str:
    unlinked = re.search(r"undefined reference to .*", stderr)
    return unlinked[0] if unlinked else first_error(stderr)


def _hints(symptoms: Symptoms) -> Iterator[str]:
    is_optimised = re.search(r"(?<!\S)-O(?!0)", symptoms.flags)
    if symptoms.verdict == Verdict.WRONG and is_optimised and b"return" not in symptoms.code:
        yield "returning by assignment works only without -O"
    if "stack smashing" in symptoms.message:
        yield "it writes past a local array, which --flags=-fno-stack-protector may allow"


C = Language(
    id="c",
    name="C",
    extensions=(".c",),
    commands=("gcc",),
    homepage="https://gcc.gnu.org/",
    example=(
        'a,b,c,d;main(){scanf("%d%d%d",&a,&b,&c);d=21-a-b;'
        'printf("%d",d<10?52-4*d-(a>d)-(b>d)-(c>d):0);}'
    ),
    ato=Hosting("c_gcc", relatives={"clang": "clang"}),
    tio=Hosting("c-gcc", "8", {"c-clang": "clang", "c-tcc": "tcc"}, flags_field="cflags"),
    stop_after=_stop_after,
    error_in=_error_in,
    aliases=("gcc",),
    describe=_describe,
    plan=plan,
    wrap=wrap,
    engines=(ON_CODE_GOLF,),
    hints=_hints,
    plain_flags=PLAIN_FLAGS,
    implied_flags=IMPLIED_FLAGS,
    is_truthy=lambda value: value not in (0, None),  # any other pointer is true, even to ""
    comment=b"//",
    ignores_line_ends=True,
    has_fixed_arrays=True,
    needs_task_types=True,
)
