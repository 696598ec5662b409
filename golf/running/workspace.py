"""The way to run an entry:

with Workspace() as workspace, workspace.prepare(program) as prepared:
    replies = prepared.real(form).run(lines).replies
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from queue import SimpleQueue
from typing import Any, Self, TypeVar

from golf.running.folder import EntryFolder
from golf.running.limits import Budget, Progress, cores
from golf.running.prepared import Prepared
from golf.running.program import Program
from golf.running.starting import Start, as_started, is_installed, tried_start
from golf.sandbox import consent

MOST_REMEMBERED = 64  # values; one entry's judging leaves up to about twenty

Item = TypeVar("Item")
Made = TypeVar("Made")


class Workspace:
    """Owns all that one entry can leave to the next: folders, idle drivers and worked-out values.

    It is for one thread. No entry that it runs can read the `hidden` files.
    """

    def __init__(self, hidden: tuple[str, ...] = ()) -> None:
        self._hidden = hidden
        self._spare_folders: list[EntryFolder] = []
        self._memory: dict[Hashable, Any] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        while self._spare_folders:
            self._spare_folders.pop().close()

    @contextmanager
    def prepare(self, program: Program, budget: Budget | None = None) -> Iterator[Prepared]:
        """Put the program on disk and build it. Raise Refused if it does not compile."""
        if program.language.interpreter.start_seconds is None and program.measured_start is None:
            program = as_started(program, self._start_of(program))
        with self._folder(program.is_trusted) as folder:
            prepared = Prepared(program, folder, budget or Budget(), self.prepare)
            with closing(prepared):
                yield prepared

    def remembered(self, key: Hashable, make: Callable[[], Made]) -> Made:
        """Return what `make` gave for this key, and call it only if that is not remembered."""
        if key not in self._memory:
            if len(self._memory) >= MOST_REMEMBERED:
                oldest = next(iter(self._memory))
                del self._memory[oldest]
            self._memory[key] = make()
        made: Made = self._memory[key]
        return made

    def _start_of(self, program: Program) -> Start:
        """Return what an interpreter needs, where its language's file is silent on that."""
        interpreter = program.interpreter.path
        may_allow = partial(is_installed, interpreter=interpreter)
        key = (Start, program.language, program.engine, interpreter)
        return self.remembered(key, lambda: tried_start(program, self.prepare, may_allow))

    @contextmanager
    def _folder(self, is_trusted: bool) -> Iterator[EntryFolder]:
        """Lend a folder. No code is built or run without one, so consent is checked here."""
        if not is_trusted:
            consent.check_may_run()
        folder = self._spare_folders.pop() if self._spare_folders else EntryFolder(self._hidden)
        try:
            yield folder
        finally:
            self._spare_folders.append(folder)


def side_by_side(
    items: Sequence[Item],
    work: Callable[[Item, Workspace], Made],
    hidden: tuple[str, ...],
    progress: Progress,
    threads: int | None = None,
) -> Iterator[Made]:
    """Yield what `work` makes of each item, in order.

    Each thread has a workspace. There is a thread for each core, unless their number is given.
    """
    # Unlike an executor's, this pool's threads do not hold up Ctrl-C. It is slow to import.
    from multiprocessing.pool import ThreadPool

    threads = threads or cores()
    idle: SimpleQueue[Workspace] = SimpleQueue()

    def work_in_an_idle_workspace(item: Item) -> Made:
        workspace = idle.get()
        try:
            return work(item, workspace)
        finally:
            idle.put(workspace)

    with ExitStack() as workspaces, ThreadPool(threads) as pool:
        for _ in range(threads):
            idle.put(workspaces.enter_context(Workspace(hidden)))
        progress(0, len(items))
        for count, made in enumerate(pool.imap(work_in_an_idle_workspace, items), 1):
            progress(count, len(items))
            yield made
