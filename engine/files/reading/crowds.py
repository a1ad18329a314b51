"""Choosing the rows that would show a word to have too many senses."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from engine import limits

MOST_ROWS = 30_000  # with more, an excerpt would be slow to read too
_WORDS = 3  # with one alone, the rows that name no word would seem to be its own


class Key(NamedTuple):
    """A row's Word and Sense cells."""

    word: str
    sense: str


NO_KEY = Key("", "")


def by_word(firsts: Mapping[Key, int]) -> dict[str, list[int]]:
    """For each word, the place of its first row with each sense."""
    words: dict[str, list[int]] = {}
    for key, at in firsts.items():
        words.setdefault(key.word, []).append(at)
    return words


def between(keys: Sequence[Key], starts: Iterable[int]) -> list[int]:
    """The same for rows that name no word, in that stretch from one start to the next which has the most senses."""
    most: dict[str, int] = {}
    for start, end in pairwise([0, *starts, len(keys)]):
        if end - start > len(most):
            firsts: dict[str, int] = {}
            for at, (word, sense) in enumerate(keys[start:end], start):
                if not word and sense not in firsts:
                    firsts[sense] = at
            most = max(most, firsts, key=len)
    return list(most.values())[:MOST_ROWS]


def of_most_senses(words: Mapping[str, list[int]], is_suspect: bool = True) -> list[int]:
    """Enough places of the words with the most senses. Rows that name no word may be of many, by their marks."""
    enough = 2 * limits.SENSES_OF_A_WORD if is_suspect else 1
    chosen: list[int] = []
    for rank, word in enumerate(sorted(words, key=lambda word: -len(words[word]))):
        if rank > _WORDS and len(chosen) > enough:
            break
        chosen += words[word][: MOST_ROWS if is_suspect and not word else enough]
    return chosen
