"""The pane beside the concordance: a map of the word's rows, its groups, and what to do next."""

from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from engine.addons.catalogue import ADDONS
from engine.book.book import Book
from engine.labelling.groups import Grouping, GroupState, group_state
from engine.support.wording import counted
from gui.groups.group_list import GroupList
from gui.groups.groupings import Groupings
from gui.groups.row_map import RowMap
from gui.preferences import preferences
from gui.widgets.card import Card, FlatButton, LineLabel
from gui.widgets.messages import plain_label
from gui.window import MainWindow
from gui.worker import Latest

_WIDTH = 21  # in lines of text
_AT_ONCE = 10_000  # more rows than this are counted on a thread


class GroupsPane(QWidget):
    chosen = Signal(int, int)  # a group's place, and a row of it or -1

    def __init__(
        self, window: MainWindow, groupings: Groupings, toggle: QAction, following: QAction, accept: QAction
    ) -> None:
        super().__init__()
        self._window, self._workspace, self._groupings = window, window.workspace, groupings
        self._counting = Latest(self)
        for signal in (self._workspace.edited, self._workspace.word_changed, groupings.changed):
            signal.connect(self._counting.cancel)  # `show_groups` follows each of them
        self.map, self.list = RowMap(self._workspace), GroupList(self._workspace)
        self.map.chosen.connect(self.chosen)
        self.list.clicked.connect(lambda index: self.chosen.emit(index.row(), -1))
        self.waiting = plain_label(wrap=True, role="hint")
        self.hint = LineLabel()
        self.accept = FlatButton(accept, "Accept for group", "Ctrl+Enter")
        self.offer = EncoderOffer(window)
        close = QAction("Hide the groups (F3)", self)
        close.triggered.connect(toggle.trigger)
        buttons = QHBoxLayout()
        buttons.setSpacing(0)
        buttons.addWidget(FlatButton(following, "Next", "F4"))
        buttons.addWidget(self.accept)
        buttons.addStretch(1)
        buttons.addWidget(FlatButton(close, "Hide"))
        card = Card()
        self.waiting.setMargin(12)
        for widget, stretch in (self.offer, 0), (self.waiting, 1), (self.map, 1), (self.list, 100), (self.hint, 0):
            card.column.addWidget(widget, stretch)
        card.column.addLayout(buttons)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 6, 0)
        column.addWidget(card)
        self._ticker = QTimer(self, interval=200)
        self._ticker.timeout.connect(self._show_waiting)
        self._show(None, None, [])

    def show_groups(self, at: int | None) -> None:
        """`at` is the group that the table shows, if it shows one."""
        found, book = self._groupings.current, self._workspace.book
        self._counting.cancel()
        self.setFixedWidth(_WIDTH * self.fontMetrics().height())
        if found and len(found.ids) > _AT_ONCE:
            snapshot = book.snapshot()
            self._counting.start(lambda _: _states(snapshot, found), partial(self._show, found, at))
        else:
            self._show(found, at, _states(book, found) if found else [])

    def _show(self, found: Grouping | None, at: int | None, states: list[GroupState]) -> None:
        self.waiting.setVisible(not found)
        for widget in (self.map, self.list, self.hint):
            widget.setVisible(bool(found))
        self.offer.offer(found.helpful_addon if found else "")
        self._show_waiting()
        if found:
            self.map.show_points(found.points, at)
            self.list.show_groups(found.groups, states, at)
            self.hint.show_line(f" {self._next_step(None if at is None else states[at])}")

    def _next_step(self, state: GroupState | None) -> str:
        if state is None:
            return "Go to a group, and name its typical row’s sense."
        if not state.sense:
            return "Type this row’s sense, or press its key."
        name = self._workspace.book.senses(self._workspace.word)[state.sense]
        return f"Ctrl+Enter gives {counted(state.open, 'row')} “{name}”." if state.open else "This group is done."

    def _show_waiting(self) -> None:
        if task := self._groupings.job.task:
            done, total = task.progress
            self.waiting.setText(f"Sorting the rows into groups… {done / max(total, 1):.0%}")
            self._ticker.start()
        else:
            self.waiting.setText("Press F4 to sort this word’s rows into groups of like ones, and find its senses.")
            self._ticker.stop()


def _states(book: Book, found: Grouping) -> list[GroupState]:
    return [group_state(book, group) for group in found.groups]


class EncoderOffer(QWidget):
    """Offers each encoder's download on one occasion. After that it is only in Tools > Add-ons."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__()
        self._window, self._name = window, ""
        self.text = plain_label(wrap=True)
        get, decline = QAction("Get it…", self), QAction("No thanks", self)
        get.triggered.connect(self._get)
        decline.triggered.connect(self._close)
        self.get, self.decline = FlatButton(get), FlatButton(decline)
        self.get.is_prominent = True
        buttons = QHBoxLayout()
        buttons.addWidget(self.get)
        buttons.addWidget(self.decline)
        buttons.addStretch(1)
        column = QVBoxLayout(self)
        column.setContentsMargins(6, 2, 6, 2)
        column.setSpacing(2)
        column.addWidget(self.text)
        column.addLayout(buttons)

    def offer(self, name: str) -> None:
        """`name` is the add-on that would help the groups on view, if one would."""
        if name and name != self._name and not preferences().contains(f"offered/{name}"):
            preferences().setValue(f"offered/{name}", True)
            self._name = name
            self.text.setText(f"An encoder ({ADDONS[name].megabytes} MB) would sort these rows better.")
        self.setVisible(bool(name) and name == self._name)

    def _get(self) -> None:
        from gui.addons.addons_dialog import AddonsDialog

        AddonsDialog(self._window, needed=self._name).open()
        self._close()

    def _close(self) -> None:
        self._name = ""
        self.hide()
        self._window.show_tab("Work").setFocus()
