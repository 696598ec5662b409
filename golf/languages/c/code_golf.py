"""C as code.golf runs it. The facts are from code-golf/code-golf, in langs/c."""

from dataclasses import replace

from golf.languages.c.build import FROM_STDIN, compiled_apart, gcc, program_from_stdin
from golf.languages.plan import Job, Plan

HEADERS = (
    "alloca assert complex ctype errno features fenv float inttypes iso646 limits locale math "
    "setjmp signal stdalign stdarg stdbool stddef stdint stdio stdlib stdnoreturn string strings "
    "tgmath threads time uchar wchar wctype"
)


def plan(job: Job) -> Plan:
    if b"#" in job.code:
        _check_headers(job)
    # The site's compiler never buffers output.
    return program_from_stdin(job, compiled_apart(job, "unbuffered.c"))


def _check_headers(job: Job) -> None:
    """Raise Refused if the entry includes a header that the site lacks.

    It is preprocessed with an empty file for each of the site's headers, and with no others.
    """
    folder = job.entry.parent
    for header in HEADERS.split():
        (folder / f"{header}.h").touch()
    options = ("-E", "-nostdinc", f"-I{folder}", *FROM_STDIN, "-o", folder / "preprocessed")
    job.build(replace(gcc(job, *options), stdin=job.code))
