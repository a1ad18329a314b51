"""Excerpts of workbooks that have several sheets."""

import openpyxl
import pytest
from openpyxl.worksheet.cell_range import CellRange

from engine import limits
from engine.files.reading import open_document, sieve
from tests.office import converted, needs_office
from tests.reading.large import HEADER, HEIGHT, OVERLONG, SENSES, WORDS, early, late, small_as_large, spread, table
from tests.reading.sheets import plain_ods, rewritten, xlsx


@pytest.fixture(autouse=True)
def large():
    with small_as_large():
        yield


def test_other_sheets(tmp_path):
    glosses = [["Word", "Sense", "Gloss"], *(["bank", f"g{at}", "a gloss"] for at in range(SENSES - 9))]
    notes = [["Read me"], ["Each row has one sense."]]
    assert not early(xlsx(tmp_path, About=notes, Data=[HEADER, *table(spread(9))], Senses=glosses))
    assert "40 senses" in early(xlsx(tmp_path, About=notes, Data=[HEADER, *table(spread(10))], Senses=glosses))


def test_glosses_with_no_word_do_not_join_the_only_heading_of_an_excerpt(tmp_path):
    rows = [HEADER[1:]]
    for at, (word, *row) in enumerate(table(lambda at: f"s{at % 3}", lambda at: WORDS[at // 500])):
        rows += [*[[f"Word: {word}"]] * (not at % 500), row]
    glosses = [["Sense", "Gloss"], *([f"g{at}", "a gloss"] for at in range(SENSES + 1))]
    assert open_document(xlsx(tmp_path, Data=rows, Senses=glosses)).book.words() == WORDS


def test_glosses_that_labels_give_to_pooled_rows_are_not_counted(tmp_path):
    rows = [HEADER[1:]]
    for at, (word, *row) in enumerate(table(spread(100), lambda at: WORDS[at // 500])):
        rows += [*[[f"Word: {word}"]] * (not at % 500), row]
    glosses = [["Sense", "Gloss"], *([f"s{at}", "a gloss"] for at in range(100))]
    book = open_document(xlsx(tmp_path, Data=rows, Senses=glosses)).book
    assert [len(book.entries(word)) for word in WORDS] == [20] * 5


def test_a_sheet_for_each_word(tmp_path):
    bass = [HEADER, *table(spread(SENSES + 1), lambda at: "bass")]
    assert "“bass” has more" in early(xlsx(tmp_path, One=[HEADER, *table()], Two=bass))


def test_a_sheet_that_the_whole_file_leaves_out_is_not_judged(tmp_path, monkeypatch):
    monkeypatch.setattr(sieve, "MOST_KEYS", 400)
    monkeypatch.setattr(limits, "CELLS", 50_000)
    unlabelled, dump = table(lambda at: ""), table(str, lambda at: "bass")
    unlabelled[1500][1] = OVERLONG
    dump[2400] += [*[""] * 60, "stray"]
    for other in unlabelled, dump:
        document = open_document(xlsx(tmp_path, Other=[HEADER, *other], Sentences=[HEADER, *table()[400:1400]]))
        assert len(document.book.rows()) == 1000


def test_a_late_sheet_may_leave_the_main_one_to_open_alone(tmp_path):
    sheets = {word: [HEADER, *table(word=lambda at, word=word: word)] for word in WORDS[:3]}
    sheets["Sentences"] = [HEADER, *table(word=lambda at: "seal")]
    sheets["Late"] = [["Sentence", "Sense", "Word"], *([text, sense, word] for word, text, sense in table())]
    sheets["crane"][900][1] = OVERLONG
    assert open_document(xlsx(tmp_path, **sheets)).book.words() == ["seal"]


def test_a_long_senses_sheet(tmp_path, monkeypatch):
    monkeypatch.setattr(sieve, "MOST_KEYS", 400)
    entries = [["Word", "Sense", "Gloss"], *([f"w{at}" * (not at % 2), f"s{at}", "a gloss"] for at in range(HEIGHT))]
    book = openpyxl.load_workbook(xlsx(tmp_path, Sentences=[HEADER, *table()], Senses=entries))
    for number in range(2, HEIGHT, 2):
        book["Senses"].merged_cells.ranges.add(CellRange(f"A{number}:A{number + 1}"))
    book.save(tmp_path / "merged.xlsx")
    assert not early(tmp_path / "merged.xlsx")
    glossary = [["Sense", "Gloss", "Example"], *([f"s{at}", "a gloss", "It is one."] for at in range(HEIGHT))]
    path = plain_ods(tmp_path, [*glossary, ["END"], HEADER, *table(word=lambda at: WORDS[at % 5])[:50]])
    row = '<table:table-row ><table:table-cell  office:value-type="string"><text:p>END</text:p></table:table-cell>'
    path = rewritten(path, row, '</table:table><table:table table:name="Sentences"><table:table-row>', "content.xml")
    assert not early(rewritten(path, '"Data"', '"Senses"', "content.xml"))


def by_word(fault=lambda rows: None):
    sheets = {}
    for word in [*WORDS, "seal", "pupil", "mole"]:
        sheets[word] = [HEADER[1:], *(row[1:] for row in table(lambda at: f"s{at % 3}", lambda at, word=word: word))]
    fault(sheets["pupil"])
    return sheets


def crowd(rows):
    for at in range(SENSES + 1):
        rows[1000 + at][1] = f"s{at}"


def lengthen(rows):
    rows[1000][0] = "pupil " + "字" * limits.SENTENCE_TOKENS


@pytest.mark.parametrize(("fault", "cause"), [(crowd, "pupil, B1041"), (lengthen, "pupil, A1001")])
def test_a_fault_on_a_late_sheet_of_many(tmp_path, fault, cause):
    assert cause in early(path := xlsx(tmp_path, **by_word(fault)))
    assert early(path) == early(path, as_xls=True) == early(path, sheet="pupil") == late(path)
    assert open_document(path, sheet="seal").book.words() == ["seal"]


def test_a_late_sheet_with_other_columns_is_not_misjudged(tmp_path):
    sheets = by_word()
    sheets["pupil"] = [
        ["Sentence", "Note", "Sense"],
        *([row[1], row[2], "A"] for row in table(str, lambda at: "pupil")),
    ]
    sheets["pupil"][900][1] = OVERLONG
    assert len(open_document(xlsx(tmp_path, **sheets)).book.words()) == 8


def test_a_sheet_of_rows_to_do(tmp_path):
    to_do = [[word, f"Then: {sentence}", ""] for word, sentence, _ in table()]
    to_do[2000][1] = OVERLONG
    assert early(path := xlsx(tmp_path, Done=[HEADER, *table()], Rest=[HEADER, *to_do])) == late(path)


@needs_office
@pytest.mark.parametrize("kind", ["xls", "ods"])
def test_many_sheets_as_libreoffice_saves_them(tmp_path, kind):
    [path] = converted([xlsx(tmp_path, **by_word(crowd))], kind, tmp_path)
    assert "pupil, B1041" in early(path, as_xls=kind == "xls")
