"""Ruby."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

from golf.languages.footers import Demonstration, Notation, unused_name
from golf.languages.plan import DRIVERS, Job, Plan
from golf.languages.record import (
    CODE_GOLF,
    Difference,
    Engine,
    Hosting,
    Language,
    Symptoms,
    first_error,
)
from golf.languages.wire import RETURN_VALUE, Call, Fact
from golf.verdict import Verdict

FOLDER = DRIVERS / "ruby"
PROBE = (
    *("--disable=gems,rubyopt", "-rrbconfig", "-e"),
    'puts RUBY_VERSION, RbConfig.ruby, RbConfig::CONFIG.values_at("rubylibprefix", "rubyarchdir")',
)

SWITCHES = r"(?:[anplwU]|W[0-2]?|0[0-7]{0,3})*"
PLAIN_LIBRARIES = r"prime|set|matrix|date|time|bigdecimal(?:/util)?|json|digest|zlib|base64|mathn"
PLAIN_FLAGS = rf"-{SWITCHES}(?:F\\?.?|K[enusa]|r(?:{PLAIN_LIBRARIES}))?|--disable-gems"
# Not -s, which acts on the arguments before the driver could set them.
DRIVER_FLAG = rf"{PLAIN_FLAGS}|-{SWITCHES}[Fr].+"
LOOP_FLAG = rf"-{SWITCHES}[np].*"
CODE_FLAG = rf"(?:^|\s)-{SWITCHES}e(?:\s|$)"

OUT_OF_MEMORY = r"(?m): failed to allocate memory \(NoMemoryError\)$|^\[FATAL\] failed to allocate"

# A hash keeps its order, so the seed shows only to code that may call `hash`.
MAY_SEE_THE_SEED = rb"hash|eval|send|method|require|load"
# From langs/ruby/Dockerfile in code-golf/code-golf, which deletes these or cannot build them.
NOT_ON_CODE_GOLF = "English bundler coverage fiddle mkmf objspace openssl psych ripper yaml zlib"
OWN_CODE = 'DATA.take_while { |line| line.chomp != "__END__" }.join'


def _all_flags(code: bytes, flags: Iterable[str]) -> list[str]:
    """Ruby takes flags from a #! line too."""
    shebang = re.match(rb"#!.*?ruby\S*(.*)", code)
    return [*flags, *(shebang[1].decode(errors="replace").split() if shebang else ())]


def _loops(code: bytes, flags: Iterable[str]) -> bool:
    return any(re.fullmatch(LOOP_FLAG, flag) for flag in _all_flags(code, flags))


def _plan(job: Job) -> Plan:
    ruby = partial(job.interpreter.command, *job.flags)
    if job.is_endless:
        return Plan(ruby(f"-r{FOLDER / 'unbuffered.rb'}", job.entry))
    facts = [Fact.SEEDED] if re.search(MAY_SEE_THE_SEED, job.code) else []
    # The driver is the last library, so that those among the flags are loaded only once.
    programs = ruby(f"-r{FOLDER / 'programs.rb'}", job.entry, *facts)
    can_fork = all(re.fullmatch(DRIVER_FLAG, flag) for flag in _all_flags(job.code, job.flags))
    # With no input, a loop over the input would never reach a link's calls.
    can_call = not _loops(job.code, job.flags)
    return Plan(
        process=ruby(job.entry),
        program_drivers=(programs,) if can_fork else (),
        function_driver=ruby(FOLDER / "functions.rb", job.entry) if can_call else None,
    )


def _plan_for_code_golf(job: Job) -> Plan:
    """Each library that the site lacks is hidden behind a file that fails as a missing one does."""
    folder = job.entry.parent
    for library in NOT_ON_CODE_GOLF.split():
        refusal = f'raise LoadError, "code.golf has no library named {library}"'
        (folder / f"{library}.rb").write_text(refusal)
    return Plan(replace(job.interpreter.command(f"-I{folder}", "-"), stdin=job.code))


LOOKS_INTO_RUBY = r"\b(RUBY_\w+|hash|srand|methods|constants|rescue|inspect)\b|\$!"
# `it` is now a block's parameter, a hash is written with spaces around `=>`, and the rest are gone.
CHANGED_SINCE_3_1 = r"\b(it|Fixnum|Bignum|\w*taint\w*)\b|=>|exists\?|\d=~"
NEWER_RUBY = Difference(
    "has Ruby 4.0",
    code=f"{LOOKS_INTO_RUBY}|{CHANGED_SINCE_3_1}",
    error=r"syntax error|SyntaxError|NoMethodError|NameError|cannot load such file",
    unless_version="4.0",
)
ON_CODE_GOLF = Engine(CODE_GOLF, CODE_GOLF, plan=_plan_for_code_golf, differences=(NEWER_RUBY,))


def _escape(found: re.Match[str]) -> str:
    if "\ud800" <= found[0] <= "\udfff":  # which \u refuses
        return "".join(f"\\x{byte:X}" for byte in found[0].encode(errors="surrogatepass"))
    return f"\\u{{{ord(found[0]):X}}}"


def _text(text: str) -> str:
    text = re.sub(r'["\\]|#(?=[{$@])', r"\\\g<0>", text).replace("\n", r"\n")
    return '"' + re.sub(r"[^ -~]", _escape, text) + '"'


NOTATION = Notation(
    text=_text,
    data=lambda data: f'{list(data)}.pack("C*")',
    null="nil",
    infinity="Float::INFINITY",
    nan="Float::NAN",
)


def _answer(shown: Demonstration, function: str, call: Call) -> str:
    """An expression that makes one call."""
    steps = list(map(NOTATION.literal, call))
    if shown.watched == RETURN_VALUE:
        return function + "".join(steps)
    held = unused_name(shown.code, "steps")
    applied = function + "".join(f"[*{held}[{number}]]" for number in range(len(steps)))
    return f"({held} = [{', '.join(steps)}]; {applied}; {held}.flatten(1)[{shown.watched}])"


def _statements(shown: Demonstration, function: str) -> list[str]:
    answer = partial(_answer, shown, function)
    if shown.mark:
        reply = f'Golf::Values.reply("{shown.mark}", '
        sending = (f'{reply}"v" + Golf::Values.encoded({answer(call)}))' for call in shown.calls)
        return [f"require {_text(str(FOLDER / 'values.rb'))}", f'{reply}"r")', *sending]
    show, scalar = unused_name(shown.code, "show"), "value || 0" if shown.false_is_zero else "value"
    lines = [f"{show} = ->value {{ Enumerable === value ? value.to_a.inspect : {scalar} }}"]
    if shown.prints:
        lines, showing = [], "%s;"
    elif shown.terms:
        showing = f"%s.lazy.take({shown.terms}).each {{ |term| STDOUT.puts {show}[term] }};"
    else:
        showing = f"STDOUT << {show}[%s];"
    lines += shown.lines(lambda c: showing % answer(c), lambda t: f"STDOUT << {_text(t)};")
    return lines


def _wrap(shown: Demonstration) -> tuple[str, str]:
    name, expression = unused_name(shown.code), shown.function.partition(" ")[2]
    coding = re.match(rb"#.*coding[:=] *([\w.-]+)", shown.code)  # it counts only on the first line
    header = [f"#coding:{coding[1].decode()}"] if coding else []
    if re.search(rb"(?m)^__END__\r?$", shown.code):
        # Ruby would never read a footer. So the code is the header's DATA, and the rest its own.
        definition = f"{name} = eval {OWN_CODE} + {_text(expression)}"
        return "\n".join([*header, definition, *_statements(shown, name), "__END__"]), ""
    if expression:
        return "", "\n".join(_statements(shown, expression))
    return "\n".join([*header, f"{name} = begin"]), "\n".join(["end", *_statements(shown, name)])


def _error_in(stderr: str) -> str:
    if raised := re.search(r"(?m)^\S+:\d+:in [`'].*?': (.*) \(([\w:]+)\)$", stderr):
        return f"{raised[2]}: {raised[1]}"
    unparsed = re.search(r"(?m)(.*\.rb|^-):\d+: syntax error.*", stderr)
    return unparsed[0].strip() if unparsed else first_error(stderr)


def _hints(symptoms: Symptoms) -> Iterator[str]:
    code, flags = symptoms.code, symptoms.flags
    uses_a_line = re.search(rb"\$[_F]|(?<![.\w])(g?sub|cho?m?p)\b", code) and b"gets" not in code
    if re.search(CODE_FLAG, flags):
        yield "leave -e out of --flags, as the entry is given as a file"
    elif uses_a_line and not _loops(code, flags.split()) and symptoms.verdict != Verdict.TIMEOUT:
        yield "if it is written for -p or -n, give --flags=-p or --flags=-n; $F needs -a too"
    if re.search(r"\bPrime\b|\bprime(\?|_division)", symptoms.message):
        yield "Prime needs --flags=-rprime"


RUBY = Language(
    id="ruby",
    name="Ruby",
    extensions=(".rb",),
    commands=("ruby",),
    homepage="https://www.ruby-lang.org/en/downloads/",
    example="s=$*.map &:to_i;d=21-s[0]-s[1];p d<10?52-4*d-s.count{|c|c>d}:0",
    ato=Hosting("ruby", "3.4"),
    tio=Hosting("ruby", "2.5"),
    stop_after=lambda code, size: ("", f'BEGIN{{$>.reopen(IO.popen("head -c{size}","w")).sync=1}}'),
    error_in=_error_in,
    reads_stdin="",  # it has too many ways, such as `dd` and ARGF
    aliases=("rb",),
    probe=PROBE,
    plan=_plan,
    wrap=_wrap,
    notation=NOTATION,
    engines=(ON_CODE_GOLF,),
    hints=_hints,
    plain_flags=PLAIN_FLAGS,
    out_of_memory=OUT_OF_MEMORY,
    is_truthy=lambda value: value is not None and value is not False,
    major_parts=2,
    has_big_integers=True,
    start_seconds=0.3,
)
