"""Answer files: a corpus's key, which is read beside it, and a book's senses, written for a Senseval scorer."""

import re
from collections.abc import Container, Iterable, Iterator
from functools import lru_cache
from pathlib import Path

from engine.book.book import Book
from engine.book.rows import join_senses, spelt_senses
from engine.errors import SensebookError
from engine.files.corpora.source import Source
from engine.files.document import Problem
from engine.files.outputs import writing
from engine.text.lemmas import split_word

# In an answer file a space ends a field, a slash starts a weight, and !! starts a comment.
_RESERVED = re.compile(r"[\s/]+|!(?=!)")
_WEIGHT = re.compile(r"/[\d.]+$")


def key_beside(corpus: Path) -> Path | None:
    """`x.xml` has the key `x.key`, and `x.data.xml` has `x.gold.key.txt`."""
    stems = [corpus.name, corpus.stem, corpus.stem.removesuffix(".data")]
    names = [stem + ending for ending in (".gold.key.txt", ".gold.key", ".key", ".key.txt") for stem in stems]
    return next((key for key in map(corpus.with_name, names) if key != corpus and key.is_file()), None)


def answers_in(key: Source, ids: Container[str]) -> Iterator[tuple[str, str, str]]:
    """The word, id and senses of each line about one of these instances. All-words keys name no word."""
    for line in key.text.splitlines():
        fields = line.partition("!!")[0].split()
        if len(fields) > 2 and fields[1] in ids:
            yield fields[0], fields[1], " ".join(fields[2:])
        elif len(fields) > 1 and fields[0] in ids:
            yield "", fields[0], " ".join(fields[1:])


def apply_key(source: Source, key: Source) -> None:
    """Give each row that has no sense of its own the senses of its first line in the key."""
    places: dict[str, list[int]] = {}
    for at, row in enumerate(source.rows):
        places.setdefault(row.key, []).append(at)
    for word, name, senses in answers_in(key, places):
        found = places[name]
        if word and len(found) > 1:  # some corpora number each word's instances from 1
            found = [at for at in found if _same_word(source.rows[at].word, word)]
        for at in found:
            if not source.rows[at].sense:
                cell = join_senses(dict.fromkeys(_WEIGHT.sub("", sense) for sense in senses.split()))
                source.rows[at] = source.rows[at]._replace(sense=cell)
    if missing := [at for at, row in enumerate(source.rows) if not row.sense]:
        message = f"The key has no answer for {len(missing):,} of the {len(source.rows):,} instances."
        source.problems.append(Problem(key.name, "", message, missing[0]))


def write_answers(book: Book, path: Path, inputs: Iterable[Path | None] = ()) -> str:
    """Write a line for each row with a sense, or with a prediction if the book has those. Returns what was written.

    A name that ends in `.key.txt` gets the all-words form, which has no word before the id.
    """
    from engine.evaluation.classify import PREDICTED, REASON

    rows = book.rows()
    predicted = any(PREDICTED in row.extra or REASON in row.extra for row in rows)
    cells = [str(row.extra.get(PREDICTED, "")) if predicted else row.sense for row in rows]
    answers = _answers(dict.fromkeys(cells), path)
    with_words = not path.name.lower().endswith(".key.txt")
    lines = []
    for number, (row, cell) in enumerate(zip(rows, cells, strict=True), 1):
        if answer := answers[cell]:
            line = f"{_token(row.key) or f'row{number}'} {answer}\n"
            lines.append(f"{_item(row.word or book.word_of(row), row.key)} {line}" if with_words else line)
    if not lines:
        raise SensebookError(f"{path.name} would be empty, as no row has a sense. Label or classify some rows first.")
    with writing(path, inputs) as temporary:
        temporary.write_text("".join(lines), encoding="utf-8", errors="replace", newline="\n")
    return f"the {'predicted senses' if predicted else 'senses'} of {len(lines):,} of {len(rows):,} rows"


def _same_word(one: str, other: str) -> bool:
    (lemma, part), (other_lemma, other_part) = split_word(one), split_word(other)
    return lemma == other_lemma and (part == other_part or not part or not other_part)


def _item(word: str, key: str) -> str:
    """The word as the corpus's own key spells it, which its ids show: `art` for `art.40003`."""
    plain, prefixes = _spellings(word)
    for prefix in prefixes:
        if key.startswith(prefix):
            return prefix[:-1]
    return plain


@lru_cache(maxsize=32768)
def _spellings(word: str) -> tuple[str, tuple[str, ...]]:
    lemma, part = split_word(word)
    prefixes = (f"{lemma}.{part}.", f"{lemma}-{part}.", f"{lemma}.") if lemma else ()
    return _token(word or "word"), tuple(map(_token, prefixes))


def _token(text: str) -> str:
    return _RESERVED.sub("_", text)


def _answers(cells: Iterable[str], path: Path) -> dict[str, str]:
    """Each Sense cell as the end of a line."""
    spellings: dict[str, str] = {}
    answers = {}
    for cell in cells:
        senses = spelt_senses(cell)
        for sense in senses:
            if (other := spellings.setdefault(_token(sense), sense)) != sense:
                raise SensebookError(f"{path.name} cannot tell “{other}” from “{sense}”. Rename one of them.")
        answers[cell] = " ".join(map(_token, senses))
    return answers
