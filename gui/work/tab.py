"""The Work tab. Explain shows the sentence, the panel and the table; Label, the sentence, its senses and the table."""

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QScrollArea, QVBoxLayout, QWidget

from gui.widgets.card import FlatButton
from gui.widgets.forms import commit_cell
from gui.widgets.page_parts import MARGINS
from gui.window import MainWindow
from gui.work.commands import WorkCommands
from gui.work.explain.exporting import Exporting
from gui.work.explain.panel import Panel
from gui.work.explain.splitter import PanelSplitter
from gui.work.file_memory import FileMemory
from gui.work.label.label_pane import LabelPane
from gui.work.label.labeller import Labeller
from gui.work.label.reviewing import Reviewing
from gui.work.label.suggester import Suggester
from gui.work.rows.row_edits import History, RowEdits
from gui.work.rows.rows_pane import RowsPane
from gui.work.sentence.sentence_card import SentenceCard
from gui.work.typing_keys import TypingKeys
from gui.work.word_chooser import WordChooser


class WorkTab(QWidget):
    def __init__(self, window: MainWindow) -> None:
        super().__init__()
        self._window, self._workspace = window, window.workspace
        workspace = window.workspace
        self.commands = commands = WorkCommands(window)
        self.layouts = commands.layouts
        FileMemory(window, self.layouts)
        self.history = History(workspace, commands)
        self.suggester = Suggester(workspace, self.layouts, self)
        self.sentence = SentenceCard(workspace, commands)
        self.rows = RowsPane(workspace, self.layouts, self.suggester)
        self.row_edits = RowEdits(workspace, commands, self.rows, self.sentence)
        self.labeller = Labeller(workspace, commands, self.rows, self.suggester)
        self.labels = LabelPane(workspace, commands, self.labeller, self.suggester)
        self.reviewing = Reviewing(commands, self.rows, self.labels, self.labeller, self.suggester)
        self.words = WordChooser(workspace)
        commands.separate("View")
        commands.add("View", "Switc&h between Explain and Label", "F8", self.layouts.switch)
        commands.add("View", "&Search the rows", "Ctrl+F", self.rows.bar.start_search)
        window.menus["View"].addMenu(self.rows.bar.columns)
        commands.add("View", "Choose the &word", "Ctrl+W", self.words.box.showPopup)
        self.panel = Panel(workspace, commands)
        self._shows_table = commands.add("View", "Show the t&able", "F9", self._show_parts)
        self._shows_table.setCheckable(True)
        self._shows_table.setChecked(True)
        self.exporting = Exporting(window)
        self.welcome: QWidget | None = None
        self._add_buttons()
        self._lay_out()
        self._route_keys()
        self.words.chosen.connect(self.rows.show_word)
        self.panel.lesk.gloss_wanted.connect(self.labels.open_senses)
        window.acting.connect(lambda: commit_cell(self.rows.table))
        window.acting.connect(self.sentence.editor.finish)
        workspace.rows_wanted.connect(lambda: window.show_tab("Work"))
        workspace.opened.connect(self._follow_opening)
        workspace.labels_edited.connect(self._show_parts)
        self.layouts.changed.connect(self._show_parts)
        # If nothing is opened at start-up, as when the file asked for cannot be read.
        QTimer.singleShot(0, self, self._show_parts)

    def showEvent(self, event: QEvent) -> None:
        self.sentence.view.setFocus()

    def show_layout(self, layout: str) -> None:
        self.layouts.show(layout)

    def add_side_pane(self, pane: QWidget) -> None:
        """Stand a pane left of the concordance, in the Label layout. It shows and hides itself."""
        self.rows.add_side_pane(pane)

    def _add_buttons(self) -> None:
        self._window.top.insertWidget(1, self.words)
        self.panel.options.line.addWidget(FlatButton(self.exporting.one, "Export…"))
        self.open_own = self._button_for("Open your own table…", "Ctrl+O")
        self.open_own.is_prominent = True
        self._explain_buttons = [
            FlatButton(self.row_edits.add, "Add row"),
            FlatButton(self.labels.edit_senses, "Senses…"),
            self._button_for("New word…", "Ctrl+D"),
        ]
        for widget in (*self._explain_buttons, self.open_own, self.reviewing.order):
            self.rows.bar.line.addWidget(widget)

    def _button_for(self, text: str, keys: str) -> FlatButton:
        action = QAction(f"{text} ({keys})", self)
        action.triggered.connect(lambda: self.commands.run(keys))
        return FlatButton(action, text)

    def _lay_out(self) -> None:
        self._splitter = PanelSplitter(self._workspace, self.panel, self.rows)
        page = QWidget()
        self._column = QVBoxLayout(page)
        self._column.setContentsMargins(MARGINS)
        self._column.setSpacing(6)
        self._column.addWidget(self.sentence)
        self._column.addWidget(self.labels)
        self._column.addWidget(self._splitter, 1)
        # With large text the page scrolls, rather than squeeze the working out of sight.
        self.scroll_area = QScrollArea(widgetResizable=True)
        self.scroll_area.setFrameShape(QFrame.Shape.NoFrame)
        self.scroll_area.setFocusProxy(self.sentence.view)
        self.scroll_area.setWidget(page)
        outer = QVBoxLayout(self)
        outer.setContentsMargins(0, 0, 0, 0)
        outer.addWidget(self.scroll_area)

    def _route_keys(self) -> None:
        self.commands.listen_in(self.sentence.view)
        self.commands.listen_in(self.rows.table, but=self.labeller.steps)
        TypingKeys(self.commands, self.sentence, self.rows, self.labels, self.labeller)
        self.setFocusProxy(self.sentence.view)
        # After a choice is made, the number keys must label again.
        for done in (
            self.labels.finished_typing,
            self.words.box.activated,
            self.rows.bar.finished,
            self.reviewing.order.activated,
            self.panel.options.finished,
            self.layouts.changed,
            self._workspace.opened,
        ):
            done.connect(lambda: self.sentence.view.setFocus())

    def _follow_opening(self) -> None:
        self._show_parts()
        if self._workspace.row is None:
            self._window.show_tab("Work")

    def _show_parts(self) -> None:
        empty, explaining = self._workspace.row is None, self.layouts.is_explaining
        if empty and self.welcome is None:
            from gui.work.welcome import Welcome

            self.welcome = Welcome(self.commands)
            self._column.addWidget(self.welcome, 1)
        if self.welcome:
            self.welcome.setVisible(empty)
        self._splitter.setVisible(not empty)
        self.panel.setVisible(explaining)
        self._shows_table.setEnabled(explaining)
        self.rows.setVisible(self._shows_table.isChecked() or not explaining)
        for button in self._explain_buttons:
            button.setVisible(explaining)
        self.open_own.setVisible(explaining and self._workspace.document.path is None)
        self.reviewing.order.setVisible(not explaining)
