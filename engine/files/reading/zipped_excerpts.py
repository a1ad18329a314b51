"""Excerpts of xlsx and ods files."""

import io
import re
import zipfile
from collections.abc import Iterable, Iterator

from engine.files.reading.excerpts import MOST_BYTES, joined, most_bytes
from engine.files.reading.mending import ODS_CONTENT, unpacked_size
from engine.files.reading.prescan import sheet_parts
from engine.files.reading.row_syntax import OdsSyntax, XlsxSyntax
from engine.files.reading.sieves import FIRST_SHEETS, Sieves, leading
from engine.files.reading.source import Source, read_source
from engine.files.reading.xml_parts import attributes, chunks
from engine.progress import Progress, unwatched

_OTHER_PART = re.compile(r"mimetype|.*(\.rels|/workbook\d*\.xml|/styles\.xml|manifest\.xml|types\]\.xml)", re.I)
_STRING_END = re.compile(rb"</si>|<si/>")
_XLSX_CLOSING = b"</sheetData></worksheet>"
_EMPTY_SHEET = b"<worksheet><sheetData>" + _XLSX_CLOSING
_ODS_SHEET = b"<table:table "
_ODS_CLOSING = b"</table:table></office:spreadsheet></office:body></office:document-content>"


class ZippedExcerpts:
    def __init__(self, package: zipfile.ZipFile, name: str, progress: Progress) -> None:
        self._package, self._name, self._progress = package, name, progress
        strings = next((part for part in package.namelist() if part.lower().endswith("sharedstrings.xml")), "")
        self._xlsx = XlsxSyntax(_strings(self._chunks(strings)) if strings else ())

    def beginning(self) -> Source:
        return self._made(Sieves({}, self._progress), is_whole=False)

    def sifted(self, sieves: Sieves) -> Source:
        return self._made(sieves, is_whole=True)

    def _made(self, sieves: Sieves, is_whole: bool) -> Source:
        names = dict.fromkeys(self._package.namelist())
        parts: dict[str, Iterable[bytes]] = {name: self._chunks(name) for name in filter(_OTHER_PART.fullmatch, names)}
        if ODS_CONTENT in names:
            parts[ODS_CONTENT] = self._ods_content(sieves, is_whole)
        else:
            sheets = dict(sheet_parts(self._package))
            parts |= dict.fromkeys(sheets.values(), (_EMPTY_SHEET,))
            wanted = sheets if is_whole else leading(sheets)
            ends = {sheet: self._sift(sheet, sheets[sheet], sieves) for sheet in wanted}
            parts |= {sheets[sheet]: self._xlsx_sheet(sheet, end, sieves) for sheet, end in ends.items()}
        room, small = most_bytes(unpacked_size(self._package)) // (1 if is_whole else 2), io.BytesIO()
        with zipfile.ZipFile(small, "w") as written:
            for part, pieces in parts.items():
                written.writestr(part, joined(pieces, room - small.tell()))
        return read_source(small.getvalue(), self._name, unwatched)

    def _sift(self, sheet: str, part: str, sieves: Sieves) -> bytes:
        """Returns what follows the rows of an xlsx sheet."""
        sieve, rest = sieves.begin(sheet, self._xlsx), b""
        for chunk in self._chunks(part):
            rows, rest = _whole_rows(joined((rest, chunk), MOST_BYTES), XlsxSyntax.END)
            sieve.add(rows)
            if sieve.is_done:
                return _XLSX_CLOSING
        return rest

    def _xlsx_sheet(self, sheet: str, end: bytes, sieves: Sieves) -> Iterator[bytes]:
        """Each cell of a plain row has its address, so the rows left out need no stand-in."""
        yield from (self._xlsx.inlined(row) for _, row in sieves.kept(sheet))
        yield end

    def _ods_content(self, sieves: Sieves, is_whole: bool) -> Iterator[bytes]:
        opening, *ends = self._sift_ods(sieves, is_whole)
        yield opening
        for sheet, end in zip(sieves, ends, strict=True):
            following = 0
            yield _ODS_SHEET
            for at, row in sieves.kept(sheet):
                yield OdsSyntax.GAP % (at - following) + row if at > following else row
                following = at + 1
            yield end

    def _sift_ods(self, sieves: Sieves, is_whole: bool) -> Iterator[bytes]:
        """Gives what stands between the sheets' rows. All are in one part, so the beginning ends at a long one."""
        syntax, sieve, rest = OdsSyntax(), None, b""
        for chunk in self._chunks(ODS_CONTENT):
            for at, piece in enumerate(joined((rest, chunk), MOST_BYTES).split(_ODS_SHEET)):
                if at:
                    yield rest
                    sieve = sieves.begin(attributes(piece[: piece.index(b">")]).get("table:name", ""), syntax)
                rows, rest = _whole_rows(piece, syntax.END)
                if sieve and rows:
                    sieve.add(syntax.spelt_out(rows, sieve.width))
                    if sieve.is_done or (not is_whole and len(sieves) > FIRST_SHEETS):
                        yield _ODS_CLOSING
                        return
        yield rest

    def _chunks(self, part: str) -> Iterator[bytes]:
        return chunks(self._package, part, self._progress)


def _strings(pieces: Iterable[bytes]) -> Iterator[list[bytes]]:
    rest = b""
    for piece in pieces:
        *items, rest = _STRING_END.split(joined((rest, piece), MOST_BYTES))
        yield items


def _whole_rows(xml: bytes, end: bytes) -> tuple[bytes, bytes]:
    """And what is left after them."""
    cut = xml.rindex(end) + len(end) if end in xml else 0
    return xml[:cut], xml[cut:]
