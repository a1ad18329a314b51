"""Choosing and ordering the rows of the table."""

import heapq
from collections.abc import Callable, Mapping, Sequence
from operator import itemgetter
from typing import Any, NamedTuple

from engine.book.book import Book
from engine.book.rows import Row
from engine.labelling.own_columns import own_value
from engine.labelling.search import row_search
from engine.labelling.suggestions import is_contradicted, surveyed_suggestion
from engine.labelling.survey import Survey
from engine.labelling.suspects import suspects
from engine.support.progress import Progress, unwatched
from engine.teams.master import is_disputed
from engine.text.tokens import fold

FILTERS = {
    "all": "All rows",
    "unlabelled": "Unlabelled",
    "unsure": "Unsure",
    "bulk": "Accepted in bulk",
    "audit": "Drawn for the audit",
    "questions": "Questions",
    "disagreeing": "Label and suggestion disagree",
    "suspects": "Suspect labels",
}
SORTS = {
    "sheet": "Sheet order",
    "left": "Left neighbour",
    "right": "Right neighbour",
    "sense": "Sense",
    "confidence": "Confidence",
}
_SLICE = 2000
_first = itemgetter(0)


class View(NamedTuple):
    """Which rows the table shows, and in what order."""

    word: str | None = None  # None shows every word
    search: str = ""
    filter: str = "all"
    sense: str = ""  # folded
    sort: str = "sheet"
    descending: bool = False
    suggested: str = ""  # a folded sense
    cells: tuple[tuple[str, str], ...] = ()  # headers of the user's own columns, each with the text wanted there

    @property
    def is_plain(self) -> bool:
        return self == View(self.word)

    @property
    def needs_surveys(self) -> bool:
        return self.filter in ("disagreeing", "suspects") or self.sort == "confidence" or bool(self.suggested)


def arrange(book: Book, view: View, surveys: Mapping[str, Survey], progress: Progress = unwatched) -> list[int]:
    """The ids of the rows in a view, in its order. Suspects come most suspicious first, whatever the sort."""
    rows = book.rows(view.word)
    if view.filter == "suspects":
        rows = list(map(book.row, suspects(book, rows, surveys)))
        view = view._replace(sort="sheet", descending=False)
    keep, key = row_filter(book, view, surveys), _sorter(book, view, surveys)
    runs: list[list[tuple[Any, int]]] = []
    for start in range(0, len(rows), _SLICE):
        progress(start, len(rows))
        kept = list(filter(keep, rows[start : start + _SLICE]))
        run = [(key(row) if key else start + at, row.id) for at, row in enumerate(kept)]
        runs.append(sorted(run, key=_first, reverse=view.descending))
    # One sort of all the rows would keep the window's thread waiting until it ended.
    return [row_id for _, row_id in heapq.merge(*runs, key=_first, reverse=view.descending)]


def row_filter(book: Book, view: View, surveys: Mapping[str, Survey]) -> Callable[[Row], bool]:
    def is_suggested(row: Row) -> bool:
        suggestion = surveyed_suggestion(book, surveys, row)
        return suggestion is not None and fold(suggestion.sense) == view.suggested

    tests: dict[str, Callable[[Row], bool]] = {
        "unlabelled": lambda row: not row.is_labelled,
        "unsure": lambda row: row.is_unsure,
        "bulk": lambda row: row.is_bulk,
        "audit": lambda row: row.is_audit,
        "questions": lambda row: row.is_question,
        "disagreeing": lambda row: is_disputed(row) or is_contradicted(book, surveys, row),
    }
    test, search = tests.get(view.filter), row_search(view.search, book.language)
    return lambda row: (
        (test is None or test(row))
        and (not view.sense or view.sense in row.senses)
        and (not view.suggested or is_suggested(row))
        and (not view.cells or all(own_value(row, header) == text for header, text in view.cells))
        and (not view.search or search(row))
    )


def _sorter(book: Book, view: View, surveys: Mapping[str, Survey]) -> Callable[[Row], Any] | None:
    def confidence(row: Row) -> float:
        suggestion = surveyed_suggestion(book, surveys, row)
        return suggestion.confidence if suggestion else 0.0

    sorters: dict[str, Callable[[Row], Any]] = {
        "left": lambda row: _nearest(book.sentence(row).sides()[0][::-1]),
        "right": lambda row: _nearest(book.sentence(row).sides()[1]),
        "sense": lambda row: "|".join(row.senses) or "\uffff",
        "confidence": confidence,
    }
    return sorters.get(view.sort)


def _nearest(words: Sequence[str]) -> str:
    return " ".join(words[:3])
