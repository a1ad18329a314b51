"""A large file as a small one that has only the rows which its sieves keep, each at its own row number."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, Protocol

from engine.files.reading.grid import check_extent
from engine.files.reading.row_syntax import LoadedSyntax, TextSyntax
from engine.files.reading.sieve import FIRST_ROWS, Unsuited
from engine.files.reading.sieves import Sieves, leading
from engine.files.reading.source import Source, read_source
from engine.progress import unwatched

MOST_BYTES = 32_000_000  # of an excerpt
_SHARE = 5  # an excerpt that is more than a fifth of the file saves too little
_BEGINNING = 1_000_000  # bytes of a text file
_LINE_END = re.compile(rb"[\r\n]\0?")  # UTF-16 has two bytes to each


class Excerpts(Protocol):
    def beginning(self) -> Source: ...

    def sifted(self, sieves: Sieves) -> Source: ...


class TextExcerpts:
    def __init__(self, data: bytes, name: str) -> None:
        self._data, self._name = data, name
        self._start = _first_lines(data)
        self._beginning = read_source(self._start, name, unwatched)

    def beginning(self) -> Source:
        return self._beginning

    def sifted(self, sieves: Sieves) -> Source:
        from engine.files.reading.text_files import decoded, is_spaced

        data, dialect = self._data, self._beginning.dialect
        text, mark, encoding = decoded(self._start, dialect.encoding, self._name)
        if encoding.startswith(("utf-16", "utf-32")):
            data, encoding = decoded(data, encoding, self._name).text.encode(), "utf-8"
        elif mark:
            data = data.removeprefix(mark)
        sieves.begin("", TextSyntax(dialect.separator, encoding, is_spaced(text, dialect))).add(data)
        check_extent(self._name, len(sieves[""].rows), 1)
        places, rows = zip(*sieves.kept(""), strict=True)
        source = read_source(joined(rows, most_bytes(len(data))), self._name, unwatched)
        [grid] = source.grids
        if source.dialect.separator != dialect.separator:
            raise Unsuited
        grid.rows = _spread(list(zip(places, grid.rows, strict=True)), ())
        grid.lengths = _spread(list(zip(places, grid.lengths, strict=True)), 0)
        check_extent(self._name, len(grid.rows), grid.width)
        return source


class LoadedExcerpts:
    """Of sheets that have been loaded whole. Making a book of them takes several times as long as that."""

    def __init__(self, source: Source) -> None:
        self._source = source

    def beginning(self) -> Source:
        sheets = leading(grid.name for grid in self._source.grids)
        grids = [replace(grid, rows=grid.rows[:FIRST_ROWS]) for grid in self._source.grids if grid.name in sheets]
        return self._source._replace(grids=grids)

    def sifted(self, sieves: Sieves) -> Source:
        for grid in self._source.grids:
            sieves.begin(grid.name, LoadedSyntax(grid)).add(grid.rows)
        kept = {sheet: sieves.kept(sheet) for sheet in sieves}
        if _SHARE * sum(map(len, kept.values())) > sum(len(sieve.rows) for sieve in sieves.values()):
            raise Unsuited
        grids = [replace(grid, rows=_spread(kept[grid.name], ())) for grid in self._source.grids]
        return self._source._replace(grids=grids)


def most_bytes(file_bytes: int) -> int:
    return min(file_bytes // _SHARE, MOST_BYTES)


def joined(pieces: Iterable[bytes], room: int) -> bytes:
    taken = []
    for piece in filter(None, pieces):  # one piece alone is not copied
        taken.append(piece)
        room -= len(piece)
        if room < 0:
            raise Unsuited
    return b"".join(taken)


def _first_lines(data: bytes) -> bytes:
    start = data[:_BEGINNING]
    ends = [line_end.end() for line_end in _LINE_END.finditer(start)][:-100:-1]
    # After an odd number of quotation marks, a line ends inside a cell.
    return start[: next((end for end in ends if not start.count(b'"', 0, end) % 2), ends[0])]


def _spread(placed: list[tuple[int, Any]], gap: Any) -> list[Any]:
    items = [gap] * (placed[-1][0] + 1 if placed else 0)
    for at, item in placed:
        items[at] = item
    return items
