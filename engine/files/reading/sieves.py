"""The sieves of a file's sheets, and which of their rows go into its excerpt."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

from engine import limits
from engine.files.document import Table
from engine.files.reading.crowds import MOST_ROWS, between, by_word, of_most_senses
from engine.files.reading.row_syntax import RowSyntax
from engine.files.reading.sheets import MAIN_SHEET
from engine.files.reading.sieve import FIRST_ROWS, LAST_ROWS, Sieve, Unsuited
from engine.files.settings_sheet import SENSES_SHEET, SETTINGS_SHEET
from engine.progress import Progress
from engine.text.tokens import fold

FIRST_SHEETS = 20  # later ones are sifted by the columns of the first table
_SUSPECTS = 4
_TITLE_ROWS = 4  # from a title to the header under it
_KNOWN_SHEETS = frozenset(map(fold, (MAIN_SHEET, SENSES_SHEET, SETTINGS_SHEET)))


def leading(sheets: Iterable[str]) -> list[str]:
    """Those that settle how a workbook is read."""
    return [sheet for at, sheet in enumerate(sheets) if at < FIRST_SHEETS or fold(sheet) in _KNOWN_SHEETS]


class Sieves(dict[str, Sieve]):
    """By sheet. `tables` has each sheet of the file's beginning, with None where it holds no table."""

    def __init__(self, tables: Mapping[str, Table | None], progress: Progress) -> None:
        super().__init__()
        self._tables, self._progress = tables, progress
        self._unusual = 0

    def begin(self, sheet: str, syntax: RowSyntax) -> Sieve:
        self._unusual += len(next(reversed(self.values())).unusual) if self else 0
        if self._unusual > 2 * MOST_ROWS or sheet in self:
            raise Unsuited
        table = self._tables.get(sheet, next(filter(None, self._tables.values()), None))
        self[sheet] = Sieve(syntax, table, self._progress)
        return self[sheet]

    @cached_property
    def judged(self) -> set[str]:
        """The sheets whose rows are read. Each takes some milliseconds, and there may be thousands."""
        return {*leading(self), *self._suspects}

    def kept(self, sheet: str) -> list[tuple[int, Any]]:
        """Each row after its place, in order. Of a sheet that is not judged, only those that give its size."""
        sieve = self[sheet]
        places = range(len(sieve.rows))
        kept = {*sieve.unusual, *places[-1:]}
        if sheet in self.judged:
            kept.update(places[:FIRST_ROWS], places[-LAST_ROWS:], sieve.headers)
            kept.update(_crowded(sieve, sheet in self._suspects or fold(sheet) in _KNOWN_SHEETS))
            kept.update(_named_above(sieve, kept))
        return [(at, sieve.rows[at]) for at in sorted(kept) if at in places and sieve.rows[at] is not None]

    @cached_property
    def _suspects(self) -> list[str]:
        return sorted(self, key=lambda sheet: _suspicion(self[sheet]), reverse=True)[:_SUSPECTS]


def _suspicion(sieve: Sieve) -> tuple[bool, int]:
    is_long = any(sum(map(len, sieve.syntax.cells(sieve.rows[at]))) > limits.SENTENCE_TOKENS for at in sieve.unusual)
    return is_long, max(map(len, by_word(sieve.firsts).values()), default=0)


def _crowded(sieve: Sieve, is_suspect: bool) -> list[int]:
    words = by_word(sieve.firsts)
    if not is_suspect or len(words.get("", ())) <= limits.SENSES_OF_A_WORD:
        return of_most_senses(words, is_suspect)
    # Rows that name no word take it from a heading, or from a cell that is merged down.
    words[""] = sieve.headed
    following = bisect_right(sieve.headings, min(sieve.headed, default=0))
    bounds = [at + step for at in sieve.headings[max(following - 1, 0) : following + 1] for step in range(_TITLE_ROWS)]
    return [*of_most_senses(words), *bounds, *(between(sieve.keys, sieve.named) if sieve.named else ())]


def _named_above(sieve: Sieve, places: set[int]) -> set[int]:
    """Where a Word cell that is merged down over each of these rows would start."""
    wordless = [at for at in places if FIRST_ROWS <= at < len(sieve.keys) and not sieve.keys[at].word]
    return {sieve.named[above - 1] for at in wordless if (above := bisect_left(sieve.named, at))}
