"""Jumbled and damaged files near a limit. One that an excerpt refuses must not open when read whole."""

from functools import partial
from itertools import pairwise

from engine.book.book import Book
from engine.book.rows import Row
from engine.errors import SensebookError
from engine.files.corpora.json_lines import write_json_lines
from engine.files.reading import AmbiguousLayout
from tests.fuzzing.damage import spoilt_bytes, spoilt_package
from tests.fuzzing.tables import CELLS, SHEETS
from tests.reading import large, sheets
from tests.reading.large import OVERLONG, SENSES, WORDS, early, opened_whole, small_as_large

HEIGHT = 2000
LAYOUTS = [
    *(["Word", "Sentence", "Sense"], ["Sentence", "Sense"], ["Context words", "Sense"]),
    *(["Id", "Sense", "Sentence", "Note"], ["Sentence", "Note", "Word", "Sense"]),
]


def jumbled(chance, words=()):
    header, words = chance.choice(LAYOUTS), words or WORDS[: chance.choice((1, 2, 5))]
    senses, spelling = chance.choice((3, SENSES - 2, SENSES, SENSES + 1, 70)), chance.choice(("{0}", "s{0}", "{1}{0}"))
    sentence = chance.choice(("We saw the [{}] on day {}.", "We saw the {} on day {}."))
    opener = chance.choice(([], [], ["{}"], ["Word: {}"], ["Word:", "{}"], ["1.", "{}"]))
    is_named = chance.random() < 0.7
    repeats, unlabelled, size = chance.random() < 0.3, chance.choice((0, 0.5)), HEIGHT // len(words)
    rows = [header]
    for word in words:
        header = chance.sample(header, len(header)) if repeats and chance.random() < 0.3 else header
        senses = chance.choice((senses, senses, 3, SENSES))
        indent = [""] * header.index("Sentence") if "Sentence" in header and not repeats else []
        rows += [indent + [cell.format(word) for cell in opener], *[header] * repeats]
        for at in range(size):
            cells = {"Id": str(at), "Word": word * (is_named or not at), "Sentence": sentence.format(word, at)}
            cells["Context words"] = f"saw, day{at}"
            cells["Sense"] = spelling.format(1 + at * senses // size, word) * (chance.random() >= unlabelled)
            rows.append([cells.get(name, "") for name in header])
    for _ in range(chance.choice((0, 0, 1, 4))):
        odd = [[], chance.sample(header, len(header)), *[chance.choices(CELLS, k=chance.randint(1, 4))] * 2]
        odd.append([{"Sense": str(len(rows)), "Sentence": "Running total"}.get(name, "") for name in header])
        rows.insert(chance.choice((chance.randrange(len(rows)), len(rows))), chance.choice(odd))
    if chance.random() < 0.3 and (row := chance.choice([row for row in rows if row is not header])):
        row[chance.randrange(len(row))] = OVERLONG
    return rows


def written(folder, rows, chance):
    write = chance.choice((sheets.text, sheets.text, sheets.xlsx, sheets.xlsx, sheets.plain_ods, json_lines, corpus))
    if write is sheets.xlsx and chance.random() < 0.5:
        other = chance.choice((jumbled(chance), rows[:1] + rows[chance.randrange(HEIGHT) :: 2]))
        return sheets.xlsx(folder, **dict(zip(chance.sample(SHEETS, 2), (rows, other), strict=True)))
    if write is sheets.xlsx and chance.random() < 0.4:
        names = chance.sample([*WORDS, *SHEETS], 6)
        tables = (jumbled(chance, [name if name in WORDS else chance.choice(WORDS)])[::3] for name in names)
        return sheets.xlsx(folder, **dict(zip(names, tables, strict=True)))
    if write is sheets.xlsx and "Word" in rows[0] and chance.random() < 0.7:
        return sheets.xlsx(folder, rows, merged_words(rows))
    if write is sheets.plain_ods:
        rows = [[cell.replace("<", "&lt;") for cell in row] for row in rows]
    path = corpus(folder, rows, chance) if write is corpus else write(folder, rows)
    if chance.random() < 0.3:
        data = path.read_bytes()
        is_zip = data.startswith(b"PK")
        path.write_bytes(spoilt_package(data, chance, "sheet1.xml$|^content") if is_zip else spoilt_bytes(data, chance))
    return path


def merged_words(rows):
    at = rows[0].index("Word")
    tops = [number for number, row in enumerate(rows, 1) if any(row[at : at + 1])]
    return [f"{'ABCD'[at]}{top}:{'ABCD'[at]}{end - 1}" for top, end in pairwise([*tops, len(rows)]) if end > top + 2]


def corpus(folder, rows, chance):
    for key in folder.glob("*.key*"):
        key.unlink()
    keyed = partial(large.senseval, keyed=True, restarts=chance.random() < 0.5)
    write = chance.choice((large.senseval, keyed, large.all_words, large.semcor))
    records = (dict(zip(rows[0], row, strict=False)) for row in rows[1:])
    return write(folder, [[each.get(name, "") for name in large.HEADER] for each in records])


def json_lines(folder, rows):
    records = (dict(zip(rows[0], row, strict=False)) for row in rows[1:])
    rows = [Row(**{name.lower(): each.get(name, "") for name in ("Word", "Sentence", "Sense")}) for each in records]
    write_json_lines(Book(rows), folder / "book.jsonl")
    return folder / "book.jsonl"


def excerpts(folder, samples):
    def case(chance):
        path = written(folder, jumbled(chance), chance)
        with small_as_large():
            refusal = early(path, as_xls=path.suffix == ".xlsx" and chance.random() < 0.3)
            assert not refusal or is_refused(path), refusal

    return case


def is_refused(path, **choices):
    """Where the whole file would ask which sheet to read, one of them must be past a limit."""
    try:
        opened_whole(path, **choices)
    except AmbiguousLayout as question:
        sheets = [] if choices or path.suffix != ".xlsx" else question.sheets
        return any(is_refused(path, sheet=each.grid.name) for each in sheets)
    except SensebookError:
        return True
    return False
