"""The word that the window is about, with the progress of each."""

from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QLabel, QListView, QWidget

from gui.widgets import colours
from gui.widgets.direction import in_order
from gui.work.rows.rows_model import Index
from gui.workspace import Workspace

_ROOT = QModelIndex()


class WordsModel(QAbstractListModel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self.words: list[str] = []

    def show_words(self, words: list[str]) -> None:
        self.beginResetModel()
        self.words = words
        self.endResetModel()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.words)

    def data(self, index: Index, role: int = 0) -> Any:
        if not index.isValid() or role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.EditRole):
            return None
        word = self.words[index.row()]
        labelled, total, _ = self._workspace.label_counts.of(word)
        return in_order(f"{word or '(not named yet)'}   {labelled:,} of {total:,}")


class ProgressBar(QWidget):
    """A thin bar. QProgressBar would repaint the whole window at once, and so twice for each label."""

    share = 0.0

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for share, colour in ((1, colours.tint(colours.text(), 0.22)), (self.share, self.palette().link().color())):
                painter.setBrush(colour)
                painter.drawRoundedRect(QRectF(0, 0, self.width() * share, self.height()), 3, 3)


class WordChooser(QWidget):
    chosen = Signal(str)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._model = WordsModel(workspace)
        self.box = QComboBox(maxVisibleItems=24, minimumContentsLength=24, placeholderText="None yet")
        self.box.setAccessibleName("Word")
        self.box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.box.setToolTip("The ambiguous word, and how many of its rows are labelled")
        self.box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.box.setView(QListView(uniformItemSizes=True))
        self.box.setModel(self._model)
        self.box.activated.connect(lambda at: self.chosen.emit(self._model.words[at]))
        self.bar = ProgressBar()
        self.bar.setAccessibleName("Rows labelled")
        self.bar.setFixedSize(110, 6)
        line = QHBoxLayout(self)
        line.setContentsMargins(0, 0, 18, 0)
        for widget in (QLabel("Word"), self.box, self.bar):
            line.addWidget(widget)
        workspace.word_changed.connect(self._refresh)
        workspace.labels_edited.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        workspace = self._workspace
        words = workspace.book.words()
        if words != self._model.words:
            self._model.show_words(words)
        self.box.setCurrentIndex(words.index(workspace.word) if workspace.word in words else -1)
        self.box.update()
        labelled, total, _ = workspace.label_counts.of(workspace.word)
        self.bar.share = labelled / max(total, 1)
        self.bar.update()
