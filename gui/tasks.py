"""Slow work on a thread, with progress and Cancel. The work must use a snapshot, never the live book."""

import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from PySide6.QtCore import QEventLoop, QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QApplication, QProgressDialog, QWidget
from shiboken6 import isValid

from engine.support.garbage_collection import collector_paused
from engine.support.progress import Cancelled, Progress
from gui.widgets.messages import plain_label

_waits: list[object] = []  # the work that `patiently` is waiting for


class _Courier(QObject):
    """Carries results to the window's thread. A task cannot: its dialog may delete it in the midst of the signal."""

    finished = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.finished.connect(self._hand_over, Qt.ConnectionType.QueuedConnection)

    def _hand_over(self, parcel: tuple["BackgroundTask", Any, Exception | None]) -> None:
        task, result, error = parcel
        if isValid(task):
            task.deliver(result, error)


_COURIER = _Courier()


class BackgroundTask(QObject):
    """Calls `done` with the result, or `failed` with the exception, on the window's thread; neither if cancelled."""

    ended = Signal()

    def __init__(
        self,
        parent: QObject,
        work: Callable[[Progress], Any],
        done: Callable[[Any], object],
        failed: Callable[[Exception], object] | None = None,
    ) -> None:
        super().__init__(parent)
        self.progress = 0, 0
        self.cancelled = False
        self._work, self._done, self._failed = work, done, failed
        threading.Thread(target=self._run, daemon=True).start()

    def cancel(self) -> None:
        self.cancelled = True

    def _report(self, done: int, total: int) -> None:
        if self.cancelled:
            raise Cancelled
        self.progress = done, total

    def _run(self) -> None:
        try:
            outcome = self._work(self._report), None
        except Exception as error:
            outcome = None, error  # type: ignore[assignment]
        with suppress(RuntimeError):  # the program is ending
            _COURIER.finished.emit((self, *outcome))

    def deliver(self, result: Any, error: Exception | None) -> None:
        if _waits:
            QTimer.singleShot(20, self, lambda: self.deliver(result, error))
            return
        cancelled = self.cancelled or isinstance(error, Cancelled)
        self.ended.emit()
        self.deleteLater()
        if cancelled:
            return
        if error is None:
            self._done(result)
        elif self._failed:
            self._failed(error)
        else:
            raise error


def patiently(work: Callable[[], Any]) -> Any:
    """Wait for work on a thread while the window goes on painting. Keys, clicks and other tasks' results wait too."""
    from concurrent.futures import ThreadPoolExecutor, wait

    with collector_paused(), ThreadPoolExecutor(1) as thread:
        future = thread.submit(work)
        if wait([future], 0.004).not_done:
            _waits.append(future)
            QApplication.setOverrideCursor(Qt.CursorShape.BusyCursor)
            while wait([future], 0.004).not_done:
                QApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
            QApplication.restoreOverrideCursor()
            _waits.remove(future)
        return future.result()


def run_with_progress(
    parent: QWidget,
    title: str,
    work: Callable[[Progress], Any],
    done: Callable[[Any], object],
    failed: Callable[[Exception], object] | None = None,
) -> BackgroundTask:
    """Run a task under a progress dialog, which appears only if the work is slow."""
    task = BackgroundTask(parent, work, done, failed)
    dialog = QProgressDialog(parent)
    dialog.setWindowTitle("Sensebook")
    dialog.setLabel(plain_label(title))
    dialog.setMinimumWidth(360)
    dialog.setMinimumDuration(400)
    dialog.setAutoReset(False)
    dialog.setRange(0, 0)
    dialog.setValue(0)
    dialog.canceled.connect(task.cancel)

    def show_progress() -> None:
        finished, total = task.progress
        is_counting = finished < total  # work that goes on after its last count is not at 100%
        dialog.setMaximum(1000 if is_counting else 0)
        dialog.setValue(1000 * finished // total if is_counting else 0)

    timer = QTimer(dialog, interval=100)
    timer.timeout.connect(show_progress)
    timer.start()
    dialog.canceled.connect(timer.stop)  # another value would bring the dialog back
    task.ended.connect(timer.stop)
    task.ended.connect(dialog.reset)
    task.ended.connect(dialog.deleteLater)
    return task
