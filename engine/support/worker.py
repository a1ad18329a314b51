"""One long-lived process for training and evaluation, which on a thread would hold up the window."""

import gc
import io
import os
import pickle
import signal
import sys
import threading
import time
import traceback
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from importlib import import_module
from types import SimpleNamespace
from typing import Any

from engine.support.errors import SensebookError
from engine.support.progress import Cancelled, Progress

_TICK = 0.03  # seconds between looks at progress and Cancel
# Seconds that a cancelled job may keep another waiting before its process, and all that it has cached, is replaced.
_PATIENCE, _PATIENCE_IN_BACKGROUND = 3, 30
_DONE, _TOTAL, _STOP = range(3)  # the numbers that both processes share
_END = b""  # follows the pieces of a value


class _Displaced(Cancelled):
    """Stops a background job because a user is waiting for another. It starts again afterwards."""


class Worker:
    """Runs one job at a time. Any thread may call `run`, and waits there for the result."""

    def __init__(self, gives_way: bool = True) -> None:
        """With `gives_way`, the process runs at a lower priority than this one."""
        self._gives_way = gives_way
        self._turn = threading.Lock()
        self._urgent: list[object] = []  # a token for each job in hand that a user is waiting for
        self._process: Any = None
        self._pipe: Any = None
        self._shared: Any = None
        self._abandoned: float | None = None  # when the job that the process is still on was cancelled

    def run(
        self, function: Callable[..., Any], arguments: Sequence[Any], progress: Progress, background: bool = False
    ) -> Any:
        """The result of `function(*arguments, progress)`. A background job gives way to others, then starts again."""

        def watch(done: int, total: int) -> None:
            progress(done, total)
            if background and self._urgent:
                raise _Displaced

        def keep(piece: bytes) -> None:
            progress(0, 0)
            job.append(piece)

        job: list[bytes] = []
        _pickle((function, arguments), keep)
        token = object()
        if not background:
            self._urgent.append(token)
        try:
            while True:
                with suppress(_Displaced):
                    return self._in_turn(job, watch)
                time.sleep(_TICK)
        finally:
            if not background:
                self._urgent.remove(token)

    def start(self, *modules: str) -> None:
        """Start the process, which imports these modules while it waits for its first job. `run` calls this itself."""
        import multiprocessing

        # A forked copy of a Qt program is unsafe, and Windows cannot fork at all.
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._shared = context.RawArray("q", 3)
        process = context.Process(
            target=_serve, args=(theirs, self._shared, self._gives_way, modules), name="Sensebook worker", daemon=True
        )
        with theirs:
            process.start()
        self._process = process

    def stop(self) -> None:
        """End the process. The next job starts another."""
        if process := self._process:
            process.kill()
            process.join()

    def _in_turn(self, job: list[bytes], watch: Progress) -> Any:
        """Wait until the process is free, run the job there, and pass its progress on."""
        watch(0, 0)
        while not self._turn.acquire(timeout=_TICK):
            watch(0, 0)
        try:
            self._make_ready(watch)
            self._shared[:] = 0, 0, 0
            for piece in [*job, _END]:
                self._pipe.send_bytes(piece)
            try:
                while not self._pipe.poll(_TICK):
                    watch(self._shared[_DONE], self._shared[_TOTAL])
            except Cancelled:
                self._shared[_STOP], self._abandoned = 1, time.monotonic()
                raise
            result, error = _received(self._pipe)
        except (EOFError, OSError):
            self.stop()
            raise SensebookError(
                "The calculation stopped unexpectedly, perhaps for lack of memory. Your work is safe. "
                "Try again, or try one word at a time."
            ) from None
        finally:
            self._turn.release()
        if error:
            raise error
        return result

    def _make_ready(self, watch: Progress) -> None:
        """Wait for a cancelled job to end, or replace its process. Start a process if there is none."""
        if self._abandoned is not None:
            try:
                while not self._pipe.poll(_TICK):
                    watch(0, 0)
                    if time.monotonic() - self._abandoned > (_PATIENCE if self._urgent else _PATIENCE_IN_BACKGROUND):
                        raise TimeoutError
                _received(self._pipe)
            except (EOFError, OSError):
                self.stop()
            self._abandoned = None
        if self._process is None or not self._process.is_alive():
            self.start()


def _pickle(value: Any, write: Callable[[bytes], object]) -> None:
    """Write a value in pieces of about 64 kB. Other threads get their turn between pieces."""
    pickle.dump(value, SimpleNamespace(write=lambda piece: piece and write(bytes(piece))), protocol=4)


def _received(pipe: Any) -> Any:
    """The next value, unpickled piece by piece while the other process is still sending it."""
    pieces = iter(pipe.recv_bytes, _END)
    try:
        return pickle.load(io.BufferedReader(_Incoming(pieces)))
    finally:
        deque(pieces, 0)  # so that the pipe is left at the start of a value


class _Incoming(io.RawIOBase):
    """Pieces of bytes, as a file."""

    def __init__(self, pieces: Iterator[bytes]) -> None:
        self._pieces, self._piece = pieces, io.BytesIO()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if size := self._piece.readinto(buffer):
            return size
        self._piece = io.BytesIO(next(self._pieces, _END))
        return self._piece.readinto(buffer)


def _serve(pipe: Any, shared: Any, gives_way: bool, modules: Sequence[str]) -> None:
    """The worker process's main loop."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if gives_way:
        _give_way()
    import multiprocessing

    # A daemon may not start helpers of its own. Here each process ends with its parent anyway.
    multiprocessing.current_process().daemon = False
    # Jobs make objects by the million, and few cycles.
    gc.set_threshold(200_000)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    for module in modules:
        import_module(module)

    def progress(done: int, total: int) -> None:
        if shared[_STOP]:
            raise Cancelled
        shared[_DONE], shared[_TOTAL] = done, total

    with suppress(EOFError, OSError):
        while True:
            _pickle(_answer(pipe, progress), pipe.send_bytes)
            pipe.send_bytes(_END)


def _answer(pipe: Any, progress: Progress) -> tuple[Any, Exception | None]:
    """Wait for a job and run it. Gives its result, or its error."""
    try:
        function, arguments = _received(pipe)
        return function(*arguments, progress), None
    except (SensebookError, Cancelled) as error:
        return None, error
    except Exception:
        return None, RuntimeError(f"In the worker process:\n{traceback.format_exc()}")


def _end_with_parent() -> None:
    """Even a window that is killed leaves no process behind."""
    import multiprocessing

    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _give_way() -> None:
    """Lower this process's priority: on a laptop's two cores, the window must come first."""
    if sys.platform == "win32":
        import ctypes

        below_normal = 0x4000
        ctypes.windll.kernel32.SetPriorityClass(ctypes.c_void_p(-1), below_normal)
    else:
        os.nice(10)
