"""Sharing independent pieces of work, such as a book's words, between this process and helpers on the other cores."""

import os
import sys
import threading
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from engine.support.errors import SensebookError
from engine.support.progress import Cancelled, Progress
from engine.support.worker import Worker

T = TypeVar("T")

HELPERS = min(os.cpu_count() or 1, 4) - 1  # each holds its own copy of the libraries and of any encoder
LEAST_SHARED = 20_000  # the size of a job, in rows of quick work, below which a helper would start too late to help
_PIECE_COST = 20  # in rows: what a piece costs however small it is
_BATCHES = 8  # for each process, so that none is left with much to do at the end
_ROW_BYTES = 100  # about what a row takes in a file
_TICK = 0.02

_started: list[Worker] = []  # helpers that wait for a job


def rows_in(path: Path) -> int:
    """A guess at a file's size in rows, or 0 if it cannot be had."""
    try:
        return path.stat().st_size // _ROW_BYTES
    except OSError:
        return 0


def start_helpers(files: Sequence[Path], *modules: str) -> None:
    """Have the helpers ready for a job on these files, if they are large. They end with this process."""
    while len(_started) < HELPERS and sum(map(rows_in, files)) >= LEAST_SHARED:
        _started.append(helper := Worker(gives_way=False))
        with suppress(OSError):  # the job tries again, and can do without
            helper.start(*modules)


def on_every_core(
    function: Callable[..., T],
    sizes: Mapping[str, int],
    arguments: Callable[[list[str]], Sequence[Any]],
    progress: Progress,
) -> list[T]:
    """The results of `function(*arguments(batch), progress)`, for batches of the pieces in `sizes`, in their order.

    The function must be at the top level of its module, and its arguments and result must pickle.
    """
    costs = {name: size + _PIECE_COST for name, size in sizes.items()}
    helpers = min(HELPERS, len(costs) - 1)
    if helpers < 1 or sum(costs.values()) < LEAST_SHARED:
        return [function(*arguments(list(costs)), progress)]
    job = _SharedJob(function, costs, _BATCHES * (helpers + 1), arguments)
    with ThreadPoolExecutor(helpers) as threads:
        # They keep their priority, since this process will wait for whatever batch they take.
        workers = [_started.pop() if _started else Worker(gives_way=False) for _ in range(helpers)]
        futures = {threads.submit(job.help, worker) for worker in workers}
        try:
            job.work(partial(on_one_core, function), lambda: progress(*job.progress))
            while not job.is_done:
                progress(*job.progress)
                ended, futures = wait(futures, _TICK)
                for future in ended:
                    future.result()  # raises what the helper raised
        finally:
            job.ended.set()
    return [job.results[at] for at in range(len(job.results))]


def on_one_core(function: Callable[..., T], arguments: Sequence[Any], progress: Progress) -> T:
    """The result of `function(*arguments, progress)`, with NumPy's own threads turned off.

    They wait for each other by spinning, which makes small products twenty times slower when the cores are busy.
    """
    if "numpy" not in sys.modules:
        return function(*arguments, progress)
    from threadpoolctl import threadpool_limits

    with threadpool_limits(1):
        return function(*arguments, progress)


class _SharedJob:
    """Each process takes the next batch when it is free, so a helper that is slow to start holds nothing up."""

    def __init__(
        self, function: Callable[..., Any], costs: dict[str, int], batches: int, arguments: Callable[..., Any]
    ) -> None:
        self._function, self._arguments, self._total = function, arguments, sum(costs.values())
        self._batches: list[list[str]] = []
        self._costs: list[int] = []
        for name, cost in costs.items():
            if not self._costs or self._costs[-1] >= self._total / batches:
                self._batches.append([])
                self._costs.append(0)
            self._batches[-1].append(name)
            self._costs[-1] += cost
        self._waiting = deque(
            sorted(range(len(self._costs)), key=lambda at: -self._costs[at])
        )  # small ones end the job
        self._done = [0] * len(self._batches)
        self.results: dict[int, Any] = {}
        self.ended = threading.Event()

    @property
    def progress(self) -> tuple[int, int]:
        return sum(self._done), self._total

    @property
    def is_done(self) -> bool:
        return len(self.results) == len(self._batches)

    def work(self, run: Callable[[Sequence[Any], Progress], Any], tick: Callable[[], object]) -> None:
        """Run batches until none is waiting. `tick` is called often, and may cancel."""
        while True:
            try:
                at = self._waiting.popleft()
            except IndexError:
                return

            def report(done: int, total: int, at: int = at) -> None:
                self._done[at] = max(self._done[at], self._costs[at] * done // max(total, 1))
                tick()

            self.results[at] = run(self._arguments(self._batches[at]), report)
            report(1, 1)

    def help(self, helper: Worker) -> None:
        """On a thread, work through a helper process."""
        try:
            helper.run(_load, [self._function], lambda done, total: self._stop_if_ended())
        except SensebookError:
            pass  # one that cannot start leaves its share to the others
        else:
            self.work(
                lambda given, report: helper.run(on_one_core, [self._function, given], report), self._stop_if_ended
            )
        finally:
            helper.stop()

    def _stop_if_ended(self) -> None:
        if self.ended.is_set():
            raise Cancelled


def _load(function: Callable[..., Any], progress: Progress) -> None:
    """Receiving a function makes the helper import all that it needs."""
