"""How soon a file past a limit is refused, with 2 GB of memory. Most faults are near the end of a million rows."""

import csv
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from itertools import cycle, islice
from pathlib import Path

import xlsxwriter

from benchmarks import inputs
from benchmarks.measure import Line

_ROWS, _OF_A_WORD, _MEMORY = 1_000_000, 5000, 2_000_000_000
_WORD, _OVERLONG = "bank", "字" * 21_000
Cells = tuple[str, ...]


def lines() -> Iterator[Line]:
    layouts: dict[str, Callable[[], Iterator[Cells]]] = {
        "a sense of its own in each row": lambda: _plain(lambda at, sentence: (sentence, f"sense {at}")),
        "a 1,001st sense": lambda: _plain(lambda at, sentence: (sentence, f"sense {at // 990}")),
        "an overlong sentence": lambda: _plain(lambda at, text: (_OVERLONG if at == _ROWS - 500 else text, "A")),
        "a 1,001st sense under one of 200 headings": lambda: _by_word(is_headed=True),
        "a 1,001st sense of one of 200 marked words": lambda: _by_word(is_headed=False),
    }
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        too_many = _plain(lambda _, sentence: (sentence, "A"), 1_100_000)
        yield _refusal("csv with too many rows", 1_100_000, _csv(folder, too_many))
        with xlsxwriter.Workbook(folder / "far.xlsx") as book:
            book.add_worksheet().write("XFD1048576", "stray")
        yield _refusal("xlsx with a far-off cell", 1, folder / "far.xlsx")
        for fault, rows in layouts.items():
            yield _refusal(f"csv with {fault}", _ROWS, _csv(folder, rows()))
            yield _refusal(f"xlsx with {fault}", _ROWS, _xlsx(folder, rows()))
        yield _refusal("xlsx with a 1,001st sense on one of 200 sheets", _ROWS, _xlsx(folder, _by_word(True), True))


def _sentences(count: int) -> Iterator[tuple[int, str]]:
    made = [sentence.replace(word, _WORD) for _, word, sentence, _ in inputs.rows(10_000)]
    return ((at, f"{at} {sentence}") for at, sentence in enumerate(islice(cycle(made), count)))


def _plain(cells: Callable[[int, str], Cells], count: int = _ROWS) -> Iterator[Cells]:
    yield inputs.HEADER
    yield from ((str(at + 1), _WORD, *cells(at, sentence)) for at, sentence in _sentences(count))


def _by_word(is_headed: bool) -> Iterator[Cells]:
    """Every word has senses 0 to 4 in half its rows, and the last has more."""
    yield inputs.HEADER[2:]
    for at, sentence in _sentences(_ROWS):
        word = "w" + "".join("abcdefghij"[int(digit)] for digit in f"{at // _OF_A_WORD:03}")
        if is_headed and not at % _OF_A_WORD:
            yield (f"Word: {word}",)
        sense = f"sense {at // 2 % (1001 if at >= _ROWS - _OF_A_WORD else 5)}" * (at % 2)
        yield sentence.replace(f"[{_WORD}]", word if is_headed else f"[{word}]"), sense


def _csv(folder: Path, rows: Iterator[Cells]) -> Path:
    with (folder / "book.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)
    return folder / "book.csv"


def _xlsx(folder: Path, rows: Iterator[Cells], has_sheet_per_word: bool = False) -> Path:
    header = next(rows)
    with xlsxwriter.Workbook(folder / "book.xlsx") as book:
        sheet, number = None, 0
        for row in rows:
            is_title = has_sheet_per_word and len(row) == 1
            if sheet is None or is_title:
                sheet, number = book.add_worksheet(row[0].removeprefix("Word: ") if is_title else None), 0
                sheet.write_row(0, 0, header)
            if not is_title:
                sheet.write_row(number := number + 1, 0, row)
    return folder / "book.xlsx"


def _refusal(job: str, rows: int, path: Path) -> Line:
    """Timed as the whole command, from its start."""
    start = time.perf_counter()
    message = subprocess.run(
        [sys.executable, "main.py", "explain", str(path)],
        cwd=Path(__file__).parents[1],
        capture_output=True,
        check=False,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (_MEMORY, _MEMORY)),
    ).stderr
    seconds = time.perf_counter() - start
    assert b"that Sensebook" in message, f"{job} was not refused"
    return Line(f"Refuse {job}", rows, seconds, "budget", 5)
