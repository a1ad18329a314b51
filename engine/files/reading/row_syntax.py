"""Rows as each format spells them, for choosing among them unread. The format's own reader says what they hold."""

import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Sequence, Sized
from functools import cache
from html import unescape
from itertools import compress, count, islice
from operator import itemgetter
from typing import Any, NamedTuple, Protocol

from engine import limits
from engine.files.addresses import column_letters
from engine.files.document import Table
from engine.files.reading.crowds import Key
from engine.files.reading.grid import Cells, cell_text
from engine.text.tokens import fold

_BATCH = 4096
_PROSE = rb"[^ :=<]{1,40}+ ?+" * 7  # seven words with no colon, or as much of a script that has no spaces
_XML_PROSE = rb"(?:%b|[^:=<,;]*+[,;] )" % _PROSE  # or a list
_XLSX_PROSE, _ODS_PROSE = re.compile(rb"<t[^>]*+>" + _XML_PROSE), re.compile(rb"<text:p>" + _XML_PROSE)
_CELL_END = re.compile(rb"</(?:c|table:table-cell)>")
_TAG = re.compile(rb"<f[ >][^<]*+|<[^>]*+>")  # a formula is no text
_SHARED = re.compile(rb' t="s"([^<>]*+)><v>(\d++)</v>')
# Of number-columns-repeated, unless on a row's last empty cells. A rare first letter keeps the search quick.
_ODS_REPEAT = re.compile(
    rb'mns-repeated="(\d{1,5}+)"(?![^>]*+(?<=/)></table:table-row>)'
    rb"([^>]*+>(?:(?<=/>)|<text:p>[^<]*+</text:p></table:table-cell>))"
)


class Batch(NamedTuple):
    rows: Sequence[Any]
    spellings: list[Any]  # of each row's Word and Sense cells
    unusual: list[int]  # the long rows, and those that could not be taken apart


class RowSyntax(Protocol):
    def batches(self, whole_rows: Any, table: Table | None) -> Iterator[Batch]: ...

    def key(self, spelling: Any, table: Table) -> Key: ...

    def cells(self, row: Any) -> list[str]:
        """Roughly, the filled ones."""

    def has_prose(self, row: Any) -> object:
        """Whether a cell starts as no heading or title does. Asking is ten times as quick as `cells`."""


class LoadedSyntax:
    """Of rows that have been loaded as cells, since an xls file cannot be loaded in part."""

    def batches(self, whole_rows: list[Cells], table: Table | None) -> Iterator[Batch]:
        columns = table.columns if table else {}
        texts = (*columns.get("sentence", ()), *columns.get("context", ()))
        for start in range(0, len(whole_rows), _BATCH):
            rows = whole_rows[start : start + _BATCH]
            words, senses = (_column(rows, columns.get(name, ())) for name in Key._fields)
            most = limits.SENTENCE_TOKENS // max(len(texts), 1)
            long = {at for column in texts for at in _longer(list(map(str, _column(rows, (column,)))), most)}
            yield Batch(rows, list(zip(words, senses, strict=True)), sorted(long))

    def key(self, spelling: Cells, table: Table) -> Key:
        return Key(*(fold(cell_text(cell)) for cell in spelling))

    def cells(self, row: Cells) -> list[str]:
        return _filled(map(cell_text, row))

    def has_prose(self, row: Cells) -> object:
        return any(isinstance(cell, str) and cell.count(" ") > 5 and ":" not in cell for cell in row)


class _ByteSyntax(ABC):
    def __init__(self) -> None:
        self._pattern = cache(self.pattern)
        self._text = cache(lambda cell: fold("".join(self.cells(cell))))

    @abstractmethod
    def pattern(self, width: int, keys: Collection[int]) -> re.Pattern[bytes]:
        """Matches any one row. Of a plain row, which has nothing past `width`, the groups are its cells in `keys`.

        Of any other row, the last group is the whole.
        """

    @abstractmethod
    def cells(self, row: bytes) -> list[str]: ...

    def batches(self, whole_rows: bytes, table: Table | None) -> Iterator[Batch]:
        found = self._pattern(table.width if table else 0, _key_columns(table)).finditer(whole_rows)
        while matches := list(islice(found, _BATCH if table else 1)):
            rows, spellings = list(map(itemgetter(0), matches)), list(map(re.Match.groups, matches))
            odd = list(compress(count(), map(itemgetter(-1), spellings)))
            for at in odd:
                spellings[at] = ()
            yield Batch(rows, spellings, sorted({*odd, *_longer(rows, limits.SENTENCE_BYTES)}))

    def key(self, spelling: tuple[bytes | None, ...], table: Table) -> Key:
        columns = _key_columns(table) if spelling else ()
        size = (len(spelling) - 1) // max(len(columns), 1)  # the groups that a cell takes
        cells = {column: spelling[at * size :][:size] for at, column in enumerate(columns)}
        word, sense = (cells.get(table.columns.get(name, (-1,))[0], ()) for name in Key._fields)
        return Key(self._text(b"".join(filter(None, word))), self._text(b"".join(filter(None, sense))))


class TextSyntax(_ByteSyntax):
    def __init__(self, separator: str, encoding: str, spaced: bool) -> None:
        super().__init__()
        self._separator, self._encoding = separator, encoding
        self._quote = b' *+"' if spaced else b'"'
        sign = re.escape(separator.encode())
        self._prose = re.compile(rb'(?:^|%b)(?:%b|"[^":=,;]*+[,;] |[^%b":=,]*+(?!%b), )' % (sign, _PROSE, sign, sign))

    def pattern(self, width: int, keys: Collection[int]) -> re.Pattern[bytes]:
        separator, end = re.escape(self._separator.encode()), rb"(?:\r\n?|\n|\Z)"
        cell = rb'(?>%b(?>[^"]*+(?:""[^"]*+)*)"|(?!%b)[^%b\r\n]*+)' % (self._quote, self._quote, separator)
        parted = rb"%b(?>%b|(?=[\r\n]|\Z))" % (cell, separator)
        cells = (b"(%b)" % parted if at in keys else parted for at in range(width))
        odd = rb"(%b(?>(?:%b%b)*)%b|[^\r\n]*+%b)" % (cell, separator, cell, end, end)
        return re.compile(rb"(?!\Z)(?:%b%b|%b)" % (b"".join(cells), end, odd))

    def cells(self, row: bytes) -> list[str]:
        return _filled(row.decode(self._encoding, "replace").replace('"', "").split(self._separator))

    def has_prose(self, row: bytes) -> object:
        return self._prose.search(row)


class XlsxSyntax(_ByteSyntax):
    END = b"</row>"

    def __init__(self, strings: Iterable[list[bytes]]) -> None:
        """`strings` is the file's shared text, which its cells refer to by number."""
        super().__init__()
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

    def cells(self, row: bytes) -> list[str]:
        return _xml_cells(self.inlined(row))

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


class OdsSyntax(_ByteSyntax):
    END = b"</table:table-row>"
    GAP = b'<table:table-row table:number-rows-repeated="%d"><table:table-cell/></table:table-row>'

    def pattern(self, width: int, keys: Collection[int]) -> re.Pattern[bytes]:
        """A row that repeats is odd, so that each row left out counts as one."""
        row = rb'<table:table-row(?: table:style-name="[^"]*+">|(?![^>]*repeated)(?: [^>]*+)?(?<!/)>)'
        value = rb"<text:p>[^<]*+</[^>]*+></[^>]*+>|%b/table:table-cell>" % _within(self.END)
        cell = rb"(?><table:[^>]*+>(?:(?<=/>)|%b)|)"
        cells = (cell % (b"(%b)" % value if at in keys else value) for at in range(width))
        return _xml_row(row + b"".join(cells) + rb"(?:<table:[^>]*+(?<=/)>)*", self.END)

    def cells(self, row: bytes) -> list[str]:
        return _xml_cells(row)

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


def _xml_cells(row: bytes) -> list[str]:
    return _filled(unescape(_TAG.sub(b"", _CELL_END.sub(b"\0", row)).decode()).split("\0"))


def _filled(cells: Iterable[str]) -> list[str]:
    return list(filter(str.strip, cells))


def _key_columns(table: Table | None) -> tuple[int, ...]:
    return tuple(sorted(at for name in Key._fields for at in table.columns.get(name, ()))) if table else ()


def _column(rows: list[Cells], places: tuple[int, ...]) -> list[Any]:
    at = places[0] if places else limits.COLUMNS
    return [row[at] if at < len(row) else "" for row in rows]


def _longer(texts: Sequence[Sized], most: int) -> list[int]:
    return [at for at, text in enumerate(texts) if len(text) > most] if max(map(len, texts)) > most else []
