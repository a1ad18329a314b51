"""The table, kept in step with the current row."""

from PySide6.QtCore import QItemSelectionModel, QModelIndex, Signal
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QVBoxLayout, QWidget

from engine.book.edits import Change
from engine.book.rows import Row
from engine.labelling.concordance import View, arrange, row_filter
from engine.labelling.layouts import SMALL_TABLE, is_running_text
from engine.labelling.queue import pending_ids, position
from gui.work.label.suggester import Suggester
from gui.work.layouts import Layouts
from gui.work.rows.rows_bar import RowsBar
from gui.work.rows.rows_model import OWN, RowsModel, field_at
from gui.work.rows.rows_view import RowsView
from gui.work.rows.table_parts import TableParts
from gui.worker import Latest
from gui.workspace import Workspace

_AT_ONCE = 1500  # more rows than this are arranged on a thread
_HEADER_SORTS = {"number": "sheet", "sentence": "right", "sense": "sense", "suggestion": "confidence"}


class RowsPane(QWidget):
    """Chooses the table's rows, and follows the current one. An edited row stays, even if it fails the filter."""

    unpinned = Signal()  # the rows that `Workspace.rows_wanted` chose have given way to the usual ones

    def __init__(self, workspace: Workspace, layouts: Layouts, suggester: Suggester) -> None:
        super().__init__()
        self._workspace, self._suggester = workspace, suggester
        self._pinned = ""  # the title of the rows, if another tab or pane has chosen them
        self._descending = False
        self._is_switching = False  # a word was chosen, and no row in particular
        self._arranging = Latest(self)
        self.model = RowsModel(workspace, suggester)
        self.table = RowsView(self.model)
        self.table.selectionModel().currentRowChanged.connect(self._select)
        self.table.horizontalHeader().sectionClicked.connect(self._click_header)
        self.bar = RowsBar(workspace)
        self.bar.changed.connect(self.rearrange)
        self.search, self.filter, self.sort = self.bar.search, self.bar.filter, self.bar.sort
        self._parts = TableParts(layouts, self.model, self.table, self.bar)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(4)
        column.addWidget(self.bar)
        column.addWidget(self._parts, 1)
        workspace.opened.connect(self._start_afresh)
        workspace.word_changed.connect(self._follow_word)
        workspace.row_changed.connect(self._follow_row)
        workspace.edited.connect(self._follow_edit)
        workspace.rows_wanted.connect(self._pin)
        suggester.surveyed.connect(self.table.viewport().update)
        suggester.ids_in_view = self.table.ids_in_view
        self.model.modelReset.connect(suggester.schedule)
        self.table.verticalScrollBar().valueChanged.connect(suggester.schedule)
        self._start_afresh()

    @property
    def ids(self) -> list[int]:
        return self.model.ids

    @property
    def view(self) -> View:
        return self.bar.view(self._descending)

    @property
    def is_review(self) -> bool:
        """Whether the rows were picked to be looked over one by one, labelled or not."""
        return bool(self._pinned or self.view.sense) or self.view.filter not in ("all", "unlabelled")

    @property
    def shows_whole_word(self) -> bool:
        view = self.view
        return not (self.is_review or view.search or view.suggested or view.cells)

    def selected_rows(self) -> list[Row]:
        """The selected rows of the current word, or else the current row."""
        workspace = self._workspace
        rows = [row for row in self.selection() if workspace.book.word_of(row) == workspace.word]
        return rows if len(rows) > 1 else [workspace.row] if workspace.row else []

    def selection(self) -> list[Row]:
        selected = self.table.selectionModel().selection()
        spans = sorted((span.top(), span.bottom() + 1) for span in map(selected.at, range(selected.count())))
        ids = dict.fromkeys(row_id for top, end in spans for row_id in self.ids[top:end])
        return list(filter(None, map(self._workspace.book.find, ids)))

    def whole_height(self) -> int:
        """The height that shows every row of a small table, or 0 for a larger one."""
        if len(self.ids) > SMALL_TABLE:
            return 0
        return self.height() - self.table.viewport().height() + self.table.verticalHeader().length()

    def add_side_pane(self, pane: QWidget) -> None:
        self._parts.side.insertWidget(0, pane)

    def show_all_words(self) -> None:
        """List every word's rows together, so that labelling follows the order of the file."""
        self.bar.all_words.setChecked(True)
        self.rearrange()

    def show_word(self, word: str) -> None:
        """Switch to a word, and to a row of it that passes the filter."""
        self._is_switching = True
        try:
            self._workspace.select_word(word)
        finally:
            self._is_switching = False

    def show_ahead(self) -> None:
        """Keep the next row in sight while labelling."""
        current = self.table.currentIndex()
        self.table.scrollTo(current.siblingAtRow(current.row() + 1))
        self.table.scrollTo(current)

    def show_filter(self, name: str) -> None:
        self.filter.setCurrentIndex(self.filter.findData(name))
        self.rearrange()

    def rearrange(self, descending: bool = False) -> None:
        was_pinned, self._pinned, self._descending = self._pinned, "", descending
        if was_pinned:
            self.unpinned.emit()
        self.bar.unpin.hide()
        self._arranging.cancel()
        view = self.view
        self._parts.refresh()
        if view.needs_surveys:
            words = self._workspace.book.words() if view.word is None else [view.word]
            self._suggester.when_surveyed(words, lambda: self._arrange(view))
        else:
            self._arrange(view)

    def _arrange(self, view: View) -> None:
        book, surveys = self._workspace.book, dict(self._suggester.surveys)
        if view != self.view:
            return
        if view.is_plain and view.word is not None:
            self._show(book.ids(view.word).copy())
        elif sum(len(book.ids(word)) for word in (book.words() if view.word is None else [view.word])) <= _AT_ONCE:
            self._show(arrange(book, view, surveys))
        else:
            snapshot = book.snapshot()
            self.bar.count.show_line("Arranging…")
            self._arranging.start(lambda progress: arrange(snapshot, view, surveys, progress), self._show)

    def _show(self, ids: list[int]) -> None:
        self.model.show_ids(ids)
        row = self._workspace.row
        if ids and (row is None or position(ids, row.id) < 0 or self.filter.currentData() == "suspects"):
            pending = () if self.is_review else pending_ids(self._workspace.book, ids)
            self._workspace.select(next(iter(pending), ids[0]))
        self._mark_row()

    def _pin(self, title: str, ids: list[int]) -> None:
        self._arranging.cancel()
        self._pinned = title or "Chosen rows"
        self.bar.unfilter()
        self.bar.unpin.show()
        self._parts.refresh()
        self._workspace.told.emit(title)
        self._show(list(ids))

    def _start_afresh(self) -> None:
        workspace = self._workspace
        if not workspace.reloaded:
            self._descending = False
            self.bar.reset()
            self.bar.all_words.setChecked(is_running_text(workspace.book))
        # The ids of the last book mean nothing in this one.
        self.model.show_ids([])
        self._parts.start_afresh()
        self._list_choices()
        self.rearrange(self._descending)

    def _follow_word(self) -> None:
        row = self._workspace.row
        if row and not self._is_switching and position(self.ids, row.id) < 0 and not self._passes(row):
            self.bar.unfilter()
        self._parts.refresh()
        self._list_choices()
        if row is None or position(self.ids, row.id) < 0:
            self.rearrange(self._descending)

    def _passes(self, row: Row) -> bool:
        passes = row_filter(self._workspace.book, self.view, self._suggester.surveys)
        return self.view.filter != "suspects" and passes(row)

    def _follow_row(self) -> None:
        """A row opened from elsewhere must be seen, whatever the filter."""
        row = self._workspace.row
        if row and position(self.ids, row.id) < 0 and not self._arranging.task:
            self.bar.unfilter()
            self.rearrange()
        self._mark_row()

    def _follow_edit(self, change: Change) -> None:
        book, edits = self._workspace.book, change.of("rows")
        self._parts.follow(change)
        if not change.only_chooses_words:
            self._list_choices()
        is_plain = self.view.is_plain and not self._pinned
        if is_plain and change.regrouped:
            self.rearrange()
            return
        moved = [edit for edit in change.of_texts if not (edit.old and edit.new and edit.old.word == edit.new.word)]
        if is_plain and moved:
            self.rearrange()
        elif moved:
            added = [edit.id for edit in moved if edit.old is None]
            self.model.show_ids(list(dict.fromkeys([*filter(book.find, self.ids), *added])))
            self._mark_row()
        elif len(edits) == 1 and (at := position(self.ids, edits[0].id)) >= 0:
            self.table.viewport().update(
                0, self.table.rowViewportPosition(at), self.table.width(), self.table.rowHeight(at)
            )
        else:
            self.table.viewport().update()

    def _list_choices(self) -> None:
        if not self.bar.list_choices():
            self.rearrange()

    def _mark_row(self) -> None:
        row = self._workspace.row
        at = position(self.ids, row.id) if row else -1
        current = self.table.currentIndex()
        if at >= 0 and at != current.row():
            is_shown = current.isValid() and not self.table.isColumnHidden(current.column())
            index = self.model.index(at, current.column() if is_shown else self.table.text_column)
            flags = QItemSelectionModel.SelectionFlag
            self.table.selectionModel().setCurrentIndex(index, flags.ClearAndSelect | flags.Rows)
            self.table.scrollTo(index)
        none = "No row matches." if row else ""
        place = f"{at + 1:,} of {len(self.ids):,}" if self.ids else none
        reasons = [self._pinned] if self._pinned else [f"{header}: {text}" for header, text in self.view.cells]
        self.bar.count.show_line(" · ".join([place, *reasons]))

    def _select(self, index: QModelIndex) -> None:
        if row := self.model.row_at(index.row()):
            self._workspace.select(row.id)

    def _click_header(self, section: int) -> None:
        if field_at(section) == OWN:
            self.bar.columns.submenus[self.model.title(section)].popup(QCursor.pos())
        elif sort := _HEADER_SORTS.get(field_at(section)):
            again = sort == self.sort.currentData()
            self.sort.setCurrentIndex(self.sort.findData(sort))
            self.rearrange(again and not self._descending)
