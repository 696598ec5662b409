"""PHP. It has no driver: a function is judged through the header and footer of its link."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from golf.languages import probes
from golf.languages.footers import Demonstration, Notation, main_function, outline, unused_name
from golf.languages.language import CODE_GOLF
from golf.languages.plan import Job, Plan
from golf.languages.posting import Posting
from golf.languages.runtime import Runtime, Symptoms
from golf.languages.wire import RETURN_VALUE

# Some systems build these apart from PHP, and load them from a php.ini that an entry cannot read.
EXTENSIONS = ("bcmath", "calendar", "ctype", "gmp", "iconv", "mbstring")
LIST_OPTIONAL_FUNCTIONS = """
$always = ["Core", "date", "hash", "json", "pcre", "random", "Reflection", "SPL", "standard"];
foreach (array_diff(get_loaded_extensions(), $always) as $extension)
  foreach (get_extension_funcs($extension) ?: [] as $function) echo "$function,";
"""
# How the code is given: -r to run it once, -R and -F for each line, -f as an ordinary file.
MODE = re.compile(r"(-[nH]*)([rRfF])")

# These are looked for in an outline.
NAMED = r"\bfunction\s+&?(\w+)\s*\("
FINAL = r"(?:\bfunction\b[^{]*\{\s*\}|\bfn\s*&?\([^;]*)[;\s]*(?:\?>\s*)?\Z"
CLOSING_TAG = rb"\?>\s*\Z"


def _text(text: str) -> str:
    """An opening tag is escaped too, or code that lacks one would be thought to have it."""
    text = re.sub(r'["$\\]', r"\\\g<0>", text).replace("\n", r"\n")
    return '"' + re.sub(r"[\0-\x1f]|<(?=\?)", lambda c: f"\\x{ord(c[0]):02x}", text) + '"'


NOTATION = Notation(_text, lambda data: f'hex2bin("{data.hex()}")', infinity="INF", nan="NAN")
AS_JSON = r"""function as_json($v) {
  if ($v instanceof Traversable) $v = iterator_to_array($v, false);
  if (is_array($v)) return "[" . implode(", ", array_map("as_json", $v)) . "]";
  if (is_object($v)) return $v instanceof GMP ? "$v" : '{"other": "an object"}';
  if (is_float($v) && !is_finite($v)) return strtr("$v", ["INF" => "Infinity", "NAN" => "NaN"]);
  return json_encode($v, JSON_UNESCAPED_UNICODE | JSON_INVALID_UTF8_SUBSTITUTE);
}"""


class Php(Runtime):
    def plan(self, job: Job) -> Plan:
        if job.engine == CODE_GOLF:
            return _plan_for_code_golf(job)
        php, (tag, flags) = job.interpreter, _as_file(job.code, job.flags)
        extensions = [Path(php.readable[-1], f"{name}.so") for name in EXTENSIONS]
        source = f"{tag} ".lstrip().encode() + job.code
        job.entry.write_bytes(source)
        loading = [f"-dextension={extension}" for extension in extensions if extension.exists()]
        command = ("-n", *job.language.flags.implied, *loading, *flags, str(job.entry))
        if "-F" in flags:
            return Plan(process=php.command(*command, "--"))
        return Plan(process=php.command(*command), function=_function(job))

    def wrap(self, shown: Demonstration) -> tuple[str, str]:
        name, header = shown.function, ""
        lines = ["<?php" if re.search(CLOSING_TAG, shown.code) else ";"]
        if name.isdigit():
            start, name = int(name), f"${unused_name(shown.code)}"
            if start == 0:
                header = f"{name} ="
            else:
                # No header can name an expression that follows other code, so it is repeated.
                expression = re.sub(CLOSING_TAG, b"", shown.code[start:]).decode(errors="replace")
                lines.append(f"{name} = {expression};")
        # Arguments come from a variable, so that the function may take them by reference.
        steps = [f"$step{number}" for number in range(len(shown.calls[0]))]
        call = name + "".join(f"(...{step})" for step in steps)
        if shown.watched != RETURN_VALUE:
            call = f"[{call}, array_merge({', '.join(steps)})[{shown.watched}]][1]"
        ready = [f'echo "{shown.mark}:r{shown.mark};";'] if shown.mark else []
        lines += [AS_JSON, *ready, "foreach (["]
        for given, caption in shown.captioned_calls():
            lines.append(f"  {NOTATION.literal([*given, *caption])},")
        lines.append(f"] as [{', '.join(steps)}, $before, $after]) {{")
        lines += [f"  echo $before; $answer = {call};", f"  {_showing(shown)}", "}"]
        return header, "\n".join(lines)

    def hints(self, symptoms: Symptoms) -> Iterator[str]:
        if b"$argn" in symptoms.code and not re.search(r"-[nH]*[RF]", symptoms.flags):
            yield "$argn holds a line of input only with --flags=-R or --flags=-F"
        if "Undefined constant" in symptoms.message:
            yield "a bare word is text only up to PHP 7; GOLF_PHP can name an older PHP"


class PhpPosting(Posting):
    def as_file(self, code: bytes, flags: Sequence[str]) -> tuple[str, Sequence[str]]:
        return _as_file(code, flags)

    def stop_after(self, code: bytes, characters: int) -> tuple[str, str]:
        writing = (
            "fwrite(STDOUT,substr($t,0,$left));if(($left-=strlen($t))<1)exit(+!fclose(STDOUT));"
        )
        stopping = f"ob_start(function($t){{static$left={characters};{writing}}},1);"
        return f"<?php {stopping} ?>" if b"<?" in code else stopping, ""

    def needs(self, code: bytes, flags: Sequence[str]) -> str:
        return "" if b"<?" in code or any(map(MODE.fullmatch, flags)) else "-r"


def _as_file(code: bytes, flags: Sequence[str]) -> tuple[str, tuple[str, ...]]:
    """A header and flags that make a file do what the code does after -r or -R.

    Code with no opening tag is meant for -r, whether or not its author says so.
    """
    modes = {match[2] for flag in flags if (match := MODE.fullmatch(flag))}
    others = [match[1] if (match := MODE.fullmatch(flag)) else flag for flag in flags]
    needs_tag = modes & {"r", "R"} or (b"<?" not in code and "f" not in modes)
    each_line = ["-F"] if modes & {"R", "F"} else []
    return "<?php" if needs_tag else "", (*(flag for flag in others if flag != "-"), *each_line)


def _function(job: Job) -> str:
    """The name of the function that the code ends with, or else the offset at which it starts."""
    text = outline(job.code)
    final = re.search(FINAL, text)
    if not final or re.search(r"\b(echo|print)|<\?=", text[: final.start()]):
        return ""
    names = re.findall(NAMED, text)
    is_named = re.match(NAMED, final[0]) or job.interface.function in names
    return main_function(names, job.interface.function) if is_named else str(final.start())


def _plan_for_code_golf(job: Job) -> Plan:
    disabling = f"-ddisable_functions={_optional_functions(job.interpreter.path)}"
    php = job.interpreter.command("-n", *job.language.flags.implied, disabling, "--")
    return Plan(replace(php, stdin=b"<?php " + job.code + b" ;"))


@cache
def _optional_functions(php: str) -> str:
    """Return those that this PHP has from extensions, since code.golf's is built with none."""
    return probes.output_of([php, "-n", "-r", LIST_OPTIONAL_FUNCTIONS])


def _showing(shown: Demonstration) -> str:
    if shown.mark:
        return f'echo "{shown.mark}:v" . as_json($answer) . "{shown.mark};";'
    if shown.prints:
        return "echo $after;"
    answer = "$answer ?: 0" if shown.false_is_zero else "$answer"
    printing = f"echo is_string($answer) ? $answer : as_json({answer})"
    if shown.terms:
        step = f'{printing}, "\\n"; if (@++$n == {shown.terms}) break;'
        return f"foreach ($answer as $answer) {{ {step} }} echo $after;"
    return f"{printing}, $after;"
