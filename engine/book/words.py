"""Which ambiguous word each row is about."""

import copy
from bisect import bisect_left, insort
from collections.abc import Sequence
from operator import attrgetter

from engine.book.rows import Row
from engine.text.language import Language
from engine.text.lemmas import forms, split_word
from engine.text.occurrences import occurrences
from engine.text.sentence import parse
from engine.text.tokens import fold, words

UNNAMED = ""
_SAMPLE = 200  # sentences, which are enough to tell whether most hold a word
_naming_cells = attrgetter("word", "sentence", "role")


def word_title(word: str) -> str:
    """A word as tables and lists show it, since a book of context words may not say which word it is about."""
    return word or "(unnamed word)"


class WordIndex:
    """Row ids by word.

    A row's word is its folded Word cell. Where that is empty, it is the book's only word, if there is just one, and
    otherwise the lemma of the row's marked target, or with no mark the one word of the book that its sentence holds.
    """

    def __init__(self, rows: Sequence[Row], language: Language) -> None:
        self.ids: dict[str, list[int]] = {}
        self._cells = {cell: fold(cell) for cell in dict.fromkeys(row.word for row in rows)}
        self._named = [word for word in dict.fromkeys(self._cells.values()) if word]
        self.infers_words = UNNAMED in self._cells.values()  # whether some row has an empty Word cell
        self._marks: dict[str, str] = {}
        self._forms: dict[str, str] = {}  # the word of each spelling that an unmarked sentence is searched for
        self._only: str | None = self._named[0] if len(self._named) == 1 else None
        if self._only is None and self.infers_words:
            self._group_marks([row for row in rows if not self._cells[row.word]], language)
        for row in rows:
            self.ids.setdefault(self._cells[row.word] or self.word_of(row), []).append(row.id)

    def word_of(self, row: Row) -> str:
        named = self._cells.get(row.word)
        if named is None:
            named = fold(row.word)
        if named:
            return named
        if self._only is not None:
            return self._only
        if mark := _mark(row):
            return self._marks.get(mark, UNNAMED)
        held = {self._forms[spelling] for spelling in words(row.sentence) if spelling in self._forms}
        return held.pop() if len(held) == 1 else UNNAMED

    def only(self, kept: Sequence[str]) -> "WordIndex":
        """The same grouping, with no rows for the other words."""
        index = copy.copy(self)
        index.ids = {word: [] for word in self.ids} | {word: self.ids.get(word, []).copy() for word in kept}
        index._cells, index._marks = self._cells.copy(), self._marks.copy()
        return index

    def can_follow(self, old: Row | None, new: Row | None) -> bool:
        """Whether an edit surely leaves every other row with its word. If not, the index must be built again."""
        if self._is_alike(old, new):
            return True
        if new and not self._is_known(new):
            return False
        return not old or not self._others_lean_on(old)

    def update(self, old: Row | None, new: Row | None) -> bool:
        """Follow an edit. False means that the index must be built again."""
        if self._is_alike(old, new):
            return True
        if not self.can_follow(old, new):
            return False
        if new:
            self._cells[new.word] = fold(new.word)
            self.infers_words |= not fold(new.word)
            insort(self.ids[self.word_of(new)], new.id)
        if old:
            ids = self.ids[self.word_of(old)]
            del ids[bisect_left(ids, old.id)]
            return bool(ids)
        return True

    def _is_alike(self, old: Row | None, new: Row | None) -> bool:
        """Whether two states of a row say the same about its word."""
        if old is None or new is None:
            return False
        if _naming_cells(old) == _naming_cells(new):
            return True
        if fold(old.word) or fold(new.word):
            return old.word == new.word
        # Unless the book names one word, the text of an unmarked sentence is evidence too.
        is_settled = bool(_mark(new) or len(self._named) == 1)
        return old.is_question == new.is_question and _mark(old) == _mark(new) and is_settled

    def _is_known(self, row: Row) -> bool:
        """Whether the index can take in this row without any other changing its word."""
        if word := fold(row.word):
            return word in self._named
        if self._named and self._only:
            return True
        mark = _mark(row)
        return row.is_question and self.word_of(row) in self.ids and (mark in self._marks or not mark)

    def _others_lean_on(self, row: Row) -> bool:
        """Whether rows that name no word may owe their word to this one."""
        return self.infers_words if fold(row.word) else not self._named

    def _group_marks(self, rows: list[Row], language: Language) -> None:
        """Find the word of each marked spelling, and whether all these rows are about one word."""
        marks = [_mark(row) for row in rows]
        spellings = [mark for mark in dict.fromkeys(marks) if mark]
        named = {form: word for word in reversed(self._named) for form in forms(*split_word(word))}
        for mark in spellings:
            # One spelling needs no lemmatiser, which is slow to load.
            self._marks[mark] = named.get(mark) or (language.lemma(mark) if len(spellings) > 1 else mark)
        found = set(self._marks.values())
        self._forms = named or {form: word for word in sorted(found) for form in forms(word)} | self._marks
        if self._named:
            return
        table = [(row, self._marks.get(mark, "")) for row, mark in zip(rows, marks, strict=True) if not row.is_question]
        if table and _marks_no_word(table, language):
            # Questions put to such a table are all about that table, and the first names its word.
            asked = (self._marks[mark] for row, mark in zip(rows, marks, strict=True) if mark and row.is_question)
            self._only = next(asked, UNNAMED)
        elif len(found) == 1:
            self._only = found.pop()


def own_word(row: Row) -> str:
    """What the row itself says of its word: its Word cell, or else its marked target. Both are folded."""
    return fold(row.word) or _mark(row)


def _mark(row: Row) -> str:
    return fold(parse(row.sentence).target_text)


def _marks_no_word(table: list[tuple[Row, str]], language: Language) -> bool:
    """Given each row with the word that it marks. A lone word that most sentences lack is only stressed: `*never*`."""
    found = {word for _, word in table if word}
    if len(found) != 1:
        return not found
    word = found.pop()
    sentences = [(row.sentence, marked) for row, marked in table if row.sentence][:_SAMPLE]
    holding = sum(bool(marked or next(occurrences(sentence, word, language), None)) for sentence, marked in sentences)
    return 2 * holding < len(sentences)
