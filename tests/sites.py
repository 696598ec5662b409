"""The two link sites, as far as a test can have them: a link is opened and run as each would.

Nothing here shares code with the judge's reader of links, and no flag is added to a site's own
command. Only the interpreters are ours.
"""

import base64
import json
import re
import subprocess
import sys
import tempfile
import zlib
from pathlib import Path
from typing import NamedTuple

import msgpack
from helpers import interpreter

from golf.cache import cache_folder
from golf.languages import LANGUAGES
from golf.sharing import links
from golf.sharing.post import example_page

SITES = links.SITES
CAPTION = r"(?m)f\(.*?: expected(?: .*?, got |\n(?s:.*?)\ngot\n)"
SECONDS = 60

# The words between the interpreter and its end, from ATO's runners and TIO's wrappers.
USUAL = "OPTIONS FILE ARGUMENTS"
COMMANDS = {
    ("ato", "awk"): "OPTIONS -f FILE ARGUMENTS",
    ("ato", "jelly"): "fun FILE ARGUMENTS",
    ("ato", "pyth"): "OPTIONS ARGUMENTS FILE",
    ("ato", "jq"): "OPTIONS -f FILE ARGUMENTS",
    ("ato", "lua"): "OPTIONS -- FILE ARGUMENTS",
    ("ato", "sed"): "OPTIONS -f FILE ARGUMENTS",
    ("ato", "vyxal"): "FILE OPTIONS ARGUMENTS",
    ("ato", "go"): "run OPTIONS FILE ARGUMENTS",
    ("tio", "go"): "run FILE ARGUMENTS",
    ("tio", "jq"): "OPTIONS -f FILE ARGUMENTS",
    ("tio", "sed"): "OPTIONS -f FILE ARGUMENTS",
    ("tio", "octave"): "-W -q FILE ARGUMENTS",
    ("tio", "awk"): "OPTIONS -f FILE ARGUMENTS",
    ("tio", "jelly"): "fu FILE ARGUMENTS",
    ("tio", "05ab1e"): "FILE ARGUMENTS",
    ("tio", "perl"): "OPTIONS -f FILE ARGUMENTS",
    ("tio", "php"): "-c /etc OPTIONS FILE ARGUMENTS",
}
FILES = {
    ("ato", "c"): "code.c",
    ("ato", "cpp"): "code.cc",
    ("ato", "go"): "code.go",
    ("ato", "haskell"): "code.hs",
    ("ato", "java"): "code.java",
    ("tio", "cpp"): ".code.tio.cpp",
    ("tio", "go"): "code.go",
    ("tio", "haskell"): ".code.tio.hs",
    ("tio", "powershell"): ".code.tio.ps1",
    ("tio", "rust"): "code.tio",
    ("tio", "c"): ".code.tio.c",
    ("tio", "java"): "Main.java",
}


class Request(NamedTuple):
    """What a site's page sends to its server."""

    site: str
    language: str
    program: bytes
    stdin: bytes
    arguments: list
    options: list
    compiler_flags: list


def inflated(text, last_digits):
    return zlib.decompress(base64.b64decode(text + "==", last_digits), -15)


def joined(*parts):
    return b"\n".join(filter(None, parts))


def ato_request(payload):
    fields = msgpack.unpackb(inflated(payload, b"-_"))
    name, options, header, _, code, encoding, footer, _, arguments, stdin, _ = fields
    (language,) = (
        record.id for record in LANGUAGES.values() if record.ato and record.ato.id == name
    )
    code = base64.b64decode(code) if encoding == "base64" else code.encode()
    program = joined(header.encode(), code, footer.encode())
    arguments, options = json.loads(arguments or "[]"), json.loads(options or "[]")
    return Request("ato", language, program, stdin.encode(), arguments, options, options)


def tio_request(payload):
    fields, *sections = (part.split(b"\xff") for part in inflated(payload, b"@/").split(b"\xfe"))
    name, header, code, footer, stdin, *arguments = fields
    (language,) = (
        record.id for record in LANGUAGES.values() if record.tio and record.tio.id == name.decode()
    )
    program = joined(header, code, footer)
    if language == "pyth":
        program = program.decode().encode("latin-1")
    named = {section: words for section, *words in sections}
    options, compiler_flags = named.get(b"options", []), named.get(b"cflags", [])
    return Request("tio", language, program, stdin, arguments, options, compiler_flags)


def commands(request, file):
    """Each command that the site runs. As there, one that fails does not stop the next."""
    found = interpreter(request.language)
    if request.language in ("c", "cpp", "haskell", "rust"):
        yield [found.path, *request.compiler_flags, "-o", "exe", file]
        yield [file.with_name("exe"), *request.arguments] if file.with_name("exe").exists() else []
    elif (request.site, request.language) == ("tio", "powershell"):
        file.with_name(".input.tio.txt").write_bytes(request.stdin)
        piping = f"Get-Content .input.tio.txt | ./{file.name}"
        yield [found.path, "-Command", piping, *request.arguments]
    elif (request.site, request.language) == ("tio", "java"):
        yield [Path(found.path).with_name("javac"), *request.compiler_flags, file.name]
        classes = [path.stem for path in file.parent.glob("*.class")]
        main = classes[0] if len(classes) == 1 else "Main"
        yield [found.path, *request.options, main, *request.arguments]
    else:
        slots = {"OPTIONS": request.options, "FILE": [file], "ARGUMENTS": request.arguments}
        layout = COMMANDS.get((request.site, request.language), USUAL).split()
        words = [word for slot in layout for word in slots.get(slot, [slot])]
        yield [found.path, *filter(None, [found.script]), *words]


def run_link(link):
    """The last process that the site would start for one of our links."""
    if link.startswith(links.ATO):
        request = ato_request(link.removeprefix(links.ATO))
    else:
        request = tio_request(link.removeprefix(links.TIO))
    own = interpreter(request.language).environment
    quick_java = {"JAVA_TOOL_OPTIONS": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"}
    environment = {"LANG": "C.UTF-8", "PATH": "/usr/bin:/bin", **quick_java, **own}
    name = FILES.get((request.site, request.language))
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, name or {"ato": "code", "tio": ".code.tio"}[request.site])
        file.write_bytes(request.program)
        # The sandbox's stand-in for a home folder has no meaning here.
        environment = {
            name: text.replace("{scratch}", folder) for name, text in environment.items()
        }
        environment |= {"HOME": folder, "GOCACHE": str(cache_folder() / "go")}
        for command in filter(None, commands(request, file)):
            done = subprocess.run(
                command,
                input=request.stdin,
                capture_output=True,
                cwd=folder,
                env=environment,
                timeout=SECONDS,
            )
            # For pytest to show if the test fails.
            sys.stderr.write(done.stderr.decode(errors="replace"))
    return done


def run_on_site(page, site):
    """What the page's link prints on "ato" or "tio"."""
    return run_link(SITES[site](page)).stdout.decode(errors="replace")


def link_output(result, site="ato"):
    """The answers that the link in a result's post prints, without their captions."""
    return re.sub(CAPTION, "", run_on_site(example_page(result), site))
