import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.book.book import Book
from engine.book.rows import Entry, Row
from engine.book.sentence_edits import clicking, counting_as, dropping, is_table, new_question, retargeting
from engine.methods.bayes.exact import BayesOptions
from engine.support.errors import SensebookError
from engine.text.picks import Placer
from tests.books import bank_book

rows = st.builds(
    lambda **fields: Row(**fields),
    word=st.sampled_from(["", "", "bank", "Bank ", "bass"]),
    sentence=st.sampled_from(["", "a [bank]", "two [banks]", "a [bass]", "no mark", "a bank"]),
    sense=st.sampled_from(["", "A", "a", "B|A"]),
    role=st.sampled_from(["", "question"]),
)


def grouping(book):
    return {word: (book.ids(word), set(book.senses(word))) for word in book.words()}


@given(st.lists(rows, max_size=5), st.lists(st.tuples(st.sampled_from("icdur"), st.integers(0, 5), rows), max_size=8))
def test_words_and_senses_follow_edits_as_if_read_afresh(start, steps):
    book = Book(start)
    for kind, at, row in steps:
        grouping(book)
        old = book.find(at)
        if kind in "ur":
            (book.undo if kind == "u" else book.redo)()
        elif kind == "i" or old is None:
            book.apply("Insert", [book.inserting(row)])
        else:
            fields = {field: getattr(row, field) for field in ("word", "sentence", "sense", "role")}
            book.apply("Edit", [book.deleting(old) if kind == "d" else book.changing(old, **fields)])
        assert grouping(book) == grouping(Book.snapshot(book))
    while book.last_step:
        book.undo()
    assert book.rows() == Book(start).rows()


def test_marks_name_the_words_where_there_is_no_word_column():
    book = Book(Row(sentence=text) for text in ["a [bank]", "a [bass]", "two [Banks]"])
    assert {word: book.ids(word) for word in book.words()} == {"bank": [0, 2], "bass": [1]}


def test_questions_never_split_an_unnamed_table():
    asked = [Row(sentence=text, role="question") for text in ["a [bank]", "a [shore]"]]
    assert Book([Row(context="cash", sense="A"), *asked]).words() == ["bank"]


def test_one_stressed_word_does_not_name_the_other_sentences():
    rows = [Row(sentence=text) for text in ["I *never* go to the bank.", "A steep bank.", "The bank shut."]]
    assert Book(rows).words() == [""]
    assert Book([*rows, Row(sentence="a [bank]", role="question")]).words() == ["bank"]
    assert Book([*rows[1:], Row(sentence="a *bank*")]).words() == ["bank"]


def test_default_settings_store_nothing_and_bad_ones_fall_back():
    book = Book(settings={"bayes": {"alpha": 3, "model": "binary", "later": 1}})
    assert book.option(BayesOptions) == BayesOptions("binary")
    assert Book(settings={"bayes": {"model": "other"}}).option(BayesOptions) == BayesOptions()
    book.apply("Reset", [book.setting(BayesOptions())])
    assert book.settings == {}


def test_a_read_only_book_says_why():
    book = bank_book()
    book.read_only = "It is from a newer Sensebook."
    with pytest.raises(SensebookError, match="newer"):
        book.apply("Label", [book.changing(book.row(6), sense="Finance")])


@given(
    st.lists(st.sampled_from(["shore", "Shore", "loans", "loan", "1,000", "sea"]), min_size=1, max_size=7), st.data()
)
def test_the_cells_remember_exactly_which_words_were_clicked(words, data):
    book = Book([Row(word="bank", sentence=" ".join(words) + " [bank]")])
    spans = [(token.start, token.end) for token in book.sentence(book.row(0)).tokens()[:-1]]
    chosen = set()
    for span, renamed in data.draw(st.lists(st.tuples(st.sampled_from(spans), st.booleans()), max_size=8)):
        row = book.row(0)
        book.apply("Click", [counting_as(book, row, span, "loan") if renamed else clicking(book, row, span)])
        chosen = chosen | {span} if renamed else chosen ^ {span}
        row = book.row(0)
        assert sorted(pick.span for pick in Placer(book.sentence(row)).read(row.context, row.clicked)) == sorted(chosen)


def test_no_column_is_needed_while_the_clicks_are_evident():
    book = bank_book()
    assert clicking(book, book.row(6), (14, 20)).new.clicked == ""
    assert dropping(book, book.row(0), 1).new.context == "money, loan"


def test_moving_the_target_onto_a_feature_drops_it():
    book = bank_book()
    moved = retargeting(book, book.row(6), (7, 13)).new
    assert (book.sentence(moved).target_text, moved.context) == ("stream", "shore, loan")


def test_a_question_goes_to_the_word_that_it_holds():
    book = Book([Row(word="Bank", context="a"), Row(word="Bass", context="b")])
    assert new_question(book, "two\n basses", "bank")[1:3] == ("Bass", "two [basses]")


def test_a_wrapped_sentence_is_no_table():
    assert not is_table("As the stream flowed\npast the shore.\r\n")
    assert is_table("One bank.\nTwo banks.")


def test_a_part_keeps_its_words_ids_and_grouping():
    book = Book([Row(word="bank", sense="A"), Row(word="bass"), Row(sentence="no mark"), Row(sentence="a [bass]")])
    part = book.part(["bass"])
    assert (part.rows(), part.ids("bank"), part.word_of(book.row(2))) == (book.rows("bass"), [], "")


def test_a_snapshot_reaches_another_process_with_its_ids_and_gaps():
    book = Book(Row(word="bank", sentence=f"bank {at}", extra={"Year": at}) for at in range(2500))
    book.apply("Delete", [book.deleting(book.row(at)) for at in (0, 1000, 2499)])
    copy = pickle.loads(pickle.dumps(book.snapshot()))
    assert copy.rows() == book.rows() and copy.row(1001).extra == {"Year": 1001} and copy.find(1000) is None
    assert copy.inserting(Row()).id == 2500


def test_only_a_change_of_context_words_alone_counts_as_choosing_words():
    book, heard = Book([Row(word="bank", sentence="the river [bank]", sense="shore")]), []
    book.words()
    book.listeners.append(lambda change: heard.append(change.only_chooses_words))
    book.apply("Click", [book.changing(book.row(0), context="river", clicked="river#1")])
    book.undo()
    book.apply("Both", [book.changing(book.row(0), context="river", sense="money")])
    book.apply("Add", [book.inserting(Row(word="bank", context="loan"))])
    book.apply("Gloss", [book.inserting(Entry(word="bank", sense="money"))])
    assert heard == [True, True, False, False, False]
