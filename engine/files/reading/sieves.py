"""The sieves of a file's sheets, and which of their rows go into its excerpt."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import chain, islice
from typing import Any

from engine import limits
from engine.files.document import Table
from engine.files.reading.crowds import MOST_ROWS, NO_KEY, between, by_word, of_most_senses
from engine.files.reading.row_syntax import RowSyntax
from engine.files.reading.sheets import MAIN_SHEET
from engine.files.reading.sieve import FIRST_ROWS, LAST_ROWS, TITLE_ROWS, Sieve, Unsuited
from engine.files.settings_sheet import SENSES_SHEET, SETTINGS_SHEET
from engine.progress import Progress
from engine.text.sentence import parse
from engine.text.tokens import fold

FIRST_SHEETS = 20  # later ones are sifted by the columns of the first table
_SUSPECTS = 4
_SAMPLE = 1000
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

    def have_own_words(self, senses: Table | None) -> bool:
        """Whether every row names its word and no two tables share one, so that none can repeat another."""
        if any(sieve.rows and sheet not in self._tables for sheet, sieve in self.items()):
            return False  # its columns were only assumed
        tables = [sieve for sheet, sieve in self.items() if sieve.table and not (senses and sheet == senses.sheet)]
        words = Counter(word for sieve in tables for word in by_word(sieve.firsts))
        return "" not in words and max(words.values()) == 1 and not any(sieve.is_saturated for sieve in tables)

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
    ends = sieve.headings[max(following - 1, 0) : following + 1]
    bounds = [at + step for at in ends for step in range(-TITLE_ROWS, TITLE_ROWS + 1)]
    merged = between(sieve.keys, sieve.named) if sieve.named else ()
    return [*of_most_senses(words), *bounds, *merged, *_marked_alike(sieve)]


def _marked_alike(sieve: Sieve) -> Iterator[int]:
    """The rows of the word that is marked most, with the senses whose first row marks another."""
    sample = sieve.headed[:: 1 + len(sieve.headed) // _SAMPLE]
    [(word, _)] = Counter(_mark(sieve, at) for at in sample).most_common(1) or [("", 0)]

    def is_marked(at: int) -> bool:
        return sieve.syntax.mentions(sieve.rows[at], word) and word in _mark(sieve, at)

    own = list(islice(filter(is_marked, sieve.headed), 2 * limits.SENSES_OF_A_WORD)) if word else []
    own = [at for at in own if sieve.keys[at].sense]
    if limits.SENSES_OF_A_WORD // 4 < len(own) <= limits.SENSES_OF_A_WORD:
        lacking = {sieve.keys[at] for at in {*sieve.headed}.difference(own)} - {NO_KEY}
        # A word's rows mostly stand together.
        near = chain(range(own[0], own[-1]), reversed(range(own[0])), range(own[-1], len(sieve.keys)))
        for at in near if lacking else ():
            if sieve.keys[at] in lacking and is_marked(at):
                lacking.remove(sieve.keys[at])
                own.append(at)
                yield at
                if len(own) > limits.SENSES_OF_A_WORD:
                    return


def _mark(sieve: Sieve, at: int) -> str:
    return parse(" ".join(sieve.syntax.cells(sieve.rows[at]))).target_text


def _named_above(sieve: Sieve, places: set[int]) -> set[int]:
    """Where a Word cell that is merged down over each of these rows would start."""
    wordless = [at for at in places if FIRST_ROWS <= at < len(sieve.keys) and not sieve.keys[at].word]
    return {sieve.named[above - 1] for at in wordless if (above := bisect_left(sieve.named, at))}
