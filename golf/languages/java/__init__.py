"""Java: bare lambdas, methods and full programs."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from golf.errors import Unavailable
from golf.languages import discovery
from golf.languages.footers import outline
from golf.languages.java.build import plan
from golf.languages.java.wrapping import as_file, ato_caveats, stop_after, tio_caveats, wrap
from golf.languages.plan import Interpreter, Job, Plan
from golf.languages.record import (
    CODE_GOLF,
    Difference,
    Engine,
    Hosting,
    Language,
    Symptoms,
    first_error,
)


def _describe(path: str) -> Interpreter:
    report = discovery.output_of([path, "-XshowSettings:properties", "-version"])
    settings = dict(re.findall(r"(?m)^ +([\w.]+) = (.*)$", report))
    home = Path(settings["java.home"])
    if not (home / "bin/javac").exists():
        raise Unavailable("it is not a JDK, so it has no compiler")
    # Debian keeps a JDK's settings in /etc, behind links.
    readable = (home, *Path("/etc").glob("java*"), *discovery.own_files(str(home / "bin/java")))
    version = settings["java.version"]
    return Interpreter(str(home / "bin/java"), version, tuple(map(str, readable)), overhead=2**28)


def _hints(symptoms: Symptoms) -> Iterator[str]:
    has_main = re.search(rb"void\s+main", symptoms.code)
    if has_main and re.search(r"cannot take|[Mm]ain method|variable IO", symptoms.message):
        yield "before Java 25, main must be public and static, take a String[] and be in a class"


def _plan_for_code_golf(job: Job) -> Plan:
    """Start the file's first class, as `java code.java` does, whether or not it has the `main`."""
    process = plan(job).process
    if not process:
        return Plan()
    *java, main_class = process.arguments
    classes = re.findall(r"\b(?:class|interface|enum|record)\s+([\w$]+)", outline(job.code))
    if main_class in classes:  # or else it is in a package, or has no name
        main_class = classes[0]
    return Plan(replace(process, arguments=(*java, main_class)))


NEWER_JAVA = Difference(
    "has Java 25", code=r"\b(javax|jdk|sun)\.", error="does not compile", unless_version="25"
)
ON_CODE_GOLF = Engine(CODE_GOLF, CODE_GOLF, plan=_plan_for_code_golf, differences=(NEWER_JAVA,))
JAVA = Language(
    id="java",
    name="Java",
    extensions=(".java",),
    commands=("java",),
    homepage="https://jdk.java.net/",
    example=(
        "interface M{static void main(String[]v){int d=21-new Byte(v[0])-new Byte(v[1]),n=52-4*d;"
        "for(var s:v)n-=new Byte(s)>d?1:0;System.out.print(d<10?n:0);}}"
    ),
    ato=Hosting("java", "18", caveats=ato_caveats),
    tio=Hosting("java-jdk", "12", {"java-openjdk": "", "java-openjdk9": ""}, caveats=tio_caveats),
    error_in=lambda stderr: first_error(stderr.replace('Exception in thread "main" ', "")),
    aliases=("jdk", "openjdk"),
    describe=_describe,
    plan=plan,
    wrap=wrap,
    stop_after=stop_after,
    as_file=as_file,
    engines=(ON_CODE_GOLF,),
    hints=_hints,
    plain_flags=r"-ea|-da|-Xss\d{1,4}[kKmMgG]|--enable-preview",
    out_of_memory=r'(?m)^Exception in thread "main" java\.lang\.OutOfMemoryError',
    is_truthy=lambda value: value is True,  # nothing else can be a condition
    comment=b"//",
    ignores_line_ends=True,
    has_fixed_arrays=True,
    needs_task_types=True,
    start_seconds=0.4,
)
