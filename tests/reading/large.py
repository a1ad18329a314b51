"""A few thousand rows, made to pass for a large file."""

import json
from contextlib import contextmanager

import pytest

from engine import limits
from engine.files.reading import early_refusal, excerpts, open_document, opening, sieve, sieves, xml_parts
from engine.files.reading.grid import TooLarge
from engine.files.reading.source import read_source
from engine.progress import Cancelled
from tests.reading.sheets import raw

SENSES = 40
OVERLONG = "[bank] " + "字" * limits.SENTENCE_TOKENS
WORDS = ["bank", "bass", "crane", "plant", "spring"]
HEIGHT = 2500
HEADER = ["Word", "Sentence", "Sense"]


def table(sense=lambda at: "A", word=lambda at: "bank"):
    return [[word(at), f"We went past the {word(at)}, on day {at} of the trip.", sense(at)] for at in range(HEIGHT)]


def spread(count):
    return lambda at: f"s{at * count // HEIGHT}"


def json_lines(folder, rows):
    return raw(folder, "".join(json.dumps(dict(zip(HEADER, row, strict=True))) + "\n" for row in rows), "book.jsonl")


def senseval(folder, rows, keyed=False, restarts=False):
    xml, key, before, first = "<corpus>", "", "", 0
    for at, (word, sentence, sense) in enumerate(rows):
        xml += f'{"</lexelt>" * bool(at)}<lexelt item="{word}">' * (word != before)
        answer = f'<answer senseid="{sense}"/>' * bool(sense and not keyed)
        first = at if restarts and word != before else first
        xml += f'<instance id="i{at - first}">{answer}<context>{sentence}</context></instance>'
        key += f"{word} i{at - first} {sense}\n" * keyed
        before = word
    raw(folder, key, "book.key")
    return raw(folder, xml + "</lexelt></corpus>", "book.xml")


def all_words(folder, rows):
    raw(folder, "".join(f"i{at} {sense}\n" for at, (*_, sense) in enumerate(rows)), "book.gold.key.txt")
    sentence = '<sentence><wf pos="X">{1}</wf><instance id="i{2}" lemma="{0}">{0}</instance></sentence>'
    xml = "".join(sentence.format(word, text, at) for at, (word, text, _) in enumerate(rows))
    return raw(folder, f"<corpus>{xml}</corpus>", "book.data.xml")


def semcor(folder, rows):
    xml = "".join("<s><wf cmd=ignore>{1}</wf><wf lemma={0} lexsn={2}>{0}</wf></s>".format(*row) for row in rows)
    return raw(folder, f"<contextfile concordance=brown>{xml}</contextfile>", "br-a01")


@contextmanager
def small_as_large():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(early_refusal, "_LARGE_XML", 0)
        patch.setattr(early_refusal, "_LARGE_TEXT", 0)
        patch.setattr(excerpts, "_BEGINNING", 30_000)
        patch.setattr(excerpts, "_SHARE", 1)
        patch.setattr(xml_parts, "_CHUNK", 20_000)
        patch.setattr(early_refusal, "_MANY_ROWS", 0)
        patch.setattr(sieve, "_BATCH", 400)
        patch.setattr(sieves, "FIRST_SHEETS", 3)
        patch.setattr(sieves, "_SUSPECTS", 2)
        patch.setattr(limits, "SENSES_OF_A_WORD", SENSES)
        yield


def stop(*_):
    raise Cancelled


def early(path, as_xls=False, **choices):
    """The refusal that an excerpt gives, if any. Any table will do `as_xls`, since that is sifted once loaded."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(opening, "check_limits" if as_xls else "as_corpus", stop)
        if as_xls:
            patch.setattr(opening, "check_excerpts", lambda *_: None)
            patch.setattr(opening, "read_source", lambda *given: read_source(*given)._replace(format="xls"))
        try:
            open_document(path, **choices)
        except TooLarge as error:
            return str(error)
        except Cancelled:
            return ""


def opened_whole(path, **choices):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(opening, "check_excerpts", lambda *_: None)
        patch.setattr(opening, "check_loaded", lambda *_: None)
        return open_document(path, **choices)


def late(path, **choices):
    with pytest.raises(TooLarge) as refusal:
        opened_whole(path, **choices)
    return str(refusal.value)
