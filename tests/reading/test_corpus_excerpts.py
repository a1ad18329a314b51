"""A large corpus that is past a limit is refused from an excerpt, and no other ever is."""

from functools import partial

import pytest

from engine.files.reading import open_document
from tests.reading.large import (
    HEIGHT,
    OVERLONG,
    SENSES,
    WORDS,
    all_words,
    early,
    json_lines,
    late,
    semcor,
    senseval,
    small_as_large,
    spread,
    table,
)
from tests.reading.sheets import raw


@pytest.fixture(autouse=True)
def large():
    with small_as_large():
        yield


@pytest.mark.parametrize("write", [json_lines, senseval, partial(senseval, keyed=True), all_words, semcor])
def test_corpora(tmp_path, write):
    rows = table(lambda at: f"s{at % SENSES}", lambda at: WORDS[at // 300 % 5])
    assert not early(write(tmp_path, rows))
    rows[2000][2] = "new"
    assert "“bass” has more than 40 senses" in early(write(tmp_path, rows))
    rows[2200][1] = OVERLONG
    assert "instance 2201 has more" in early(path := write(tmp_path, rows))
    assert early(path) == late(path)


def test_a_word_takes_no_sense_from_the_instance_before_the_next_lexelt(tmp_path):
    rows = table(lambda at: f"{WORDS[at // 500]}{at % 500 * SENSES // 500}", lambda at: WORDS[at // 500])
    assert not early(senseval(tmp_path, rows))


def test_an_instance_in_a_comment_is_not_judged(tmp_path):
    rows = table()
    rows[2000][1] = OVERLONG
    xml = senseval(tmp_path, rows).read_text(encoding="utf-8")
    xml = xml.replace('<instance id="i1999"', '<!-- <instance id="i1999"').replace(
        '<instance id="i2002"', "--><instance"
    )
    assert len(open_document(raw(tmp_path, xml, "book.xml")).book.rows()) == HEIGHT - 3
    path = raw(tmp_path, xml.replace("on day 2200 of", OVERLONG), "book.xml")
    assert "instance 2198 has more" in early(path)
    assert early(path) == late(path)


@pytest.mark.parametrize("write", [json_lines, senseval, partial(senseval, keyed=True), all_words, semcor])
def test_corpora_in_utf_16(tmp_path, write):
    path = write(tmp_path, table(spread(SENSES + 1)))
    path.write_text(path.read_text(encoding="utf-8"), encoding="utf-16")
    assert "“bank” has more" in early(path)
    assert early(path) == late(path)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8-sig"])
def test_a_byte_order_mark_overrules_the_declaration(tmp_path, encoding):
    xml = senseval(tmp_path, table(spread(SENSES + 1), lambda at: "côte")).read_text(encoding="utf-8")
    path = raw(tmp_path, f'<?xml version="1.0" encoding="ISO-8859-1"?>{xml}'.encode(encoding), "book.xml")
    assert "“côte” has more" in early(path)


def test_a_key_whose_ids_start_again_for_each_word(tmp_path):
    rows = table(lambda at: f"{WORDS[at // 500]}{at % SENSES}", lambda at: WORDS[at // 500])
    assert not early(senseval(tmp_path, rows, keyed=True, restarts=True))
    rows[1700][2] = "new"
    assert "“plant” has more" in early(path := senseval(tmp_path, rows, keyed=True, restarts=True))
    assert early(path) == late(path)


def test_long_tokens_of_two_sentences_are_not_added_up(tmp_path):
    rows = table()
    rows[1000][1] = rows[1001][1] = rows[2000][1] = "字" * 15_000
    assert not early(all_words(tmp_path, rows))
    assert not early(semcor(tmp_path, rows))
