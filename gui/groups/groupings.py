"""Each word's groups, found in the worker process and kept until rows join the word or leave it for another."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal

from engine.book.edits import Change
from engine.labelling.groups import Grouping, grouping
from gui.worker import Latest, in_worker
from gui.workspace import Workspace

_MOST_UNASKED = 5000  # rows. Encoding more could keep the suggestions waiting for minutes


class Groupings(QObject):
    changed = Signal()  # `current` may be new, or the job has started or ended

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._found: dict[tuple[str, int], Grouping | None] = {}
        self._sought = "", -1
        self.job = Latest(self)
        self.job.changed.connect(self.changed)
        workspace.edited.connect(self._follow_edit)
        workspace.opened.connect(self._forget)
        workspace.addons_changed.connect(self._forget)

    @property
    def current(self) -> Grouping | None:
        """The current word's, if they have been found."""
        return self._found.get(self._key())

    def find_if_quick(self) -> None:
        """For groups that nobody has asked for yet."""
        key = self._key()
        is_new = key not in self._found and key != self._sought
        if is_new and 0 < len(self._workspace.book.ids(self._workspace.word)) <= _MOST_UNASKED:
            self._start(lambda found: None, background=True)

    def find(self, then: Callable[[Grouping], object]) -> None:
        """Call `then` with the current word's groups, unless the user has left the word before they are found."""
        if self.current:
            then(self.current)
        else:
            self._start(then, background=False)

    def _key(self) -> tuple[str, int]:
        """The word with its newest row. Deleting or editing a row does not shuffle the groups under the user."""
        word = self._workspace.word
        return word, max(self._workspace.book.ids(word)[-1:], default=-1)

    def _start(self, then: Callable[[Grouping], object], background: bool) -> None:
        self._sought = key = self._key()
        word = self._workspace.word

        def adopt(found: Grouping | None) -> None:
            self._found[key] = found
            self.changed.emit()
            if found and key == self._key():
                then(found)

        self.job.start(in_worker(grouping, self._workspace.book.part([word]), word, background=background), adopt)

    def _follow_edit(self, change: Change) -> None:
        """A row that has gone to another word must not get this one's senses with its group."""
        word_of = self._workspace.book.word_of
        pairs = ((old, new) for _, _, old, new in change.of_texts if old and new)
        if (self._found or self.job.task) and any(word_of(old) != word_of(new) for old, new in pairs):
            self._forget()

    def _forget(self) -> None:
        self._found.clear()
        self._sought = "", -1
        self.job.cancel()
        self.changed.emit()
