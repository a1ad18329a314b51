"""Rows as each format spells them, for choosing among them unread. The format's own reader says what they hold."""

import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence, Sized
from functools import cache
from html import unescape
from itertools import compress, count, islice
from operator import itemgetter
from typing import Any, NamedTuple, Protocol

from engine import limits
from engine.files.addresses import column_letters
from engine.files.reading.crowds import Key
from engine.files.reading.grid import Cells, Grid, cell_text
from engine.text.tokens import fold

_PROSE = rb"[^ :=<]{1,40}+ ?+" * 7  # seven words with no colon, or as much of a script that has no spaces
_XML_PROSE = rb"(?:%b|[^:=<,;]*+[,;] )" % _PROSE  # or a list
_XLSX_PROSE, _ODS_PROSE = re.compile(rb"<t[^>]*+>" + _XML_PROSE), re.compile(rb"<text:p>" + _XML_PROSE)
# A heading stands alone, and a title that takes several cells has its colon in the first or second.
_PLAIN = rb"\w[^:=<]*+"
_SHARED_PLAIN = re.compile(rb"<si><t>" + _PLAIN + b"</t>$")
_INLINE_PLAIN = re.compile(rb"\s*+<row [^>]*+>" + rb"<c [^>]*+><is><t>%b</t></is></c>" % _PLAIN * 2)
_ODS_PLAIN = re.compile(rb"<table:[^>]*+>" + rb"<table:[^>]*+><text:p>%b</text:p></table:table-cell>" % _PLAIN * 2)
_CELL_END = re.compile(rb"</(?:c|table:table-cell)>")
_TAG = re.compile(rb"<f[ >][^<]*+|<[^>]*+>")  # a formula is no text
_SHARED_NUMBER = re.compile(rb' t="s"[^<>]*+><v>(\d++)</v>')
_SHARED = re.compile(rb' t="s"([^<>]*+)><v>(\d++)</v>')
# Of number-columns-repeated, unless on a row's last empty cells. A rare first letter keeps the search quick.
_ODS_REPEAT = re.compile(
    rb'mns-repeated="(\d{1,5}+)"(?![^>]*+(?<=/)></table:table-row>)'
    rb"([^>]*+>(?:(?<=/>)|<text:p>[^<]*+</text:p></table:table-cell>))"
)


KeyColumns = tuple[int, int]  # of Word and Sense, or -1


class Batch(NamedTuple):
    rows: Sequence[Any]
    ends: Sequence[int]  # where the row after each starts
    spellings: list[Any]  # of each row's Word and Sense cells. None is known for a row that could not be taken apart.
    unusual: list[int]  # those rows, and the long ones


class RowSyntax(Protocol):
    def batch(self, whole_rows: Any, start: int, size: int, width: int, columns: KeyColumns) -> Batch: ...

    def key(self, spelling: Any, columns: KeyColumns) -> Key: ...

    def cells(self, row: Any) -> list[str]:
        """Roughly, the filled ones."""

    def is_record(self, row: Any) -> object:
        """Whether it is plainly no heading or title. Asking is ten times as quick as `cells`."""

    def mentions(self, row: Any, word: str) -> bool: ...


class LoadedSyntax:
    """Of rows that have been loaded as cells, since an xls file cannot be loaded in part."""

    def __init__(self, grid: Grid) -> None:
        self._blank = [""] * grid.width

    def batch(self, whole_rows: list[Cells], start: int, size: int, width: int, columns: KeyColumns) -> Batch:
        rows = whole_rows[start : start + size]
        cells = list(zip(*(row or self._blank for row in rows), strict=True))
        word, sense = (cells[at] if 0 <= at < len(cells) else [""] * len(rows) for at in columns)
        texts = [column for column in cells if str in set(map(type, column))]
        most = limits.SENTENCE_TOKENS // max(len(texts), 1)  # several columns may make one list
        long = {at for column in texts for at in _longer(list(map(str, column)), most)}
        return Batch(rows, range(start + 1, start + size + 1), list(zip(word, sense, strict=True)), sorted(long))

    def key(self, spelling: Cells, columns: KeyColumns) -> Key:
        return Key(*(fold(cell_text(cell)) for cell in spelling))

    def cells(self, row: Cells) -> list[str]:
        return _filled(map(cell_text, row))

    def is_record(self, row: Cells) -> object:
        return any(isinstance(cell, str) and cell.count(" ") > 5 and ":" not in cell for cell in row)

    def mentions(self, row: Cells, word: str) -> bool:
        return any(isinstance(cell, str) and word in cell for cell in row)


class _ByteSyntax(ABC):
    _encoding = "utf-8"

    def __init__(self) -> None:
        self._pattern = cache(self.pattern)
        self._text = cache(lambda groups: fold("".join(self.cells(b"".join(filter(None, groups))))))

    @abstractmethod
    def pattern(self, width: int, keys: Collection[int]) -> re.Pattern[bytes]:
        """Matches any one row. Of a plain row, which has nothing past `width`, the groups are its cells in `keys`.

        Of any other row, the last group is the whole.
        """

    @abstractmethod
    def cells(self, row: bytes) -> list[str]: ...

    def batch(self, whole_rows: bytes, start: int, size: int, width: int, columns: KeyColumns) -> Batch:
        found = list(islice(self._pattern(width, columns).finditer(whole_rows, start), size))
        rows, spellings = list(map(itemgetter(0), found)), list(map(re.Match.groups, found))
        odd = list(compress(count(), map(itemgetter(-1), spellings)))
        for at in odd:
            spellings[at] = ()
        unusual = sorted({*odd, *_longer(rows, limits.SENTENCE_BYTES)})
        return Batch(rows, list(map(re.Match.end, found)), spellings, unusual)

    def key(self, spelling: tuple[bytes | None, ...], columns: KeyColumns) -> Key:
        word, sense = columns
        half = 0 if min(columns) < 0 else len(spelling) // 2
        left, right = self._text(spelling[:half]), self._text(spelling[half:])
        return Key(left, right) if word < sense else Key(right, left)

    def mentions(self, row: bytes, word: str) -> bool:
        return row.find(word.encode(self._encoding)) >= 0  # twice as quick as `in`


class TextSyntax(_ByteSyntax):
    def __init__(self, separator: str, encoding: str, spaced: bool) -> None:
        super().__init__()
        self._separator, self._encoding = separator, encoding
        self._quote = b' *+"' if spaced else b'"'
        sign = re.escape(separator.encode())
        plain = rb'"?\w[^%b:="]*+"?' % sign
        listed = rb'"[^":=,;]*+[,;] |[^%b":=,]*+(?!%b), ' % (sign, sign)
        self._record = re.compile(rb"(?:^|%b)(?:%b|%b)|^%b%b%b(?![:=])" % (sign, _PROSE, listed, plain, sign, plain))

    def pattern(self, width: int, keys: Collection[int]) -> re.Pattern[bytes]:
        separator, end = re.escape(self._separator.encode()), rb"(?:\r\n?|\n|\Z)"
        cell = rb'(?>%b(?>[^"]*+(?:""[^"]*+)*)"|(?!%b)[^%b\r\n]*+)' % (self._quote, self._quote, separator)
        parted = rb"%b(?>%b|(?=[\r\n]|\Z))" % (cell, separator)
        cells = (b"(%b)" % parted if at in keys else parted for at in range(width))
        odd = rb"(%b(?>(?:%b%b)*)%b|[^\r\n]*+%b)" % (cell, separator, cell, end, end)
        return re.compile(rb"(?!\Z)(?:%b%b|%b)" % (b"".join(cells), end, odd))

    def cells(self, row: bytes) -> list[str]:
        return _filled(row.decode(self._encoding, "replace").replace('"', "").split(self._separator))

    def is_record(self, row: bytes) -> object:
        return self._record.search(row)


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

    def is_record(self, row: bytes) -> object:
        numbers = _SHARED_NUMBER.findall(row)
        if len(numbers) > 1 and self._is_plain(numbers[0]) and self._is_plain(numbers[1]):
            return True
        for number in numbers:
            if _XLSX_PROSE.search(self._strings[int(number)]):
                return True
        return _XLSX_PROSE.search(row) or _INLINE_PLAIN.match(row)

    def mentions(self, row: bytes, word: str) -> bool:
        spelt = word.encode()
        for number in _SHARED_NUMBER.findall(row):
            if self._strings[int(number)].find(spelt) >= 0:
                return True
        return row.find(spelt) >= 0

    def _is_plain(self, number: bytes) -> object:
        return _SHARED_PLAIN.search(self._strings[int(number)])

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
        return _xml_cells(row[max(row.find(b"<"), 0) :])  # the first row starts inside its sheet's tag

    def is_record(self, row: bytes) -> object:
        return _ODS_PROSE.search(row) or _ODS_PLAIN.match(row)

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


def _longer(texts: Sequence[Sized], most: int) -> list[int]:
    return [at for at, text in enumerate(texts) if len(text) > most] if max(map(len, texts), default=0) > most else []
