"""05AB1E. Our probe and our driver are Elixir scripts, which the interpreter can evaluate."""

import os
import shlex
from collections.abc import Iterator

from golf.languages import probes
from golf.languages.plan import Interpreter, Job, Plan, driver_of
from golf.languages.runtime import Runtime, Symptoms
from golf.sandbox import SYSTEM_PATH
from golf.source.scoring import CodePage

DRIVER = driver_of("osabie")
RUN_SCRIPT = DRIVER / "run_script.abe"  # runs the Elixir in the file that GOLF_SCRIPT names


class Osabie(Runtime):
    def describe(self, path: str) -> Interpreter:
        if os.path.isdir(path):
            path = os.path.join(path, "osabie")
        script = {"GOLF_SCRIPT": str(DRIVER / "describe.exs")}
        report = probes.output_of([path, str(RUN_SCRIPT)], script)
        version, page, launchers_line, files_line, *_ = report.splitlines()
        launchers = launchers_line.split("\t")
        folders = dict.fromkeys(map(os.path.dirname, launchers))
        return Interpreter(
            path,
            version.strip(),
            readable=(path, *launchers, *files_line.split("\t")),
            environment={"PATH": os.pathsep.join([*folders, SYSTEM_PATH])},
            page=CodePage(bytes.fromhex(page).decode()),
        )

    def plan(self, job: Job) -> Plan:
        osabie = job.interpreter
        # Flags go last, because --no-lazy takes the next word as its value.
        process = osabie.command(job.entry, *job.flags)
        driver = osabie.command(RUN_SCRIPT).with_variables(
            GOLF_SCRIPT=str(DRIVER / "driver.exs"),
            GOLF_ENTRY=str(job.entry),
            GOLF_FLAGS=shlex.join(job.flags),
        )
        return Plan(process, program_drivers=(driver,))

    def hints(self, symptoms: Symptoms) -> Iterator[str]:
        if {"-c", "--osabie"} & set(symptoms.flags.split()):
            yield "leave out --osabie: a file in either encoding reaches the interpreter as UTF-8"
