"""Python as code.golf and the ARC contest run it."""

from dataclasses import replace

from golf.languages.plan import DRIVERS, Job, Plan
from golf.languages.python.packages import with_packages
from golf.languages.record import CODE_GOLF, Difference, Engine

ARC = "arc"


def _plan_for_code_golf(job: Job) -> Plan:
    process = with_packages(job.interpreter).command("-Bu", "-")
    process = process.with_variables(PYTHONPATH=str(DRIVERS / "python/code_golf"))
    return Plan(replace(process, stdin=job.code))


LOOKS_INTO_PYTHON = r"\b(dir|vars|locals|hash|seed|version\w*|unicodedata)\b|\bexcept\b.*\bas\b"
# From 3.12 on, `sum` adds floats more exactly.
MAY_SUM_FLOATS = r"(?s:\A(?=.*\bsum\()(?=.*(?:[^/]/[^/]|\.\d|\d\.|float)))"
# From 3.14 on, it is an error to ask whether NotImplemented is true, as a comparison may return it.
MAY_BE_NOT_IMPLEMENTED = r"NotImplemented|\.__\w+__"
NEWER_PYTHON = Difference(
    "has Python 3.14",
    code=f"{LOOKS_INTO_PYTHON}|{MAY_SUM_FLOATS}|{MAY_BE_NOT_IMPLEMENTED}",
    error=r"SyntaxError|AttributeError|ImportError|No module named|keyword argument",
    unless_version="3.14",
)
NO_DOCSTRINGS = Difference("has a Python without docstrings", code=r"__doc__|\bhelp\b")
ON_CODE_GOLF = Engine(
    CODE_GOLF, CODE_GOLF, plan=_plan_for_code_golf, differences=(NEWER_PYTHON, NO_DOCSTRINGS)
)

# The contest imports an entry under this name, so none is ever `__main__`.
IMPORTING = "import runpy, sys; runpy.run_path(sys.argv[1], run_name='task_with_imports')"
AS_IN_ARC = {"GOLF_ENGINE": ARC}  # tells our drivers to load it and write its answers in that way


def _plan_for_arc(job: Job) -> Plan:
    python = with_packages(job.interpreter, job.packages)
    process = python.command("-Bc", IMPORTING, job.entry)
    driver = python.command("-B", DRIVERS / "python/entry.py", job.entry, "shared")
    return Plan(
        process=process.with_variables(**AS_IN_ARC),
        function_driver=driver.with_variables(**AS_IN_ARC),
    )


IN_ARC = Engine(ARC, name="", plan=_plan_for_arc)  # a post calls it plain Python
