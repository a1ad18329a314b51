"""A quick pass over a large sheet, which notes each row's word and sense and keeps the rows that may matter."""

from collections.abc import Hashable, Iterable, Mapping
from functools import cached_property
from itertools import compress, count, repeat
from operator import attrgetter
from typing import Any

from engine import limits
from engine.files.document import Table
from engine.files.reading.crowds import MOST_ROWS, NO_KEY, Key, between
from engine.files.reading.headers import HINT, meaning
from engine.files.reading.row_syntax import Batch, KeyColumns, RowSyntax
from engine.files.reading.sections import may_be_title, may_name_word
from engine.progress import Progress
from engine.text.tokens import fold

FIRST_ROWS = 300  # the header and the columns are told by fewer
LAST_ROWS = 50  # and so are notes under a table
TITLE_ROWS = 3  # from a title to the header under it
MOST_KEYS = 60_000  # all of SemCor has half as many senses
_MOST_HEADERS = 300  # each change of columns has the rest of a batch matched again
_BATCH = 4096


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
        self.keys: list[Key] = []  # of every row, until it is saturated
        self.firsts: dict[Key, int] = {}
        self.unusual: list[int] = []  # long rows, and those that the syntax cannot take apart
        self.headers: list[int] = []  # each that differs from the one before
        self._columns = _key_columns(table.columns if table else {})
        self._repeats: list[int] = []  # every header
        self._header: tuple[str, ...] = ()
        self._columns_under: dict[tuple[str, ...], KeyColumns] = {}
        self._known: dict[KeyColumns, dict[Hashable, Key]] = {self._columns: {}}  # by spelling, but not of headers

    @property
    def is_saturated(self) -> bool:
        return sum(map(len, self._known.values())) >= MOST_KEYS

    @property
    def is_past(self) -> bool:
        """Whether there are too many rows or cells, if all are filled."""
        return len(self.rows) > limits.ROWS or len(self.rows) * self.width > limits.CELLS

    @property
    def is_done(self) -> bool:
        return self.is_past if self.table else len(self.rows) >= FIRST_ROWS

    def add(self, whole_rows: Any) -> None:
        start = 0
        while not self.is_done:
            size = _BATCH if self.table else FIRST_ROWS - len(self.rows)
            batch = self.syntax.batch(whole_rows, start, size, self.width, self._columns)
            if not batch.rows:
                return
            start = batch.ends[self._sift(batch) - 1]
            self._progress(0, 0)
            if len(self.unusual) > 2 * MOST_ROWS or len(self.headers) > _MOST_HEADERS:
                raise Unsuited

    def has_sifted(self, table: Table) -> bool:
        """Whether it took the right columns for a table's words and senses."""
        if self.table and self.table.columns == table.columns:
            return True
        return self.table is not None and not self.is_saturated and _key_columns(table.columns) in self._known

    @cached_property
    def headings(self) -> list[int]:
        """The rows that may name the word of those under them. So may any row that was not kept."""
        usual = {key for key, at in self.firsts.items() if key.sense and not self._may_name_word(at)}
        alone = [at for at, key in enumerate(self.keys) if key not in usual and self._may_name_word(at)]
        own = fold(self.table.sense_header) if self.table else ""
        named = {key for key in self.firsts if key.sense and (key.sense == own or _names_column(key.sense))}
        repeats = [*self._repeats, *(compress(count(), map(named.__contains__, self.keys)) if named else ())]
        return sorted({*alone, *filter(self._may_be_titled, repeats)})

    @cached_property
    def headed(self) -> list[int]:
        """The first row with each sense under the heading that has most, of the rows that name no word."""
        return between(self.keys, self.headings)

    @cached_property
    def headed_senses(self) -> set[str]:
        return {self.keys[at].sense for at in self.headed}

    @cached_property
    def named(self) -> list[int]:
        """The rows that name their word."""
        return [at for at, key in enumerate(self.keys) if key.word]

    def _may_name_word(self, at: int) -> bool:
        row = self.rows[at]
        return row is None or (not self.syntax.is_record(row) and may_name_word(self.syntax.cells(row)))

    def _may_be_titled(self, header: int) -> bool:
        above = self.rows[max(header - TITLE_ROWS, 0) : header]
        return any(row is None or may_be_title(self.syntax.cells(row)) for row in above)

    def _sift(self, batch: Batch) -> int:
        """Returns how many rows it took: all, or up to a header that changes the columns."""
        start, size = len(self.rows), len(batch.rows)
        kept: Iterable[int] = ()
        if self.table and not self.is_saturated:
            known = self._known[self._columns]
            kept, size = self._note(batch)
            keys = list(map(known.get, batch.spellings[:size], repeat(NO_KEY)))
            self.keys += keys
            if not all(map(attrgetter("word"), keys)):
                kept = range(size)  # which word they belong to shows only later
        places, unusual = range(size), [at for at in batch.unusual if at < size]
        if kept == places:
            self.rows += batch.rows[:size]
        else:
            self.rows += repeat(None, size)
            for at in *places[: max(FIRST_ROWS - start, 0)], *places[-LAST_ROWS:], *unusual, *kept:
                self.rows[start + at] = batch.rows[at]
        self.unusual += (start + at for at in unusual)
        return size

    def _note(self, batch: Batch) -> tuple[list[int], int]:
        """Learns new spellings and headers. Returns their places, and how many rows stand in the same columns."""
        columns, kept = self._columns, []
        known = self._known[columns]
        fresh = set(batch.spellings).difference(known)
        for at in compress(count(), map(fresh.__contains__, batch.spellings)) if fresh else ():
            spelling, place = batch.spellings[at], len(self.rows) + at
            key = self.syntax.key(spelling, columns)
            kept.append(at)
            if (_names_column(key.sense) or not spelling) and self._take_header(batch.rows[at], place):
                if self._columns != columns:
                    return kept, at + 1
            elif spelling:
                fresh.remove(spelling)
                known[spelling] = key
                self.firsts.setdefault(key, place)
        return kept, len(batch.rows)

    def _take_header(self, row: Any, place: int) -> bool:
        """Whether the row is one. The table's own columns go with the first, since a person may have chosen them."""
        cells = tuple(self.syntax.cells(row))
        if len(cells) < 2 or not all(map(_names_column, cells)):
            return False
        own = _key_columns({meaning(text).role: (at,) for at, text in enumerate(cells)})
        if self._header not in ((), cells) and own[1] < 0:  # without a Sense column, it starts no table
            return False
        self._repeats.append(place)
        if cells != self._header:
            self._header = cells
            self.headers.append(place)
            is_first = not self._columns_under and place < FIRST_ROWS
            self._columns = self._columns_under.setdefault(cells, self._columns if is_first else own)
            self._known.setdefault(self._columns, {})
        return True


def _names_column(text: str) -> bool:
    return meaning(text).rank > HINT


def _key_columns(columns: Mapping[str, tuple[int, ...]]) -> KeyColumns:
    return columns.get("word", (-1,))[0], columns.get("sense", (-1,))[0]
