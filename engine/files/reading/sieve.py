"""Picking from a large sheet the few rows that could take it past a limit."""

import re
from collections.abc import Iterable, Iterator
from itertools import compress, count, islice, pairwise

from engine import limits
from engine.files.document import Table
from engine.files.reading.row_syntax import RowSyntax
from engine.files.reading.sections import may_name_word
from engine.progress import Progress

FIRST_ROWS = 300  # the header and the columns are told by fewer
LAST_ROWS = 50  # and so are notes under a table
MOST_ROWS = 30_000  # with more, the excerpt would be slow to read too
_BATCH = 4096


class Unsuited(Exception):
    """The file is such that no small and true excerpt can be made."""


class Sieve:
    """Keeps a sheet's first and last rows, the odd and the long ones, and the first with each word and sense.

    `table` is as read from the first rows. With none, it is done once it has those.
    It `may_stop` once saturated in a text file. What a workbook holds further on can change how its rows are read.
    """

    def __init__(self, syntax: RowSyntax, table: Table | None, progress: Progress, may_stop: bool = False) -> None:
        self._may_stop = may_stop
        self.table, self._syntax, self._progress = table, syntax, progress
        self.width, columns = (table.width, table.columns) if table else (0, {})
        self._pattern = syntax.pattern(self.width, {*columns.get("word", ()), *columns.get("sense", ())})
        self._count = 0
        self._kept: dict[int, bytes] = {}  # by place among all the rows
        self._last: list[bytes] = []
        self._seen: set[tuple[bytes, ...]] = set()
        self._blank_keys: set[tuple[bytes, ...]] = set()
        self._keyless: dict[int, bytes] = {}

    @property
    def is_saturated(self) -> bool:
        """Whether it has stopped keeping new words and senses."""
        return len(self._seen) >= MOST_ROWS

    @property
    def is_past(self) -> bool:
        """Whether there are too many rows or cells, if all are filled."""
        return self._count > limits.ROWS or self._count * self.width > limits.CELLS

    @property
    def is_done(self) -> bool:
        if not self.table:
            return self._count >= FIRST_ROWS
        return self.is_past or (self.is_saturated and self._may_stop)

    def add(self, whole_rows: bytes) -> None:
        found = self._pattern.finditer(whole_rows)
        # The first rows count as unseen, so that a header which comes again is kept.
        for row in islice(found, max(FIRST_ROWS - self._count, 0)):
            self._kept[self._count] = row[0]
            self._count += 1
        while not self.is_done and (batch := list(islice(found, _BATCH))):
            self._sift(batch)
            self._progress(0, 0)

    def kept(self) -> list[tuple[int, bytes]]:
        """Each row after its place, in order."""
        return sorted((self._kept | dict(enumerate(self._last, self._count - len(self._last)))).items())

    def may_hide_headings(self) -> bool:
        """Whether some row may name the word of those under it. An excerpt could then take two words for one."""
        middle = range(FIRST_ROWS, self._count - LAST_ROWS)
        rows = [
            row for at, row in (self._kept | self._keyless).items() if at in middle and not self._syntax.has_prose(row)
        ]
        return any(map(may_name_word, self._syntax.cells(rows)))

    def _sift(self, rows: list[re.Match[bytes]]) -> None:
        keys = list(map(re.Match.groups, rows))
        distinct = set(keys)
        fresh = distinct - self._seen
        plain = [key for key in fresh if not key[-1]]
        if len(plain) < len(fresh):
            self._kept.update(self._chosen(rows, (key[-1] for key in keys)))
            if len(self._kept) > 2 * MOST_ROWS:
                raise Unsuited
        if plain and not self.is_saturated:
            for at in compress(count(), map(fresh.__contains__, keys)):
                fresh.remove(keys[at])
                self._kept[self._count + at] = rows[at][0]
            self._seen.update(plain)
            texts = self._syntax.cells([b"".join(filter(None, key)) for key in plain])
            self._blank_keys.update(key for key, cells in zip(plain, texts, strict=True) if not cells)
        # Measuring rows by the sixteen is quicker.
        if any(last.end() - first.start() > limits.SENTENCE_BYTES for first, last in pairwise([*rows[::16], rows[-1]])):
            self._kept.update(self._chosen(rows, (row.end() - row.start() > limits.SENTENCE_BYTES for row in rows)))
        if not distinct.isdisjoint(self._blank_keys):
            self._keyless.update(self._chosen(rows, map(self._blank_keys.__contains__, keys)))
        self._last = [*self._last, *(row[0] for row in rows[-LAST_ROWS:])][-LAST_ROWS:]
        self._count += len(rows)

    def _chosen(self, rows: list[re.Match[bytes]], choices: Iterable[object]) -> Iterator[tuple[int, bytes]]:
        return ((self._count + at, rows[at][0]) for at in compress(count(), choices))
