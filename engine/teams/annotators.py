"""Annotators' labels, as a book holds them: in its Sense column, or in a column for each annotator."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import Any, NamedTuple

from engine.book.book import Book
from engine.book.master_columns import GIVEN_BY, NO_LABEL
from engine.book.rows import (
    AFTER,
    BEFORE,
    BULK,
    GLOSSES,
    HEADERS,
    NONE_OF_THESE,
    UNSURE,
    Row,
    extra_headers,
    join_senses,
    split_senses,
)
from engine.support.errors import SensebookError
from engine.text.tokens import clean, fold

_COLUMN = re.compile(r"Sense \((.+)\)")
_SENSE_HEADER = re.compile(r"sense ?(\w\d?|\(.+\))?")
_STATUS = re.compile(rf"(.+) \(({UNSURE}|{BULK})\)", re.IGNORECASE | re.DOTALL)
_NOT_ANNOTATORS = ("predicted sense", "confidence", "source", *map(fold, (GIVEN_BY, GLOSSES, BEFORE, AFTER)))
_SAMPLE = 5000


class Label(NamedTuple):
    cell: str  # as in a Sense column
    status: str  # unsure, bulk or empty
    senses: str  # what labels are compared by: folded, and in a fixed order

    @property
    def text(self) -> str:
        """The label as one cell, in an annotator's column."""
        return f"{self.cell} ({self.status})" if self.status else self.cell


class Annotator(NamedTuple):
    name: str
    source: str  # the file or column
    labels: dict[int, Label]  # by row id
    missing: set[int]  # the rows that were theirs to label, and have no label


def name_of(column: str) -> str:
    match = _COLUMN.fullmatch(column)
    return match[1] if match else column


def spelt(book: Book, word: str, senses: str) -> str:
    """A label's `senses` as a Sense cell, in the book's spelling."""
    known = book.senses(word)
    return join_senses(known.get(sense, sense) for sense in senses.split("|"))


def own_label(row: Row) -> Label | None:
    return _own_label(row.sense, row.status)


def label_in(row: Row, column: str) -> Label | None:
    if column == HEADERS["sense"] and column not in row.extra:
        return own_label(row)
    value = row.extra.get(column, "")
    return read_label(str(int(value) if isinstance(value, float) and value.is_integer() else value))


def column_labels(rows: Sequence[Row], column: str) -> list[Label | None]:
    """`label_in` for many rows. The Sense column has few different cells, so each is read once."""
    if column != HEADERS["sense"] or any(column in extra for extra in _extras(rows)):
        return [label_in(row, column) for row in rows]
    return [_own_label(row.sense, row.status) for row in rows]


def with_note(row: Row, note: str, name: str = "") -> Row:
    """A row with one more note, under its author's name, unless it has that note already."""
    signed = note if not name or fold(note).startswith(f"{fold(name)}:") else f"{name}: {note}"
    if not note or any(f"; {each}; " in f"; {row.note}; " for each in (note, signed)):
        return row
    return row._replace(note=f"{row.note}; {signed}" if row.note else signed)


def labels_of(row: Row) -> dict[str, Label]:
    """What each annotator gave a row of a master."""
    found = ((name_of(column), label_in(row, column)) for column in row.extra if _COLUMN.fullmatch(column))
    return {name: label for name, label in found if label}


def is_master(book: Book) -> bool:
    return any(GIVEN_BY in extra for extra in _extras(book))


def master_columns(book: Book) -> list[str]:
    return list(filter(_COLUMN.fullmatch, extra_headers(book))) if is_master(book) else []


def named_columns(book: Book, names: Sequence[str], file: str, sense_header: str) -> list[str]:
    """The columns that `--column` names, by header or by annotator."""
    headers = [sense_header, *extra_headers(book)]
    columns = dict.fromkeys((HEADERS["sense"], sense_header), HEADERS["sense"]) | {each: each for each in headers[1:]}
    known = {fold(spelling): column for header, column in columns.items() for spelling in (name_of(header), header)}
    for name in names:
        if fold(name) not in known:
            raise SensebookError(f"{file} has no filled column “{name}”. Choose from: {', '.join(headers)}.")
    return list(dict.fromkeys(known[fold(name)] for name in names))


def sense_columns(book: Book) -> list[str]:
    """The columns that look like annotators': most of their cells name senses that another column names too."""
    others = [column for column in extra_headers(book) if fold(column) not in _NOT_ANNOTATORS]
    if not others:
        return []
    rows = book.rows()
    rows = rows[:: 1 + len(rows) // _SAMPLE]
    used = {
        column: Counter(label.senses for row in rows if (label := label_in(row, column)))
        for column in (HEADERS["sense"], *others)
    }
    # A sense recurs; ids, dates and free text do not.
    used = {
        column: senses
        for column, senses in used.items()
        if senses
        and (
            len(senses) <= max(12, senses.total() * 0.6)
            or (_may_hold_senses(book, column) and any(_often_agree(rows, column, other) for other in used))
        )
    }
    known = {sense for word in book.words() for sense in book.senses(word)}

    def is_shared(column: str) -> bool:
        elsewhere = known or {sense for other in used if other != column for sense in used[other]}
        return 2 * sum(count for sense, count in used[column].items() if sense in elsewhere) >= used[column].total()

    found = [column for column in others if column in used and is_shared(column)]
    return [HEADERS["sense"], *found] if found and any(row.is_labelled for row in book) else found


def _may_hold_senses(book: Book, column: str) -> bool:
    """Whether a column holds senses though a sample had few repeats: it is headed like one, or all its rows repeat."""
    cells = [row.extra[column] for row in book.rows() if column in row.extra]
    return bool(_SENSE_HEADER.fullmatch(fold(column))) or len(set(cells)) <= len(cells) * 0.6


def _often_agree(rows: list[Row], column: str, other: str) -> bool:
    """Whether two columns have the same label in over a quarter of the rows that both label."""
    pairs = ((label_in(row, column), label_in(row, other)) for row in rows if column != other)
    matches = [one.senses == two.senses for one, two in pairs if one and two]
    return 4 * sum(matches) > len(matches)


def _extras(rows: Iterable[Row]) -> Iterator[Mapping[str, Any]]:
    return filter(None, map(attrgetter("extra"), rows))


@lru_cache(maxsize=65536)
def read_label(text: str) -> Label | None:
    """The label in a cell of an annotator's column, such as "river (unsure)"."""
    match = _STATUS.fullmatch(text.strip())
    return _label(match[1], match[2].lower()) if match else _label(text, "")


@lru_cache(maxsize=65536)
def _own_label(sense: str, status: str) -> Label | None:
    row = Row(sense=sense, status=status)
    return _label(sense, UNSURE if row.is_unsure else BULK if row.is_bulk else "") if sense else None


@lru_cache(maxsize=65536)
def _label(cell: str, status: str) -> Label | None:
    if cell == NO_LABEL or not Row(sense=cell).is_labelled:
        return None
    return Label(clean(cell), status, join_senses(sorted(split_senses(cell))) or NONE_OF_THESE)
