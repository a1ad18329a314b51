"""The open book: its records, and the one path by which they change."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice, repeat
from operator import attrgetter, call
from typing import Any, NamedTuple, TypeVar

from engine.book.book_language import LanguageOptions, bears_on_language, sample_texts
from engine.book.edits import Change, Edit
from engine.book.rows import Entry, Origin, Row, spelt_senses
from engine.book.settings import S, SettingsSection, from_json, to_json
from engine.book.words import WordIndex
from engine.support.errors import SensebookError
from engine.text.language import Language
from engine.text.lemmas import split_word
from engine.text.recipes import Recipe
from engine.text.sentence import Sentence, parse
from engine.text.tokens import clean, fold

Listener = Callable[[Change], None]
T = TypeVar("T")
_BLOCK = 1000
_LARGE_STEP = 300  # edits, past which working everything out afresh beats following each


class UndoStep(NamedTuple):
    """The edits that one Undo takes back, and their name in the Edit menu."""

    label: str
    edits: tuple[Edit, ...]


class Book:
    """The rows, the entries of the Senses sheet, and the settings. They change only through `apply`, undo and redo.

    Rows and entries are kept in lists by id, with None where one was deleted. Id order is sheet order.
    """

    def __init__(
        self, rows: Iterable[Row] = (), entries: Iterable[Entry] = (), settings: dict[str, Any] | None = None
    ) -> None:
        self._rows: list[Row | None] = [row if row.id == at else row._replace(id=at) for at, row in enumerate(rows)]
        self._entries: list[Entry | None] = [entry._replace(id=at) for at, entry in enumerate(entries)]
        self.settings: dict[str, Any] = dict(settings or {})
        self.origins: dict[int, Origin] = {}  # by row id; kept up to date by reading and saving
        self.read_only = ""  # why edits are refused, if they are
        self.listeners: list[Listener] = []
        self.recorder: Callable[[tuple[Edit, ...]], None] = unrecorded  # hears of each step before it is made
        self.patiently: Callable[[Callable[[], Any]], Any] = call  # runs slow work that changes nothing
        self._done: list[UndoStep] = []
        self._undone: list[UndoStep] = []
        self._index: WordIndex | None = None
        self._senses: dict[str, dict[str, str]] = {}
        self._glossary: dict[str, list[Entry]] | None = None
        self._options: dict[str, Any] = {}
        self._language: Language | None = None

    # Reading

    def rows(self, word: str | None = None) -> list[Row]:
        """Every row, or one word's, in sheet order."""
        return list(self if word is None else self.each(self.ids(word)))

    def __iter__(self) -> Iterator[Row]:
        return filter(None, self._rows)

    def each(self, ids: Iterable[int]) -> Iterator[Row]:
        """The rows with these ids, less any that have been deleted."""
        return filter(None, map(self._rows.__getitem__, ids))

    def row(self, row_id: int) -> Row:
        row = self.find(row_id)
        if row is None:
            raise KeyError(row_id)
        return row

    def find(self, row_id: int) -> Row | None:
        return self._rows[row_id] if 0 <= row_id < len(self._rows) else None

    def find_entry(self, entry_id: int) -> Entry | None:
        return self._entries[entry_id] if 0 <= entry_id < len(self._entries) else None

    def words(self) -> list[str]:
        """The ambiguous words, folded, in the order of their first rows. "" stands for rows whose word is unknown."""
        return list(self.word_index.ids)

    def ids(self, word: str) -> list[int]:
        """A word's row ids, ascending. The list is the book's own: do not change it."""
        return self.word_index.ids.get(word, [])

    def word_of(self, row: Row) -> str:
        return self.word_index.word_of(row)

    def sentence(self, row: Row) -> Sentence:
        """A row's sentence as plain text, with the place of its target."""
        return parse(row.sentence, self.word_of(row), self.language)

    @property
    def language(self) -> Language:
        if self._language is None:
            self._language = self.option(LanguageOptions).language(*sample_texts(self))
        return self._language

    def settings_with_language(self) -> dict[str, Any]:
        """The settings for a book of some of these rows, which might otherwise seem to be in another language."""
        language = LanguageOptions(self.language.code, self.language.listed_forms)
        return self.settings | {language.SECTION: to_json(language)}

    def entries(self, word: str | None = None) -> list[Entry]:
        """The Senses sheet, or the part of it about one word."""
        if word is None:
            return list(filter(None, self._entries))
        glossary = self.glossary()
        if not word and len(glossary) == 1 and len(self.word_index.ids) <= 1:
            return next(iter(glossary.values()))
        own = glossary.get(word) or glossary.get(split_word(word)[0], [])
        # As with rows, entries that name no word belong to the only one.
        return own + glossary.get("", []) if word and self.word_index.ids.keys() == {word} else own

    def glossary(self) -> dict[str, list[Entry]]:
        """The Senses sheet by folded word."""
        if self._glossary is None:
            self._glossary = {}
            for entry in self.entries():
                if fold(entry.sense):
                    self._glossary.setdefault(fold(entry.word), []).append(entry)
        return self._glossary

    def entry_of(self, word: str, sense: str) -> Entry | None:
        """A sense's line on the Senses sheet, if it has one."""
        return next((entry for entry in self.entries(word) if fold(entry.sense) == fold(sense)), None)

    def senses(self, word: str) -> dict[str, str]:
        """A word's senses, from folded name to first spelling: the Senses sheet's, then the rows'."""
        if word not in self._senses:
            spellings = [clean(entry.sense) for entry in self.entries(word)]
            for cell in dict.fromkeys([row.sense for row in self.rows(word)]):
                spellings += spelt_senses(cell)
            self._senses[word] = {}
            for spelling in spellings:
                self._senses[word].setdefault(fold(spelling), spelling)
        return self._senses[word]

    def option(self, kind: type[S]) -> S:
        """One section of the settings, such as `book.option(BayesOptions)`, with defaults for what is not stored."""
        if kind.SECTION not in self._options:
            option: Any = from_json(kind, self.settings.get(kind.SECTION))
            self._options[kind.SECTION] = replace(option, book_language=self.language) if kind is Recipe else option
        return self._options[kind.SECTION]

    def snapshot(self) -> "Book":
        """A copy with the same ids and no history, for slow work on another thread or process."""
        copy = Book(settings=self.settings)
        copy._rows, copy._entries, copy.origins = self._rows.copy(), self._entries.copy(), self.origins
        copy._language = self.language
        return copy

    def after(self, edits: Sequence[Edit]) -> "Book":
        """A snapshot of the book as these edits would leave it."""
        copy = self.snapshot()
        copy._write(edits)
        if any(map(bears_on_language, edits)):
            copy._language = None
        return copy

    def with_entries(self, entries: Iterable[Entry]) -> "Book":
        """A book with these entries and the same rows, which are shared, so that they need not be grouped again."""
        book = Book(entries=entries, settings=self.settings)
        book._rows, book._index = self._rows, self._index
        return book

    def part(self, words: Sequence[str]) -> "Book":
        """A snapshot with only these words' rows and no origins, which is far less to send to another process."""
        copy = self.snapshot()
        copy.origins = {}
        if len(words) < len(self.word_index.ids):
            copy._index = self.word_index.only(words)
            copy._rows = [None] * len(self._rows)
            for row in self.each(chain.from_iterable(map(self.ids, words))):
                copy._rows[row.id] = row
        return copy

    def __getstate__(self) -> dict[str, Any]:
        rows = self.rows()
        blocks = [_RowBlock(rows[at : at + _BLOCK]) for at in range(0, len(rows), _BLOCK)]
        return self.__dict__ | {"_rows": (len(self._rows), blocks)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        size, blocks = state["_rows"]
        self.__dict__.update(state, _rows=[None] * size)
        for row in chain.from_iterable(blocks):
            self._rows[row.id] = row

    # Making edits, for `apply`

    def inserting(self, record: Row | Entry) -> Edit:
        """An edit that appends a row or entry. Its id is taken now, and is the edit's id."""
        records: list[Any] = self._rows if isinstance(record, Row) else self._entries
        records.append(None)
        return Edit(_table(record), len(records) - 1, None, record._replace(id=len(records) - 1))

    def changing(self, record: Row | Entry, **fields: Any) -> Edit:
        """An edit that gives some fields of a row or entry new values."""
        # Twice as quick as `_replace`, which matters when a sense of 50,000 rows is renamed.
        values = list(record)
        for name, value in fields.items():
            values[record._fields.index(name)] = value
        return tuple.__new__(Edit, (_table(record), record.id, record, tuple.__new__(type(record), values)))

    def deleting(self, record: Row | Entry) -> Edit:
        return Edit(_table(record), record.id, record, None)

    def setting(self, section: SettingsSection) -> Edit:
        """An edit that stores one section of the settings."""
        return Edit("settings", section.SECTION, self.settings.get(section.SECTION), to_json(section))

    # Changing

    def apply(self, label: str, edits: Iterable[Edit]) -> None:
        """Apply edits as one undoable step, named by `label`. Each record may be in one of them only."""
        real = self.gathered(edits)
        if not real:
            return
        if self.read_only:
            raise SensebookError(self.read_only)
        change = self._make(label, real)
        self._done.append(UndoStep(label, real))
        self._undone.clear()
        self._report(change)

    def gathered(self, edits: Iterable[Edit]) -> tuple[Edit, ...]:
        """The edits that change something. Very many are gathered `patiently`, since making them is slow too."""
        edits = iter(edits)
        first = list(islice(edits, _LARGE_STEP))
        return self._at_size(len(first), lambda: tuple(edit for edit in chain(first, edits) if edit.old != edit.new))

    def undo(self) -> None:
        if step := self.last_step:
            back = self._at_size(len(step.edits), lambda: tuple(edit.reversed() for edit in reversed(step.edits)))
            change = self._make(f"Undo {step.label}", back)
            self._undone.append(self._done.pop())
            self._report(change)

    def redo(self) -> None:
        if step := self.next_step:
            change = self._make(*step)
            self._done.append(self._undone.pop())
            self._report(change)

    @property
    def last_step(self) -> UndoStep | None:
        """What Undo would take back. The book is as it was whenever this is the same object as then."""
        return self._done[-1] if self._done else None

    @property
    def next_step(self) -> UndoStep | None:
        return self._undone[-1] if self._undone else None

    def _at_size(self, edits: int, work: Callable[[], T]) -> T:
        """Do the work at once for a few edits, and off the window's thread for many."""
        return self.patiently(work) if edits >= _LARGE_STEP else work()

    def _make(self, label: str, edits: tuple[Edit, ...]) -> Change:
        """Journal a step and write it into the book. Nobody is told yet."""
        if len(edits) < _LARGE_STEP and not self._changes_language(edits):
            self.recorder(edits)
            return Change(label, edits, self._write(edits))

        # A slow step is made on a copy, so the book can be read meanwhile, and then changes all at once.
        def stage() -> tuple[Book, Change]:
            self.recorder(edits)
            copy, change = self.after(edits), Change(label, edits, True)
            if copy.language != self.language:
                copy.language.load()
            copy.words()
            for word in list(self._senses):
                copy.senses(word)
            _ = change.of_texts, change.filled  # kept for the listeners
            return copy, change

        copy, change = self.patiently(stage)
        self._rows, self._entries, self.settings, self._index = copy._rows, copy._entries, copy.settings, copy._index
        self._senses, self._glossary, self._options = copy._senses, copy._glossary, {}
        self._language = copy.language
        return change

    def _changes_language(self, edits: Sequence[Edit]) -> bool:
        return any(map(bears_on_language, edits)) and self.after(edits).language != self.language

    def _report(self, change: Change) -> None:
        for listener in list(self.listeners):
            listener(change)

    def _write(self, edits: Sequence[Edit]) -> bool:
        """Put the edits in place, and say whether the rows must be grouped by word again."""
        regrouped = False
        for edit in edits:
            if edit.table == "rows":
                self._rows[edit.id] = edit.new
                if self._index is None or not self._index.update(edit.old, edit.new):
                    self._index, regrouped = None, True
            elif edit.table == "entries":
                self._entries[edit.id] = edit.new
                self._glossary = None
            else:
                self._store(edit.id, edit.new)
        if regrouped or self._glossary is None:
            self._senses.clear()
        else:
            self._follow_senses(edits)
        return regrouped

    def _store(self, section: str, value: Any) -> None:
        self._options.pop(section, None)
        self.settings.pop(section, None)
        if value is not None:
            self.settings[section] = value

    def _follow_senses(self, edits: Sequence[Edit]) -> None:
        """Forget a word's senses only if they may differ: listing them afresh reads all its rows."""
        for word, cell in dict.fromkeys(self._relabelled(edits)):
            known = self._senses.get(word)
            if known is not None and not self._still_listed(word, cell, known):
                del self._senses[word]

    def _relabelled(self, edits: Sequence[Edit]) -> Iterator[tuple[str, str]]:
        """The word and Sense cell of each row whose label these edits change, before and after."""
        for edit in edits:
            if edit.table == "rows":
                sides = [(self.word_of(row), row.sense) if row else None for row in (edit.old, edit.new)]
                if sides[0] != sides[1]:
                    yield from (side for side in sides if side and side[1])

    def _still_listed(self, word: str, cell: str, known: dict[str, str]) -> bool:
        """Whether a word's known senses still hold, now that a row has gained or lost this Sense cell."""
        spellings = spelt_senses(cell)
        if any(known.get(fold(spelling)) != spelling for spelling in spellings):
            return False
        return cell in map(attrgetter("sense"), self.each(self.ids(word)))

    @property
    def word_index(self) -> WordIndex:
        """The rows grouped by word. It is built when first needed, and then follows the edits."""
        if self._index is None:
            self._index = WordIndex(self.rows(), self.language)
        return self._index


class _RowBlock(list[Row]):
    """Rows that go to another process by column, which is three times as quick as one by one."""

    def __reduce__(self) -> tuple[Any, ...]:
        return _from_columns, tuple(zip(*self, strict=True))


def _from_columns(*columns: Sequence[Any]) -> list[Row]:
    return list(map(tuple.__new__, repeat(Row), zip(*columns, strict=True)))


def _table(record: Row | Entry) -> Any:
    return "rows" if isinstance(record, Row) else "entries"


def unrecorded(edits: tuple[Edit, ...]) -> None:
    """The recorder of a book that has no journal."""
