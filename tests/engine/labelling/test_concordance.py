import pytest

from engine.book.book import Book
from engine.book.rows import Entry, Row
from engine.labelling.concordance import View, arrange
from engine.labelling.keys import SenseKeys
from engine.labelling.search import row_search
from tests.engine.labelling.test_suspects import lists, surveyed


@pytest.mark.parametrize(
    ("typed", "sentence", "found"),
    [
        ("interest in", "Net [interest] income rose.", False),
        ("interest in", "Interest income, and an [interest] in it.", True),
        ("interest in*", "Net [interest] income rose.", True),
        ("rest", "An [interest].", False),
        ("*rest", "An [interest].", True),
        ("5", "An [interest] of 15%.", False),
        ("%", "An [interest] of 15%.", True),
        ("सोन", "[सोना] महँगा है", False),
        ("सोना", "[सोना] महँगा है", True),
        ("医疗", "中医医疗机构", True),
    ],
)
def test_search_is_by_whole_words(typed, sentence, found):
    assert row_search(typed)(Row(sentence=sentence)) == found


def test_suspects_keep_their_order_whatever_the_sort():
    book = lists(*[("cash, loan", "A")] * 4, *[("mud, fish", "B")] * 4, ("mud", "A"), ("cash, cash, loan", "B"))
    assert arrange(book, View(filter="suspects", sort="confidence"), surveyed(book)) == [9, 8]


def test_no_filter_gives_away_an_audited_rows_suggestion():
    book = lists(*[("cash", "A"), ("mud", "B")] * 3, ("mud", "A", "audit"), ("mud", "", "audit"))
    surveys = surveyed(book)
    for view in (View(suggested="b"), View(filter="disagreeing")):
        assert not {6, 7} & set(arrange(book, view, surveys))
    assert arrange(book, View(filter="audit"), surveys) == [6, 7]


def listing(*names):
    return Book([Row(word="crane", context="x", sense="2")], [Entry(word="crane", sense=name) for name in names])


def test_a_stray_digit_takes_no_listed_senses_key():
    assert SenseKeys(listing("Bird", "Machine")).places("crane") == {"bird": 0, "machine": 1, "2": 2}


def test_remembered_keys_keep_a_gap_but_give_way_to_a_reordered_senses_sheet():
    remembered = {"crane": {"bird": 0, "gone": 1, "machine": 2, "2": 3}}
    for names, places in (("Bird", "Machine"), [0, 2]), (("Machine", "Bird"), [1, 0]):
        keys = SenseKeys(listing(*names))
        keys.restore(remembered)
        assert [keys.place("crane", name) for name in ("Bird", "Machine")] == places


def test_a_sense_renamed_in_excel_keeps_its_remembered_key():
    keys = SenseKeys(lists(("a", "River"), ("b", "Money")))
    keys.restore({"": {"finance": 0, "river": 1}})
    assert keys.places("") == {"money": 0, "river": 1}


@pytest.mark.parametrize(
    ("view", "expected"),
    [
        (View(), [0, 1, 2, 3, 4]),
        (View(descending=True), [4, 3, 2, 1, 0]),
        (View(sort="sense"), [1, 4, 0, 2, 3]),
        (View(sort="sense", descending=True), [3, 0, 2, 1, 4]),
        (View(sense="a", descending=True), [4, 1]),
    ],
)
def test_rows_sorted_in_slices_keep_sheet_order_among_equals(monkeypatch, view, expected):
    monkeypatch.setattr("engine.labelling.concordance._SLICE", 2)
    assert arrange(lists(*(("cash", sense) for sense in "BABCA")), view, {}) == expected
