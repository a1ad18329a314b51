"""Judging a large file by an excerpt, so that one past a limit is refused far sooner than it could be read."""

import io
import zipfile
from collections.abc import Callable, Collection
from typing import TYPE_CHECKING

from engine import limits
from engine.book.book import Book
from engine.book.rows import Row
from engine.files.document import Document
from engine.files.reading.content import is_number, mostly
from engine.files.reading.grid import TooLarge
from engine.files.reading.limit_checks import check_lengths, crowded_words, too_many_senses
from engine.files.reading.mending import unpacked_size
from engine.files.reading.source import COMPOUND, ZIP, Source
from engine.progress import Cancelled, Progress
from engine.text.sentence import parse

if TYPE_CHECKING:
    from engine.files.reading.excerpts import Excerpts
    from engine.files.reading.sieve import Sieve

# Anything smaller is read whole in a second or two, even on a slow machine.
_LARGE_XML = 8_000_000  # bytes
_LARGE_TEXT, _MANY_LINES = 30_000_000, 200_000
_WIDEST = 500  # columns. With more, even the first rows are slow to read.


def check_excerpts(data: bytes, name: str, read: Callable[[Source], Document], progress: Progress) -> None:
    """Raises TooLarge only where the whole file would. In any doubt it says nothing, and the whole is read."""
    try:
        if data.startswith(ZIP):
            with zipfile.ZipFile(io.BytesIO(data)) as package:
                if _LARGE_XML < unpacked_size(package) <= limits.FILE_BYTES:
                    from engine.files.reading.excerpts import ZippedExcerpts

                    _judge(ZippedExcerpts(package, name, progress), name, read)
        elif not data.startswith(COMPOUND) and (len(data) > _LARGE_TEXT or data.count(b"\n") > _MANY_LINES):
            _judge_text(data, name, read, progress)
    except (TooLarge, Cancelled):
        raise
    except Exception:  # reading the whole file names what is wrong, if anything is
        return


def _judge_text(data: bytes, name: str, read: Callable[[Source], Document], progress: Progress) -> None:
    from engine.files.corpora.excerpts import corpus_excerpt
    from engine.files.corpora.opening import format_of
    from engine.files.reading.excerpts import TextExcerpts
    from engine.files.reading.sieve import MOST_ROWS

    if not format_of(data):
        _judge(TextExcerpts(data, name, progress), name, read)
    elif excerpt := corpus_excerpt(data, name, MOST_ROWS, progress):
        document, numbers = excerpt
        check_lengths(document, name, numbers)
        for word in _surely_crowded(document.book):
            raise too_many_senses(document, name, word, numbers)


def _judge(excerpts: "Excerpts", name: str, read: Callable[[Source], Document]) -> None:
    source = excerpts.beginning()
    if any(grid.width > _WIDEST for grid in source.grids):
        return
    first = read(source)
    source = excerpts.sifted({table.sheet: table for table in (*first.tables, first.senses_table) if table})
    document = read(source)
    sieves = {table.sheet: excerpts.sieves[table.sheet] for table in document.tables}
    is_cut_short = any(sieve.is_past for sieve in excerpts.sieves.values())
    is_sifted_right = all((own := sieves[each.sheet].table) and own.columns == each.columns for each in document.tables)
    if is_cut_short or not is_sifted_right or not _is_read_whole(document, sieves.values()):
        return
    check_lengths(document, name)
    # Figures are totals among named senses. An excerpt has one of each, which can make them seem the senses.
    if _are_numbered(document.book) and not _are_numbered(first.book):
        return
    # A row may owe its word to a merged cell that was left out.
    are_merged = any(grid.merged for grid in source.grids) and any("word" in each.columns for each in document.tables)
    word = next((word for word in _surely_crowded(document.book) if word or not are_merged), None)
    if word is not None and (
        _is_in_word_cells(word, document, source) or not any(sieve.may_hide_headings() for sieve in sieves.values())
    ):
        raise too_many_senses(document, name, word)


def _is_read_whole(document: Document, sieves: "Collection[Sieve]") -> bool:
    """Sheets that share a word may repeat each other's rows, and of those only one is read."""
    if len(sieves) == 1:
        return True
    book = document.book
    sheets = ({book.origins[row_id].sheet for row_id in book.ids(word)} for word in book.words())
    are_named = all(row.word.strip() for row in book.rows()) and not any(sieve.is_saturated for sieve in sieves)
    return are_named and all(len(each) == 1 for each in sheets)


def _are_numbered(book: Book) -> bool:
    return mostly(is_number, [row.sense for row in book.rows()])


def _is_in_word_cells(word: str, document: Document, source: Source) -> bool:
    """Whether each labelled row of a word names it, so that no heading could make it another's."""
    grids = {grid.name: grid for grid in source.grids}
    for origin in (document.book.origins[row.id] for row in document.book.rows(word) if row.sense):
        table, cells = document.table_of(origin), grids[origin.sheet].texts(origin.number)
        if not table or not any(cells[at].strip() for at in table.columns.get("word", ())):
            return False
    return True


def _surely_crowded(excerpt: Book) -> list[str]:
    """Unmarked rows belong to the only marked word, but the whole file may mark a second. So they count apart."""
    rows, crowded = excerpt.rows(), list(crowded_words(excerpt))
    if not crowded or any(row.word.strip() for row in rows):
        return crowded
    parts: tuple[list[Row], list[Row]] = [], []
    for row in rows:
        parts[not parse(row.sentence).target].append(row)
    return crowded if any(list(crowded_words(Book(part))) for part in parts) else []
