"""The table of rows: which columns show, how wide they are, and how a cell comes to be edited."""

from collections.abc import Collection
from itertools import filterfalse

from PySide6.QtCore import QEvent, QItemSelectionModel, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QLineEdit, QTableView, QWidget

from engine.book.rows import Row
from gui.widgets.lettering import letterings
from gui.widgets.table_look import FlatHeader
from gui.work.rows.rows_delegate import RowsDelegate
from gui.work.rows.rows_model import EDITABLE_FIELDS, FIELDS, RowsModel, field_at

# In digits. The other columns fit their first cells, and the text takes the rest.
_WIDTHS = {"number": 7, "word": 12, "context": 32, "role": 11, "note": 16}
_WIDEST_FITTED, _WIDEST_SENSE = 20, 24
_BESIDE_SENSE = 8  # for its status or its confidence
_FIRST_ROWS = 50
_CONCORDANCE_SHARE = 0.55  # of the table's width
_Trigger = QAbstractItemView.EditTrigger


class RowsView(QTableView):
    def __init__(self, model: RowsModel) -> None:
        super().__init__()
        self.setAccessibleName("Rows")
        self.setModel(model)
        self._model, self._delegate = model, RowsDelegate(model)
        self._edits_readily = True
        self._sense_digits = 16
        self.setItemDelegate(self._delegate)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header = FlatHeader(self)
        header.setSectionsClickable(True)
        self.setHorizontalHeader(header)
        # With whole rows selected, the header would ask about every selected row each time that it is painted.
        header.setSelectionModel(QItemSelectionModel(model, header))
        self._fit_to_font()

    @property
    def text_column(self) -> int:
        """The sentences' column, or in a table of word lists, theirs."""
        return FIELDS.index("context" if self.isColumnHidden(FIELDS.index("sentence")) else "sentence")

    def show_fields(self, fields: Collection[str]) -> None:
        hidden = [field_at(column) not in fields for column in range(self._model.columnCount())]
        if hidden != list(map(self.isColumnHidden, range(len(hidden)))):
            for column, is_hidden in enumerate(hidden):
                self.setColumnHidden(column, is_hidden)
            self.fit_columns()
            if (current := self.currentIndex()).isValid() and hidden[current.column()]:
                shown = current.siblingAtColumn(self.text_column)
                self.selectionModel().setCurrentIndex(shown, QItemSelectionModel.SelectionFlag.NoUpdate)

    def put_sentences_last(self, last: bool) -> None:
        """In a table of word lists only the questions have sentences, and their column would be a gulf."""
        header, sentence = self.horizontalHeader(), FIELDS.index("sentence")
        place = FIELDS.index("role") if last else sentence
        if header.visualIndex(sentence) != place:  # or the header would be painted again at every edit
            header.moveSection(header.visualIndex(sentence), place)

    def set_edits_readily(self, readily: bool) -> None:
        """Whether a double click or a typed letter opens a cell. F2 always does."""
        self._edits_readily = readily
        self.setEditTriggers(_Trigger.EditKeyPressed | _Trigger.DoubleClicked if readily else _Trigger.EditKeyPressed)

    def ids_in_view(self) -> list[int]:
        first = max(self.rowAt(0), 0)
        return self._model.ids[first : first + self.height() // self.verticalHeader().defaultSectionSize()]

    def commitData(self, editor: QWidget) -> None:
        """An edit that lists the rows afresh takes the editor away, and the keys must not go with it."""
        had_focus = editor.hasFocus()
        super().commitData(editor)
        if had_focus and not editor.hasFocus():
            self.setFocus()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._fit_to_font()
        super().changeEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._stretch_text()
        if event.size().height() < event.oldSize().height():
            self.scrollTo(self.currentIndex())

    def inputMethodQuery(self, query: Qt.InputMethodQuery) -> object:
        # A Chinese or Japanese input method would swallow the labelling keys. A cell's editor answers for itself.
        return False if query == Qt.InputMethodQuery.ImEnabled else super().inputMethodQuery(query)

    def type_into_cell(self, text: str) -> bool:
        """Type over the current cell, as in Excel. A sentence is spared, since a click on a row usually lands on it."""
        index = self.currentIndex()
        field = field_at(index.column())
        if not (self._edits_readily and index.isValid() and field in EDITABLE_FIELDS):
            return False
        if field == "sense" or (field == "sentence" and index.data()):
            return False
        self.edit(index)
        if isinstance(editor := self.indexWidget(index), QLineEdit):
            editor.setText(text)
        return True

    def fit_columns(self) -> None:
        model, digit = self._model, self.fontMetrics().horizontalAdvance("0")
        first = list(model.workspace.book.each(model.workspace.book.ids(model.workspace.word)[:_FIRST_ROWS]))
        for column in filterfalse(self.isColumnHidden, range(model.columnCount())):
            self.setColumnWidth(column, digit * self._digits_for(column, first) + 6)
        self._stretch_text()

    def make_room_for(self, senses: Collection[str]) -> None:
        """Widen the sense columns for a longer name. They never narrow again, so that the concordance holds still."""
        digits = min(max(map(len, senses), default=0) + _BESIDE_SENSE, _WIDEST_SENSE)
        if digits > self._sense_digits:
            self._sense_digits = digits
            self.fit_columns()

    def _digits_for(self, column: int, first: list[Row]) -> int:
        field = field_at(column)
        if field in ("sense", "suggestion"):
            return self._sense_digits
        if field in _WIDTHS and not (field == "context" and first and first[0].sentence):
            return _WIDTHS[field]
        texts = [self._model.title(column), *(self._model.text(row, column) for row in first)]
        return min(max(map(len, texts)) + 3, _WIDEST_FITTED)

    def _stretch_text(self) -> None:
        others = self.horizontalHeader().length() - self.columnWidth(self.text_column)
        room = self.viewport().width()
        # Sooner than squeeze the concordance, the user's own columns are left to be reached by scrolling.
        beyond = sum(map(self.columnWidth, range(FIELDS.index("key"), self._model.columnCount())))
        least = min(round(room * _CONCORDANCE_SHARE), room - others + beyond)
        self.setColumnWidth(self.text_column, max(room - others, least, room // 4))

    def _fit_to_font(self) -> None:
        self._delegate.plain, self._delegate.heavy = letterings(self.font())
        self.verticalHeader().setMinimumSectionSize(0)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 5)
        self.fit_columns()
