"""Python as code.golf and the ARC contest run it."""

from dataclasses import replace

from golf.languages.plan import Job, Plan
from golf.languages.python.installed import DRIVER
from golf.languages.python.packages import with_packages

ARC = "arc"
# The contest imports an entry under this name, so none is ever `__main__`.
IMPORTING = "import runpy, sys; runpy.run_path(sys.argv[1], run_name='task_with_imports')"
AS_IN_ARC = {"GOLF_ENGINE": ARC}  # tells our drivers to load it and write its answers in that way


def plan_for_code_golf(job: Job) -> Plan:
    process = with_packages(job.interpreter).command("-Bu", "-")
    process = process.with_variables(PYTHONPATH=str(DRIVER / "code_golf"))
    return Plan(replace(process, stdin=job.code))


def plan_for_arc(job: Job) -> Plan:
    python = with_packages(job.interpreter, job.packages)
    process = python.command("-Bc", IMPORTING, job.entry)
    driver = python.command("-B", DRIVER / "entry.py", job.entry, "shared")
    return Plan(
        process=process.with_variables(**AS_IN_ARC),
        function_driver=driver.with_variables(**AS_IN_ARC),
    )
