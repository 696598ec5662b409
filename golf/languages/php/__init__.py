"""PHP. It has no driver: a function is judged through the header and footer of its link."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from golf.languages import probes
from golf.languages.footers import Demonstration, main_function, outline
from golf.languages.language import CODE_GOLF
from golf.languages.php import footer
from golf.languages.plan import Interpreter, Job, Plan
from golf.languages.posting import Posting
from golf.languages.runtime import Runtime, Symptoms

# Some systems build these apart from PHP, and load them from a php.ini that an entry cannot read.
EXTENSIONS = ("bcmath", "calendar", "ctype", "gmp", "iconv", "mbstring")
LIST_OPTIONAL_FUNCTIONS = """
$always = ["Core", "date", "hash", "json", "pcre", "random", "Reflection", "SPL", "standard"];
foreach (array_diff(get_loaded_extensions(), $always) as $extension)
  foreach (get_extension_funcs($extension) ?: [] as $function) echo "$function,";
"""
# How the code is given: -r to run it once, -R and -F for each line, -f as an ordinary file.
MODE_FLAG = re.compile(r"-(?P<switches>[nH]*)(?P<mode>[rRfF])")
OPENING_TAG = b"<?"

# These are looked for in an outline, where all that is inside brackets is blank.
NAMED = r"\bfunction\s+&?(\w+)\s*\("
FINAL_FUNCTION = r"""(?x)
    (?: \bfunction\b [^{]* \{\s*\}      # function f($n){...}, with or without a name
      | \bfn \s* &? \( [^;]*            # fn($n)=>...
    )
    [;\s]* (?: \?>\s* )? \Z             # and nothing after it but a closing tag
"""
PRINTING = r"\b(echo|print)|<\?="


class Php(Runtime):
    def plan(self, job: Job) -> Plan:
        if job.engine == CODE_GOLF:
            return _plan_for_code_golf(job)
        php = job.interpreter
        tag, flags = _as_file(job.code, job.flags)
        job.entry.write_bytes(f"{tag} ".encode() + job.code if tag else job.code)
        command = (
            "-n",
            *job.language.flags.implied,
            *_extension_flags(php),
            *flags,
            str(job.entry),
        )
        if "-F" in flags:  # it runs for each line, so it is no function
            return Plan(process=php.command(*command, "--"))
        return Plan(process=php.command(*command), function=_function(job))

    def wrap(self, shown: Demonstration) -> tuple[str, str]:
        return footer.wrap(shown)

    def hints(self, symptoms: Symptoms) -> Iterator[str]:
        if b"$argn" in symptoms.code and not re.search(r"-[nH]*[RF]", symptoms.flags):
            yield "$argn holds a line of input only with --flags=-R or --flags=-F"
        if "Undefined constant" in symptoms.message:
            yield "a bare word is text only up to PHP 7; GOLF_PHP can name an older PHP"


class PhpPosting(Posting):
    def as_file(self, code: bytes, flags: Sequence[str]) -> tuple[str, Sequence[str]]:
        return _as_file(code, flags)

    def stop_after(self, code: bytes, characters: int) -> tuple[str, str]:
        writing = "fwrite(STDOUT,substr($t,0,$left));"
        # +!fclose(...) gives the status 0, and closes stdout so that nothing more is printed.
        exiting = "if(($left-=strlen($t))<1)exit(+!fclose(STDOUT));"
        stopping = f"ob_start(function($t){{static$left={characters};{writing}{exiting}}},1);"
        header = f"<?php {stopping} ?>" if OPENING_TAG in code else stopping
        return header, ""

    def needs(self, code: bytes, flags: Sequence[str]) -> str:
        has_a_mode = any(MODE_FLAG.fullmatch(flag) for flag in flags)
        return "" if OPENING_TAG in code or has_a_mode else "-r"


def _extension_flags(php: Interpreter) -> list[str]:
    """Return the flags that load those of the usual extensions which this PHP has as files."""
    folder = php.readable[-1]  # the last line of its probe
    files = [Path(folder, f"{name}.so") for name in EXTENSIONS]
    return [f"-dextension={file}" for file in files if file.exists()]


def _as_file(code: bytes, flags: Sequence[str]) -> tuple[str, tuple[str, ...]]:
    """Return a header and flags that make a file do what the code does after -r or -R.

    Code with no opening tag is meant for -r, whether or not its author says so.
    """
    modes = set()
    file_flags = []
    for flag in flags:
        found = MODE_FLAG.fullmatch(flag)
        if found:
            modes.add(found["mode"])
            flag = "-" + found["switches"]
        if flag != "-":
            file_flags.append(flag)
    if modes & {"R", "F"}:
        file_flags.append("-F")
    is_a_file = OPENING_TAG in code or "f" in modes
    needs_tag = modes & {"r", "R"} or not is_a_file
    return "<?php" if needs_tag else "", tuple(file_flags)


def _function(job: Job) -> str:
    """Return the function's name, or its offset in the code if it has none. A program gives ""."""
    text = outline(job.code)
    final = re.search(FINAL_FUNCTION, text)
    if not final or re.search(PRINTING, text[: final.start()]):
        return ""
    names = re.findall(NAMED, text)
    if re.match(NAMED, final[0]) or job.interface.function in names:
        return main_function(names, job.interface.function)
    return str(final.start())


def _plan_for_code_golf(job: Job) -> Plan:
    disabling = f"-ddisable_functions={_optional_functions(job.interpreter.path)}"
    php = job.interpreter.command("-n", *job.language.flags.implied, disabling, "--")
    return Plan(replace(php, stdin=b"<?php " + job.code + b" ;"))


@cache
def _optional_functions(php: str) -> str:
    """Return the functions that this PHP has from extensions. code.golf's is built with none."""
    return probes.output_of([php, "-n", "-r", LIST_OPTIONAL_FUNCTIONS])
