"""Lesk: the overlap between a context and each sense's signature."""

import math
import re
from collections import Counter
from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import ClassVar, NamedTuple

from engine.book.rows import Entry
from engine.methods.counts import Counts
from engine.support.errors import SensebookError
from engine.text.language import ENGLISH, Language
from engine.text.tokens import words

VARIANTS = {
    "simplified": "the context against each gloss and its examples",
    "original": "each gloss against the glosses of the context's words",
    "extended": "a shared phrase of n words scores n²",
    "corpus": "glosses and labelled rows, with rare words weighing more (IDF)",
}

Run = Sequence[str]  # folded words that stand together, stop words included
Dictionary = Callable[[str], Sequence[str]]  # the glosses of a folded word


@dataclass(frozen=True)
class LeskOptions:
    SECTION: ClassVar[str] = "lesk"

    variant: str = "simplified"
    whole_sentence: bool = False

    def checked(self) -> "LeskOptions":
        if self.variant not in VARIANTS:
            raise SensebookError(f"There is no Lesk variant “{self.variant}”. Choose from {', '.join(VARIANTS)}.")
        return self


class Overlap(NamedTuple):
    text: str  # spelt as in the context or, for original Lesk, in the neighbour's gloss
    weight: float  # an int, except in corpus Lesk
    matched: tuple[str, ...]  # the signature's own spellings
    neighbour: str = ""  # original Lesk: the context word whose gloss it is in


@dataclass(frozen=True)
class Ignored:
    """The words that make no overlap: stop words, and the ambiguous word in any form."""

    words: frozenset[str]
    lemma: str
    part_of_speech: str
    language: Language

    def __contains__(self, word: object) -> bool:
        return word in self.words or bool(
            self.lemma and self.language.is_form(str(word), self.lemma, self.part_of_speech)
        )


class Signature:
    """What one sense is compared by: texts from the Senses sheet, its training rows' words, or both."""

    def __init__(
        self,
        texts: Sequence[str] = (),
        counts: Mapping[str, int] | None = None,
        phrases: Mapping[str, Mapping[str, int]] | None = None,
    ) -> None:
        self.texts = texts
        self.runs = [_words(text) for text in texts]
        self.counts = counts or {}
        self._phrases = phrases or {}
        self._words = Counter(word for run in self.runs for word in set(run))

    def __contains__(self, word: object) -> bool:
        return word in self._words or word in self.counts or (word in self._phrases and bool(self.phrases(str(word))))

    def phrases(self, word: str) -> list[str]:
        return [phrase for phrase in self._phrases.get(word, ()) if phrase in self.counts]

    def frequency(self, word: str) -> int:
        """In how many texts and rows a word stands, given counts that are distinct."""
        return self._words[word] + sum(self.counts.get(feature, 0) for feature in [word, *self.phrases(word)])


@dataclass(frozen=True)
class Lesk:
    """Each list runs over `senses`."""

    variant: str
    senses: tuple[str, ...]
    context: tuple[str, ...]  # the words compared, less stop words and the target
    context_source: str  # "context words" or "sentence"
    signature_source: str  # "glosses", "training rows" or "glosses and training rows"
    signatures: list[tuple[str, ...]]  # the texts from the Senses sheet; empty where only rows were used
    overlaps: list[list[Overlap]]
    neighbours: tuple[str, ...] = ()  # original Lesk: the context words that have glosses

    @cached_property
    def scores(self) -> list[float]:
        return [sum(sorted(overlap.weight for overlap in overlaps)) for overlaps in self.overlaps]

    @property
    def winners(self) -> list[str]:
        scores = self.scores
        top = max(scores, default=0)
        return [sense for sense, score in zip(self.senses, scores, strict=True) if top and math.isclose(score, top)]


def needs_rows(variant: str, senses: Sequence[str], entries: Mapping[str, Entry]) -> bool:
    """Whether signatures draw on the training rows: always in corpus Lesk, else until every sense has a gloss."""
    return variant == "corpus" or not all(sense in entries and entries[sense].gloss.strip() for sense in senses)


def lesk(
    variant: str,
    context: Sequence[Run],
    context_source: str,
    senses: Mapping[str, str],
    entries: Mapping[str, Entry],
    ignored: Container[str],
    counts: Counts,
    phrases: Mapping[str, Mapping[str, int]],
    dictionary: Dictionary,
    language: Language = ENGLISH,
) -> Lesk:
    """Each sense's overlap with a context. `senses` maps folded names to spellings."""
    with_rows = needs_rows(variant, list(senses), entries)
    with_glosses = not with_rows or (variant == "corpus" and not needs_rows("", list(senses), entries))
    signatures = [
        Signature(
            _texts(entries[sense], variant) if with_glosses else (),
            *((counts.of(sense), phrases) if with_rows else ()),
        )
        for sense in senses
    ]
    language.note(word for signature in signatures for run in signature.runs for word in run)
    content = _distinct([word for run in context for word in run if word not in ignored], language)
    glosses = {word: found for word in content if variant == "original" and (found := dictionary(word))}
    if variant == "original":
        overlaps = [_through_neighbours(glosses, signature, ignored, language) for signature in signatures]
    elif variant == "extended":
        overlaps = [_shared_phrases(context, signature, ignored, language) for signature in signatures]
    else:
        # Each word's forms are looked for once, not once for every sense.
        everything = Signature([text for each in signatures for text in each.texts], counts.vocabulary, phrases)
        forms = _forms(content, everything, language)
        overlaps = [_shared(forms, signature) for signature in signatures]
    if variant == "corpus":
        overlaps = _weighted(overlaps, signatures, counts.rows.total() + sum(len(each.texts) for each in signatures))
    source = " and ".join(name for name, used in (("glosses", with_glosses), ("training rows", with_rows)) if used)
    texts = [tuple(signature.texts) for signature in signatures]
    return Lesk(
        variant, tuple(senses.values()), tuple(content), context_source, source, texts, overlaps, tuple(glosses)
    )


def _texts(entry: Entry, variant: str) -> list[str]:
    examples = "" if variant == "original" else entry.examples
    related = entry.related.splitlines() if variant == "extended" else []
    return [text.strip() for text in [entry.gloss, *re.split(r"[\n;|]", examples), *related] if text.strip()]


@lru_cache(maxsize=16384)
def _words(text: str) -> tuple[str, ...]:
    return tuple(words(text))


def _distinct(run: Run, language: Language) -> list[str]:
    """The first spelling of each lemma."""
    kept: dict[str, None] = {}
    language.note(run)
    for word in run:
        if word not in kept and not language.kin(word, kept):
            kept[word] = None
    return list(kept)


def _forms(content: Run, signature: Signature, language: Language) -> dict[str, list[str]]:
    """Each of these words that a signature has in some form, with those forms."""
    return {word: found for word in content if (found := language.kin(word, signature))}


def _shared(forms: Mapping[str, Sequence[str]], signature: Signature, neighbour: str = "") -> list[Overlap]:
    has = signature.__contains__
    return [Overlap(word, 1, found, neighbour) for word in forms if (found := tuple(filter(has, forms[word])))]


def _through_neighbours(
    glosses: Mapping[str, Sequence[str]], signature: Signature, ignored: Container[str], language: Language
) -> list[Overlap]:
    overlaps = []
    for neighbour, texts in glosses.items():
        contents = [_distinct([word for word in _words(text) if word not in ignored], language) for text in texts]
        best = max((_forms(content, signature, language) for content in contents), key=len)
        overlaps += _shared(best, signature, neighbour)
    return overlaps


def _shared_phrases(
    context: Sequence[Run], signature: Signature, ignored: Container[str], language: Language
) -> list[Overlap]:
    """Longest phrases first, each word of the context used once. A phrase starts and ends on a content word."""
    candidates = []
    for at, run in enumerate(context):
        for start, word in enumerate(run):
            if word not in ignored and (found := language.kin(word, signature)):
                candidates.append((-1, at, start, tuple(found)))
                others = signature.runs + [_words(phrase) for form in found for phrase in signature.phrases(form)]
                matches = [
                    match for other in others for match in _matches(run[start:], other, found, ignored, language)
                ]
                candidates += [(-len(match), at, start, match) for match in matches]
    used: set[tuple[int, int]] = set()
    taken: list[tuple[int, int, Run, tuple[str, ...]]] = []
    for length, at, start, matched in sorted(candidates):
        phrase = context[at][start : start - length]
        places = {(at, start + step) for step in range(len(phrase))}
        if used.isdisjoint(places):
            used |= places
            if not any(_repeats(phrase, earlier, language) for _, _, earlier, _ in taken):
                taken.append((at, start, phrase, matched))
    return [Overlap(" ".join(phrase), len(phrase) ** 2, matched) for _, _, phrase, matched in sorted(taken)]


def _matches(
    run: Run, other: Run, firsts: Sequence[str], ignored: Container[str], language: Language
) -> list[tuple[str, ...]]:
    """The phrases of `other` that `run` begins with."""
    found = []
    for start in (at for at, word in enumerate(other) if word in firsts):
        for length, (one, two) in enumerate(zip(run, other[start:], strict=False), 1):
            if not language.same_lemma(one, two):
                break
            if length > 1 and one not in ignored:
                found.append(tuple(other[start : start + length]))
    return found


def _repeats(phrase: Run, earlier: Run, language: Language) -> bool:
    starts = range(len(earlier) - len(phrase) + 1)
    return any(all(map(language.same_lemma, phrase, earlier[start:])) for start in starts)


def _weighted(overlaps: list[list[Overlap]], signatures: list[Signature], documents: int) -> list[list[Overlap]]:
    """Weigh each word by ln(documents / documents that have it)."""
    frequency: Counter[str] = Counter()
    for found, signature in zip(overlaps, signatures, strict=True):
        for overlap in found:
            frequency[overlap.text] += sum(map(signature.frequency, overlap.matched))
    weights = {word: math.log(documents / min(count, documents)) for word, count in frequency.items()}
    return [[overlap._replace(weight=weights[overlap.text]) for overlap in found] for found in overlaps]
