"""Rows as each format spells them, for choosing among them unread. The format's own reader says what they hold."""

import re
from collections.abc import Collection, Iterable, Iterator
from html import unescape
from typing import Protocol

from engine import limits
from engine.files.addresses import column_letters

_PROSE = rb"[^ :=<]{1,40}+ ?+" * 7  # seven words with no colon, or as much of a script that has no spaces
_XLSX_PROSE, _ODS_PROSE = re.compile(rb"<t[^>]*+>" + _PROSE), re.compile(rb"<text:p>" + _PROSE)
_CELL_END = re.compile(rb"</(?:c|table:table-cell)>")
_TAG = re.compile(rb"<f[ >][^<]*+|<[^>]*+>")  # a formula is no text
_SHARED = re.compile(rb' t="s"([^<>]*+)><v>(\d++)</v>')
# Of number-columns-repeated, unless on a row's last empty cells. A rare first letter keeps the search quick.
_ODS_REPEAT = re.compile(
    rb'mns-repeated="(\d{1,5}+)"(?![^>]*+(?<=/)></table:table-row>)'
    rb"([^>]*+>(?:(?<=/>)|<text:p>[^<]*+</text:p></table:table-cell>))"
)


class RowSyntax(Protocol):
    def pattern(self, width: int, keys: Collection[int]) -> re.Pattern[bytes]:
        """Matches any one row. Of a plain row, which has nothing past `width`, the groups are its cells in `keys`.

        Of any other row, the last group is the whole.
        """

    def cells(self, rows: list[bytes]) -> Iterator[list[str]]:
        """Roughly, the filled cells of each row."""

    def has_prose(self, row: bytes) -> object:
        """Whether a cell starts as no heading or title does. Asking is ten times as quick as `cells`."""


class TextSyntax:
    def __init__(self, separator: str, encoding: str, spaced: bool) -> None:
        self._separator, self._encoding = separator, encoding
        self._quote = b' *+"' if spaced else b'"'
        self._prose = re.compile(rb"(?:^|%b)%b" % (re.escape(separator.encode()), _PROSE))

    def pattern(self, width: int, keys: Collection[int]) -> re.Pattern[bytes]:
        separator, end = re.escape(self._separator.encode()), rb"(?:\r\n?|\n|\Z)"
        cell = rb'(?>%b(?>[^"]*+(?:""[^"]*+)*)"|(?!%b)[^%b\r\n]*+)' % (self._quote, self._quote, separator)
        parted = rb"%b(?>%b|(?=[\r\n]|\Z))" % (cell, separator)
        cells = (b"(%b)" % parted if at in keys else parted for at in range(width))
        odd = rb"(%b(?>(?:%b%b)*)%b|[^\r\n]*+%b)" % (cell, separator, cell, end, end)
        return re.compile(rb"(?!\Z)(?:%b%b|%b)" % (b"".join(cells), end, odd))

    def cells(self, rows: list[bytes]) -> Iterator[list[str]]:
        texts = (row.decode(self._encoding, "replace").replace('"', "") for row in rows)
        return (_filled(text.split(self._separator)) for text in texts)

    def has_prose(self, row: bytes) -> object:
        return self._prose.search(row)


class XlsxSyntax:
    END = b"</row>"

    def __init__(self, strings: Iterable[list[bytes]]) -> None:
        """`strings` is the file's shared text, which its cells refer to by number."""
        self._strings: list[bytes] = []
        self._long: list[bytes] = []
        for items in strings:
            if max(map(len, items), default=0) > limits.SENTENCE_BYTES:
                sizes = enumerate(map(len, items), len(self._strings))
                self._long += [b"%d" % number for number, size in sizes if size > limits.SENTENCE_BYTES]
            self._strings += items

    def pattern(self, width: int, keys: Collection[int]) -> re.Pattern[bytes]:
        short = b"(?!(?:%b)<)" % b"|".join(self._long[:100]) if self._long else b""
        usual = rb"<v>%b[^<]*+</v></c>|<is><t[^>]*+>[^<]*+</t></is></c>" % short
        value = rb"%b|<is>%b/c>|(?:<v ?/>)?</c>" % (usual, _within(self.END))
        formula = rb"<f[^>]*+>(?:(?<=/>)|[^<]*+</f>)"
        key = rb'(<c) r="%%b\d++"([^>]*+>)(?:(?<=/>)|(?:%b|)(%b))' % (formula, value)
        other = rb'<c r="%%b\d[^>]*+>(?:%b|(?<=/>)|(?:%b|)(?:%b))' % (usual, formula, value)
        cells = (b"(?>%b|)" % (key if at in keys else other) % column_letters(at).encode() for at in range(width))
        return _xml_row(rb"<row [^>]*+>%b(?>(?:<c [^>]*+(?<=/)>)*)" % b"".join(cells), self.END)

    def cells(self, rows: list[bytes]) -> Iterator[list[str]]:
        return _xml_cells(map(self.inlined, rows))

    def has_prose(self, row: bytes) -> object:
        for _, number in _SHARED.findall(row):
            if _XLSX_PROSE.search(self._strings[int(number)]):
                return True
        return _XLSX_PROSE.search(row)

    def inlined(self, xml: bytes) -> bytes:
        """With each shared string in the cell that refers to it."""
        return _SHARED.sub(self._inline, xml)

    def _inline(self, cell: re.Match[bytes]) -> bytes:
        return b' t="inlineStr"%b><is>%b</is>' % (cell[1], self._strings[int(cell[2])].partition(b"<si>")[2])


class OdsSyntax:
    END = b"</table:table-row>"
    GAP = b'<table:table-row table:number-rows-repeated="%d"><table:table-cell/></table:table-row>'

    def pattern(self, width: int, keys: Collection[int]) -> re.Pattern[bytes]:
        """A row that repeats is odd, so that each row left out counts as one."""
        row = rb'<table:table-row(?: table:style-name="[^"]*+">|(?![^>]*repeated)(?: [^>]*+)?(?<!/)>)'
        value = rb"<text:p>[^<]*+</[^>]*+></[^>]*+>|%b/table:table-cell>" % _within(self.END)
        cell = rb"(?><table:[^>]*+>(?:(?<=/>)|%b)|)"
        cells = (cell % (b"(%b)" % value if at in keys else value) for at in range(width))
        return _xml_row(row + b"".join(cells) + rb"(?:<table:[^>]*+(?<=/)>)*", self.END)

    def cells(self, rows: list[bytes]) -> Iterator[list[str]]:
        return _xml_cells(rows)

    def has_prose(self, row: bytes) -> object:
        return _ODS_PROSE.search(row)

    def spelt_out(self, xml: bytes, width: int) -> bytes:
        """With cells that repeat written one by one, as far as the table goes, so that they can be counted."""

        def cells(repeat: re.Match[bytes]) -> bytes:
            single = min(int(repeat[1]) - 1, width, 30)
            counts = [1] * single + [int(repeat[1]) - single]
            return b"<table:table-cell table:number-colu".join(b'mns-repeated="%d"%b' % (n, repeat[2]) for n in counts)

        return _ODS_REPEAT.sub(cells, xml)


def _xml_row(plain: bytes, end: bytes) -> re.Pattern[bytes]:
    return re.compile(rb"\s*+%b%b|(.*?%b)" % (plain, end, end), re.DOTALL)


def _within(row_end: bytes) -> bytes:
    """As few tags as will do, up to the `<` of another in the same row."""
    return rb"(?:[^<]*+<(?!%b))+?" % row_end[1:]


def _xml_cells(rows: Iterable[bytes]) -> Iterator[list[str]]:
    return (_filled(unescape(_TAG.sub(b"", _CELL_END.sub(b"\0", row)).decode()).split("\0")) for row in rows)


def _filled(cells: list[str]) -> list[str]:
    return list(filter(str.strip, cells))
