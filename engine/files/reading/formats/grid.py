"""A sheet's cells, whatever kind of file they came from."""

import datetime
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress, count
from typing import Any, NamedTuple

from engine.files.addresses import cell_name
from engine.files.document import ColumnMapping, Dialect, MergedRange, Problem
from engine.files.reading.formats.cell_styles import Formatting
from engine.support import limits
from engine.support.errors import SensebookError

Cells = Sequence[Any]


class ErrorText(str):
    """What an error cell shows, such as #REF!."""


class TooLarge(SensebookError):
    """A file or sheet is past one of the limits."""


@dataclass
class Grid:
    """One sheet, or the one table of a text file."""

    name: str
    rows: list[Cells]  # from row 1 and column A. An empty row is (), the others are `width` long, an empty cell is ""
    width: int
    merged: list[MergedRange] = field(default_factory=list)
    hidden: bool = False
    lengths: list[int] = field(default_factory=list)  # how many cells each line of a text file had
    uncalculated: set[tuple[int, int]] = field(default_factory=set)  # (row, column) of formulas saved with no value
    formatting: Formatting = field(default_factory=Formatting)
    refusal: TooLarge | None = None  # why its cells were not loaded, if they were not

    def filled(self, after: int = 0, before: int = 0) -> Iterator[int]:
        """The numbers of the rows that hold anything."""
        end = before - 1 if before else len(self.rows)
        return compress(count(after + 1), map(self.rows.__getitem__, range(after, end)))

    def texts(self, number: int) -> list[str]:
        """One row's cells as text, by Excel's row number."""
        row = self.rows[number - 1] if 0 < number <= len(self.rows) else ()
        return [cell if cell.__class__ is str else cell_text(cell) for cell in row] or [""] * self.width

    def merges_at(self, number: int) -> Sequence[MergedRange]:
        """The merged ranges that start or end in a row."""
        return self._merges_by_row.get(number, ())

    @cached_property
    def _merges_by_row(self) -> dict[int, list[MergedRange]]:
        found: dict[int, list[MergedRange]] = {}
        for merge in self.merged:
            for number in {merge.first_row, merge.last_row}:
                found.setdefault(number, []).append(merge)
        return found


class LoadedFile(NamedTuple):
    """A file's sheets, with what its format says about them."""

    format: str  # see `Document.format`
    grids: list[Grid]
    dialect: Dialect = Dialect()
    problems: Sequence[Problem] = ()
    mapping: ColumnMapping | None = None  # where the format itself says which column is which


def cell_text(value: Any) -> str:
    """A cell as Excel shows it in the General format, so that the number 1 and the text 1 are alike."""
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() and abs(value) < 1e20 else f"{value:.15g}"
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    return str(value)


def native(value: Any) -> Any:
    """A cell as a plain Python value."""
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        return int(value)
    return str(value) if isinstance(value, str) else value


def is_date(value: Any) -> bool:
    return isinstance(value, datetime.date | datetime.time | datetime.timedelta)


def sheet_place(name: str, sheet: str) -> str:
    """A file and its sheet, for a message. Other programs than Excel set no bound on a sheet's name."""
    return f"{name}, sheet {sheet[:100]}" if sheet else name


def check_extent(where: str, height: int, width: int, cells_before: int = 0, most_cells: int = 0) -> None:
    """Refuse a sheet that is past the limits, before its cells are given any memory."""
    if height > limits.ROWS:
        raise TooLarge(f"{where} has more than {limits.ROWS:,} rows, the most that Sensebook reads. Split it in parts.")
    if width > limits.COLUMNS:
        raise TooLarge(
            f"{where} has more than {limits.COLUMNS:,} columns, the most that Sensebook reads. "
            "Delete some, or any stray cell far to the right of the table."
        )
    most_cells = most_cells or limits.CELLS
    if cells_before + height * width > most_cells:
        raise TooLarge(
            f"{where} reaches to cell {cell_name(height, width - 1)}, which takes the file past the "
            f"{most_cells:,} cells that Sensebook reads. Clear any stray cell far from the table, or split the file."
        )


def check_size(name: str, size: int, state: str = "") -> None:
    if size > limits.FILE_BYTES:
        raise TooLarge(
            f"{name} takes {size / 1e6:,.0f} MB{state}, and Sensebook reads up to {limits.FILE_BYTES / 1e6:,.0f} MB. "
            "Split it in parts."
        )
