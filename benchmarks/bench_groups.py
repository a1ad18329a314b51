"""Groups and the audit in the window: how long they take to appear, and a key while the groups are on view.

The lines with the encoder run only where SENSEBOOK_HOME has it. Its cache is first filled with random vectors, since
the rows are taken to be encoded already, and k-means is slowest on rows that form no groups.
"""

import os
import random
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path
from unittest.mock import patch

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from benchmarks import inputs
from benchmarks.measure import Line, longest_stall, p95, timed
from engine.addons.encoders.encoder import VIEWS, Encoder
from engine.addons.places import encoder_folder
from engine.book.book import Book
from engine.book.rows import Entry, Row
from engine.files.document import Document
from engine.labelling.groups import grouping
from engine.methods.accurate import row_vectors
from engine.support.progress import unwatched
from gui.app import new_window, prepare
from gui.audit.dialog import AuditDialog, open_audit
from gui.groups.finder import SenseFinder
from gui.worker import in_worker

BUDGETS = {5000: 1.0, 100_000: 10.0}  # seconds until the groups appear, by rows
_ENGLISH = ("the", "of", "in", "water", "money", "people", "small", "work", "house", "city", "river", "market", "day")


def lines() -> Iterator[Line]:
    prepare(QApplication.instance() or QApplication([]))
    encoder = encoder_folder(["encoder"])
    with tempfile.TemporaryDirectory() as home, patch.dict(os.environ, SENSEBOOK_HOME=home):
        for count in BUDGETS:
            rows = [Row(word=word, sentence=text) for _, word, text, _ in inputs.rows(count)]
            yield from _in_window(rows, "without the encoder")
        if encoder:
            shutil.copytree(encoder, Path(home) / "addons" / "encoder")
            for count in BUDGETS:
                yield from _in_window(_encoded_rows(count), "encoded rows")


def _encoded_rows(count: int) -> list[Row]:
    chance = random.Random(count)
    texts = (" ".join(chance.choices(_ENGLISH, k=24)).replace(" ", " [line] ", 1) for _ in range(count))
    book = Book(Row(word="line", sentence=text) for text in texts)
    with patch.object(Encoder, "_views", lambda *_: chance.randbytes(384 * len(VIEWS))):
        row_vectors(book, "line", book.rows())
    return book.rows()


def _in_window(rows: list[Row], kind: str) -> Iterator[Line]:
    count, word = len(rows), rows[0].word
    # By the time a user asks, the suggestions have started the worker and loaded its libraries.
    in_worker(grouping, Book(rows[:50]), word)(unwatched)
    window = new_window()
    window.resize(1366, 768)
    window.show()
    workspace, finder, tab = window.workspace, window.findChild(SenseFinder), window.show_tab("Work")
    workspace.open(Document(Book(rows, [Entry(word=word, sense=sense) for sense in ("one", "two")])))
    stalls = []

    def wait(act, until=lambda: workspace.explanation) -> float:
        return timed(lambda: stalls.append(longest_stall(act, until)))

    appeared = wait(finder.next.trigger, lambda: finder.pane and finder.pane.list.isVisible())
    yield Line(f"Groups appear, {kind}", count, appeared, "budget", BUDGETS[count])
    wait(lambda: None)
    keys = [wait(lambda: QTest.keyClick(tab.sentence.view, Qt.Key.Key_1)) for _ in range(60)]
    yield Line(f"Key with the groups on view, 95th percentile, {kind}", count, p95(keys), "budget", 0.03)
    yield Line(f"Accept for a group, {kind}", count, wait(finder.accept.trigger), "budget", BUDGETS[count] / 5)
    wait(lambda: open_audit(window), lambda: window.findChild(AuditDialog))
    drawn = wait(lambda: QTest.keyClick(window.findChild(AuditDialog), Qt.Key.Key_Return))
    yield Line(f"Draw an audit, {kind}", count, drawn, "budget", BUDGETS[count] / 2)
    yield Line(f"Longest stall in all that, {kind}", count, max(stalls), "budget", 0.1)
    window.close_guards.clear()
    window.close()
