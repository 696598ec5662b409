"""The search for Python source that does the same and deflates to fewer bytes.

It goes in rounds. A round either rewrites the source with tips and layouts, or swaps its names.
The judge then sees the smallest few results, and the next round starts from one that passes.
"""

import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from time import monotonic

from golf.languages.language import Shortening
from golf.running.limits import cores
from golf.shorten.layout import layouts
from golf.shorten.packing.packers import Packed, packings
from golf.shorten.packing.renaming import annealed, compressed_bits, scopes_in
from golf.shorten.tips import tips
from golf.source.scoring import Score

Judge = Callable[[bytes], bool]  # says whether packed code passes

LONGEST_ROUND = 5  # seconds
SHORTEST_ROUND = 0.1  # seconds; less would find nothing
MOST_JUDGED = 8  # in one round, so that wrong forms cannot use up the time
SPARE_CHECKS = 4  # without time for these after a full round, the round is the last
ANNEALING_SHARE = 0.8  # of a round of renaming; the rest is for packing its results
REWRITING_STEP = LONGEST_ROUND / 20  # seconds to gather rewrites, and as many to pack them

STRING_OR_SPACE = re.compile(r"""(?P<string>"[^"]*"|'[^']*')| """)


def smallest(
    forms: list[Packed], tools: Shortening, passes: Judge, deadline: float, seconds_per_check: float
) -> Packed | None:
    """Return the smallest passing form that is found by the deadline, or None if none passes.

    `forms` are those of the source as it stands, the smallest first. They are judged if the search
    finds nothing better, even after the deadline.
    """
    if forms[0].method == "deflate":
        search = _Search(forms[0], tools, passes, deadline, seconds_per_check)
        search.run()
        if search.best is not forms[0]:
            return search.best
    for form in forms[:MOST_JUDGED]:
        if passes(form.code):
            return form
    return None


class _Search:
    """Improves on a packed form. `best` is that form, until the judge passes a smaller one."""

    def __init__(
        self,
        start: Packed,
        tools: Shortening,
        passes: Judge,
        deadline: float,
        seconds_per_check: float,
    ) -> None:
        self.best = start
        self._tools = tools
        self._passes = passes
        self._last_check = deadline - seconds_per_check  # the latest time to begin one
        self._seconds_for_full_round = LONGEST_ROUND + SPARE_CHECKS * seconds_per_check
        self._rejected: set[Packed] = set()

    def run(self) -> None:
        """Rewrite the source for as long as that gains, with a round of renaming in between."""
        should_rewrite = True
        while (seconds_left := self._last_check - monotonic()) > SHORTEST_ROUND:
            if seconds_left <= self._seconds_for_full_round:
                # A rewrite is often wrong, so the last of the time goes to renaming.
                self._improve(_renamings(self.best.source, self._tools, seconds_left))
            elif should_rewrite:
                should_rewrite = self._improve(_rewrites(self.best.source, self._tools))
            else:
                self._improve(_renamings(self.best.source, self._tools, LONGEST_ROUND))
                should_rewrite = True

    def _improve(self, forms: list[Packed]) -> bool:
        """Make the smallest of these that passes the best. Return whether there was a gain."""
        smaller = {form for form in forms if form.size < self.best.size}
        for form in sorted(smaller - self._rejected)[:MOST_JUDGED]:
            if self._passes(form.code):
                self.best = form
                return True
            self._rejected.add(form)
            if monotonic() > self._last_check:
                break
        return False


def _rewrites(source: bytes, tools: Shortening) -> list[Packed]:
    """Return packed forms of the source's layouts and tips, each also with tabs for spaces."""
    code = source.decode(errors="replace")
    tipped = _tips_that_do_not_shorten(code, tools, deadline=monotonic() + REWRITING_STEP)
    laid_out = [candidate for candidate, _ in layouts(code, tools)]
    versions = [code, *laid_out, *tipped]
    versions += [_with_tabs(version) for version in versions]
    sources = sorted(map(str.encode, versions), key=compressed_bits)
    return _packed_in_time(sources, tools, deadline=monotonic() + REWRITING_STEP)


def _tips_that_do_not_shorten(code: str, tools: Shortening, deadline: float) -> list[str]:
    """Return what tips make of the code, but leave the shorter versions to `golf shorten`.

    Nearly all of those are wrong, and they would take every place before the judge.
    """
    candidates = []
    for candidate, _ in tips(code, tools):
        if monotonic() >= deadline:
            break
        if len(candidate) >= len(code):
            candidates.append(candidate)
    return candidates


def _with_tabs(code: str) -> str:
    return STRING_OR_SPACE.sub(lambda found: found["string"] or "\t", code)


def _renamings(source: bytes, tools: Shortening, seconds: float) -> list[Packed]:
    """Return packed forms of the source with other names, from one search on each core."""
    scopes = scopes_in(source)

    def search() -> list[Packed]:
        deadline = monotonic() + seconds
        sources = annealed(source, scopes, ANNEALING_SHARE * seconds)
        return _packed_in_time(sources, tools, deadline)

    forms = []
    # Threads will do, since both compressors let go of the interpreter's lock.
    with ThreadPoolExecutor(cores()) as pool:
        runs = [pool.submit(search) for _ in range(cores())]
        for run in runs:
            forms += run.result()
    return forms


def _packed_in_time(sources: list[bytes], tools: Shortening, deadline: float) -> list[Packed]:
    """Return the smallest form of each source in turn, for as many as the deadline allows."""
    forms = []
    for source in sources:
        if monotonic() >= deadline:
            break
        forms.append(packings(source, tools, Score.BYTES)[0])
    return forms
