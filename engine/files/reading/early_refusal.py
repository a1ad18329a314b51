"""Judging a large file by an excerpt, so that one past a limit is refused far sooner than it could be read."""

import io
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from engine import limits
from engine.book.book import Book
from engine.book.rows import Row
from engine.errors import SensebookError
from engine.files.document import Document
from engine.files.reading.asides import may_be_group_total, tally_label
from engine.files.reading.content import is_number
from engine.files.reading.grid import TooLarge
from engine.files.reading.limit_checks import check_lengths, crowded_words, too_many_senses
from engine.files.reading.mending import unpacked_size
from engine.files.reading.preview import AmbiguousLayout
from engine.files.reading.sheets import MAIN_SHEET
from engine.files.reading.source import COMPOUND, ZIP, Source
from engine.progress import Cancelled, Progress
from engine.text.sentence import parse
from engine.text.tokens import fold

if TYPE_CHECKING:
    from engine.files.reading.excerpts import Excerpts
    from engine.files.reading.sieves import Sieves

Read = Callable[[Source, str], Document]  # given a sheet's name, it reads that sheet alone

# Anything smaller is read whole in a second or two, even on a slow machine.
_LARGE_XML = 8_000_000  # bytes
_LARGE_TEXT, _MANY_LINES = 30_000_000, 200_000
_MANY_ROWS = 70_000  # of an xls file
_WIDEST = 500  # columns. With more, even the first rows are slow to read.


def check_excerpts(data: bytes, path: Path, read: Read, progress: Progress) -> None:
    """Raises TooLarge only where the whole file would not open as it is. In any doubt it says nothing."""
    name = path.name
    with _only_refusing():
        if data.startswith(ZIP):
            with zipfile.ZipFile(io.BytesIO(data)) as package:
                if _LARGE_XML < unpacked_size(package) <= limits.FILE_BYTES:
                    from engine.files.reading.zipped_excerpts import ZippedExcerpts

                    _judge(ZippedExcerpts(package, name, progress), name, read, progress)
        elif not data.startswith(COMPOUND) and (len(data) > _LARGE_TEXT or data.count(b"\n") > _MANY_LINES):
            _judge_text(data, path, read, progress)


def check_loaded(source: Source, name: str, read: Read, progress: Progress) -> None:
    """The same for an xls file, which must be loaded first."""
    if source.format == "xls" and sum(len(grid.rows) for grid in source.grids) > _MANY_ROWS:
        from engine.files.reading.excerpts import LoadedExcerpts

        with _only_refusing():
            _judge(LoadedExcerpts(source), name, read, progress)


@contextmanager
def _only_refusing() -> Iterator[None]:
    try:
        yield
    except (TooLarge, Cancelled):
        raise
    except Exception:  # reading the whole file names what is wrong, if anything is
        return


def _judge_text(data: bytes, path: Path, read: Read, progress: Progress) -> None:
    from engine.files.corpora.excerpts import CorpusExcerpts
    from engine.files.corpora.opening import format_of
    from engine.files.reading.excerpts import TextExcerpts

    name = path.name
    if not format_of(data):
        _judge(TextExcerpts(data, name), name, read, progress)
        return
    for document, numbers in CorpusExcerpts(data, path, progress):
        check_lengths(document, name, numbers)
        for word in crowded_words(document.book):
            if _is_surely_crowded(document.book.rows(word), set(), document.book):
                raise too_many_senses(document, name, word, numbers)


def _judge(excerpts: "Excerpts", name: str, read: Read, progress: Progress) -> None:
    from engine.files.reading.sieves import Sieves

    start = excerpts.beginning()
    if any(grid.width > _WIDEST for grid in start.grids):
        return
    first = _read_beginning(start, read)
    tables = {table.sheet: table for table in (*reversed(first.tables), first.senses_table) if table}
    sieves = Sieves({grid.name: tables.get(grid.name) for grid in start.grids if grid.rows}, progress)
    source = excerpts.sifted(sieves)
    source.grids[:] = [grid if grid.name in sieves.judged else replace(grid, rows=[]) for grid in source.grids]
    document = read(source, "")
    sheets = dict.fromkeys(table.sheet for table in document.tables)
    # Of sheets that repeat each other, the main one opens alone. With no main one, none opens unless chosen.
    main = next((sheet for sheet in sheets if fold(sheet) == MAIN_SHEET), "")
    if main and not document.mapping and len(sheets) > 1 and not sieves.have_own_words(document.senses_table):
        document = read(source, main)
    is_sifted_right = all(sieves[table.sheet].has_sifted(table) for table in document.tables)
    if any(sieve.is_past for sieve in sieves.values()) or not is_sifted_right:
        return
    check_lengths(document, name)
    for word in crowded_words(document.book):
        rows, glossed = _sure_rows(word, document, source, sieves), _sure_glosses(word, document, source)
        if _is_surely_crowded(rows, glossed, document.book):
            raise too_many_senses(document, name, word)


def _read_beginning(start: Source, read: Read) -> Document:
    try:
        return read(start, "")
    except (AmbiguousLayout, TooLarge):
        raise
    except SensebookError:  # the sheet that was chosen comes later
        return read(start, next(grid.name for grid in start.grids if grid.rows))


def _sure_rows(word: str, document: Document, source: Source, sieves: "Sieves") -> list[Row]:
    """A word's labelled rows, less those that the whole file could read otherwise.

    A heading that the excerpt lacks could make a row another word's, and a row with no text may be a title. Figures
    are tallies among named senses, but an excerpt has one of each, which can make them seem the senses.
    """
    grids, rows = {grid.name: grid for grid in source.grids}, []
    for row in [row for row in document.book.rows(word) if row.sense and (row.sentence or row.context)]:
        origin = document.book.origins[row.id]
        sieve, table = sieves[origin.sheet], document.table_of(origin)
        cells, columns = grids[origin.sheet].texts(origin.number), table.columns if table else {}
        beside = (cells[at] for name, places in columns.items() if name != "sense" for at in places)
        if is_number(row.sense) and tally_label(beside):
            continue
        is_named = any(cells[at].strip() for at in columns.get("word", ()))
        if is_named or not sieve.headings or fold(row.sense) in sieve.headed_senses:
            rows.append(row)
    return rows


def _sure_glosses(word: str, document: Document, source: Source) -> set[str]:
    """A word's listed senses, less those that name no word. The whole file may give them to another."""
    table = document.senses_table
    if table is None or "word" not in table.columns:
        return set()
    grid, [at] = next(grid for grid in source.grids if grid.name == table.sheet), table.columns["word"]
    entries = document.book.entries(word)
    return {fold(each.sense) for each in entries if grid.texts(document.entry_origins[each.id].number)[at].strip()}


def _is_surely_crowded(rows: list[Row], glossed: set[str], excerpt: Book) -> bool:
    """Counts only what no row outside the excerpt could take away.

    Unmarked rows belong to the only word, but the whole file may have a second.
    A subtotal is known by a row of its sense.
    """
    parts: tuple[list[Row], list[Row]] = [], []
    is_named = any(row.word.strip() for row in excerpt.rows())
    for row in rows:
        if not may_be_group_total(row.sense):
            parts[is_named or not parse(row.sentence).target].append(row)
    return any(len(glossed.union(*(row.senses for row in part))) > limits.SENSES_OF_A_WORD for part in parts)
