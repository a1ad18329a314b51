import openpyxl
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from engine.book.book import Book
from gui.audit.dialog import AuditDialog
from gui.evaluate.classify_dialog import ClassifyDialog
from gui.groups.finder import SenseFinder
from gui.rawtext.dialog import RawTextDialog
from tests.engine.labelling.test_groups import TOPICS, topic_rows, unlabelled
from tests.gui.driving import choose, click, press, reactivate, type_text, work_on

SLOW = 30_000  # the worker process has to start


def true_sense(row):
    return next(sense for sense, cues in TOPICS.items() if any(cue in row.sentence for cue in cues))


def name_its_sense(window):
    type_text(true_sense(window.workspace.row))
    press("Return")


def grouped(qtbot, window):
    finder = window.findChild(SenseFinder)
    qtbot.waitUntil(lambda: bool(finder.pane and finder.pane.list.isVisible()), timeout=SLOW)
    return finder


def dialog_of(qtbot, kind):
    qtbot.waitUntil(lambda: isinstance(QApplication.activeWindow(), kind), timeout=SLOW)
    return QApplication.activeWindow()


@pytest.fixture
def tab(qtbot, window):
    tab = work_on(window, unlabelled(topic_rows()))
    grouped(qtbot, window)
    return tab


def test_from_a_folder_of_text_to_a_summary_by_keyboard(qtbot, window, tmp_path, monkeypatch):
    folder, out = tmp_path / "texts", tmp_path / "finished.xlsx"
    folder.mkdir()
    sentences = sorted({row.sentence.replace("[bank]", "bank") for row in topic_rows((70, 50, 30))})
    for at, name in enumerate(("early", "late")):
        (folder / f"{name}.txt").write_text(" ".join(sentences[at::2]), encoding="utf-8")
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(folder))
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(out), ""))
    workspace, told = window.workspace, []
    workspace.told.connect(told.append)

    press("Ctrl+Shift+T")
    dialog = dialog_of(qtbot, RawTextDialog)
    type_text("bank")
    press("Alt+O")
    qtbot.waitUntil(dialog.add.isEnabled, timeout=SLOW)
    press("Ctrl+Return")
    reactivate(qtbot, window)
    book, groups = workspace.book, grouped(qtbot, window).groupings.current.groups

    press("F4")
    for group in groups:
        assert workspace.row.id == group.example
        name_its_sense(window)
        press("Ctrl+Return")
    assert [row.sense for row in book.rows()] == list(map(true_sense, book.rows()))
    assert {row.id for row in book.rows() if not row.is_bulk} == {group.example for group in groups}

    press("F12")
    dialog_of(qtbot, AuditDialog)
    press("Ctrl+A")
    type_text("20")
    press("Return")
    reactivate(qtbot, window)
    for _ in range(20):
        assert (workspace.row.status, workspace.row.sense) == ("audit", "")
        assert window.show_tab("Work").suggester.current is None
        press(str(workspace.keys.place("bank", true_sense(workspace.row)) + 1))
    assert "The audit is labelled" in told[-1]

    press("F12")
    assert "By the audit of 20 rows, 100% of them are right" in dialog_of(qtbot, AuditDialog).outcome.text()
    press("Return")
    dialog_of(qtbot, ClassifyDialog)
    press("Alt+B", "Down", "Return")
    qtbot.waitUntil(lambda: told[-1].startswith("finished.xlsx"), timeout=SLOW)
    summary = [[cell for cell in line if cell is not None] for line in openpyxl.load_workbook(out)["Summary"].values]
    by_title = {line[0]: line[1:] for line in summary if line}
    assert (by_title["person"][0], by_title["bulk"][0]) == (30, len(sentences) - 30)
    assert by_title["An audit of 20 random rows"][0] == 1
    finance = sum(true_sense(row) == "Finance" for row in book.rows())
    assert by_title["Finance"][1:3] == [finance, finance]
    assert by_title["Source"] == list(TOPICS)
    assert [sum(by_title[name]) for name in ("early.txt", "late.txt")] == [len(sentences[at::2]) for at in (0, 1)]
    assert "Method: Accurate model." in by_title
    header = next(openpyxl.load_workbook(out).active.values)
    assert header[header.index("Source") :][:4] == ("Source", "Text before", "Text after", "Audit pool")


def test_a_group_takes_only_a_sense_that_a_person_gave_it_and_one_undo_takes_it_back(window, tab):
    book = window.workspace.book
    press("F4", "Ctrl+Return")
    assert book.last_step is None
    name_its_sense(window)
    press("?", "Ctrl+Return")
    group = window.findChild(SenseFinder).groupings.current.groups[0]
    assert [row.status for row in book.each(group.ids)] == ["", "unsure", *["bulk"] * (len(group.ids) - 2)]
    press("Ctrl+Z")
    assert sum(row.is_labelled for row in book.rows()) == 1


def test_more_like_this_and_a_click_on_the_map(window, tab):
    window.workspace.select(55)
    press("Shift+F3")
    assert tab.rows.ids[0] == 55
    assert set(tab.rows.ids[:10]) == set(range(50, 60))
    row_map = window.findChild(SenseFinder).pane.map
    place = next(points[0] for points in window.findChild(SenseFinder).groupings.current.points if 0 in points)
    QTest.mouseClick(row_map, Qt.MouseButton.LeftButton, pos=row_map.pixel(*place).toPoint())
    assert true_sense(window.workspace.row) == "Finance"
    assert window.workspace.row.id in tab.rows.ids


def test_unseen_senses_first(window, tab):
    choose(tab.reviewing.order, "Next: unseen senses first")
    for _ in range(11):
        name_its_sense(window)
    assert len(window.workspace.book.senses("bank")) == 3


def test_the_encoder_is_offered_once_and_blind_mode_hides_the_groups(qtbot, window, tab):
    pane = window.findChild(SenseFinder).pane
    assert pane.offer.isVisible()
    click(pane.offer.decline)
    work_on(window, unlabelled(topic_rows((20, 20, 20))))
    qtbot.waitUntil(lambda: bool(window.findChild(SenseFinder).groupings.current), timeout=SLOW)
    press("F4")
    assert pane.isVisible()
    assert not pane.offer.isVisible()
    press("Ctrl+B")
    qtbot.waitUntil(pane.isHidden)


def test_a_labelled_book_shows_groups_only_when_asked(qtbot, window):
    work_on(window, Book(topic_rows()))
    qtbot.wait(100)
    assert window.findChild(SenseFinder).pane is None
    press("F3")
    pane = grouped(qtbot, window).pane
    assert {line.sense for line in pane.list.lines} == {f"✓ {sense}" for sense in TOPICS}
    press("F3")
    assert pane.isHidden()


def test_a_row_that_has_gone_to_another_word_is_not_accepted_with_its_group(window, tab):
    workspace = window.workspace
    press("F4")
    name_its_sense(window)
    moved = workspace.book.row(min(tab.rows.ids[2:]))
    workspace.apply("Edit", [workspace.book.changing(moved, word="river")])
    press("Ctrl+Return")
    assert not workspace.book.row(moved.id).is_labelled


def test_a_large_words_groups_are_counted_on_a_thread_and_follow_the_labels(qtbot, window, monkeypatch):
    monkeypatch.setattr("gui.groups.pane._AT_ONCE", 0)
    work_on(window, unlabelled(topic_rows()))
    pane = grouped(qtbot, window).pane
    press("F4")
    sense = true_sense(window.workspace.row)
    name_its_sense(window)
    qtbot.waitUntil(lambda: pane.list.lines[0].sense == sense)
    press("Ctrl+Return")
    qtbot.waitUntil(lambda: pane.list.lines[0].sense == f"✓ {sense}" and pane.list.currentRow() == 1)
