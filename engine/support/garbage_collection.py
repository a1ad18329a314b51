"""Pausing Python's garbage collector during work that makes an object for every row."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_MANY = 50_000


@contextmanager
def collector_paused() -> Iterator[None]:
    """Rows make no cycles, and each pass of the collector over them would hold up every thread."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if gc.get_count()[0] > _MANY:
            gc.freeze()  # or the next two passes would visit all that was just made
        if enabled:
            gc.enable()


def keep_until_exit(*values: object) -> None:
    """For a command's last step. The system frees memory at once, and Python row by row."""
    cycle: list[object] = [values]
    cycle.append(cycle)
    gc.freeze()
