"""A quick pass over a large sheet, which notes each row's word and sense and keeps the rows that may matter."""

from collections.abc import Hashable, Iterable, Iterator
from functools import cached_property
from itertools import compress, count, repeat
from operator import attrgetter
from typing import Any

from engine import limits
from engine.files.document import Table
from engine.files.reading.crowds import MOST_ROWS, Key, between
from engine.files.reading.headers import HINT, meaning
from engine.files.reading.row_syntax import Batch, RowSyntax
from engine.files.reading.sections import may_name_word
from engine.progress import Progress

FIRST_ROWS = 300  # the header and the columns are told by fewer
LAST_ROWS = 50  # and so are notes under a table
MOST_KEYS = 60_000  # all of SemCor has half as many senses


class Unsuited(Exception):
    """The file is such that no small and true excerpt can be made."""


class Sieve:
    """`table` is as read from the first rows. With none, the sieve is done once it has those.

    A row's place is its number among those given, from 0.
    """

    def __init__(self, syntax: RowSyntax, table: Table | None, progress: Progress) -> None:
        self.syntax, self.table, self._progress = syntax, table, progress
        self.width = table.width if table else 0
        self.rows: list[Any] = []  # None for those not kept
        self.keys: list[Key] = []  # of every row, until there are too many different ones
        self.firsts: dict[Key, int] = {}
        self.unusual: list[int] = []  # long rows, and those that the syntax cannot take apart
        self.headers: dict[int, list[str]] = {}  # the first of each, since one may put the columns in another order
        self._spellings: dict[Hashable, Key] = {}
        self._header_spellings: set[Hashable] = set()

    @property
    def is_past(self) -> bool:
        """Whether there are too many rows or cells, if all are filled."""
        return len(self.rows) > limits.ROWS or len(self.rows) * self.width > limits.CELLS

    @property
    def is_done(self) -> bool:
        return self.is_past if self.table else len(self.rows) >= FIRST_ROWS

    def add(self, whole_rows: Any) -> None:
        for batch in self.syntax.batches(whole_rows, self.table):
            self._sift(batch)
            self._progress(0, 0)
            if len(self.unusual) > 2 * MOST_ROWS or len(self.headers) > FIRST_ROWS:
                raise Unsuited
            if self.is_done:
                break

    @cached_property
    def headings(self) -> list[int]:
        """The rows that may name the word of those under them. So may any row that was not kept."""
        usual = {key for key, at in self.firsts.items() if key.sense and not self._may_name_word(at)}
        return [at for at, key in enumerate(self.keys) if key not in usual and self._may_name_word(at)]

    @cached_property
    def headed(self) -> list[int]:
        """The first row with each sense under the heading that has most, of the rows that name no word."""
        return between(self.keys, self.headings)

    @cached_property
    def named(self) -> list[int]:
        """The rows that name their word."""
        return [at for at, key in enumerate(self.keys) if key.word]

    def _may_name_word(self, at: int) -> bool:
        row = self.rows[at]
        return row is None or (not self.syntax.has_prose(row) and may_name_word(self.syntax.cells(row)))

    def _sift(self, batch: Batch) -> None:
        start, places = len(self.rows), range(len(batch.rows))
        kept = [*places[: max(FIRST_ROWS - start, 0)], *places[-LAST_ROWS:], *batch.unusual]
        self.unusual += (start + at for at in batch.unusual)
        if self.table and len(self._spellings) < MOST_KEYS:
            distinct = set(batch.spellings)
            kept += self._note_fresh(batch, distinct.difference(self._spellings), self.table)
            kept += self._note_headers(batch, distinct & self._header_spellings)
            self.keys += map(self._spellings.__getitem__, batch.spellings)
            if not all(map(attrgetter("word"), map(self._spellings.__getitem__, distinct))):
                self.rows += batch.rows  # which word they belong to shows only later
                return
        self.rows += repeat(None, len(places))
        for at in kept:
            self.rows[start + at] = batch.rows[at]

    def _note_fresh(self, batch: Batch, fresh: set[Hashable], table: Table) -> Iterator[int]:
        for at in _spelt(batch, fresh):
            fresh.remove(spelling := batch.spellings[at])
            key = self._spellings[spelling] = self.syntax.key(spelling, table)
            self.firsts.setdefault(key, len(self.rows) + at)
            if key.sense and self._as_header(batch.rows[at]):
                self._header_spellings.add(spelling)
            yield at

    def _note_headers(self, batch: Batch, spellings: set[Hashable]) -> Iterator[int]:
        for at in _spelt(batch, spellings):
            if (cells := self._as_header(batch.rows[at])) and cells not in self.headers.values():
                self.headers[len(self.rows) + at] = cells
                yield at

    def _as_header(self, row: Any) -> list[str]:
        cells = [] if self.syntax.has_prose(row) else self.syntax.cells(row)
        return cells if all(meaning(text).rank > HINT for text in cells) else []


def _spelt(batch: Batch, spellings: set[Hashable]) -> Iterable[int]:
    """The places of the rows with these spellings."""
    return compress(count(), map(spellings.__contains__, batch.spellings)) if spellings else ()
