"""Headings inside a table, such as `BANK` or `Word: bank`, which name the word of the rows under them."""

from itertools import pairwise
from typing import NamedTuple

from engine.files.reading import content
from engine.files.reading.grid import Grid
from engine.files.reading.headers import TEXT_ROLES
from engine.files.reading.layout import Layout
from engine.files.reading.naming import declared_word, marks_another, shared_word, sheet_word, title_of, titled_word
from engine.text.tokens import fold, is_word

_SAMPLE = 20


class Section(NamedTuple):
    start: int  # the number of the short line that opens it
    word: str  # none where its rows are not about the heading above them
    is_headed: bool  # whether that line names the word, and so is no row


def sections(grid: Grid, layout: Layout, numbers: list[int]) -> list[Section]:
    """In order, from the first heading on."""
    texts, empty = layout.columns(*TEXT_ROLES), grid.width - 1
    rows = (grid.rows[number - 1] for number in numbers) if texts else ()
    lone = [at for at, row in enumerate(rows) if row.count("") == empty and str(row[texts[0]]).count(" ") < 6]
    titles = {at: title for at in lone if (title := _short_line(grid, layout, numbers[at]))}
    common = _common_word(grid, layout, numbers) if titles else ""
    found: list[Section] = []
    for at, end in pairwise([*titles, len(numbers)]):
        number, title = numbers[at], titles[at]
        under = _spread(grid, numbers[at + 1 : end])
        is_heading = declared_word(grid, number) or (
            common in ("", fold(title)) and _heads(title, grid.texts(number), under, layout)
        )
        if is_heading:
            found.append(Section(number, title, True))
        elif found and found[-1].word and under and not _are_about(found[-1].word, under, layout):
            found.append(Section(number, "", False))
    return found


def _short_line(grid: Grid, layout: Layout, number: int) -> str:
    """The word or phrase that a row with one filled cell may name. In a table of lists, a bare one is a list."""
    title = title_of(grid, number)
    is_bare = title.count(" ") < 3 and all(map(is_word, title.split())) and layout.columns("sentence", "word")
    return declared_word(grid, number) or (title if is_bare else "")


def _common_word(grid: Grid, layout: Layout, numbers: list[int]) -> str:
    """The word of the whole table, if it has one. Its headings then name something else, such as senses."""
    sentences = _sentences(_spread(grid, numbers), layout)
    for word in titled_word(grid, layout.header_row)[1], sheet_word(grid.name):
        if word and sentences and all(content.stands_in([word], [each]) for each in sentences):
            return fold(word)
    return shared_word(sentences)


def _heads(title: str, own: list[str], under: list[list[str]], layout: Layout) -> bool:
    senses = {fold(row[at]) for at in layout.columns("sense") for row in (own, *under)}
    return bool(under) and fold(title) not in senses and _are_about(title, under, layout)


def _are_about(word: str, rows: list[list[str]], layout: Layout) -> bool:
    """A Word cell settles it. Rows of other words may have been added at the end since."""
    for at in layout.columns("word"):
        if rows[0][at].strip():
            return fold(rows[0][at]) == fold(word)
    unnamed = [row for row in rows if not any(row[at].strip() for at in layout.columns("word"))]
    sentences = _sentences(unnamed, layout)
    return content.stands_in([word] * len(sentences), sentences) and not marks_another(word, sentences)


def _sentences(rows: list[list[str]], layout: Layout) -> list[str]:
    return [row[at] for at in layout.columns("sentence") for row in rows if content.is_prose(row[at])]


def _spread(grid: Grid, numbers: list[int]) -> list[list[str]]:
    return list(map(grid.texts, numbers[:: 1 + len(numbers) // _SAMPLE]))
