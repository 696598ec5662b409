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


# Code that looks into Python itself, or sums what may be floats, which 3.12 does more exactly.
SEES_THE_VERSION = (
    r"\b(dir|vars|locals|hash|seed|version\w*|unicodedata)\b|\bexcept\b.*\bas\b"
    r"|(?s:\A(?=.*\bsum\()(?=.*(?:[^/]/[^/]|\.\d|\d\.|float)))"
)
LACKS_A_FEATURE = r"SyntaxError|AttributeError|ImportError|No module named|keyword argument"
ON_CODE_GOLF = Engine(
    CODE_GOLF,
    CODE_GOLF,
    plan=_plan_for_code_golf,
    differences=(
        Difference("has Python 3.14", SEES_THE_VERSION, LACKS_A_FEATURE, unless_version="3.14"),
        Difference("has a Python whose built-ins have no docstrings", code=r"__doc__|\bhelp\b"),
    ),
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


IN_ARC = Engine(ARC, name="", plan=_plan_for_arc)
