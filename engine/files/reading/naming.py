"""The ambiguous word of a table that has no Word column."""

import re
from collections.abc import Iterator
from itertools import takewhile

from engine.files.reading import content
from engine.files.reading.grid import Grid
from engine.files.reading.headers import HINT, TEXT_ROLES, meaning
from engine.files.reading.layout import Layout
from engine.text.sentence import Sentence, parse
from engine.text.stopwords import stop_list
from engine.text.tokens import clean, fold, is_unspaced, is_word, words

_TITLE = re.compile(r"([^:=]+?) ?[:=] ?[\"'“]?([^\W\d][\w\u0300-\u1dff\u200c\u200d'. -]{0,30}?)[\"'”]?")
_TRIMMINGS = re.compile(r"^\d+[.)] | ?\((n|v|adj|adv|noun|verb|adjective|adverb)\.?\)$", re.IGNORECASE)
_FEWEST_SENTENCES = 4


def titled_word(grid: Grid, header_row: int) -> tuple[int, str]:
    """The row and the word of a title such as `Word: bank` just above a header, or (0, "").

    A bare `bank` will do where the sentences under it hold that word.
    """
    for number in range(header_row - 1, max(header_row - 4, 0), -1):
        if word := _declared_word(grid, number):
            return number, word
    if title := _bare_word(grid, header_row - 1):
        rows = [[text for text in grid.texts(number) if content.is_prose(text)] for number in _first(grid, header_row)]
        sentences = [texts[0] for texts in rows if texts]
        if len(sentences) > 1 and all(content.stands_in([title], [sentence]) for sentence in sentences):
            return header_row - 1, title
    return 0, ""


def headings(grid: Grid, layout: Layout, numbers: list[int]) -> dict[int, str]:
    """By number, the rows inside a table that only name the word of the rows under them."""
    found: dict[int, str] = {}
    end, empty, text = len(numbers), grid.width - 1, layout.columns(*TEXT_ROLES)[0]
    rows = (grid.rows[number - 1] for number in numbers)
    lone = [at for at, row in enumerate(rows) if row.count("") == empty and str(row[text]).count(" ") < 6]
    for at in reversed(lone):
        under = range(at + 1, end, 1 + (end - at) // 20)
        word = _declared_word(grid, numbers[at]) if under else ""
        if not word and under and "sentence" in layout.roles and (bare := _bare_word(grid, numbers[at])):
            sentences = (grid.texts(numbers[row])[layout.roles.index("sentence")] for row in under)
            word = bare if _is_about(bare, sentences) else ""
        if word:
            found[numbers[at]], end = word, at
    return found


def _is_about(word: str, sentences: Iterator[str]) -> bool:
    first = next(sentences)
    if not (content.is_prose(first) and content.stands_in([word], [first])):
        return False
    prose = [first, *filter(content.is_prose, sentences)]
    return content.stands_in([word] * len(prose), prose) and not marks_another(word, prose)


def _declared_word(grid: Grid, number: int) -> str:
    """`bank`, from a row such as `Word: bank` or `Mot : bank`."""
    found = _TITLE.fullmatch(_title(grid, number))
    is_label = found and meaning(found[1]).role == "word" and meaning(found[1]).rank > HINT
    return found[2] if found and is_label else ""


def _bare_word(grid: Grid, number: int) -> str:
    title = _title(grid, number)
    return title if is_word(title) and fold(title) not in stop_list() else ""


def _title(grid: Grid, number: int) -> str:
    return sheet_word(clean(" ".join(grid.texts(number))[:200]))


def _first(grid: Grid, header_row: int) -> Iterator[int]:
    """The first rows of a table."""
    return takewhile(
        lambda number: grid.rows[number - 1], range(header_row + 1, len(grid.rows) + 1)[:_FEWEST_SENTENCES]
    )


def sheet_word(name: str) -> str:
    """`bat` for a sheet named `2. bat (noun)`."""
    return _TRIMMINGS.sub("", name.strip())


def shared_word(sentences: list[str]) -> str:
    """The one content word that all these sentences have, unless most of them mark their targets."""
    sentences = list(filter(None, sentences))
    if len(sentences) < _FEWEST_SENTENCES:
        return ""
    shortest = words(Sentence(min(sentences[:20], key=len), None).bare)[:50]
    found = {word for word in shortest if is_word(word) and word not in stop_list() and not is_unspaced(word)}
    for sentence in sentences[:200]:
        found = {word for word in found if content.stands_in([word], [sentence])}
        if not found:
            return ""
    marks = [parse(sentence).target_text for sentence in sentences[:200]]
    is_marked = 2 * sum(map(bool, marks)) > len(marks)  # a few brackets may be asides, as in `the bank [in London]`
    word = fold(found.pop()) if len(found) == 1 and not is_marked else ""
    return "" if marks_another(word, sentences) else word


def marks_another(word: str, sentences: list[str]) -> bool:
    """Whether any sentence marks a single word that is not this one. A mark outweighs what is only inferred."""
    marks = {parse(each).target_text for each in sentences if "[" in each or "*" in each or "<" in each} if word else ()
    return any(is_word(mark) and not content.stands_in([word], [mark]) for mark in marks)
