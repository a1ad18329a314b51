"""The pieces that tabs are made of: cards, lines of text, and flat buttons."""

from itertools import accumulate, takewhile

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QAction, QKeySequence, QPainter, QPaintEvent, QPalette, QResizeEvent
from PySide6.QtWidgets import QLabel, QMenu, QSizePolicy, QToolButton, QVBoxLayout, QWidget

from gui.widgets import colours
from gui.widgets.direction import in_order
from gui.widgets.lettering import bold, letterings
from gui.widgets.messages import set_tip

_CUT = Qt.TextElideMode.ElideRight


class Card(QWidget):
    """A rounded sheet of the page's own colour."""

    def __init__(self) -> None:
        super().__init__()
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(3, 4, 3, 4)
        self.column.setSpacing(2)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(colours.rule())
            painter.setBrush(colours.role(QPalette.ColorRole.Base))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)


class LineLabel(QLabel):
    """One line of plain text that takes the room left over, and is cut with an ellipsis."""

    def __init__(self, role: QPalette.ColorRole = QPalette.ColorRole.PlaceholderText) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setForegroundRole(role)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._line = ""
        self._alarming = False

    def text(self) -> str:
        return self._line

    def show_line(self, line: str, alarming: bool = False) -> None:
        # QLabel.setText would lay the whole tab out again at every click.
        if (line, alarming) != (self._line, self._alarming):
            self._line, self._alarming = line, alarming
            set_tip(self, line)
            self.setAccessibleName(line)
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height() + 4)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(colours.warning() if self._alarming else colours.role(self.foregroundRole()))
            line = self.fontMetrics().elidedText(in_order(self._line), _CUT, self.width())
            painter.drawText(self.rect(), self.alignment(), line)


class NoteLabel(QWidget):
    """A bold lead and a quiet remark, wrapped into at most so many lines. The tooltip has all of it."""

    def __init__(self, most_lines: int) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.lead = self.remark = ""
        self.most_lines = most_lines
        self._lines = [""]
        self._indent = 0

    def show_note(self, lead: str, remark: str) -> None:
        if (lead, remark) != (self.lead, self.remark):
            self.lead, self.remark = lead, remark
            set_tip(self, f"{lead} {remark}".strip())
            self.setAccessibleName(f"{lead} {remark}")
            self._wrap()

    def sizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().lineSpacing() * len(self._lines) + 2)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._wrap()

    def paintEvent(self, event: QPaintEvent) -> None:
        metrics = self.fontMetrics()
        with QPainter(self) as painter:
            painter.setPen(colours.muted())
            for at, line in enumerate(self._lines):
                painter.drawText(
                    0 if at else self._indent, metrics.ascent() + 1 + at * metrics.lineSpacing(), in_order(line)
                )
            painter.setPen(colours.text())
            painter.setFont(bold(self.font()))
            painter.drawText(
                0, metrics.ascent() + 1, painter.fontMetrics().elidedText(in_order(self.lead), _CUT, self.width())
            )

    def _wrap(self) -> None:
        metrics, words, before = self.fontMetrics(), self.remark.split(), len(self._lines)
        plain, heavy = letterings(self.font())
        self._indent = heavy.width(self.lead + "  ") if self.lead else 0
        self._lines = []
        while words or not self._lines:
            room, count = self.width() - (0 if self._lines else self._indent), len(words)
            if len(self._lines) < self.most_lines - 1:
                widths = accumulate(plain.width(word + " ") for word in words)
                count = len(list(takewhile(room.__ge__, widths)))
            self._lines.append(metrics.elidedText(" ".join(words[:count]), _CUT, room))
            words = words[count:]
        if len(self._lines) != before:
            self.updateGeometry()
        self.update()


class FlatButton(QToolButton):
    """A button for a menu action, perhaps with its key beside it. Clicking it leaves the keyboard where it was."""

    is_prominent = False  # outlined and tinted, as the thing to do first

    def __init__(self, action: QAction, text: str = "", key: str = "") -> None:
        super().__init__()
        action.setIconText(text or action.iconText())
        keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        name = action.text().replace("&", "")
        action.setToolTip(f"{name} ({keys})" if keys else name)
        self._key = key
        self.setDefaultAction(action)
        self.setAccessibleName(action.iconText())
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def sizeHint(self) -> QSize:
        metrics = self.fontMetrics()
        return QSize(metrics.horizontalAdvance(self.text()) + self._key_width() + 14, metrics.height() + 6)

    def paintEvent(self, event: QPaintEvent) -> None:
        link = colours.role(QPalette.ColorRole.Link)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            strength = self._tint_strength()
            painter.setPen(link if self.hasFocus() or self.is_prominent else Qt.PenStyle.NoPen)
            painter.setBrush(colours.tint(link, strength) if strength else Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)
            painter.setPen(link if self.isEnabled() else colours.tint(colours.text(), 0.4))
            painter.drawText(
                self.rect().adjusted(0, 0, -self._key_width(), 0), Qt.AlignmentFlag.AlignCenter, self.text()
            )
            if self._key:
                cap = QRectF(self.width() - self._key_width() - 2.5, 3.5, self._key_width() - 3, self.height() - 7)
                painter.setPen(colours.tint(colours.text(), 0.28))
                painter.drawRoundedRect(cap, 3, 3)
                painter.setPen(colours.muted())
                painter.drawText(cap, Qt.AlignmentFlag.AlignCenter, self._key)

    def _tint_strength(self) -> float:
        if self.isChecked() or self.isDown():
            return 0.24
        return 0.12 if self.is_prominent or (self.underMouse() and self.isEnabled()) else 0

    def _key_width(self) -> int:
        return self.fontMetrics().horizontalAdvance(self._key) + 12 if self._key else 0


class MenuButton(FlatButton):
    """A flat button that drops down a menu, for commands too rare to have buttons of their own."""

    def __init__(self, text: str, name: str, menu: QMenu) -> None:
        super().__init__(QAction(name, menu), f"{text} ▾")
        self.setAccessibleName(name)
        self.drop_down = menu
        self.clicked.connect(lambda: menu.popup(self.mapToGlobal(self.rect().bottomLeft())))


def menu_of(parent: QWidget, actions: list[QAction]) -> QMenu:
    menu = QMenu(parent)
    menu.addActions(actions)
    return menu
