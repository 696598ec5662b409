"""Jelly."""

from collections.abc import Iterator, Sequence

from golf.languages.plan import Job, Plan, driver_of
from golf.languages.posting import Posting
from golf.languages.python.footer import stopping
from golf.languages.python.hosting import DESCRIBE_HOST, Hosted

RESET = driver_of("jelly") / "reset.py"


class Jelly(Hosted):
    script = "jelly/__main__.py"
    module = "jelly"
    preloaded = "jelly"
    probe = ("eu", "", DESCRIBE_HOST)
    page = "jelly:code_page"
    page_aliases = "\nụṿ"  # the interpreter reads these as ¶, § and Ä

    def plan(self, job: Job) -> Plan:
        # Jelly takes its flags as one word, in which f and u say that the code is a file in UTF-8.
        options = "fu" + "".join(job.flags).replace("-", "")
        return self.hosted(job, [options, str(job.entry)], RESET)


class JellyPosting(Posting):
    def stop_after(self, code: bytes, characters: int) -> tuple[str, str]:
        """Return a footer that makes the program exit after so many characters.

        Jelly calls each line of code a link, and runs the last. The footer's last line evaluates
        Python to limit stdout, and then calls the entry's last line. In that line `Ñ`, the next
        link, wrapped round to the entry's first. So the footer begins with `1Ŀ`, which calls that.
        """
        return "", f"1Ŀ\n“{stopping(characters)}”ŒVṛ-1£"

    def caveats(self, site: str, program: bytes, flags: Sequence[str]) -> Iterator[str]:
        if self.language.flags.unplain(flags):
            yield "runs Jelly without flags"
