import multiprocessing
import os
import time

import pytest

from engine.book.book import Book
from engine.evaluation.classify import classify
from engine.evaluation.evaluate import evaluate
from engine.evaluation.splits import EvaluationPlan
from engine.support import cores
from engine.support.errors import SensebookError
from engine.support.progress import unwatched
from engine.support.worker import Worker
from tests.engine.evaluation.sentences import cued_rows


def meeting(folder, names, fails_away_from, progress):
    """Waits until two processes have each taken a batch."""
    (folder / str(os.getpid())).touch()
    if fails_away_from not in (None, os.getpid()):
        raise SensebookError("from the helper")
    while len(list(folder.iterdir())) < 2:
        progress(0, 1)
        time.sleep(0.01)
    return names


def shared(folder, fails, progress):
    cores.HELPERS = 1
    sizes, home = dict.fromkeys("abcd", cores.LEAST_SHARED), os.getpid() if fails else None
    return cores.on_every_core(meeting, sizes, lambda names: (folder, names, home), progress)


@pytest.fixture(autouse=True)
def one_helper(monkeypatch):
    monkeypatch.setattr(cores, "HELPERS", 1)


def test_the_windows_worker_can_share_its_work_and_gets_results_in_order(tmp_path):
    worker = Worker()
    try:
        assert worker.run(shared, [tmp_path, False], unwatched) == [["a"], ["b"], ["c"], ["d"]]
    finally:
        worker.stop()


def test_a_helpers_error_is_raised_and_no_process_is_left(tmp_path):
    before = set(multiprocessing.active_children())
    with pytest.raises(SensebookError, match="from the helper"):
        shared(tmp_path, True, unwatched)
    assert set(multiprocessing.active_children()) <= before


def test_a_large_file_starts_a_helper_that_the_job_then_uses_and_ends(tmp_path, monkeypatch):
    monkeypatch.setattr(cores, "_started", [])
    small, large, folder = tmp_path / "small.csv", tmp_path / "large.csv", tmp_path / "met"
    small.write_text("Sentence,Sense")
    large.write_bytes(bytes(100 * cores.LEAST_SHARED))
    folder.mkdir()
    before = set(multiprocessing.active_children())
    cores.start_helpers([small, tmp_path / "missing.csv"], __name__)
    assert set(multiprocessing.active_children()) <= before
    cores.start_helpers([large], __name__)
    [helper] = set(multiprocessing.active_children()) - before
    assert shared(folder, False, unwatched) == [["a"], ["b"], ["c"], ["d"]]
    assert {int(path.name) for path in folder.iterdir()} == {os.getpid(), helper.pid}
    assert not helper.is_alive()


def test_words_in_batches_give_what_they_give_together(monkeypatch):
    rows = [row for at, word in enumerate(("bank", "bass", "bat")) for row in cued_rows(15, word, at)]
    book, plan = (
        Book(row if at % 4 else row._replace(sense="") for at, row in enumerate(rows)),
        EvaluationPlan(("bayes",)),
    )

    def results():
        found = [classify(book, "bayes"), classify(book, "bayes", Book(rows[:30]))]
        return [(each.columns, each.senses, each.summary) for each in found], evaluate(book, plan).to_json()

    together = results()
    monkeypatch.setattr(cores, "LEAST_SHARED", 0)
    assert results() == together


@pytest.mark.parametrize(("name", "is_shared"), [("bayes", False), ("default", True)])
def test_a_slow_method_shares_a_book_that_a_quick_one_does_alone(monkeypatch, name, is_shared):
    book, helped = Book(cued_rows(15, "bank", 0) + cued_rows(15, "bass", 1)), []
    monkeypatch.setattr(cores, "LEAST_SHARED", 5 * len(book.rows()))
    monkeypatch.setattr(cores._SharedJob, "help", lambda job, helper: helped.append(job))
    classify(book, name)
    evaluate(book, EvaluationPlan((name,)))
    assert len(helped) == (2 if is_shared else 0)
