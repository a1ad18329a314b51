"""A large corpus file as small ones, with only the instances that could take it past a limit."""

import re
from bisect import bisect_right
from codecs import BOM_UTF8
from collections.abc import Container, Iterable, Iterator, Sequence
from heapq import nlargest
from itertools import accumulate, pairwise, repeat
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from engine import limits
from engine.files.corpora.answers import answered, answers_for, key_beside
from engine.files.corpora.markup import tags
from engine.files.corpora.opening import FORMATS, KEYED, format_of, from_sources
from engine.files.corpora.senseval import word_of
from engine.files.corpora.source import Source, encoding_of
from engine.files.document import Document
from engine.files.reading.crowds import Key, by_word, of_most_senses
from engine.progress import Progress

_MOST_KEYS, _MOST_LONG = 300_000, 100
_ID = re.compile(rb"""\sid=["']?([^"'\s>]*)|\Z""")
_LEXELT = re.compile(rb"<(?i:lexelt)(?:\s[^<>]*+)?>")
_ASIDE = re.compile(rb"<!(?:--.*?(?:-->|\Z)|\[CDATA\[.*?(?:\]\]>|\Z))", re.DOTALL)
_VALUE = rb"""(?:"[^"]*+"|'[^']*+'|[^\s>]*+)"""
_JSON_VALUE = rb'\s*+:\s*+(\[[^\]]*+|"[^"]*+|[^,}]*+)'


class _Syntax(NamedTuple):
    opening: bytes  # of an instance
    signs: bytes  # a pattern whose groups are its word and its senses
    closing: bytes = b""  # parts it from the next one kept, in running text


_SYNTAXES = {
    "jsonl": _Syntax(b"\n", rb'"(?i:(?:word|lemma)"%b|(?:senses?|label)"%b)' % (_JSON_VALUE, _JSON_VALUE)),
    "senseval": _Syntax(b"<instance", rb"senseid=()(%b)" % _VALUE),
    "all-words": _Syntax(b"<instance", rb"\A[^>]*?lemma=(%b(?: pos=%b)?)()" % (_VALUE, _VALUE), b"</sentence>"),
    "semcor": _Syntax(b"<wf", rb"le(?:mma=(%b)|xsn=(%b))" % (_VALUE, _VALUE), b"</s>"),
}


class CorpusExcerpts:
    """Each excerpt comes with the numbers that its instances have in the whole file."""

    def __init__(self, data: bytes, path: Path, progress: Progress) -> None:
        self._path, self._progress = path, progress
        self._kind = format_of(data)
        self._syntax = syntax = _SYNTAXES[self._kind]
        if encoding_of(data) == "UTF-16":
            data = data.decode("UTF-16").encode("utf-8-sig")  # the mark overrules any declaration
        if self._kind != "jsonl":  # an instance in a comment is none
            data = _ASIDE.sub(lambda aside: b"<!---->" if syntax.opening in aside[0] else aside[0], data)
        split = re.compile(rb"<wf(?=[^<>]*lexsn=)" if self._kind == "semcor" else syntax.opening).split
        pieces = split(data, limits.ROWS)
        self._is_past = len(pieces) > limits.ROWS
        if self._kind == "jsonl":
            pieces[0] = pieces[0].removeprefix(BOM_UTF8)
            pieces = [b"", *filter(bytes.strip, pieces)]
        self._head, self._pieces = pieces[0], pieces[1:]  # each is an instance, and what follows it
        self._lexelts = self._lexelts_in(data) if self._kind == "senseval" else []

    def __iter__(self) -> Iterator[tuple[Document, list[int]]]:
        pieces = self._pieces
        if self._is_past:
            return
        long = [at for at, piece in enumerate(pieces) if len(piece) > limits.SENTENCE_BYTES]
        if long := nlargest(_MOST_LONG, long, key=lambda at: len(pieces[at])):
            # A long token may be in the sentence of the next instance.
            following = (at + 1 for at in long if self._syntax.closing and at + 1 < len(pieces))
            yield from self._made({*long, *following}, (), long)
        key = key_beside(self._path) if self._kind in KEYED else None
        answers = self._answers(key) if key else ()
        yield from self._made(of_most_senses(by_word(self._firsts(answers))), answers)

    def _made(
        self, chosen: Iterable[int], answers: Sequence[str], unclosed: Container[int] = ()
    ) -> Iterator[tuple[Document, list[int]]]:
        places, (opening, _, closing) = sorted(chosen), self._syntax
        parts = [self._head, closing]
        for at in places:
            above = bisect_right(self._lexelts, at, key=itemgetter(0))
            lexelt = self._lexelts[above - 1][1] if above else b""
            parts += lexelt, opening, self._pieces[at], closing * (at not in unclosed)
        source = Source(self._path.name, b"".join([*parts, closing]))
        FORMATS[self._kind][1](source)
        if len(source.rows) != len(places):  # some were broken, so the numbers would be wrong
            return
        if answers:
            pairs = zip(source.rows, places, strict=True)
            source.rows = [answered(row, answers[at] if row.key else "") for row, at in pairs]
        yield from_sources(self._path, self._kind, [source]), [at + 1 for at in places]

    def _answers(self, key: Path) -> list[str]:
        encoding = encoding_of(self._head)
        ids = [(found[1] or b"").decode(encoding) for found in map(_ID.search, self._pieces) if found]
        words: list[str] = []
        for (start, tag), (end, _) in pairwise([(0, b"<lexelt>"), *self._lexelts, (len(ids), b"")]):
            words += repeat(word_of(next(tags(tag.decode(encoding)))), end - start)
        return answers_for(Source.of(key), ids, words)

    def _lexelts_in(self, data: bytes) -> list[tuple[int, bytes]]:
        """The first instance under each, and its tag."""
        sizes = map(len(self._syntax.opening).__add__, map(len, self._pieces))
        starts = list(accumulate(sizes, initial=len(self._head)))
        return [(bisect_right(starts, tag.start()), tag[0]) for tag in _LEXELT.finditer(data)]

    def _firsts(self, answers: Sequence[str]) -> dict[Key, int]:
        found = map(re.compile(self._syntax.signs).findall, self._pieces)
        firsts: dict[Key, int] = {}
        seen: set[tuple[object, ...]] = set()
        lexelts, lexelt = dict(self._lexelts), b""
        for at, (signs, answer) in enumerate(zip(found, answers or repeat(""), strict=False)):
            lexelt = lexelts.get(at, lexelt)
            if (spelling := (lexelt, answer, *signs)) not in seen and len(seen) < _MOST_KEYS:
                seen.add(spelling)
                word = b"".join([lexelt, *(word for word, _ in signs)]).strip(b'"')
                firsts[Key(word.decode("latin-1").lower(), str(spelling))] = at
            if not at % 4096:
                self._progress(0, 0)
        return firsts
