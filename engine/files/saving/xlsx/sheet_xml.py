"""A sheet's XML as a stream of rows, and its cells. Rows that are left alone are never parsed."""

import html
import math
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from typing import Any, NamedTuple

from engine.files.addresses import column_letters, column_number
from engine.files.ooxml.xstring import xstring
from engine.files.saving.patch import Formula

_OPENING = re.compile(rb"<([\w.-]+:)?sheetData\s*(/?)>")
_ENCODING = re.compile(rb"""<\?xml[^>]*encoding\s*=\s*["'](?!utf-?8)""", re.IGNORECASE)
_ROW_NUMBER = re.compile(rb"""[^>]*?\sr\s*=\s*["'](\d+)""")
_COLUMN = re.compile(rb"""[^>]*?\sr\s*=\s*["']([A-Z]{1,3})\d""")
_STYLE = re.compile(rb"""[^>]*?\ss\s*=\s*["'](\d+)""")
_ATTRIBUTE = re.compile(rb"""([\w:.-]+)\s*=\s*["']([^"']*)["']""")

# A column, its cell's XML before the row number, its style, and the XML before and after a text.
_TextTags = tuple[int, bytes, bytes, bytes, bytes]


class XmlCell(NamedTuple):
    attributes: dict[bytes, bytes]
    content: bytes

    @property
    def style(self) -> bytes:
        return self.attributes.get(b"s", b"")


def attributes(tag: bytes) -> dict[bytes, bytes]:
    return dict(_ATTRIBUTE.findall(tag))


def spelt(pairs: dict[bytes, bytes]) -> bytes:
    """Attributes as they stand in a tag."""
    return b"".join(b' %b="%b"' % pair for pair in pairs.items())


def escaped(text: str) -> str:
    """Text for a cell. What XML cannot hold, and what looks like Excel's escape for that, is escaped Excel's way."""
    if text.isprintable() and not ("&" in text or "<" in text or ">" in text or "_x" in text):
        return text
    return html.escape(xstring(text), quote=False)


class SheetXml:
    """Splits a worksheet into `head`, blocks of rows and `tail`, and reads and writes single rows.

    `tail` is known once `blocks` is exhausted. A row is handled as the text after its `<row`, as `numbered` yields it.
    """

    def __init__(self, chunks: Iterable[bytes]) -> None:
        self._chunks = iter(chunks)
        text = b""
        while not (opening := _OPENING.search(text)):
            chunk = next(self._chunks, None)
            if chunk is None:
                raise ValueError("it has no table of cells in UTF-8")
            text += chunk
        if _ENCODING.match(text):
            raise ValueError("it is not in UTF-8")
        self.prefix = prefix = opening[1] or b""
        self._closing = b"</%bsheetData" % prefix
        self.head, self.tail = text[: opening.start()] + b"<%bsheetData>" % prefix, b""
        self._rest = (self._closing + b">" if opening[2] else b"") + text[opening.end() :]
        self.row_tag, self.row_end = b"<%brow" % prefix, b"</%brow>" % prefix
        self._cell_tag, self._cell_end = b"<%bc" % prefix, b"</%bc>" % prefix
        name = re.escape(prefix)
        self._cell = re.compile(rb"<%bc(?=[\s/>])([^>]*?)(?:/>|>(.*?)</%bc\s*>)" % (name, name), re.DOTALL)
        self._cell_number = re.compile(rb"""(<%bc\s(?:[^>]*?\s)??r\s*=\s*["'][A-Z]+)\d+""" % name)
        self.formula = re.compile(rb"<%bf(?=[\s/>])([^>]*?)(?:/>|>([^<]*)</%bf\s*>)" % (name, name))
        self._filled = re.compile(rb"<%b(?:f[\s/>]|v>[^<]|t(?:\s[^>/]*(?:/[^>])?)?>[^<])" % name)
        self._number = 0
        self._plain_row, self._plain_cell = re.compile(rb'\s*<%brow r="(\d+)"' % name), self._cell_tag + b' r="'
        self._value = b"<%bv>%%b</%bv>" % (prefix, prefix)
        self._text = b'<%bis><%bt xml:space="preserve">%%b</%bt></%bis>' % (prefix, prefix, prefix, prefix)
        self._start = cache(lambda column: self._plain_cell + column_letters(column).encode())
        self._text_tags = lru_cache(256)(self._around_text)

    def blocks(self) -> Iterator[bytes]:
        """The sheet's rows, in runs of whole ones."""
        text = self._rest
        while (end := text.find(self._closing)) < 0:
            if (last := text.rfind(self.row_tag)) > 0:
                yield _plain(text[:last])
                text = text[last:]
            chunk = next(self._chunks, None)
            if chunk is None:
                raise ValueError("it is cut short")
            text += chunk
        self.tail = b"".join([text[end:], *self._chunks])
        yield _plain(text[:end])

    def skip(self, span: range) -> None:
        """Pass over a block without numbering its rows."""
        self._number = span[-1]

    def numbered(self, block: bytes) -> Iterator[tuple[int, bytes]]:
        """Each row of a block, with its number. Blocks must come in order, since a row may leave its number out."""
        for row in block.split(self.row_tag)[1:]:
            if found := _ROW_NUMBER.match(row):
                number = int(found[1])
                if number <= self._number:
                    raise ValueError("its rows are out of order")
                self._number = number
                yield number, row
            else:
                self._number += 1
                yield self._number, b' r="%d"%b' % (self._number, row)

    def has_formula(self, xml: bytes) -> bool:
        return b"<%bf" % self.prefix in xml

    def is_filled(self, xml: bytes) -> bool:
        return bool(self._filled.search(xml))

    def opened(self, row: bytes) -> tuple[dict[bytes, bytes], dict[int, XmlCell]]:
        """A row's attributes, and its cells by column."""
        cells, column = {}, -1
        for tag, content in self._cell.findall(row):
            found = _COLUMN.match(tag)
            column = column_number(found[1].decode()) if found else column + 1
            cells[column] = XmlCell(attributes(tag), content)
        return attributes(row[: row.index(b">")]), cells

    def closed(self, number: int, own: dict[bytes, bytes], cells: dict[int, XmlCell]) -> bytes:
        """A row's XML from its attributes and cells: the reverse of `opened`."""
        parts = [spelt({b"r": b"", **_without(own, b"spans")} | {b"r": b"%d" % number}), b">"]
        for column, cell in sorted(cells.items()):
            place = b'%b r="%b%d"' % (self._cell_tag, column_letters(column).encode(), number)
            end = b">%b</%bc>" % (cell.content, self.prefix) if cell.content else b"/>"
            parts += place, spelt(_without(cell.attributes, b"r")), end
        return b"".join([*parts, self.row_end])

    def renumbered(self, row: bytes, number: int) -> bytes:
        digits = b"%d" % number
        start, end = _ROW_NUMBER.match(row).span(1)  # type: ignore[union-attr]
        return row[:start] + digits + self._cell_number.sub(lambda found: found[1] + digits, row[end:])

    def span(self, block: bytes) -> range | None:
        """The numbers of a block's rows, if it is spelt as nearly all programs spell it, and can be taken on trust."""
        first, last = (self._plain_row.match(block, at) for at in (0, max(block.rfind(self.row_tag), 0)))
        if not first or not last or block.count(self._cell_tag) != block.count(self._plain_cell):
            return None
        return range(int(first[1]), int(last[1]) + 1)

    def may_hold(self, block: bytes, column: int) -> bool:
        """Whether a block that has a `span` has a cell in this column."""
        return self._plain_cell + column_letters(column).encode() in block

    def may_hold_from(self, block: bytes, column: int) -> bool:
        """Whether such a block may have a cell in this column or any to its right."""
        first = column_letters(min(column, 25)).encode()
        return bool(re.search(re.escape(self._plain_cell) + rb"(?:[%b-Z]|[A-Z]{2})" % first, block))

    def extended(self, row: bytes, number: int, values: dict[int, Any], styles: Callable[[int], bytes]) -> bytes:
        """A row with these cells after all its own."""
        digits, parts = b"%d" % number, [row.removesuffix(self.row_end)]
        for column, start, style, opening, closing in self._text_tags(styles, *values):
            if type(value := values[column]) is str and value:  # most cells, so their tags are made only once
                parts += start, digits, opening, escaped(value).encode(), closing
            elif value != "":
                parts += start, digits, self._tail(value, style)
        parts.append(self.row_end)
        return b"".join(parts)

    def spliced(self, row: bytes, number: int, values: dict[int, Any], styles: Callable[[int], bytes]) -> bytes:
        """A row of a block that has a `span`, with these cells in their places. The others are not parsed."""
        digits = b"%d" % number
        head, *own = row.removesuffix(self.row_end).split(self._plain_cell)
        cells = {_column_named(cell[: cell.index(digits)]): self._plain_cell + cell for cell in own}
        for column, value in values.items():
            if (old := cells.get(column)) or value != "":
                style = (found[1] if (found := _STYLE.match(old)) else b"") if old else styles(column)
                cells[column] = self._start(column) + digits + self._tail(value, style)
        return b"".join([head, *map(cells.get, sorted(cells)), self.row_end])  # type: ignore[list-item]

    def cell(self, value: Any, style: bytes) -> XmlCell:
        kind, content = self._content(value)
        return XmlCell({name: text for name, text in ((b"s", style), (b"t", kind)) if text}, content)

    def _around_text(self, styles: Callable[[int], bytes], *columns: int) -> list[_TextTags]:
        opening, _, closing = self._text.partition(b"%b")
        return [
            (at, self._start(at), styles(at), _tag_end(styles(at), b"inlineStr") + opening, closing + self._cell_end)
            for at in sorted(columns)
        ]

    def _tail(self, value: Any, style: bytes) -> bytes:
        """What follows a cell's row number."""
        kind, content = self._content(value)
        return _tag_end(style, kind) + content + self._cell_end

    def _content(self, value: Any) -> tuple[bytes, bytes]:
        if type(value) is float and math.isfinite(value):
            return b"", self._value % repr(value).encode()
        if type(value) is not str:
            if isinstance(value, Formula):
                formula = b"<%bf>%b</%bf>" % (self.prefix, escaped(value.text).encode(), self.prefix)
                kind = b"str" if isinstance(value.value, str) else b""
                return kind, formula + self._value % escaped(str(value.value)).encode()
            if isinstance(value, bool):
                return b"b", self._value % (b"%d" % value)
            if isinstance(value, (int, float)) and math.isfinite(value):
                return b"", self._value % str(value).encode()
        text = str(value)
        return (b"inlineStr", self._text % escaped(text).encode()) if text else (b"", b"")


@cache
def _tag_end(style: bytes, kind: bytes) -> bytes:
    return b'"%b%b>' % (style and b' s="%b"' % style, kind and b' t="%b"' % kind)


@cache
def _column_named(name: bytes) -> int:
    if not re.fullmatch(rb"[A-Z]{1,3}", name):
        raise ValueError("a cell is in the wrong row")
    return column_number(name.decode())


def _without(pairs: dict[bytes, bytes], name: bytes) -> dict[bytes, bytes]:
    return {key: value for key, value in pairs.items() if key != name}


def _plain(block: bytes) -> bytes:
    if b"!" in block and b"<!" in block:
        raise ValueError("it has XML comments or CDATA among its cells")
    return block
