"""How time and memory grow from 100,000 rows to 1,000,000."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

from benchmarks import inputs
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
_LABEL = """
document = open_document(path); book = document.book; rows = book.rows()
book.apply('Label', [book.changing(row, sense='new') for row in rows[:: len(rows) // 200]])
"""
# A virtual machine is slow to hand out memory that has lain unused, and only the larger book needs any of that.
_WARM = "import subprocess; subprocess.run([sys.executable, '-c', 'bytes([1]) * (6 << 30)'])"
_JOBS = {
    "Open": ("", "open_document(path)"),
    "Classify by Bayes": (
        "from cli.app import run",
        "run(['classify', str(path), '--method', 'bayes', '--out', str(copy)]) and sys.exit(1)",
    ),
    "Save 200 labels in": (_LABEL, "save_copy(document, copy)"),
    "The same, with warm memory, in": (_LABEL + _WARM, "save_copy(document, copy)"),
}


def lines(count: int = 100_000) -> Iterator[Line]:
    for suffix in "xlsx", "csv":
        with tempfile.TemporaryDirectory() as small, tempfile.TemporaryDirectory() as large:
            paths = _book(Path(small, f"book.{suffix}"), count), _book(Path(large, f"book.{suffix}"), 10 * count)
            for job, code in _JOBS.items():
                (before, low), (after, high) = (_alone(_ALONE.format(*code), path) for path in paths)
                name = f"{job} {suffix}: {after / before:.1f} times the time, {high / low:.1f} times the memory"
                yield Line(name, 10 * count, after, f"12 times {count:,} rows", 12 * before, high)


def _book(path: Path, count: int) -> Path:
    made = islice(cycle(inputs.rows(10_000)), count)
    rows = [
        Row(at, word, f"{at} {sentence}", sense=sense, key=str(at + 1))
        for at, (_, word, sentence, sense) in enumerate(made)
    ]
    write_book(Book(rows), path)
    return path


def _alone(script: str, path: Path) -> tuple[float, float]:
    printed = subprocess.check_output([sys.executable, "-c", script, str(path)], cwd=Path(__file__).parents[1])
    seconds, peak = printed.split()[-2:]
    return float(seconds), float(peak)
