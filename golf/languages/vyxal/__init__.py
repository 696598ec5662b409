"""Vyxal 2. Its flags are letters, which all go in the one word before its inputs."""

from collections.abc import Sequence
from importlib.metadata import distributions
from pathlib import Path

from golf.languages.plan import Job, Plan
from golf.languages.posting import Posting
from golf.languages.python.hosting import DESCRIBE_HOST, Hosted


class Vyxal(Hosted):
    script = "vyxal/__main__.py"
    module = "vyxal"
    preloaded = "vyxal.main"
    probe = (f"`{DESCRIBE_HOST}`†", "eDO")  # the code is this word, and its text is not compressed
    page = "vyxal.encoding:codepage"

    def release(self, home: Path) -> str:
        installed = list(distributions(name=self.module, path=[str(home.parent)]))
        return installed[0].version if installed else super().release(home)

    def plan(self, job: Job) -> Plan:
        return self.hosted(job, [str(job.entry), _in_one_word(job.flags)])


class VyxalPosting(Posting):
    def as_file(self, code: bytes, flags: Sequence[str]) -> tuple[str, Sequence[str]]:
        return "", [_in_one_word(flags)]


def _in_one_word(flags: Sequence[str]) -> str:
    return "".join(flags).replace("-", "")
