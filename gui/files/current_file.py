"""The file that the window is working on: its title, its save state, and the claim that keeps other windows off it."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from PySide6.QtCore import QEvent, QLockFile, QObject, QTimer

from engine.book.edits import Edit
from engine.files.document import Document
from engine.files.saving.sync.save_state import Saved, SaveState
from engine.support.folders import own_folder
from engine.support.progress import Progress, unwatched
from gui.files import recent
from gui.files.window_locks import claim
from gui.tasks import BackgroundTask, run_with_progress
from gui.widgets.messages import show_error
from gui.window import MainWindow

JOURNAL_SUFFIX = ".journal"
UNTITLED = "Untitled"

_QUICK_BYTES = 40_000
_QUICK_ROWS = 500


class CurrentFile(QObject):
    """Opening, saving and recovery all put their results here. It lasts as long as the window does."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.window, self.workspace = window, window.workspace
        self.is_saving = False
        self.left_as: object = None  # the revision at which the user agreed to close the window
        self.save_state: SaveState
        self._claim: QLockFile | None = None
        self._journal_claim: QLockFile | None = None
        self._begin(self.workspace.document, UNTITLED, True)
        self.workspace.opened.connect(self._follow_document)
        self.workspace.edited.connect(self._show_title)
        window.installEventFilter(self)

    @property
    def name(self) -> str:
        path = self.save_state.document.path
        return path.name if path else self._title

    @property
    def revision(self) -> object:
        """Equal to an earlier one if nothing has been opened or edited since."""
        return self.save_state, self.save_state.journal.steps

    @property
    def is_small(self) -> bool:
        """Whether saving or reading it is too quick to need a thread."""
        return is_small(len(self.save_state.document.source)) and len(self.workspace.book.rows()) <= _QUICK_ROWS

    def show(
        self,
        document: Document,
        *,
        title: str = UNTITLED,
        pristine: bool = False,
        row_id: int | None = None,
        step: tuple[str, Sequence[Edit]] | None = None,
    ) -> None:
        """Take a document in place of the last. Work carried into it by `step` is journalled before the old goes."""
        self._remember()
        if step:
            document.book.apply(*step)
        last = self.save_state
        self._begin(document, title, pristine)
        last.close()
        if row_id is None and document.path and (origin := recent.left_at(document.path)):
            row_id = next((each for each, place in document.book.origins.items() if place == origin), None)
        self.workspace.open(document, row_id)
        self._remember()

    def keep_unsaved(self) -> None:
        self.save_state.keep_unsaved()
        self._show_title()

    def finish(self, saved: Saved) -> None:
        """Take note of a save that has been written."""
        self.save_state.finish(saved)
        self._claim_file()
        self._remember()
        self._show_title()
        self.window.update()  # rows have new numbers

    def moved_to(self, path: Path) -> None:
        """The user has renamed or moved the file."""
        self.save_state.document.path = path
        self._claim_file()
        self._show_title()

    def is_taken(self, path: Path) -> bool:
        """Whether another Sensebook window has the file open."""
        return not self.save_state.is_own(path) and claim(path) is None

    def run(
        self,
        title: str,
        work: Callable[[Progress], Any],
        done: Callable[[Any], object],
        failed: Callable[[Exception], object],
        quick: bool,
    ) -> BackgroundTask | None:
        """Run work under a progress dialog, or at once if it is `quick`, since a thread would only delay it."""
        if not quick:
            return run_with_progress(self.window, title, work, done, failed)
        try:
            result = work(unwatched)
        except Exception as error:
            failed(error)
        else:
            done(result)
        return None

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Give up the journal and the claims as the window closes."""
        # Only now is it certain that no other guard has kept the window open.
        if event.type() == QEvent.Type.Hide and not event.spontaneous():
            self._remember()
            if self.left_as == self.revision:
                self.save_state.journal.discard()
            self._claim = self._journal_claim = None
        return False

    def _begin(self, document: Document, title: str, pristine: bool) -> None:
        """Start a save state and a journal for a document."""
        journal = own_folder("journals") / f"{os.urandom(16).hex()}{JOURNAL_SUFFIX}"
        self._journal_claim = claim(journal)
        self.save_state, self._title = SaveState(document, journal, self._warn, pristine), title
        self._claim_file()
        self._show_title()

    def _claim_file(self) -> None:
        self._claim = None
        if path := self.save_state.document.path:
            self._claim = claim(path)

    def _follow_document(self) -> None:
        """Notice a document that was opened on the workspace directly, and not through `show`."""
        if self.workspace.document is not self.save_state.document:
            self.save_state.close()
            self._begin(self.workspace.document, UNTITLED, False)

    def _remember(self) -> None:
        document, row = self.save_state.document, self.workspace.row
        if document.path:
            recent.remember(document.path, document.book.origins.get(row.id) if row else None)

    def _show_title(self) -> None:
        name = self.name.replace("[*]", "[*][*]")
        remark = " (read-only)" if self.save_state.document.book.read_only else ""
        self.window.setWindowTitle(f"{name}[*]{remark} – Sensebook")
        if self.window.isWindowModified() != self.save_state.is_modified:
            self.window.setWindowModified(self.save_state.is_modified)

    def _warn(self, message: str) -> None:
        QTimer.singleShot(0, self, lambda: show_error(self.window, message))


def is_small(size: int) -> bool:
    return size <= _QUICK_BYTES
