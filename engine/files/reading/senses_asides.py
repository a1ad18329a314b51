"""Lines of the Senses sheet that are no entries: repeated headers, headings that name a word, notes and totals."""

from collections.abc import Container, Mapping
from typing import NamedTuple

from engine.book.book import Book
from engine.book.rows import Entry
from engine.files.reading.asides import is_note
from engine.files.reading.grid import Grid
from engine.files.reading.layout import Layout
from engine.files.reading.naming import as_title, declared_word
from engine.files.reading.sections import may_name_word
from engine.text.tokens import clean, fold


class Aside(NamedTuple):
    word: str = ""  # of the entries under it
    is_note: bool = False


def set_aside(grid: Grid, layout: Layout, book: Book, labels: Container[str]) -> dict[int, Aside]:
    """By row number. A sense that some row has is always an entry."""
    [sense], glosses = layout.columns("sense"), layout.columns("gloss")
    glossed = (number for number in range(len(grid.rows), layout.header_row, -1) if _has(grid, number, glosses))
    last_gloss = next(glossed, len(grid.rows))
    words, found = set(book.words()) - {""}, dict[int, Aside]()
    is_titled = False
    for number in grid.filled():
        texts = grid.texts(number)
        cells, is_inside = [text.strip() for text in texts if text.strip()], number > layout.header_row
        if _repeats_header(texts, layout):
            found[number] = Aside()
        elif 0 < len(cells) < 3 and not (is_inside and fold(texts[sense]) in labels):
            title, is_lone = as_title(cells) if may_name_word(cells) else "", len(cells) == 1
            is_apart = is_lone and (found.get(number - 1, Aside()).is_note or not grid.rows[number - 2])
            opens = is_apart and _repeats_header(grid.texts(number + 1), layout)
            # A sense may be named after its word, so in a book of one word that is a title only above a header.
            is_word = is_lone and fold(title) in words and (len(words) > 1 or not is_inside)
            if word := declared_word(title) or (title if is_word or (opens and is_titled) else ""):
                found[number], is_titled = Aside(word), True
            elif is_inside and (opens or _is_note(cells, words, is_apart and number > last_gloss)):
                found[number] = Aside(is_note=True)
    return found


def named_by_headings(entries: list[Entry], numbers: list[int], asides: Mapping[int, Aside]) -> list[Entry]:
    """A heading reaches to the next heading or note, or to an entry that names a word of its own."""
    starts = sorted((number for number, aside in asides.items() if aside != Aside()), reverse=True)
    named, word = [], ""
    for entry, number in zip(entries, numbers, strict=True):
        while starts and starts[-1] < number:
            word = asides[starts.pop()].word
        word = "" if entry.word.strip() else word
        named.append(entry._replace(word=word) if word else entry)
    return named


def _is_note(cells: list[str], words: Container[str], is_under: bool) -> bool:
    """`Source: a dictionary` is one, unless it has a gloss or the word is source."""
    label, _, rest = fold(cells[0][:200]).partition(":")
    if label.strip() in words or (rest and len(cells) > 1):
        return False
    return is_note(cells) or (is_under and (" " in cells[0] or label == "total"))


def _repeats_header(texts: list[str], layout: Layout) -> bool:
    """Sensebook heads a column that it adds only once."""
    pairs = [pair for pair in zip(texts, layout.headers, strict=True) if pair[0]]
    return len(pairs) > 1 and all(clean(text) == header for text, header in pairs)


def _has(grid: Grid, number: int, columns: tuple[int, ...]) -> bool:
    return any(grid.texts(number)[at].strip() for at in columns)
