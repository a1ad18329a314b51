"""A Sentence cell read as plain text and a target."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from engine.text.lemmas import forms, split_word
from engine.text.tokens import Token, fold, is_unspaced, piece_words, tokens, tokens_from, words

Span = tuple[int, int]
Test = Callable[[str], object]

_LONGEST_WORD = 100  # characters. Seeking a whole passage in a sentence would take quadratic time
_HEAD = re.compile(r"<head\b[^<>]*>\s*+([^<>]+)</head>", re.IGNORECASE)
_BRACKETS = re.compile(r"\[\s*+([^\[\]]{1,80})\]")
_LATIN = "0-9a-zA-Z\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u024f\u0300-\u036f\u1e00-\u1eff"
_POINTS = "\u05b0-\u05bc\u05c1\u05c2\u064b-\u0652"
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


def parse(cell: str, word: str = "") -> Sentence:
    """Read a Sentence cell. `word` is the row's word, and may be empty."""
    before, _, rest = cell.partition("[")
    inside, closed, after = rest.partition("]")
    if closed and inside.isalnum() and word and "<" not in cell and "*" not in before and _is_plain_mark(inside, word):
        # Nearly every marked row is of this kind, and needs no search.
        return tuple.__new__(Sentence, (before + inside + after, (len(before), len(before) + len(inside))))
    return _searched(cell, word)


@lru_cache(maxsize=65536)
def _is_plain_mark(inside: str, word: str) -> bool:
    return _BRACKETS.fullmatch(f"[{inside}]") is not None and _names(inside, word)


def _searched(cell: str, word: str) -> Sentence:
    if "<" in cell and (head := _HEAD.search(cell)):
        return _unmarked(cell, head)
    marks = _marks(cell)
    if word:
        for mark in marks:
            if _names(_inside(mark), word):
                return _unmarked(cell, mark)
        # Brackets round anything else are an editor's, as long as the word itself is there.
        if found := next(occurrences(cell, word), None):
            return Sentence(cell, found)
    for mark in marks:
        if not _ASIDE.fullmatch(_inside(mark)):
            return _unmarked(cell, mark)
    return Sentence(cell, None)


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


def occurrences(text: str, word: str) -> Iterator[Span]:
    """Where a word stands in a text, inflected forms included."""
    base, part_of_speech = split_word(word)
    if not base or len(base) > _LONGEST_WORD:
        return
    if is_unspaced(base):
        yield from (match.span() for match in re.finditer(re.escape(base), text))
        return
    found = False
    if base.isascii() and len(lowered := text.lower()) == len(text):
        for match in _ascii_forms(base, part_of_speech).finditer(lowered):
            if not _JOINED.match(text, match.start()):
                found = True
                yield match.span()
        if found or text.isascii():
            return
    parts = words(base)
    for tests in _form_tests(tuple(parts), part_of_speech) if parts else ():
        for span in _runs(text, tests):
            found = True
            yield span
        if found:
            return


def _runs(text: str, tests: Sequence[Test]) -> Iterator[Span]:
    """Where words in a row pass these tests. Only the pieces of text that may start one are tokenised."""
    if not any(map(tests[0], words(text))):
        return
    end = 0
    for piece in text.split():
        start = text.find(piece, end)
        end = start + len(piece)
        places = [at for at, spelling in enumerate(piece_words(piece)) if tests[0](spelling)]
        found = list(islice(tokens_from(text, start), places[-1] + len(tests))) if places else []
        for run in (found[at : at + len(tests)] for at in places):
            if len(run) == len(tests) and all(test(fold(each.text)) for test, each in zip(tests, run, strict=True)):
                yield run[0].start, run[-1].end


@lru_cache(maxsize=4096)
def _form_tests(parts: tuple[str, ...], part_of_speech: str) -> list[list[Test]]:
    """A test for each part of a word: strict ones, then looser ones for a text in which those find nothing."""
    strict: list[Test] = [forms(part, part_of_speech).__contains__ for part in parts]
    return [strict, [_inflections(part, part_of_speech).fullmatch for part in parts]]


def _inflections(base: str, part_of_speech: str) -> re.Pattern[str]:
    if base[-1] <= "\u036f":
        return re.compile(rf"(?:\w+')?(?:{'|'.join(map(re.escape, forms(base, part_of_speech)))})")  # l'école
    # Past the Latin script there are no tables. A short ending counts as inflection, or in Hebrew and Arabic a prefix.
    base = re.sub(f"[{_POINTS}]", "", base) or base
    letter = f"(?:[^{_POINTS}][{_POINTS}]*+)"
    prefix = letter + "{0,3}" if "\u0590" <= base[0] <= "\u06ff" else ""
    stem = pointed(base[:-1]) + letter + "{1,3}" if len(base) > 3 else pointed(base) + letter + "{0,2}"
    return re.compile(prefix + stem)


def pointed(spelling: str) -> str:
    """A pattern for a spelling, with any of the vowel points that Arabic and Hebrew may write after a letter."""
    return "".join(re.escape(sign) + f"[{_POINTS}]*" * ("\u0590" <= sign <= "\u06ff") for sign in spelling)


@lru_cache(maxsize=4096)
def _ascii_forms(base: str, part_of_speech: str) -> re.Pattern[str]:
    # Starting with the letters, and not with a look behind, lets the search skip ahead.
    choices = [sorted(forms(part, part_of_speech), key=len, reverse=True) for part in base.split()]
    body = r"[\s_-]+".join(f"(?:{'|'.join(map(re.escape, choice))})" for choice in choices).replace("'", "['’‘ʼ]")
    return re.compile(rf"{body}(?![-\u2010\u2011]?[{_LATIN}])")


@lru_cache(maxsize=65536)
def _names(mark: str, word: str) -> bool:
    """Whether marked text is the word, part of it, or a compound or respelling of it."""
    base = split_word(word)[0].partition(" ")[0]
    spelling = fold(mark)
    if _ASIDE.fullmatch(mark) and spelling != base:
        return False
    # Two or three letters are inside many a word that has nothing to do with them.
    inside = base[:4] in spelling and (len(base) > 3 or len(spelling) <= len(base) + 4)
    return inside or not forms(base).isdisjoint(re.split(r"[\s_-]", spelling))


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
