"""A large file that is past a limit is refused from an excerpt, and no other file ever is."""

import csv
import io
import random
from functools import partial

import openpyxl
import pytest

from engine import limits
from engine.files.document import Dialect
from engine.files.reading import open_document, opening, sieve
from engine.files.reading.row_syntax import TextSyntax
from engine.files.reading.text_files import split_cells
from engine.progress import Cancelled
from tests.reading.large import (
    HEADER,
    HEIGHT,
    OVERLONG,
    SENSES,
    WORDS,
    early,
    json_lines,
    late,
    small_as_large,
    spread,
    stop,
    table,
)
from tests.reading.sheets import ods, plain_ods, raw, rewritten, text, xlsx


@pytest.fixture(autouse=True)
def large():
    with small_as_large():
        yield


def inline_xlsx(folder, rows):
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet("Sheet1")
    for row in rows:
        sheet.append(row)
    book.save(folder / "book.xlsx")
    return folder / "book.xlsx"


utf16 = partial(text, separator="\t", encoding="utf-16")
each_format = pytest.mark.parametrize("write", [text, utf16, xlsx, inline_xlsx, plain_ods], ids=range(5))


@each_format
@pytest.mark.parametrize("first_column", [0, 1])
def test_one_sense_too_many_far_down(tmp_path, write, first_column):
    def made(count):
        rows = [HEADER, *table(lambda at: spread(count)(at) if at % 3 else "")]
        return write(tmp_path, [row[first_column:] for row in rows])

    assert "has more than 40 senses" in early(made(SENSES + 1))
    book = open_document(made(SENSES)).book
    assert [len(book.senses(word)) for word in book.words()] == [SENSES]


@each_format
def test_an_overlong_sentence_far_down_is_named_by_its_cell(tmp_path, write):
    rows = [["A title"], [], HEADER, *table()]
    rows[700:700] = [[], ["bank", 'On two\nlines, by "the" bank.', "A"], []]
    rows[2000][1] = OVERLONG
    path = write(tmp_path, rows)
    assert "B2001 has more than 20,000 words" in early(path)
    assert early(path) == late(path)


@each_format
def test_senses_are_counted_for_each_word(tmp_path, write):
    rows = table(lambda at: f"{at // 5 % SENSES}x", lambda at: WORDS[at % 5])
    assert not early(write(tmp_path, [HEADER, *rows]))
    rows[1801][2] = "0x|new"
    assert "“bass” has more" in early(write(tmp_path, [HEADER, *rows]))


@each_format
@pytest.mark.parametrize(("limit", "size", "cause"), [("ROWS", 2400, "2,400 rows"), ("CELLS", 7000, "7,000 cells")])
def test_too_many_rows_or_cells(tmp_path, monkeypatch, write, limit, size, cause):
    monkeypatch.setattr(limits, limit, size)
    assert cause in early(write(tmp_path, [HEADER, *table()]))


@each_format
def test_a_stray_cell_far_down(tmp_path, monkeypatch, write):
    monkeypatch.setattr(limits, "CELLS", 50_000)
    rows = [HEADER, *table()]
    rows[1500] += [*[""] * 60, "stray"]
    assert "past the 50,000 cells" in early(write(tmp_path, rows))


@each_format
@pytest.mark.parametrize(
    "opener",
    [["{}"], ["Word: {}"], ["Word:", "{}"], ["Word: {} (a noun, as it is used in these rows)", ""]],
    ids=range(4),
)
def test_words_named_by_headings_or_titles_are_not_pooled(tmp_path, write, opener):
    rows = [] if len(opener) > 1 else [HEADER[1:]]
    for at, (word, *row) in enumerate(table(spread(100), lambda at: WORDS[at // 500])):
        if not at % 500:
            rows += [[cell.format(word) for cell in opener], *[HEADER[1:]] * (len(opener) > 1)]
        rows.append(row)
    assert open_document(write(tmp_path, rows)).book.words() == WORDS


@each_format
@pytest.mark.parametrize("title", [["{}", "(noun)"], ["1.", "{}"], ["Word:", "{} (noun, countable)"]], ids=range(3))
@pytest.mark.parametrize("header", [["Id", "Sentence", "Sense"], ["Source", "Sentence", "Meaning"]], ids=range(2))
def test_titles_that_take_two_cells_are_not_pooled(tmp_path, write, title, header):
    rows = []
    for at, (word, *row) in enumerate(table(spread(100), lambda at: WORDS[at // 500])):
        rows += [*[[], [cell.format(word) for cell in title], header] * (not at % 500), [f"r{at}", *row]]
    assert open_document(write(tmp_path, rows)).book.words() == WORDS


@each_format
def test_a_repeated_header_with_no_title_hides_no_senses(tmp_path, write):
    rows = [each for at, row in enumerate(table(spread(SENSES + 1))) for each in [HEADER[1:], row[1:]][at % 50 > 0 :]]
    assert "40 senses" in early(write(tmp_path, rows))


@each_format
def test_a_numbered_title_over_rows_that_name_their_word_is_no_sense(tmp_path, write):
    rows = []
    for at, (word, sentence, sense) in enumerate(table(lambda at: f"s{at % 500 // 13}", lambda at: WORDS[at // 500])):
        title = [["1.", word], ["Sense", "Word", "Sentence"]]
        rows += [*title * (not at % 500), [sense if at % 500 < 499 else "last", word, sentence]]
    assert not early(write(tmp_path, rows))


def test_a_row_of_words_that_could_head_columns_hides_no_later_header(tmp_path):
    rows = [["Sense", "Sentence"], *([sense, sentence] for _, sentence, sense in table())]
    rows[700], rows[1200:] = ["Target", "Left"], [row[::-1] for row in [rows[0], *rows[1200:]]]
    rows[2000][1] = OVERLONG
    assert not early(text(tmp_path, rows))


def test_titles_in_the_sense_column_are_no_senses(tmp_path):
    rows = []
    for at, (word, sentence, sense) in enumerate(table()):
        rows += [*[[], [f"Exercise {at}"], ["Sense", "Word", "Sentence"]] * (not at % 50), [sense, word, sentence]]
    assert list(open_document(xlsx(tmp_path, rows)).book.senses("bank")) == ["a"]


def test_subtotals_are_no_senses(tmp_path):
    rows = [HEADER]
    for at, row in enumerate(table(spread(250), lambda at: f"w{at // 20}")):
        rows += [row, *[[10, "", f"{row[2]} Count"]] * (at % 10 == 9)]
    assert len(open_document(xlsx(tmp_path, rows)).book.rows()) == HEIGHT


def numbered_by_word(crowded, count=SENSES + 1):
    """Every word has the senses s0 to s4, and one has more."""
    return table(
        lambda at: f"s{at % 500 // 2 % (count if WORDS[at // 500] == crowded else 5)}" * (at % 2),
        lambda at: WORDS[at // 500],
    )


@each_format
@pytest.mark.parametrize("opener", [["{}"], ["Word: {}"], ["Word:", "{}"]], ids=range(3))
def test_too_many_senses_under_a_later_heading(tmp_path, write, opener):
    def made(count):
        rows = [] if len(opener) > 1 else [HEADER[1:]]
        for at, (word, *row) in enumerate(numbered_by_word("plant", count)):
            if not at % 500:
                rows += [[cell.format(word) for cell in opener], *[HEADER[1:]] * (len(opener) > 1)]
            rows.append(row)
        return write(tmp_path, rows)

    assert not early(made(SENSES))
    assert "“plant” has more" in early(path := made(SENSES + 1))
    assert early(path) == early(path, as_xls=True) == late(path)


@each_format
@pytest.mark.parametrize("is_shuffled", [False, True])
def test_too_many_senses_of_one_marked_word(tmp_path, write, is_shuffled):
    def made(count):
        rows = [[text.replace(word, f"[{word}]"), sense] for word, text, sense in numbered_by_word("plant", count)]
        if is_shuffled:
            random.Random(0).shuffle(rows)
        return write(tmp_path, [HEADER[1:], *rows])

    assert not early(made(SENSES))
    assert "“plant” has more" in early(path := made(SENSES + 1))
    assert "“plant” has more" in early(path, as_xls=True)


def test_too_many_senses_under_a_merged_word(tmp_path):
    def made(count):
        rows = [["" if at % 500 else word, *row] for at, (word, *row) in enumerate(numbered_by_word("plant", count))]
        return xlsx(tmp_path, [HEADER, *rows], [f"A{at + 2}:A{at + 501}" for at in range(0, HEIGHT, 500)])

    assert not early(made(SENSES))
    assert early(path := made(SENSES + 1)) == late(path)


@each_format
def test_too_many_senses_under_a_word_typed_once(tmp_path, write):
    def made(count):
        rows = [["" if at % 500 else word, *row] for at, (word, *row) in enumerate(numbered_by_word("plant", count))]
        return write(tmp_path, [HEADER, *rows])

    assert not early(made(SENSES))
    assert early(path := made(SENSES + 1)) == late(path)


@each_format
def test_too_many_senses_under_a_header_in_another_order(tmp_path, write):
    rows = [HEADER, *numbered_by_word("plant")]
    rows[1001:] = [[sense, word, sentence] for word, sentence, sense in [HEADER, *rows[1001:]]]
    assert "“plant” has more" in early(path := write(tmp_path, rows))
    assert early(path) == early(path, as_xls=True) == late(path)


@each_format
def test_a_header_that_changes_back_is_heeded(tmp_path, write):
    rows = [[*HEADER, "Note"], *([*row, "seen"] for row in table())]
    rows[1500][1:] = "On the bank.", "A", OVERLONG
    swapped = [[word, note, sense, sentence] for word, sentence, sense, note in rows]
    path = write(tmp_path, [*rows[:500], swapped[0], *swapped[500:900], rows[0], *rows[900:]])
    assert open_document(path).book.rows()[1499].note == OVERLONG


@each_format
def test_headings_raise_no_doubt_over_rows_that_name_their_word(tmp_path, write):
    rows = [HEADER, *table(spread(SENSES + 1))]
    rows[1000:1000] = [["", "bank"]]
    assert "“bank” has more" in early(write(tmp_path, rows))


@pytest.mark.parametrize("most_rows", [350, 30_000])
def test_words_in_merged_cells_are_not_pooled(tmp_path, monkeypatch, most_rows):
    monkeypatch.setattr(sieve, "MOST_KEYS", most_rows)
    rows = table(spread(100), lambda at: WORDS[at // 500])
    rows = [row if not at % 500 else ["", *row[1:]] for at, row in enumerate(rows)]
    merges = [f"A{at + 2}:A{at + 501}" for at in range(0, HEIGHT, 500)]
    assert open_document(xlsx(tmp_path, [HEADER, *rows], merges)).book.words() == WORDS


@each_format
def test_a_later_header_in_another_order_is_heeded(tmp_path, write):
    rows = [[*HEADER, "Note"], *([*row, ""] for row in table())]
    rows[1000:] = [[word, note, sense, sentence] for word, sentence, sense, note in [rows[0], *rows[1000:]]]
    rows[2000][1] = OVERLONG
    assert open_document(write(tmp_path, rows)).book.rows()[1998].note == OVERLONG


@pytest.mark.parametrize("write", [json_lines, lambda folder, rows: text(folder, [HEADER, *rows])], ids=range(2))
def test_unmarked_rows_do_not_join_the_only_word_that_an_excerpt_marks(tmp_path, write):
    rows = [["", sentence.replace("bank", "[bank]"), sense] for _, sentence, sense in table(spread(SENSES))]
    rows[1001][1], rows[1500] = "We caught a [bass].", ["", "No word at all is marked in this one.", "other"]
    assert open_document(write(tmp_path, rows)).book.words() == ["bank", "bass", ""]


def test_repeated_rows_and_cells_of_an_ods_file(tmp_path):
    twice = 'table:number-columns-repeated="2"'
    rows = [("", [(cell, "") for cell in ["Word", "Id", "Note", "Sentence", "Sense", "Status"]])]
    for word, sentence, sense in table(spread(SENSES + 1)):
        rows.append(("", [(word, ""), ("", twice), (sentence, ""), (sense, ""), ("", twice)]))
    assert "40 senses" in early(ods(tmp_path, rows))
    rows[900:900] = rows[1200:1200] = [('table:number-rows-repeated="7"', [("", "")])]
    rows[2000] = "", [("bank", ""), ("", twice), (OVERLONG, "")]
    assert "D2013 has more" in early(ods(tmp_path, rows))


def test_an_empty_shared_string_keeps_its_number(tmp_path):
    rows = [HEADER, *table()]
    rows[5][2], rows[2000][1] = "gone", OVERLONG
    path = rewritten(xlsx(tmp_path, rows), "<si><t>gone</t></si>", "<si/>", "xl/sharedStrings.xml")
    assert early(path) == late(path)


@each_format
def test_a_sense_in_every_row(tmp_path, monkeypatch, write):
    monkeypatch.setattr(sieve, "MOST_KEYS", 400)
    assert "too many is at" in early(path := write(tmp_path, [HEADER, *table(str)]))
    assert early(path) == late(path)


def test_a_header_merged_over_two_rows(tmp_path, monkeypatch):
    monkeypatch.setattr(sieve, "MOST_KEYS", 400)
    rows = [["Word", "Annotation"], ["", "Sentence", "Sense"], *table(lambda at: f"s{at}", lambda at: f"w{at // 4}")]
    assert len(open_document(xlsx(tmp_path, rows, ["A1:A2", "B1:C1"])).book.words()) == HEIGHT // 4


def test_bare_titles_over_sentences_headed_as_lists(tmp_path):
    rows = []
    for at, (word, *row) in enumerate(table(spread(100), lambda at: WORDS[at // 500])):
        rows += [*[[], [word], ["Context words", "Sense"]] * (not at % 500), row]
    assert open_document(text(tmp_path, rows)).book.words() == WORDS


def test_totals_do_not_turn_into_numbered_senses(tmp_path):
    rows = [["Running total", at] if at % 4 == 3 else row[1:] for at, row in enumerate(table())]
    book = open_document(text(tmp_path, [HEADER[1:], *rows])).book
    assert {row.sense for row in book.rows()} == {"A"}


@each_format
def test_too_many_figures_after_named_senses(tmp_path, write):
    rows = table(lambda at: "Finance" if at < 2000 else str(at))
    assert "“bank” has more" in early(path := write(tmp_path, [HEADER, *rows]))
    assert early(path) == late(path)


def test_cancelling_while_sifting(tmp_path, monkeypatch):
    monkeypatch.setattr(opening, "read_source", None)
    with pytest.raises(Cancelled):
        open_document(xlsx(tmp_path, [HEADER, *table()]), progress=stop)


def test_a_text_file_whose_beginning_ends_inside_a_cell(tmp_path):
    rows = [[word, sentence.replace(" ", "\n"), sense] for word, sentence, sense in table(spread(SENSES + 1))]
    assert "40 senses" in early(text(tmp_path, [HEADER, *rows]))


def test_a_code_page_that_shows_only_far_down(tmp_path):
    rows = [HEADER, *table()]
    rows[2000][1] = "The bank " + "déjà vu, été " * (limits.SENTENCE_TOKENS // 3 - 1)
    assert len(open_document(text(tmp_path, rows, encoding="cp1252")).book.rows()) == HEIGHT
    assert early(raw(tmp_path, text(tmp_path, rows, encoding="cp1252").read_bytes().replace(b"vu", b"v u")))


@pytest.mark.parametrize("seed", range(20))
def test_text_rows_end_where_the_reader_ends_them(seed):
    chance = random.Random(seed)
    written = io.StringIO()
    for _ in range(40):
        cells = ["".join(chance.choices('a ,"\n\r', k=chance.randrange(4))) for _ in range(chance.randrange(5))]
        csv.writer(written, lineterminator="\r\n").writerow(cells)
        written.write(chance.choice(["", "", 'a"b,c\n', '"a"b,c\n']))
    whole = "A,B,C\n" + written.getvalue()
    rows = [row[0].decode() for row in TextSyntax(",", "utf-8", False).pattern(3, {1}).finditer(whole.encode())]
    alone = [cells for row in rows for cells in split_cells(row, Dialect(), "")]
    assert alone == list(split_cells(whole, Dialect(), ""))
    assert len(alone) == len(rows)
