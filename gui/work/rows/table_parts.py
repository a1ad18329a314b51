"""Showing only the columns, controls and side panes that apply to the layout and the book."""

from PySide6.QtWidgets import QHBoxLayout, QWidget

from engine.book.edits import Change
from engine.book.rows import Row
from engine.labelling.layouts import SMALL_TABLE
from engine.labelling.own_columns import is_own
from gui.work.layouts import Layouts
from gui.work.rows.rows_bar import RowsBar
from gui.work.rows.rows_model import OWN, RowsModel
from gui.work.rows.rows_view import RowsView

_HIDDEN_WHILE_EMPTY = {"word", "sentence", "context", "role", "note", "key"}


class TableParts(QWidget):
    """The table and its side panes. A column that is emptied stays until the book is next opened."""

    def __init__(self, layouts: Layouts, model: RowsModel, table: RowsView, bar: RowsBar) -> None:
        super().__init__()
        self._layouts, self._model, self._table, self._bar = layouts, model, table, bar
        self._workspace = model.workspace
        self._filled: set[str] = set()
        self._panes = QWidget()
        self.side, line = QHBoxLayout(self._panes), QHBoxLayout(self)
        for each in (self.side, line):
            each.setContentsMargins(0, 0, 0, 0)
        line.setSpacing(0)
        line.addWidget(self._panes)
        line.addWidget(table, 1)
        layouts.changed.connect(self.refresh)

    def start_afresh(self) -> None:
        self._filled = set(self._workspace.filled_at_first.fields)
        self._show_own_columns(list(filter(is_own, self._workspace.filled_at_first.extra)))

    def follow(self, change: Change) -> None:
        self._filled |= change.filled.fields
        known = self._model.own_headers
        if new := [header for header in change.filled.extra if is_own(header) and header not in known]:
            self._show_own_columns(known + new)
        self.refresh()

    def refresh(self) -> None:
        workspace, view, explaining = self._workspace, self._bar.view(False), self._layouts.is_explaining
        filled = self._filled & _HIDDEN_WHILE_EMPTY
        if explaining:
            # A teacher types context words and roles, so those columns show even while empty.
            fields = {"number", "context", "sense", "role"} | filled - {"key"}
        else:
            fields = {"number", "sense", OWN} | filled - {"word"}
        if not fields & {"sentence", "context"}:
            fields.add("sentence")
        if view.word is None:
            fields.add("word")
        has_senses = any(map(workspace.book.senses, workspace.book.words() if view.word is None else [workspace.word]))
        if has_senses and not workspace.is_blind and (view.needs_surveys or not explaining):
            fields.add("suggestion")
        self._table.show_fields(fields)
        self._table.make_room_for(workspace.book.senses(workspace.word))
        first = next(workspace.book.each(workspace.book.ids(workspace.word)), Row())
        self._table.put_sentences_last(bool(first.context and not first.sentence))
        self._table.set_edits_readily(explaining)
        self._panes.setVisible(not explaining)
        is_small = len(workspace.book.ids(workspace.word)) <= SMALL_TABLE
        self._bar.show_controls(not (explaining and is_small and view.is_plain and view.word is not None))
        self._bar.by_column.setVisible(bool(view.cells or (self._model.own_headers and not explaining)))
        # Suspects, and rows that were chosen elsewhere, come in an order of their own.
        self._bar.sort.setVisible(view.filter != "suspects" and self._bar.unpin.isHidden())

    def _show_own_columns(self, headers: list[str]) -> None:
        self._model.show_own_columns(headers)
        self._bar.columns.offer(headers)
        self._table.fit_columns()
