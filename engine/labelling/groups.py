"""Groups of like rows, which show a word's senses before any is named. `finding_groups` makes them."""

from collections import Counter
from operator import attrgetter
from string import ascii_uppercase
from typing import TYPE_CHECKING, NamedTuple

from engine.book.book import Book
from engine.book.rows import Row
from engine.labelling.labels import takes_bulk
from engine.support.progress import Progress, unwatched

if TYPE_CHECKING:
    import numpy as np

_MOST_ALIKE = 200
_label_cells = attrgetter("sense", "status", "role")


class Group(NamedTuple):
    ids: list[int]  # its rows, the most typical first
    keywords: list[str]  # what tells it from the other groups

    @property
    def example(self) -> int:
        return self.ids[0]


class Grouping(NamedTuple):
    """All that the window shows of one word's groups."""

    groups: list[Group]  # largest first
    points: list[dict[int, tuple[float, float]]]  # each group's places on the map, from 0 to 1, by row id; or a sample
    unseen_first: list[int]  # row ids, in the order most likely to meet new senses
    ids: "np.ndarray"  # ascending
    vectors: "np.ndarray"  # one for each id, as bytes
    helpful_addon: str  # the name of an encoder that would make better groups, if it is not installed

    def like(self, row_id: int) -> list[int]:
        """A row, then the rows most like it. Empty for a row that was not grouped."""
        own = self.vectors[self.ids == row_id]
        if not len(own):
            return []
        likeness = self.vectors @ own[0].astype("float32")
        nearest = self.ids[(-likeness).argsort(kind="stable")[:_MOST_ALIKE]]
        return [row_id, *nearest[nearest != row_id].tolist()]


class GroupState(NamedTuple):
    """How far a group has been labelled."""

    sense: str  # folded: the commonest that a person gave its rows, and of equals the most typical row's
    agreeing: int  # rows to which a person gave that sense
    others: int  # and any other
    open: int  # rows that accepting the sense would change


def group_letter(place: int) -> str:
    """Groups go by letters, since numbers are the senses' keys."""
    return ascii_uppercase[place]


def group_state(book: Book, group: Group) -> GroupState:
    # Rows with the same cells count alike, so each kind is judged once. A list, unlike `map`, gives way to the window.
    kinds = [
        (Row(sentence="any", sense=sense, status=status, role=role), count)
        for (sense, status, role), count in Counter([_label_cells(row) for row in book.each(group.ids)]).items()
    ]
    given = Counter[str]()
    for row, count in kinds:
        if row.trains:
            given[row.senses[0]] += count
    sense = max(given, key=given.__getitem__, default="")
    changing = sum(count for row, count in kinds if takes_bulk(row) and row.senses != (sense,))
    return GroupState(sense, given[sense], given.total() - given[sense], changing)


def grouping(book: Book, word: str, progress: Progress = unwatched) -> Grouping | None:
    """For the worker process, so that the window itself never loads the libraries. None for a word with no text."""
    from engine.labelling.finding_groups import mapped_groups
    from engine.support.cores import on_one_core

    return on_one_core(mapped_groups, [book, word], progress)
