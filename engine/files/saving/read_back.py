"""Making sure that a saved file will be read as the book stands.

Reading infers some things from all the rows together: the word of a row or a gloss, whether spaces separate features,
and which lines are totals or notes. An edit can tip that. Whatever would come back otherwise is spelt out.
"""

from collections.abc import Mapping
from dataclasses import replace
from operator import attrgetter

from engine.book.book import Book
from engine.book.rows import KEPT, Origin, Row
from engine.files.document import ColumnMapping, Document
from engine.files.reading.sheets import belong_together
from engine.text.context import context_features, has_separator, join_context, split_context
from engine.text.tokens import fold

_SMALL = 5_000  # rows. In more, labels alone tip next to nothing, and reading back would triple the time of a save
_texts = attrgetter("id", "word", "sentence", "context")

Fields = dict[tuple[int, str], str]  # by row id and field, or by entry id and _ENTRY_WORD
_ENTRY_WORD = "entry word"


def is_at_risk(document: Document, book: Book) -> bool:
    rows = book.rows()
    if document.senses_table and document.senses_table.leans_on_labels:
        return True
    if len(rows) <= _SMALL or not document.tables or document.as_read is None:
        return len(rows) <= _SMALL
    before = document.as_read.rows()
    return len(before) != len(rows) or any(
        old is not new and _texts(old) != _texts(new) for old, new in zip(before, rows, strict=True)
    )


def to_spell_out(book: Book, origins: Mapping[int, Origin], again: Book) -> Fields:
    """The cells to write, given the book that was read back."""
    ids = {origin: row_id for row_id, origin in again.origins.items()}
    fields: Fields = {}
    for row in book.rows():
        if (back := again.find(ids.get(origins[row.id], -1))) is None:
            if not row.role and (row.sentence.strip() or row.context.strip()):
                fields[row.id, "role"] = KEPT
            continue
        if book.word_of(row) not in ("", again.word_of(back)):
            fields[row.id, "word"] = row.word or book.word_of(row)
        if row.context != back.context and context_features(row.context) != context_features(back.context):
            fields[row.id, "context"] = _listed(row.context)
    listed = {(fold(entry.word), fold(entry.sense)) for entry in again.entries()}
    for entry in book.entries() if listed else ():  # a text file holds none
        if entry.word and (fold(entry.word), fold(entry.sense)) not in listed:
            fields[entry.id, _ENTRY_WORD] = entry.word
    return fields


def with_every_sheet(document: Document, book: Book, origins: Mapping[int, Origin]) -> Book | None:
    """The book with a note to read all its sheets, if they have come to look like versions of one table."""
    if document.mapping is not None or len({table.sheet for table in document.tables}) < 2:
        return None
    sheets: dict[str, list[Row]] = {}
    for row in book.rows():
        sheets.setdefault(origins[row.id].sheet, []).append(row)
    if belong_together(sheets.values()):
        return None
    noted = book.snapshot()
    noted.settings[ColumnMapping.SECTION] = {"sheet": ""}
    return noted


def spelling_out(
    document: Document, book: Book, origins: Mapping[int, Origin], fields: Fields
) -> tuple[Document, Book]:
    """Copies between which these cells differ, so that they are written even where the book has not changed them."""
    spelt = _with_cells(book, fields)
    if (before := document.as_read) is None:
        return document, spelt
    sheets = {origins[row_id].sheet for row_id, name in fields if name == "word"}
    tables = [replace(table, word="") if table.sheet in sheets else table for table in document.tables]
    return replace(document, as_read=_with_cells(before, dict.fromkeys(fields, "")), tables=tables), spelt


def _listed(cell: str) -> str:
    """A comma at the end keeps a last full stop from being read as the end of the list."""
    if not has_separator(cell):
        return join_context(split_context(cell))
    return cell.rstrip() + "," if cell.rstrip().endswith((".", "…")) else cell


def _with_cells(book: Book, fields: Fields) -> Book:
    by_row: dict[int, dict[str, str]] = {}
    for (row_id, name), text in fields.items():
        if name != _ENTRY_WORD:
            by_row.setdefault(row_id, {})[name] = text
    copy = book.snapshot()
    copy.apply("", [copy.changing(row, **cells) for at, cells in by_row.items() if (row := copy.find(at))])
    copy.apply("", [copy.changing(each, word=fields.get((each.id, _ENTRY_WORD), each.word)) for each in copy.entries()])
    return copy
