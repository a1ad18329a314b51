"""What the window is looking at: the book, the word, the row and its explanation."""

from collections.abc import Iterable, Sequence
from functools import partial

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QApplication, QInputDialog, QLabel

from engine.book.book import Book
from engine.book.edits import Change, Edit
from engine.book.labelling_options import LabellingOptions
from engine.book.rows import FilledColumns, Row
from engine.book.second_word import WordNeeded, keeping_words, may_move_words
from engine.book.settings import SettingsSection
from engine.explain.explanation import Explainer, Explanation, first_question
from engine.files.document import Document
from engine.labelling.keys import SenseKeys
from engine.labelling.legend import Legends
from engine.labelling.progress import LabelCounts
from engine.support.errors import SensebookError
from gui.tasks import patiently
from gui.worker import Latest

# The first slice is long enough for most words. Later ones must leave room for keys and painting.
_FIRST_SLICE, _LATER_SLICES = 0.025, 0.006
_LARGE = 5000  # rows, which no first slice could count


class Workspace(QObject):
    opened = Signal()  # another document took the place of the last
    edited = Signal(object)  # a Change
    labels_edited = Signal()  # follows each edit that may have changed labels, senses or settings
    word_changed = Signal()
    row_changed = Signal()
    explained = Signal()  # `explanation` is new; it is None while a large word is still being counted
    counting = Signal(int, int)
    addons_changed = Signal()  # WordNet or the encoder has been installed or removed
    told = Signal(str)  # a line for the status bar
    rows_wanted = Signal(str, object)  # show only these row ids on the Work tab, under this title

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._counter = QTimer(self, singleShot=True, interval=0)
        self._counter.timeout.connect(self._explain)
        self.addons_changed.connect(self._explain)
        self._loading = Latest(self)
        self._then: int | None = None
        self._is_counting = False
        self.document = Document(Book())
        self.open(Document(Book()))

    @property
    def book(self) -> Book:
        return self.document.book

    @property
    def row(self) -> Row | None:
        return self.book.find(self._row_id)

    @property
    def is_blind(self) -> bool:
        return self.book.option(LabellingOptions).blind

    def refuse_if_blind(self) -> None:
        """For whatever would show or write the sense that a method chooses."""
        if self.is_blind:
            raise SensebookError(
                "Solutions and predictions are hidden in blind mode. Turn it off in the Label menu (Ctrl+B)."
            )

    def open(self, document: Document, row_id: int | None = None) -> None:
        book = document.book
        prepare = partial(_first_look, book, row_id)
        row, counts, filled = prepare() if book.language.is_loaded and book.find(_LARGE) is None else patiently(prepare)
        self.reloaded = document.path is not None and document.path == self.document.path
        last, self.document = self.book, document
        self.explainer = Explainer(self.book)
        self._is_counting = False
        self.keys: SenseKeys = SenseKeys(self.book, self.keys if self.reloaded else None)
        self.label_counts, self.filled_at_first = counts, filled
        self.legends = Legends(self.book, self.keys, self.label_counts)
        self.explanation: Explanation | None = None
        self.book.listeners.append(self._follow)
        self.book.patiently = patiently
        self._row_id = row.id if row else -1
        self.word = self.book.word_of(row) if row else next(iter(self.book.words()), "")
        self.opened.emit()
        self.word_changed.emit()
        self.row_changed.emit()
        self._explain()
        if last is not self.book:
            # Its listeners point back at it, and would keep it in memory.
            last.listeners.clear()

    def select(self, row_id: int) -> None:
        """Show a row, switching to its word."""
        row = self.book.find(row_id)
        if row is not None and row_id != self._row_id:
            self._row_id = row_id
            self._set_word(self.book.word_of(row))
            self.row_changed.emit()
            self._explain()

    def select_word(self, word: str) -> None:
        ids = self.book.ids(word)
        if word != self.word and ids:
            row = first_question(self.book, word)
            self.select(row.id if row else ids[0])

    def apply(self, label: str, edits: Iterable[Edit], then: int | None = None) -> None:
        """Apply one undoable step. With `then`, move to that row, explaining only once."""
        before, edits = self.book.last_step, self.book.gathered(edits)
        if may_move_words(self.book, edits):
            edits = self._keeping_words(edits)
        self._then = then
        try:
            self.book.apply(label, edits)
        finally:
            self._then = None
        if then is not None and self.book.last_step is before:
            self.select(then)

    def set_option(self, label: str, section: SettingsSection) -> None:
        self.apply(label, [self.book.setting(section)])

    def _keeping_words(self, edits: Sequence[Edit]) -> list[Edit]:
        try:
            return patiently(lambda: keeping_words(self.book, edits))
        except WordNeeded as question:
            word = _ask_word(f"{question}\n\nThe word of the rows that are here already:")
            if not word:
                raise SensebookError("Nothing was added. For a book of the new rows alone, use File > New.") from None
            return patiently(lambda: keeping_words(self.book, edits, word))

    def _follow(self, change: Change) -> None:
        shown = self._row_id
        if self._then is not None:
            self._row_id = self._then
        if self.row is None:
            ids = self.book.ids(self.word) or [row.id for row in self.book.rows()[:1]]
            self._row_id = next((each for each in ids if each > shown), ids[-1] if ids else -1)
        word, row = self.word, self.row
        self.word = self.book.word_of(row) if row else ""
        self.edited.emit(change)
        if not change.only_chooses_words:
            self.labels_edited.emit()
        if self.word != word:
            self.word_changed.emit()
        if self._row_id != shown:
            self.row_changed.emit()
        self._explain()

    def _set_word(self, word: str) -> None:
        if word != self.word:
            self.word = word
            self.word_changed.emit()

    def _explain(self) -> None:
        row, language = self.row, self.book.language
        if not language.is_loaded:
            self._loading.start(lambda _: language.load(), lambda _: self._explain())
            self.explanation = None
            self.explained.emit()
            return
        needed = self.explainer.counts_needed(self.word) if row else []
        seconds = _LATER_SLICES if self._is_counting or len(self.book.ids(self.word)) > _LARGE else _FIRST_SLICE
        behind = next((counts for counts in needed if not counts.advance_for(seconds)), None)
        was_counting, self._is_counting = self._is_counting, behind is not None
        if behind:
            self._counter.start()
            self.counting.emit(*behind.progress)
            if was_counting and self.sender() is self._counter:
                return
        self.explanation = self.explainer.explain(row) if row and not behind else None
        self.explained.emit()


def _first_look(book: Book, row_id: int | None) -> tuple[Row | None, LabelCounts, FilledColumns]:
    """The row that a book opens on, its label counts and its filled columns: the slow part of showing it."""
    # Without its dictionary a book can be shown at once, unless targets have to be found with it.
    if not book.language.is_loaded and any(row.sentence and "[" not in row.sentence for row in book):
        book.language.load()
    row, counts = book.find(-1 if row_id is None else row_id) or first_question(book), LabelCounts(book)
    if row:
        book.senses(book.word_of(row))
        counts.of(book.word_of(row))
    return row, counts, FilledColumns.of(book.rows())


def _ask_word(question: str) -> str:
    dialog = QInputDialog(QApplication.activeWindow())
    dialog.setWindowTitle("Which word?")
    dialog.setLabelText(question)
    for label in dialog.findChildren(QLabel):
        label.setTextFormat(Qt.TextFormat.PlainText)
        label.setWordWrap(True)
    dialog.resize(440, 0)
    is_answered = dialog.exec()
    dialog.deleteLater()
    return dialog.textValue().strip() if is_answered else ""
