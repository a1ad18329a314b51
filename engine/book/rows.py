"""The records that a book holds. They are immutable, so a snapshot copies none of them."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import Any, NamedTuple

from engine.text.tokens import clean, fold

QUESTION = "question"
KEPT = "row"  # the role of a row that would be taken for a note or a total
UNSURE = "unsure"
BULK = "bulk"
AUDIT = "audit"
NONE_OF_THESE = "(none of these)"
WORDNET_KEY = "WordNet key"  # the extra column of the Senses sheet that ties a short name to its WordNet sense
SOURCE = "Source"  # the extra column that says which document a row came from
BEFORE, AFTER = "Text before", "Text after"  # the extra columns that hold a row's neighbouring sentences
GLOSSES = "Senses to choose from"  # the extra column of a share that shows the glosses to someone in Excel
AUDIT_POOL = "Audit pool"  # the extra column that marks the rows that an audit was drawn from


class Row(NamedTuple):
    """One row of the Sentences table. Each text field is its cell's text."""

    id: int = -1  # given by the book, and never reused
    word: str = ""
    sentence: str = ""
    context: str = ""
    sense: str = ""
    role: str = ""
    status: str = ""
    note: str = ""
    key: str = ""  # the user's own Id column
    clicked: str = ""  # which words the context came from, where that is not evident
    extra: Mapping[str, Any] = {}  # the other columns' filled cells by header; never mutated

    @property
    def senses(self) -> tuple[str, ...]:
        return split_senses(self.sense)

    @property
    def is_labelled(self) -> bool:
        """Whether the row has a sense, or is marked "none of these"."""
        return bool(self.senses) or _is(self.sense, NONE_OF_THESE)

    @property
    def is_decided(self) -> bool:
        """Whether its label is a person's own, not one accepted in bulk."""
        return bool(self.sense) and self.is_labelled and not self.is_bulk

    @property
    def has_text(self) -> bool:
        return bool(self.sentence.strip() or self.context.strip())

    @property
    def is_question(self) -> bool:
        return _is(self.role, QUESTION)

    @property
    def is_unsure(self) -> bool:
        return _is(self.status, UNSURE)

    @property
    def is_bulk(self) -> bool:
        return _is(self.status, BULK)

    @property
    def is_audit(self) -> bool:
        """Whether the row was drawn for an audit, to be labelled with no suggestion in sight."""
        return _is(self.status, AUDIT)

    def noting(self, name: str, value: str) -> str:
        """The note, with "Status was checked" or the like added, to keep a value that is about to be written over."""
        return "; ".join(filter(None, [self.note, f"{name} was {value.strip()}"])) if value.strip() else self.note

    @property
    def trains(self) -> bool:
        """Whether the methods learn from the row. A bulk label is a model's guess, which would hide its own error."""
        return bool(self.senses and (self.sentence or self.context)) and not (self.is_question or self.is_bulk)


# The header that each field gets in a column that Sensebook adds, in the order of a new table.
HEADERS = {
    "key": "Id",
    "word": "Word",
    "sentence": "Sentence",
    "context": "Context words",
    "sense": "Sense",
    "role": "Role",
    "status": "Status",
    "note": "Note",
    "clicked": "Clicked words",
}


class FilledColumns(NamedTuple):
    """The columns that have a value in some of a set of rows."""

    fields: set[str]
    extra: list[str]  # headers, in order

    @classmethod
    def of(cls, rows: Sequence[Row]) -> "FilledColumns":
        return cls({field for field in HEADERS if any(map(attrgetter(field), rows))}, extra_headers(rows))


def extra_headers(rows: Iterable[Row]) -> list[str]:
    return list(dict.fromkeys(header for row in rows if row.extra for header in row.extra))


class Entry(NamedTuple):
    """One row of the Senses sheet."""

    id: int = -1
    word: str = ""
    sense: str = ""
    gloss: str = ""
    examples: str = ""  # one to a line, or between semicolons
    related: str = ""  # glosses of related senses, one to a line, for extended Lesk
    extra: Mapping[str, Any] = {}

    @property
    def wordnet_key(self) -> str:
        return clean(str(self.extra.get(WORDNET_KEY, "")))


ENTRY_HEADERS = {
    "word": "Word",
    "sense": "Sense",
    "gloss": "Gloss",
    "examples": "Examples",
    "related": "Related glosses",
}


class Origin(NamedTuple):
    """Where a record stands in its file."""

    sheet: str
    number: int  # as Excel numbers rows


@lru_cache(maxsize=65536)
def split_senses(cell: str) -> tuple[str, ...]:
    """The senses that a Sense cell names, folded. `Book.senses` gives their spelling."""
    return tuple(dict.fromkeys(sense for sense in map(fold, cell.split("|")) if sense and sense != NONE_OF_THESE))


def spelt_senses(cell: str) -> list[str]:
    """The senses that a Sense cell names, as it spells them."""
    return [sense for sense in map(clean, cell.split("|")) if split_senses(sense)]


def join_senses(senses: Iterable[str]) -> str:
    return "|".join(senses)


def _is(cell: str, value: str) -> bool:
    return bool(cell) and fold(cell) == value
