"""Edits as plain data. Undo, the journal and merging all work from these."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

from engine.book.rows import FilledColumns

Table = Literal["rows", "entries", "settings"]


class Edit(NamedTuple):
    """One record before and after. `old` is None for an insert, and `new` for a delete."""

    table: Table
    id: Any  # a Row's or Entry's id, or a settings section's name
    old: Any
    new: Any

    def reversed(self) -> "Edit":
        return tuple.__new__(Edit, (self.table, self.id, self.new, self.old))


@dataclass(frozen=True)
class Change:
    """What the book reports once it has applied, undone or redone a step."""

    label: str
    edits: tuple[Edit, ...]
    regrouped: bool  # the step was large, or other rows may have changed word: start afresh

    def of(self, table: Table) -> list[Edit]:
        """The step's edits of rows, of entries or of settings."""
        return self._by_table[table]

    @cached_property
    def of_texts(self) -> list[Edit]:
        """The edits that add or delete a row, or change its word or its sentence. Most large steps have none."""
        return [
            edit
            for edit in self.of("rows")
            if not (edit.old and edit.new) or edit.old.word != edit.new.word or edit.old.sentence != edit.new.sentence
        ]

    @cached_property
    def filled(self) -> FilledColumns:
        """The columns in which the edited rows now have values."""
        return FilledColumns.of([edit.new for edit in self.of("rows") if edit.new])

    @cached_property
    def only_chooses_words(self) -> bool:
        """Whether nothing but rows' context words changed, as at a click. Labels and senses are then as they were."""
        return not self.regrouped and all(
            table == "rows" and old and new and old._replace(context=new.context, clicked=new.clicked) == new
            for table, _, old, new in self.edits
        )

    @cached_property
    def _by_table(self) -> dict[str, list[Edit]]:
        tables: dict[str, list[Edit]] = {"rows": [], "entries": [], "settings": []}
        for edit in self.edits:
            tables[edit.table].append(edit)
        return tables
