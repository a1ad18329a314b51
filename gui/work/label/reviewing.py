"""The Label menu's commands on many rows: the queue's order, bulk accepting, suspects and blind mode."""

from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QToolButton

from engine.book.labelling_options import LabellingOptions
from engine.labelling.layouts import LABEL
from engine.labelling.queue import ORDERS
from engine.labelling.senses import Typo, likely_typos
from gui.tasks import run_with_progress
from gui.widgets.forms import choice_box
from gui.work.commands import WorkCommands
from gui.work.label.label_pane import LabelPane
from gui.work.label.labeller import Labeller
from gui.work.label.suggester import Suggester
from gui.work.rows.rows_pane import RowsPane
from gui.workspace import Workspace

_BLIND_ORDERS = "In blind mode, the orders that rest on suggestions go by the sheet."


class Reviewing:
    def __init__(
        self, commands: WorkCommands, table: RowsPane, pane: LabelPane, labeller: Labeller, suggester: Suggester
    ) -> None:
        self._workspace: Workspace = commands.window.workspace
        self._table, self._suggester = table, suggester
        orders = {name: f"Next: {text.lower()}" for name, text in ORDERS.items()}
        self.order = choice_box("Which row comes next", orders, labeller.order)
        self.order.setMinimumContentsLength(21)
        self.order.currentIndexChanged.connect(lambda: labeller.set_order(self.order.currentData()))
        commands.add("Label", "Which row comes ne&xt", "Ctrl+J", self.order.showPopup, LABEL)
        self._unblind = [
            commands.add(
                "Label", "Accept all con&fident suggestions…", "Ctrl+Shift+Return | Ctrl+Shift+Enter", self._accept_many
            ),
            commands.add("Label", "Sus&pect labels", "Ctrl+U", lambda: table.show_filter("suspects")),
        ]
        self._switches = {
            "bayes_only": commands.add(
                "Label", "Suggest with Ba&yes only", "Ctrl+Shift+U", lambda: self._flip("bayes_only")
            ),
            "blind": commands.add("Label", "B&lind mode", "Ctrl+B", lambda: self._flip("blind")),
        }
        for action in self._switches.values():
            action.setCheckable(True)
        self._typos: list[Typo] = []
        self.typo = QToolButton(autoRaise=True)
        self.typo.clicked.connect(lambda: pane.open_senses(self._typos[0].rare))
        commands.window.statusBar().addPermanentWidget(self.typo)
        self._workspace.word_changed.connect(self._refresh)
        self._workspace.labels_edited.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        workspace = self._workspace
        options = workspace.book.option(LabellingOptions)
        for field, action in self._switches.items():
            action.setChecked(getattr(options, field))
        self.order.setToolTip(_BLIND_ORDERS if options.blind else "")
        for at, name in enumerate(ORDERS):
            self.order.model().item(at).setEnabled(name in ("sheet", "random") or not options.blind)  # type: ignore[attr-defined]
        for action in self._unblind:
            action.setEnabled(not options.blind)
        self._typos = likely_typos(workspace.book, workspace.word, workspace.label_counts.of(workspace.word).senses)
        for rare, common in self._typos[:1]:
            self.typo.setText(f"Is “{rare}” a typo for “{common}”?".replace("&", "&&"))
        self.typo.setVisible(bool(self._typos))

    def _flip(self, field: str) -> None:
        options: Any = self._workspace.book.option(LabellingOptions)
        self._workspace.set_option(
            "Change how rows are labelled", replace(options, **{field: not getattr(options, field)})
        )

    def _accept_many(self) -> None:
        from engine.labelling.confidence_bands import Bands
        from gui.work.label.bulk_dialog import BulkDialog

        workspace, word = self._workspace, self._table.view.word
        words = [each for each in workspace.book.words() if word in (None, each)]
        scope = "all words" if word is None else f"“{word}”" if word else "this table"
        if not self._table.shows_whole_word:
            scope += ", listed or not,"

        def weigh() -> None:
            snapshot, surveys = workspace.book.snapshot(), dict(self._suggester.surveys)
            run_with_progress(
                self._table,
                "Weighing the suggestions…",
                lambda progress: Bands(snapshot, words, surveys, progress),
                lambda bands: BulkDialog(self._table, workspace, bands, scope).open(),
            )

        self._suggester.when_surveyed(words, weigh)
