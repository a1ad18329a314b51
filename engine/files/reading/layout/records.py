"""One table as read, a column to each field."""

from dataclasses import dataclass, field
from itertools import repeat
from typing import Any

from engine.book.rows import Origin, Row
from engine.files.addresses import cell_name
from engine.files.document import Problem, SheetTable
from engine.files.reading.formats.grid import check_extent
from engine.files.reading.layout.header_names import TRIPLE
from engine.files.reading.layout.questions import EVERY, Questions

USED = ("word", "sentence", "context", "sense", *TRIPLE)  # the fields that results rest on
NO_EXTRA: dict[str, Any] = {}


@dataclass
class Records:
    """One table as read. `at` is a row's place in it, and so are the row ids of its problems."""

    table: SheetTable
    numbers: list[int]
    questions: Questions
    fields: dict[str, list[str]] = field(default_factory=dict)
    extras: list[dict[str, Any]] | None = None
    problems: list[Problem] = field(default_factory=list)
    counts: dict[int, int] = field(default_factory=dict)  # the rows that are to count more or less than once

    def column(self, name: str) -> list[str]:
        return self.fields.get(name) or [""] * len(self.numbers)

    def rows(self, first_id: int) -> list[Row]:
        columns = [self.fields.get(name) or repeat("") for name in Row._fields[1:-1]]
        ids = range(first_id, first_id + len(self.numbers))
        records = zip(ids, *columns, self.extras or repeat(NO_EXTRA), strict=False)
        # Twice as fast as Row(...). One call of `map` would keep the window's thread waiting until the last row.
        return [tuple.__new__(Row, record) for record in records]

    def name(self, word: str) -> None:
        """Give a word to the rows that name none."""
        self.table.word = word
        self.fields["word"] = [cell if cell.strip() else word for cell in self.column("word")]

    def rewrite(self, at: int, name: str, text: str) -> None:
        """Read a cell as something that it only implies. The next save writes that out, so that no edit can tip it."""
        self.fields[name] = self.column(name)
        self.fields[name][at] = text
        self.table.implied.setdefault(name, set()).add(self.numbers[at])

    def ask(self, topic: str, at: int, column: int, subject: str = EVERY) -> str:
        return self.questions.ask(topic, self.table.sheet, self.numbers[at], column, subject)

    def point_out(self, at: int, column: int, name: str, message: str) -> None:
        self.problems.append(Problem(self.table.sheet, cell_name(self.numbers[at], column), message, at, name))


def book_rows(tables: list[Records]) -> tuple[list[Row], dict[int, Origin], list[Problem]]:
    """The rows of all the tables, where each stands, and their problems."""
    rows: list[Row] = []
    origins: dict[int, Origin] = {}
    problems: list[Problem] = []
    counts: dict[int, int] = {}
    for records in tables:
        first, sheet = len(rows), records.table.sheet
        rows += records.rows(first)
        origins |= {at: tuple.__new__(Origin, (sheet, number)) for at, number in enumerate(records.numbers, first)}
        counts.update({first + at: count for at, count in records.counts.items()})
        problems += [
            each if each.row_id is None else each._replace(row_id=each.row_id + first) for each in records.problems
        ]
    check_extent("With its rows repeated, the table", sum(counts.values()), 1)
    for at, count in counts.items():
        rows += [rows[at]._replace(id=len(rows) + copy) for copy in range(count - 1)]
        rows[at] = rows[at] if count else rows[at]._replace(sense="")
    return rows, origins, problems
