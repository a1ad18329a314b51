"""The Senses sheet."""

from engine.book.rows import ENTRY_HEADERS, Entry, Origin
from engine.files.document import Table
from engine.files.reading.content import sample
from engine.files.reading.grid import Grid, cell_text
from engine.files.reading.headers import HINT, entry_field, meaning
from engine.files.reading.layout import Layout, top_rows
from engine.files.reading.tables import merged_down, other_columns
from engine.files.settings_sheet import SENSES_SHEET
from engine.text.tokens import clean, fold


def senses_sheet(grids: list[Grid]) -> tuple[Grid, Layout] | None:
    """The sheet with Sensebook's name for it, or else one that glosses each sense once."""
    for grid in sorted(grids, key=lambda grid: not is_named_senses(grid)):
        layout = _layout(grid)
        if layout and (is_named_senses(grid) or _is_glossary(grid, layout)):
            return grid, layout
    return None


def is_named_senses(grid: Grid) -> bool:
    return fold(grid.name) == fold(SENSES_SHEET)


def read_senses(grid: Grid, layout: Layout) -> tuple[Table, list[Entry], dict[int, Origin]]:
    filled = list(grid.filled(layout.header_row))
    repeated = [number for number in filled if list(map(clean, grid.texts(number))) == layout.headers]
    numbers = sorted(set(filled).difference(repeated))
    rows = merged_down(grid, layout, numbers)
    columns = {name: layout.columns(name) for name in ENTRY_HEADERS if name in layout.roles}
    extra, extras = other_columns(layout, rows)
    entries = []
    for at, row in enumerate(rows):
        texts = {name: cell_text(row[places[0]]) for name, places in columns.items()}
        entries.append(Entry(at, **texts, extra=extras[at] if extras else {}))
    last_row = numbers[-1] if numbers else layout.header_row
    merged = grid.merges_at(layout.header_row)
    table = Table(grid.name, layout.header_row, last_row, columns, extra, "", merged, repeated, grid.width)
    return table, entries, {at: Origin(grid.name, number) for at, number in enumerate(numbers)}


def _layout(grid: Grid) -> Layout | None:
    for number in top_rows(grid):
        headers = [clean(text) for text in grid.texts(number)]
        fields = list(map(entry_field, headers))
        if "sense" in fields and len(set(fields) - {""}) > 1:
            others = (meaning(header) for header, name in zip(headers, fields, strict=True) if not name)
            if any(found.role in ("sentence", "context") and found.rank > HINT for found in others):
                return None
            return Layout(number, headers, [name if fields.index(name) == at else "" for at, name in enumerate(fields)])
    return None


def _is_glossary(grid: Grid, layout: Layout) -> bool:
    columns = sample(grid, layout.header_row)
    senses = list(zip(*(columns[at] for at in layout.columns("word", "sense")), strict=True))
    return "gloss" in layout.roles and len(set(senses)) == len(senses)
