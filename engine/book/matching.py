"""The one matcher: finding the rows of one book in another."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple

from engine.book.book import Book
from engine.book.rows import Row
from engine.text.context import context_features
from engine.text.lemmas import split_word
from engine.text.tokens import fold

Groups = dict[Hashable, tuple[list[Row], list[Row]]]


class Matches(NamedTuple):
    """Row ids of the first book. Those in neither field have no counterpart."""

    pairs: dict[int, int]  # to the row's id in the second book
    ambiguous: set[int]  # the second book has rows like it, but nothing says which one it is


def match_rows(ours: Book, theirs: Book, *, by_cells: bool = False) -> Matches:
    """Pair rows by Id, or else by word, text and target. Repeats pair in order, if both books have as many.

    `by_cells` is for two states of one file, which may have been sorted: repeats are then told apart by their other
    cells. It would pair annotators' rows by their labels, so agreement must not use it.
    """
    pairs = _by_id(ours, theirs)
    taken = set(pairs.values())
    left = [row for row in ours.rows() if row.id not in pairs]
    right = [row for row in theirs.rows() if row.id not in taken]
    if pairs and all(row.key for row in left + right) and not _keys(left) & _keys(right):
        return Matches(pairs, set())
    ambiguous: set[int] = set()
    for mine, others in _grouped(left, right, lambda row: identity(ours, row), lambda row: identity(theirs, row)):
        if by_cells and len(mine) + len(others) > 2:
            mine, others = _pair_equal(mine, others, pairs)
        if len(mine) == len(others) and (not by_cells or len(mine) == 1):
            pairs.update((row.id, other.id) for row, other in zip(mine, others, strict=True))
        elif others:
            ambiguous.update(row.id for row in mine)
    return Matches(pairs, ambiguous)


def identity(book: Book, row: Row) -> tuple[Hashable, ...]:
    """What makes a row the same row in another file: its word, its text, and which occurrence is the target."""
    word = split_word(book.word_of(row))[0]
    if not row.sentence:
        return word, tuple(context_features(row.context))
    text, target = book.sentence(row)
    return word, fold(text), target and fold(text[: target[1]])


def _by_id(ours: Book, theirs: Book) -> dict[int, int]:
    """No pairs at all where the Ids merely count rows, and so name other sentences in the other book."""
    found, reused = [], 0
    for mine, others in _grouped(ours.rows(), theirs.rows(), _key, _key):
        if len(mine) == len(others) == 1 and _key(mine[0]):
            found.append((mine[0], others[0]))
        elif mine and _key(mine[0]):
            # Each word's rows may be numbered from 1.
            for one, two in _grouped(mine, others, ours.word_of, theirs.word_of):
                found += [(one[0], two[0])] if len(one) == len(two) == 1 else []
                reused += len(one) > 1 or len(two) > 1
    differing, strangers = [], set()
    for row, other in [pair for pair in found if _text(pair[0]) != _text(pair[1])]:
        old, new = identity(ours, row), identity(theirs, other)
        is_another_word = old[0] != new[0] and bool(old[0] and new[0])
        # In parts of one book, a number that it uses again may stand once in each, for different rows.
        if old[1] != new[1] and (is_another_word or 10 * reused > len(found)):
            strangers.add(row.id)
        elif old != new:
            differing.append((old, new))
    found = [pair for pair in found if pair[0].id not in strangers]
    if len(differing) > max(1, len(found) // 2):
        return {}
    if differing:
        gained = Counter(identity(theirs, row) for row in theirs.rows())
        gained.subtract(identity(ours, row) for row in ours.rows())
        if any(gained[old] >= 0 or gained[new] <= 0 for old, new in differing):
            return {}
    return {row.id: other.id for row, other in found}


def _pair_equal(mine: list[Row], others: list[Row], pairs: dict[int, int]) -> tuple[list[Row], list[Row]]:
    """Pair repeats whose every cell is the same, and return the rest."""
    found: dict[int, int] = {}
    for same, alike in _grouped(mine, others, _cells, _cells):
        if len(same) <= len(alike):
            found.update((row.id, other.id) for row, other in zip(same, alike, strict=False))
    pairs.update(found)
    taken = set(found.values())
    return [row for row in mine if row.id not in found], [row for row in others if row.id not in taken]


def _grouped(
    left: Iterable[Row], right: Iterable[Row], of_left: Callable[[Row], Hashable], of_right: Callable[[Row], Hashable]
) -> Iterable[tuple[list[Row], list[Row]]]:
    groups: Groups = {}
    for row in left:
        groups.setdefault(of_left(row), ([], []))[0].append(row)
    for row in right:
        if group := groups.get(of_right(row)):
            group[1].append(row)
    return groups.values()


def _key(row: Row) -> str:
    return row.key.strip()


def _keys(rows: list[Row]) -> set[str]:
    return set(map(_key, rows))


def _text(row: Row) -> tuple[str, str]:
    return row.word, row.sentence or row.context


def _cells(row: Row) -> Hashable:
    return row[1:-1], tuple(sorted(map(str, row.extra.items())))
