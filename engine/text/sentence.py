"""A Sentence cell read as plain text and a target."""

import re
from functools import lru_cache
from typing import NamedTuple

from engine.text.language import ENGLISH, Language
from engine.text.lemmas import forms, split_word
from engine.text.occurrences import LATIN_LETTERS as _LATIN
from engine.text.occurrences import Span, occurrences
from engine.text.tokens import Token, fold, tokens, words

_HEAD = re.compile(r"<head\b[^<>]*>\s*+([^<>]+)</head>", re.IGNORECASE)
_BRACKETS = re.compile(r"\[\s*+([^\[\]]{1,80})\]")
_MARK = re.compile(rf"{_BRACKETS.pattern}|(?<![{_LATIN}*])\*\*?([^\s*](?:[^*]{{0,78}}[^\s*])?)\*\*?(?![{_LATIN}*])")
_JOINED = re.compile(rf"(?<=[{_LATIN}])|(?<=[{_LATIN}][-\u2010\u2011])")
_ASIDE = re.compile(r"sic!?|citation needed|emphasis \w+|[\W\d_]*|(?:\S+\s+){4,}.*", re.IGNORECASE | re.DOTALL)
_TAG = re.compile(r"(?<=\S)[/_]([A-Z][A-Z0-9$+|-]{1,8}|[.,:;()'`$#]+)(?!\S)")
_MARKUP = re.compile(
    r"</?(?:[abiup]|em|strong|span|font|mark|br|div|su[bp])(?: [\w-]+=[^<>]{0,200})? ?/?>|&(?:amp|lt|gt|quot|nbsp);",
    re.IGNORECASE,
)


class Sentence(NamedTuple):
    text: str  # without the target's marks
    target: Span | None

    @property
    def target_text(self) -> str:
        return self.text[self.target[0] : self.target[1]] if self.target else ""

    @property
    def bare(self) -> str:
        """The text with spaces in place of typed tags, and of markup copied from a web page."""
        text = _TAG.sub(_blank, self.text) if _tag_matches(self.text) else self.text
        return _MARKUP.sub(_blank, text) if "<" in text or "&" in text else text

    def tokens(self) -> list[Token]:
        """Every word in order. The target is one token, however many words it has."""
        text = self.bare
        if not self.target:
            return tokens(text)
        start, end = self.target
        after = [Token(token.text, token.start + end, token.end + end) for token in tokens(text[end:])]
        return [*tokens(text[:start]), Token(text[start:end].strip(), start, end), *after]

    def sides(self) -> tuple[list[str], list[str]]:
        """The folded words before and after the target. With no target, all of them come before."""
        text = self.bare
        if not self.target:
            return words(text), []
        return words(text[: self.target[0]]), words(text[self.target[1] :])

    def tags(self) -> dict[int, str]:
        """Tags typed as `word/TAG` or `word_TAG`, by the offset at which their word ends."""
        return {match.start(): match[1] for match in _tag_matches(self.text)}


def parse(cell: str, word: str = "", language: Language = ENGLISH) -> Sentence:
    """Read a Sentence cell. `word` is the row's word, and may be empty. The language finds its unmarked forms."""
    before, _, rest = cell.partition("[")
    inside, closed, after = rest.partition("]")
    if closed and len(inside) <= 80 and word and "<" not in cell and "*" not in before and _is_plain_mark(inside, word):
        # Nearly every marked row is of this kind, and needs no search.
        return tuple.__new__(Sentence, (before + inside + after, (len(before), len(before) + len(inside))))
    return _searched(cell, word, language)


@lru_cache(maxsize=65536)
def _is_plain_mark(inside: str, word: str) -> bool:
    return inside == inside.strip() and _BRACKETS.fullmatch(f"[{inside}]") is not None and _names(inside, word)


def _searched(cell: str, word: str, language: Language = ENGLISH) -> Sentence:
    if "<" in cell and (head := _HEAD.search(cell)):
        return _unmarked(cell, head)
    marks = _marks(cell)
    for mark in marks if word else ():
        if _names(_inside(mark), word):
            return _unmarked(cell, mark)
    marks = [mark for mark in marks if not _ASIDE.fullmatch(_inside(mark))]
    # Brackets round anything else are an editor's, as long as the word itself is there.
    if marks and not any(occurrences(cell, word)):
        return _unmarked(cell, marks[0])
    for mark in marks:
        if any(occurrences(_inside(mark), word, language)):
            return _unmarked(cell, mark)
    return Sentence(cell, next(occurrences(cell, word, language), None))


def rival_marks(cell: str) -> list[str]:
    """Everything in a cell that could be the marked target, were the word unknown."""
    return [inside for inside in map(_inside, _marks(cell)) if not _ASIDE.fullmatch(inside)]


def marked(sentence: Sentence, word: str = "") -> str:
    """The cell that `parse` reads back as this sentence."""
    if not sentence.target:
        return sentence.text
    before, after = sentence.text[: sentence.target[0]], sentence.text[sentence.target[1] :]
    cell = f"{before}[{sentence.target_text}]{after}"
    return cell if parse(cell, word) == sentence else f"{before}<head>{sentence.target_text}</head>{after}"


@lru_cache(maxsize=65536)
def _names(mark: str, word: str) -> bool:
    """Whether marked text is the word, part of it, or a compound or respelling of it."""
    base = split_word(word)[0].partition(" ")[0]
    spelling = fold(mark)
    if _ASIDE.fullmatch(mark) and spelling != base:
        return False
    # Two or three letters are inside many a word that has nothing to do with them.
    inside = base[:4] in spelling and (len(base) > 3 or len(spelling) <= len(base) + 4)
    return inside or not forms(base).isdisjoint(re.split(r"[\s_-]", spelling)) or any(occurrences(mark, word))


def _marks(cell: str) -> list[re.Match[str]]:
    if "*" in cell:
        return list(_MARK.finditer(cell))
    return list(_BRACKETS.finditer(cell)) if "[" in cell else []


def _inside(mark: re.Match[str]) -> str:
    return mark[mark.lastindex or 0].rstrip()


def _unmarked(cell: str, mark: re.Match[str]) -> Sentence:
    inside = _inside(mark)
    return Sentence(cell[: mark.start()] + inside + cell[mark.end() :], (mark.start(), mark.start() + len(inside)))


def _tag_matches(text: str) -> list[re.Match[str]]:
    # A stray `and/OR` is no tagging: most words must carry a tag.
    if ("/" not in text and "_" not in text) or 2 * (text.count("/") + text.count("_")) <= text.count(" "):
        return []
    matches = list(_TAG.finditer(text))
    return matches if len(matches) > 1 and 2 * len(matches) > len(text.split()) else []


def _blank(match: re.Match[str]) -> str:
    return " " * len(match[0])
