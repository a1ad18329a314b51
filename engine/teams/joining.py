"""Gathering the rows, senses and labels of a team's files into one list of each."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import count
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from engine.book.book import Book
from engine.book.labelling_options import LabellingOptions
from engine.book.master_columns import NO_LABEL
from engine.book.matching import match_rows
from engine.book.rows import AFTER, BEFORE, GLOSSES, HEADERS, Entry, Row, spelt_senses
from engine.files.document import Problem
from engine.support.wording import counted
from engine.teams.annotators import Annotator, Label, column_labels, is_master, name_of, with_note
from engine.teams.share_ids import SHARE_ID, row_codes
from engine.teams.splitting import share_prefix
from engine.text.tokens import clean, fold


class ReturnedFile(NamedTuple):
    book: Book
    path: Path | None = None
    columns: Sequence[str] = ()  # its annotators' columns, where those are known
    sense_header: str = HEADERS["sense"]  # what the file calls its Sense column
    comments: Mapping[int, str] = {}  # those on its cells, by row id
    problems: Sequence[Problem] = ()  # those met in reading it

    @property
    def file(self) -> str:
        return self.path.name if self.path else "the open book"

    @property
    def annotator(self) -> str:
        if name := clean(self.book.option(LabellingOptions).annotator):
            return name
        if not self.path:
            return "Me"
        # A share that was saved as CSV has lost its settings, but not the end of its name.
        return self.path.stem.rpartition(" - ")[2] if self._has_glosses else self.path.stem

    @property
    def is_share(self) -> bool:
        """Whether it is one annotator's part of a split book: by its column of glosses, or else by its name."""
        if self._has_glosses:
            return True
        is_named = not self.path or f" - {self.annotator}" in self.path.stem
        return is_named and self.book.option(LabellingOptions).blind

    @property
    def _has_glosses(self) -> bool:
        first = self.book.find(0)
        return first is not None and GLOSSES in first.extra


class JoinedFiles:
    """Rows are numbered by their place in `rows`. The first file gives them their order, and their other cells."""

    def __init__(self, by_codes: bool) -> None:
        """With `by_codes`, rows are matched by the codes that stand for their Ids in a share."""
        self.rows: list[Row] = []
        self.annotators: list[Annotator] = []
        self.warnings: list[str] = []
        self.listed: dict[tuple[str, str], Entry] = {}  # the Senses sheets, by word and folded sense
        self._by_codes = by_codes
        self._master_annotators = 0  # how many of the first annotators are a master's columns
        self._first_path: Path | None = None
        self._as_matched: list[Row] = []  # the same rows, with the Ids that they are matched by

    def add(self, source: ReturnedFile, columns: Sequence[str]) -> None:
        """`columns` are those of its annotators. With none, the Sense column is that of the file's one."""
        is_first = not self.rows
        places = self._add_rows(source, columns)
        self._add_senses(source.book, places)
        of_master, rows = is_master(source.book), source.book.rows()
        for column in columns or [HEADERS["sense"]]:
            labels = {at: label for at, label in zip(places, column_labels(rows, column), strict=True) if label}
            if not labels:
                self.warnings += [] if is_first else [f"{source.file} has no labels."]
                continue
            if of_master:
                missing = {at for at, row in zip(places, rows, strict=True) if row.extra.get(column) == NO_LABEL}
            else:
                missing = set(places).difference(labels)
            is_own = column == HEADERS["sense"]
            header = source.sense_header if is_own else column
            if is_own and not columns and self._replace_in_master(source, labels, missing):
                continue
            name = self._unique(source.annotator if is_own and len(columns) < 2 else name_of(header))
            where = f"{source.file}, column {header}" if columns else source.file
            self.annotators.append(Annotator(name, where, labels, missing))
        if is_first and of_master:
            self._master_annotators = len(self.annotators)

    def used_senses(self, book: Book, word: str) -> Counter[str]:
        """How often each sense of a word is given, under its first spelling. `book` holds the joined rows."""
        cells = Counter(map(attrgetter("sense"), book.rows(word)))
        for annotator in self.annotators:
            for label, rows in Counter(map(annotator.labels.get, book.ids(word))).items():
                cells[label.cell if label else ""] += rows
        spellings: dict[str, str] = {}
        counts: Counter[str] = Counter()
        for cell, rows in cells.items():
            for sense in spelt_senses(cell):
                counts[spellings.setdefault(fold(sense), sense)] += rows
        return counts

    def _add_rows(self, source: ReturnedFile, columns: Sequence[str]) -> list[int]:
        """Returns the place of each of the file's rows. Those that are new go at the end."""
        book, name = source.book, source.annotator
        rows = [row if row.word.strip() else row._replace(word=book.word_of(row)) for row in book]
        codes = row_codes(book) if self._by_codes else {}
        as_matched = [row._replace(key=codes[row.id]) for row in rows] if codes else rows
        pairs = self._matched(source, as_matched)
        new = [at for at in range(len(rows)) if at not in pairs]
        pairs.update(zip(new, count(len(self.rows))))
        places = [pairs[at] for at in range(len(rows))]
        self._as_matched += [as_matched[at] for at in new]
        if source.is_share:  # all that an annotator added to their share is theirs, and gets their name below
            self.rows += [rows[at]._replace(note="", extra={}) for at in new]
        else:
            self.rows += [rows[at] for at in new]
        for row, place in zip(rows, places, strict=True):
            joined = self.rows[place]
            if joined is not row and (row.note or row.context or row.extra or row.key != joined.key):
                self.rows[place] = _with_cells_of(joined, row, name, columns)
        for row, place in zip(rows, places, strict=True) if source.comments else ():
            self.rows[place] = with_note(self.rows[place], source.comments.get(row.id, ""), name)
        return places

    def _matched(self, source: ReturnedFile, rows: list[Row]) -> dict[int, int]:
        """From a row's place in the file to its place among the joined rows, for those that are there already."""
        if not self.rows:
            self._first_path = source.path
            return {}
        settings = source.book.settings  # so that both sides are read in one language
        pairs, ambiguous = match_rows(Book(rows, (), settings), Book(self._as_matched, (), settings))
        first = self._first_path
        if ambiguous:
            self.warnings.append(
                f"{source.file} has {counted(len(ambiguous), 'row')} with a repeated sentence "
                "and no Id to tell them apart: kept, but compared with no other row."
            )
        elif not pairs:
            self.warnings.append(f"{source.file} has no row in common with the files before it.")
        elif first and source.file.startswith(share_prefix(first.stem)) and len(pairs) < len(rows):
            self.warnings.append(
                f"{source.file} has {counted(len(rows) - len(pairs), 'row')} not in {first.name}: "
                "added or reworded since, and kept apart."
            )
        return pairs

    def _add_senses(self, book: Book, places: list[int]) -> None:
        if not book.entries():
            return
        place_of = dict(zip((row.id for row in book.rows()), places, strict=True))
        # A file may call a word by another name than the first file did, or by none.
        own = [
            (self.rows[place_of[book.ids(word)[0]]].word, each) for word in book.words() for each in book.entries(word)
        ]
        described = {entry.id for _, entry in own}
        of_other_words = [(entry.word, entry) for entry in book.entries() if entry.id not in described]
        for name, entry in own + of_other_words:
            word = fold(name)
            known = self.listed.setdefault((word, fold(entry.sense)), entry._replace(word=word))
            if entry.gloss and not known.gloss:
                filled = known._replace(gloss=entry.gloss, examples=known.examples or entry.examples)
                self.listed[word, fold(entry.sense)] = filled

    def _replace_in_master(self, source: ReturnedFile, labels: dict[int, Label], missing: set[int]) -> bool:
        """If the master has a column for this file's annotator, the file takes its place."""
        names = [fold(each.name) for each in self.annotators[: self._master_annotators]]
        stem = source.path.stem if source.path else ""
        # A late annotator's copy of a share still has its first owner's name inside.
        own = {fold(stem), fold(stem.rpartition(" - ")[2])} if " - " in stem else {fold(source.annotator)}
        for at, name in enumerate(names):
            if name in own and f"{name} 2" not in names:
                earlier = self.annotators[at]
                kept = {place: label for place, label in earlier.labels.items() if place not in missing}
                missing = missing | earlier.missing.difference(labels)
                self.annotators[at] = Annotator(earlier.name, source.file, kept | labels, missing)
                self.warnings.append(f"{source.file} takes the place of {earlier.name}’s earlier labels.")
                return True
        return False

    def _unique(self, name: str) -> str:
        taken = {fold(annotator.name) for annotator in self.annotators}
        names = [name, *(f"{name} {number}" for number in range(2, len(taken) + 2))]
        return next(each for each in names if fold(each) not in taken)


def _with_cells_of(row: Row, other: Row, name: str, compared: Sequence[str]) -> Row:
    """A row with what one annotator's copy adds to it: an Id, a note, context words, and columns of their own."""
    extra = dict(row.extra)
    for header, value in other.extra.items():
        if header in (BEFORE, AFTER):
            extra.setdefault(header, value)
        elif header != GLOSSES and header not in compared and extra.get(header) != value:
            extra[f"{header}, by {name}"] = value
    if row.key and other.key not in ("", row.key):
        extra.setdefault(SHARE_ID, other.key)
    context = row if row.context else other
    row = row._replace(key=row.key or other.key, context=context.context, clicked=context.clicked, extra=extra)
    return with_note(row, other.note, name)
