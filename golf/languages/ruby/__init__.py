"""Ruby."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

from golf.languages.footers import Demonstration, Notation, unused_name
from golf.languages.language import CODE_GOLF, Words
from golf.languages.plan import Job, Plan, driver_of
from golf.languages.runtime import Runtime, SpeltOut, Symptoms
from golf.languages.wire import RETURN_VALUE, Call, Fact
from golf.verdict import Verdict

DRIVER = driver_of("ruby")

SWITCHES = r"(?:[anplwU]|W[0-2]?|0[0-7]{0,3})*"
# With these the driver works, as with any plain flag. It does not with -s, which acts on the
# arguments before the driver could set them.
DRIVER_FLAG = rf"-{SWITCHES}[Fr].+"
LOOP_FLAG = rf"-{SWITCHES}[np].*"
CODE_FLAG = rf"(?:^|\s)-{SWITCHES}e(?:\s|$)"

# A hash keeps its order, so the seed shows only to code that may call `hash`.
MAY_SEE_THE_SEED = rb"hash|eval|send|method|require|load"
# From langs/ruby/Dockerfile in code-golf/code-golf, which deletes these or cannot build them.
NOT_ON_CODE_GOLF = "English bundler coverage fiddle mkmf objspace openssl psych ripper yaml zlib"
CODING = rb"#.*coding[:=] *([\w.-]+)"  # it counts only on the first line
OWN_CODE = 'DATA.take_while { |line| line.chomp != "__END__" }.join'


class Ruby(Runtime):
    def plan(self, job: Job) -> Plan:
        if job.engine == CODE_GOLF:
            return _plan_for_code_golf(job)
        ruby = partial(job.interpreter.command, *job.flags)
        if job.is_endless:
            return Plan(ruby(f"-r{DRIVER / 'unbuffered.rb'}", job.entry))
        facts = [Fact.SEEDED] if re.search(MAY_SEE_THE_SEED, job.code) else []
        # The driver is the last library, so that those among the flags are loaded only once.
        programs = ruby(f"-r{DRIVER / 'programs.rb'}", job.entry, *facts)
        unplain_flags = job.language.flags.unplain(_all_flags(job.code, job.flags))
        can_fork = all(re.fullmatch(DRIVER_FLAG, flag) for flag in unplain_flags)
        # With no input, a loop over the input would never reach a link's calls.
        can_call = not _loops(job.code, job.flags)
        return Plan(
            process=ruby(job.entry),
            program_drivers=(programs,) if can_fork else (),
            function_driver=ruby(DRIVER / "functions.rb", job.entry) if can_call else None,
        )

    def wrap(self, shown: Demonstration) -> tuple[str, str]:
        name, expression = unused_name(shown.code), shown.function.partition(" ")[2]
        coding = re.match(CODING, shown.code)
        header = [f"#coding:{coding[1].decode()}"] if coding else []
        if re.search(rb"(?m)^__END__\r?$", shown.code):
            # Ruby would never read a footer. So the header reads the code from its DATA.
            definition = f"{name} = eval {OWN_CODE} + {_text(expression)}"
            return "\n".join([*header, definition, *_statements(shown, name), "__END__"]), ""
        if expression:
            return "", "\n".join(_statements(shown, expression))
        return "\n".join([*header, f"{name} = begin"]), "\n".join(
            ["end", *_statements(shown, name)]
        )

    def spelt_out(self, flags: Words) -> SpeltOut:
        """A bare `gsub` or `chop` exists only with the real flags."""
        simple = [flag for flag in flags if re.fullmatch("-[anpl]+", flag)]
        switches = "".join(simple)
        header = "$\\ = $/;" if "l" in switches else ""
        footer = ""
        if re.search("[np]", switches):
            header += "while gets;"
            header += "$_.chomp!;" if "l" in switches else ""
            header += "$F = $_.split;" if "a" in switches else ""
            footer = "print; end" if "p" in switches else "end"
        return SpeltOut(header, footer, tuple(flag for flag in flags if flag not in simple))

    def hints(self, symptoms: Symptoms) -> Iterator[str]:
        code, flags = symptoms.code, symptoms.flags
        uses_a_line = (
            re.search(rb"\$[_F]|(?<![.\w])(g?sub|cho?m?p)\b", code) and b"gets" not in code
        )
        lacks_a_loop = uses_a_line and not _loops(code, flags.split())
        if re.search(CODE_FLAG, flags):
            yield "leave -e out of --flags, as the entry is given as a file"
        elif lacks_a_loop and symptoms.verdict != Verdict.TIMEOUT:
            yield "if it is written for -p or -n, give --flags=-p or --flags=-n; $F needs -a too"
        if re.search(r"\bPrime\b|\bprime(\?|_division)", symptoms.message):
            yield "Prime needs --flags=-rprime"


def _all_flags(code: bytes, flags: Iterable[str]) -> list[str]:
    """Ruby takes flags from a #! line too."""
    shebang = re.match(rb"#!.*?ruby\S*(.*)", code)
    return [*flags, *(shebang[1].decode(errors="replace").split() if shebang else ())]


def _loops(code: bytes, flags: Iterable[str]) -> bool:
    return any(re.fullmatch(LOOP_FLAG, flag) for flag in _all_flags(code, flags))


def _plan_for_code_golf(job: Job) -> Plan:
    """Each library that the site lacks is hidden behind a file that fails as a missing one does."""
    folder = job.entry.parent
    for library in NOT_ON_CODE_GOLF.split():
        refusal = f'raise LoadError, "code.golf has no library named {library}"'
        (folder / f"{library}.rb").write_text(refusal)
    return Plan(replace(job.interpreter.command(f"-I{folder}", "-"), stdin=job.code))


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
        return [f"require {_text(str(DRIVER / 'values.rb'))}", f'{reply}"r")', *sending]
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
