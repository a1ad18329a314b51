"""Tying context words to the words of the sentence that they were clicked from."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from engine.text.context import join_context, split_context
from engine.text.lemmas import same_lemma
from engine.text.recipes import Pick
from engine.text.sentence import Sentence, Span
from engine.text.tokens import Token, fold, is_unspaced, words

# One entry of the Clicked words cell: `shore#2` is the second shore, `loans>loan` is loans counted as loan.
_CLICKED = re.compile(r"(?P<spelling>[^#>]+)(?:#(?P<occurrence>\d+))?(?:>(?P<feature>.+))?")


class Placer:
    """Finds features in one sentence."""

    def __init__(self, sentence: Sentence) -> None:
        self._text, self._target = sentence
        self._tokens, self._folded, self._starts = _indexed(sentence)

    def read(self, context: str, clicked: str = "") -> list[Pick]:
        """Each context word with its place: as `clicked` says, or else its first free occurrence."""
        features = split_context(context)
        spans: list[Span | None] = [None] * len(features)
        for entry in filter(None, map(_CLICKED.fullmatch, split_context(clicked))):
            wanted = fold(entry["feature"] or entry["spelling"])
            at = next((at for at, name in enumerate(features) if fold(name) == wanted and not spans[at]), None)
            places = self._spans(entry["spelling"])[max(int(entry["occurrence"] or 1), 1) - 1 :]
            if at is not None and places and places[0] not in spans:
                spans[at] = places[0]
        taken = set(spans)
        for find in (self._spans, self._inflected):
            rest: dict[str, Iterator[Span]] = {}  # a feature that is listed again goes on from where it was
            for at, feature in enumerate(features):
                if not spans[at]:
                    if feature not in rest:
                        rest[feature] = iter(find(feature))
                    spans[at] = next((span for span in rest[feature] if span not in taken), None)
                    taken.add(spans[at])
        return [Pick(*pair) for pair in zip(features, spans, strict=True)]

    def write(self, picks: Sequence[Pick]) -> tuple[str, str]:
        """The Context words and Clicked words cells. The second stays empty unless it is needed."""
        context = join_context([pick.feature for pick in picks])
        evident = self.read(context)
        unclear = {fold(pick.feature) for pick in picks if pick not in evident}
        entries = [self._entry(pick, pick.span) for pick in picks if pick.span and fold(pick.feature) in unclear]
        return context, ", ".join(entries)

    def spelling(self, span: Span) -> str:
        """The feature for a word or phrase of the sentence."""
        text = ""
        for spelling in (self._folded[at] for at, token in enumerate(self._tokens) if _within(token, span)):
            text += spelling if not text or (is_unspaced(spelling) and is_unspaced(text[-1])) else f" {spelling}"
        return text

    def _entry(self, pick: Pick, span: Span) -> str:
        spelling = self.spelling(span)
        places = self._spans(spelling)
        occurrence = f"#{places.index(span) + 1}" if len(places) > 1 and span in places else ""
        return spelling + occurrence + ("" if fold(pick.feature) == spelling else f">{pick.feature}")

    def _spans(self, feature: str) -> list[Span]:
        if is_unspaced(feature) and (spans := self._unspaced_spans(fold(feature))):
            return spans
        parts = words(feature)
        starts = (
            [at for at in self._starts.get(parts[0], ()) if self._folded[at : at + len(parts)] == parts]
            if parts
            else []
        )
        spans = [(self._tokens[at].start, self._tokens[at + len(parts) - 1].end) for at in starts]
        return [span for span in spans if span != self._target]

    def _unspaced_spans(self, feature: str) -> list[Span]:
        """By its letters, since a person may break words otherwise than the dictionary does."""
        start, end = self._target or (0, 0)
        spans = [match.span() for match in re.finditer(re.escape(feature), self._text)]
        return [span for span in spans if span[1] <= start or span[0] >= end]

    def _inflected(self, feature: str) -> list[Span]:
        return [span for other in self._starts if same_lemma(fold(feature), other) for span in self._spans(other)]


@lru_cache(maxsize=1)  # one click places words in its sentence several times
def _indexed(sentence: Sentence) -> tuple[list[Token], list[str], dict[str, list[int]]]:
    """A sentence's tokens, their folded spellings, and where each spelling stands."""
    tokens = sentence.tokens()
    folded = [fold(token.text) for token in tokens]
    starts: dict[str, list[int]] = {}
    for at, spelling in enumerate(folded):
        starts.setdefault(spelling, []).append(at)
    return tokens, folded, starts


def _within(token: Token, span: Span) -> bool:
    return span[0] <= token.start and token.end <= span[1]
