"""How time and memory grow from 100,000 rows to 1,000,000, and how soon a million past a limit are refused."""

import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from itertools import cycle, islice
from pathlib import Path

from benchmarks import inputs
from benchmarks.bench_reading import refusal_time
from benchmarks.measure import Line
from engine.book.book import Book
from engine.book.rows import Row
from engine.files.saving import write_book

# Each job has a process of its own, for a true peak of memory.
_ALONE = """
import os, sys
from pathlib import Path
from benchmarks.measure import peak_mb, timed
from engine.files.reading import open_document
from engine.files.saving import save_copy
path = Path(sys.argv[1])
copy, kept = path.with_stem(f"copy {{os.getpid()}}"), []
{}
print(timed(lambda: kept.append({})), peak_mb())
"""
_JOBS = {
    "Open": ("", "open_document(path)"),
    "Classify by Bayes": (
        "from cli.app import run",
        "run(['classify', str(path), '--method', 'bayes', '--out', str(copy)]) and sys.exit(1)",
    ),
    "Save 200 labels in": (
        "document = open_document(path); book = document.book; rows = book.rows()\n"
        "book.apply('Label', [book.changing(row, sense='new') for row in rows[:: len(rows) // 200]])",
        "save_copy(document, copy)",
    ),
}

# Each changes a row, given how many rows are still to come.
_FAULTS: dict[str, Callable[[Row, int], Row]] = {
    "a sense of its own in each row": lambda row, left: row._replace(sense=f"sense {left}"),
    "its 1,001st sense near the end": lambda row, left: row._replace(sense=f"sense {left // 990}"),
    "an overlong sentence near the end": lambda row, left: row._replace(sentence="字" * 21_000) if left == 500 else row,
}


def lines(count: int = 100_000) -> Iterator[Line]:
    for suffix in "xlsx", "csv":
        with tempfile.TemporaryDirectory() as small, tempfile.TemporaryDirectory() as large:
            paths = _book(Path(small, f"book.{suffix}"), count), _book(Path(large, f"book.{suffix}"), 10 * count)
            for job, code in _JOBS.items():
                (before, low), (after, high) = (_alone(_ALONE.format(*code), path) for path in paths)
                name = f"{job} {suffix}: {after / before:.1f} times the time, {high / low:.1f} times the memory"
                yield Line(name, 10 * count, after, f"12 times {count:,} rows", 12 * before, high)
            for fault, spoil in _FAULTS.items():
                seconds = refusal_time(_book(paths[1], 10 * count, spoil))
                yield Line(f"Refuse {suffix} with {fault}", 10 * count, seconds, "budget", 5)


def _book(path: Path, count: int, spoil: Callable[[Row, int], Row] = lambda row, _: row) -> Path:
    made = islice(cycle(inputs.rows(10_000)), count)
    rows = [
        spoil(Row(at, word, f"{at} {sentence}", sense=sense, key=str(at + 1)), count - at)
        for at, (_, word, sentence, sense) in enumerate(made)
    ]
    write_book(Book(rows), path)
    return path


def _alone(script: str, path: Path) -> tuple[float, float]:
    printed = subprocess.check_output([sys.executable, "-c", script, str(path)], cwd=Path(__file__).parents[1])
    seconds, peak = printed.split()[-2:]
    return float(seconds), float(peak)
