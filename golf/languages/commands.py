"""Running an entry by the `compile` and `run` commands in its language's file.

The first word of the first command only says which program to look for. What is run in its place is
the interpreter that was found, which `GOLF_<ID>` may have chosen.
"""

import os
import re
import shlex
import shutil
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from golf.errors import Unavailable
from golf.languages.language import Engine, Language
from golf.languages.plan import Interpreter, Job, Plan
from golf.languages.probes import likely_files
from golf.sandbox import SYSTEM_PATH, Command

FLAGS = "{flags}"


def filled(text: str, gaps: Mapping[str, object]) -> str:
    """Return the text with each gap, such as {file}, filled. Other braces are left as they are."""
    return re.sub(r"\{(\w+)\}", lambda gap: str(gaps.get(gap[1], gap[0])), text)


def expanded(path: str, language: Language) -> str:
    """Return a path from a language's file, in which ~ and {folder} may stand for folders."""
    return os.path.expanduser(filled(path, {"folder": language.folder}))


def expanded_variables(variables: Mapping[str, str], language: Language) -> dict[str, str]:
    return {name: expanded(text, language) for name, text in variables.items()}


def interpreter_named(language: Language) -> str:
    """Return the program that a language needs first: its compiler, or else its interpreter."""
    return expanded((language.compile or language.run)[0], language)


def guessed(language: Language, path: str) -> Interpreter:
    """Return an interpreter that cannot be asked which files it needs.

    It may read each program and file that the language's commands name, and the libraries beside.
    """
    if not shutil.which(path):
        raise Unavailable("it is not a program")
    words = [expanded(word, language) for word in (*language.compile, *language.run)]
    named = [path, *filter(None, map(_file_named, words[1:]))]
    readable = [place for file in named for place in likely_files(file)]
    folders = [os.path.dirname(file) for file in named if os.access(file, os.X_OK)]
    search_path = os.pathsep.join(dict.fromkeys([*folders, SYSTEM_PATH]))
    environment = {
        "PATH": search_path,
        "OPENSSL_CONF": os.devnull,  # some runtimes stop if it exists and cannot be read
        "PYTHONUNBUFFERED": "1",  # for an endless program, in a language written in Python
    }
    return Interpreter(path, "", tuple(readable), environment)


def _file_named(word: str) -> str | None:
    """Return the file that a word of a command names: an absolute path, or a program on PATH."""
    if os.path.isabs(word):
        return word if os.path.isfile(word) else None
    return None if os.sep in word else shutil.which(word)


def plan_for_program(job: Job) -> Plan:
    """Compile the entry if the language says how, and return the command that runs it."""
    language = job.language
    if language.header:
        job = replace(job, code=f"{language.header}\n".encode() + job.code)
        job.entry.write_bytes(job.code)
    return Plan(_built(job, language))


def plan_in_engine(job: Job, engine: Engine) -> Plan:
    """Compile and plan as `plan_for_program` does, but with the engine's own commands."""
    variables = expanded_variables(engine.environment, job.language)
    process = _built(job, engine).with_variables(**variables)
    return Plan(replace(process, stdin=job.code) if engine.has_code_on_stdin else process)


def _built(job: Job, commands: Language | Engine) -> Command:
    """Run the compiler, if there is one, and return the command that runs the entry."""
    run = commands.run_quine if job.hides_source and commands.run_quine else commands.run
    if not commands.compile:
        return job.process(*_arguments(_with_flags(run), job))
    _compile(job, commands)
    program = _filled_word(run[0], job)
    runner = replace(job.interpreter, path=shutil.which(program) or program)
    return replace(job, interpreter=runner).process(*_arguments(run, job))


def _compile(job: Job, commands: Language | Engine) -> None:
    def compiler(words: Sequence[str]) -> Command:
        command = job.interpreter.command(*_arguments(_with_flags(words, commands.run), job))
        return command.with_variables(PATH=_search_path_for_tools(job.interpreter))

    if job.hides_source and commands.compile_quine:
        job.build(replace(compiler(commands.compile_quine), stdin=job.code))
    else:
        job.build(replace(compiler(commands.compile), working_folder=str(job.entry.parent)))


def _search_path_for_tools(compiler: Interpreter) -> str:
    """Return a PATH that has the compiler's folder, where its assembler and linker may be."""
    usual = compiler.environment.get("PATH", SYSTEM_PATH)
    return os.pathsep.join([os.path.dirname(compiler.path), usual])


def _with_flags(command: Sequence[str], later: Sequence[str] = ()) -> Sequence[str]:
    """Return the command with {flags} after its first word, unless it or a later one has them."""
    if any(FLAGS in word for word in (*command, *later)):
        return command
    return [command[0], FLAGS, *command[1:]]


def _arguments(command: Sequence[str], job: Job) -> Iterator[str]:
    """Yield the words after a command's first, with their gaps filled."""
    for word in command[1:]:
        if word == FLAGS:
            yield from (*job.language.flags.implied, *job.flags)
        else:
            yield _filled_word(word, job)


def _filled_word(word: str, job: Job) -> str:
    gaps = {
        "file": job.entry,
        "program": job.entry.with_name("program"),
        "build": job.entry.parent,
        "code": os.fsdecode(job.code),
        "flags": shlex.join([*job.language.flags.implied, *job.flags]),
    }
    return filled(expanded(word, job.language), gaps)


def output_of_build(job: Job, compiler: Command) -> str:
    """Run a compiler that is being asked something, and return all it says, even if it fails."""
    report = job.entry.with_name("report")
    keeping = ("/bin/sh", "-c", '"$@" >"$0" 2>&1; true', str(report))
    job.build(replace(compiler, arguments=(*keeping, *compiler.arguments)))
    return report.read_text(errors="replace")
