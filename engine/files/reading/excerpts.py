"""A large file as a small one that has only the rows which its sieves keep, each at its own row number."""

import io
import re
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from typing import Protocol

from engine.files.document import Table
from engine.files.reading.grid import Cells, check_extent
from engine.files.reading.mending import ODS_CONTENT, unpacked_size
from engine.files.reading.prescan import sheet_parts
from engine.files.reading.row_syntax import OdsSyntax, TextSyntax, XlsxSyntax
from engine.files.reading.sieve import Sieve, Unsuited
from engine.files.reading.source import Source, read_source
from engine.files.reading.text_files import decoded, is_spaced
from engine.files.reading.xml_parts import attributes, chunks
from engine.progress import Progress, unwatched

_MOST_BYTES = 32_000_000  # of an excerpt
_SHARE = 5  # an excerpt that is more than a fifth of the file saves too little
_BEGINNING = 1_000_000  # bytes of a text file
_OTHER_PART = re.compile(r"mimetype|.*(\.rels|/workbook\d*\.xml|/styles\.xml|manifest\.xml|types\]\.xml)", re.I)
_LINE_END = re.compile(rb"[\r\n]\0?")  # UTF-16 has two bytes to each
_STRING_END = re.compile(rb"</si>|<si/>")
_XLSX_CLOSING = b"</sheetData></worksheet>"
_ODS_SHEET = b"<table:table "
_ODS_CLOSING = b"</table:table></office:spreadsheet></office:body></office:document-content>"


class Excerpts(Protocol):
    sieves: dict[str, Sieve]  # by sheet, once `sifted` is done

    def beginning(self) -> Source: ...

    def sifted(self, tables: Mapping[str, Table]) -> Source:
        """`tables` are those of the beginning, by sheet."""


class TextExcerpts:
    def __init__(self, data: bytes, name: str, progress: Progress) -> None:
        self._data, self._name, self._progress = data, name, progress
        self.sieves: dict[str, Sieve] = {}
        self._start = _first_lines(data)
        self._beginning = read_source(self._start, name, unwatched)

    def beginning(self) -> Source:
        return self._beginning

    def sifted(self, tables: Mapping[str, Table]) -> Source:
        data, dialect = self._data, self._beginning.dialect
        text, mark, encoding = decoded(self._start, dialect.encoding, self._name)
        if encoding.startswith(("utf-16", "utf-32")):
            data, encoding = decoded(data, encoding, self._name).text.encode(), "utf-8"
        elif mark:
            data = data.removeprefix(mark)
        syntax = TextSyntax(dialect.separator, encoding, is_spaced(text, dialect))
        sieve = self.sieves[""] = Sieve(syntax, tables[""], self._progress, may_stop=True)
        sieve.add(data)
        places, rows = zip(*sieve.kept(), strict=True)
        check_extent(self._name, places[-1] + 1, 1)
        source = read_source(_joined(rows, min(len(data) // _SHARE, _MOST_BYTES)), self._name, unwatched)
        [grid] = source.grids
        if source.dialect.separator != dialect.separator:
            raise Unsuited
        cells: list[Cells] = [()] * (places[-1] + 1)
        lengths = [0] * len(cells)
        for at, row, length in zip(places, grid.rows, grid.lengths, strict=True):
            cells[at], lengths[at] = row, length
        grid.rows, grid.lengths = cells, lengths
        check_extent(self._name, len(cells), grid.width)
        return source


class ZippedExcerpts:
    def __init__(self, package: zipfile.ZipFile, name: str, progress: Progress) -> None:
        self._package, self._name, self._progress = package, name, progress
        self.sieves: dict[str, Sieve] = {}
        strings = next((part for part in package.namelist() if part.lower().endswith("sharedstrings.xml")), "")
        self._xlsx = XlsxSyntax(_strings(self._chunks(strings)) if strings else ())
        self._most_bytes = min(unpacked_size(package) // _SHARE, _MOST_BYTES)

    def beginning(self) -> Source:
        return self._made({}, self._most_bytes // 2)

    def sifted(self, tables: Mapping[str, Table]) -> Source:
        return self._made(tables, self._most_bytes)

    def _made(self, tables: Mapping[str, Table], most_bytes: int) -> Source:
        names = dict.fromkeys(self._package.namelist())
        parts: dict[str, Iterator[bytes]] = {name: self._chunks(name) for name in filter(_OTHER_PART.fullmatch, names)}
        if ODS_CONTENT in names:
            parts[ODS_CONTENT] = self._ods_sheets(tables)
        else:
            for sheet, part in sheet_parts(self._package):
                self.sieves[sheet] = Sieve(self._xlsx, tables.get(sheet), self._progress)
                parts[part] = self._xlsx_sheet(part, self.sieves[sheet])
        small = io.BytesIO()
        with zipfile.ZipFile(small, "w") as written:
            for part, pieces in parts.items():
                written.writestr(part, _joined(pieces, most_bytes - small.tell()))
        return read_source(small.getvalue(), self._name, unwatched)

    def _xlsx_sheet(self, part: str, sieve: Sieve) -> Iterator[bytes]:
        rest = b""
        for chunk in self._chunks(part):
            rows, rest = _whole_rows(_joined((rest, chunk)), XlsxSyntax.END)
            sieve.add(rows)
            if sieve.is_done:
                rest = _XLSX_CLOSING
                break
        # Each cell of a plain row has its address, so the rows left out need no stand-in.
        yield from (self._xlsx.inlined(row) for _, row in sieve.kept())
        yield rest

    def _ods_sheets(self, tables: Mapping[str, Table]) -> Iterator[bytes]:
        """All are in one part, so the beginning misses the later ones. Those are sifted as the first is."""
        syntax, rest = OdsSyntax(), b""
        sieve = Sieve(syntax, None, self._progress)
        for chunk in self._chunks(ODS_CONTENT):
            for at, piece in enumerate(_joined((rest, chunk)).split(_ODS_SHEET)):
                if at:
                    yield from (*_with_gaps(sieve), rest, _ODS_SHEET)
                    sheet = attributes(piece[: piece.index(b">")]).get("table:name", "")
                    table = tables.get(sheet) or next(iter(tables.values()), None)
                    sieve = self.sieves[sheet] = Sieve(syntax, table, self._progress)
                rows, rest = _whole_rows(piece, syntax.END)
                sieve.add(syntax.spelt_out(rows, sieve.width))
                if sieve.is_done:
                    yield from (*_with_gaps(sieve), _ODS_CLOSING)
                    return
        yield from (*_with_gaps(sieve), rest)

    def _chunks(self, part: str) -> Iterator[bytes]:
        return chunks(self._package, part, self._progress)


def _first_lines(data: bytes) -> bytes:
    start = data[:_BEGINNING]
    ends = [line_end.end() for line_end in _LINE_END.finditer(start)][:-100:-1]
    # After an odd number of quotation marks, a line ends inside a cell.
    return start[: next((end for end in ends if not start.count(b'"', 0, end) % 2), ends[0])]


def _strings(pieces: Iterable[bytes]) -> Iterator[list[bytes]]:
    rest = b""
    for piece in pieces:
        *items, rest = _STRING_END.split(_joined((rest, piece)))
        yield items


def _whole_rows(xml: bytes, end: bytes) -> tuple[bytes, bytes]:
    """And what is left after them."""
    cut = xml.rindex(end) + len(end) if end in xml else 0
    return xml[:cut], xml[cut:]


def _with_gaps(sieve: Sieve) -> Iterator[bytes]:
    following = 0
    for at, row in sieve.kept():
        yield OdsSyntax.GAP % (at - following) + row if at > following else row
        following = at + 1


def _joined(pieces: Iterable[bytes], most_bytes: int = _MOST_BYTES) -> bytes:
    taken = []
    for piece in filter(None, pieces):  # one piece alone is not copied
        taken.append(piece)
        most_bytes -= len(piece)
        if most_bytes < 0:
            raise Unsuited
    return b"".join(taken)
