"""Opening files, finding problems and pasting."""

import csv
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

import pandas

from benchmarks import inputs
from benchmarks.measure import Line, longest_stall, median_time, timed
from engine.files.reading import open_document, read_pasted
from engine.files.reading.problems import all_problems

# A process of its own gives a true peak of memory.
_ALONE = """
import sys
from benchmarks.measure import peak_mb, timed
from engine.files.reading import open_document
sys.setswitchinterval(0.00005)  # as the window and the commands do
kept = []
print(timed(lambda: kept.append(open_document(sys.argv[1]))), peak_mb())
"""


def lines() -> Iterator[Line]:
    small, large = inputs.workbook(1000), inputs.workbook(100_000)
    openpyxl = "pandas.read_excel with openpyxl"
    baseline = median_time(lambda: pandas.read_excel(small, engine="openpyxl"))
    yield Line("Read an xlsx file", 1000, median_time(lambda: open_document(small)), openpyxl, baseline)
    seconds, peak = _alone(large)
    baseline = timed(lambda: pandas.read_excel(large, engine="openpyxl"))
    yield Line("Read an xlsx file", 100_000, seconds, openpyxl, baseline, peak)
    yield Line("Longest stall while a thread reads it", 100_000, _reading_stall(large), "budget", 0.1)
    document = open_document(large)
    yield Line("List its problems", 100_000, timed(lambda: all_problems(document)), "reading the file", seconds)
    pasted = "\n".join("\t".join(row) for row in [inputs.HEADER, *inputs.rows(1000)])
    yield Line("Read a pasted table", 1000, median_time(lambda: read_pasted(pasted)), "budget", 0.1)
    with tempfile.TemporaryDirectory() as folder:
        yield from _text_files(Path(folder))


def _text_files(folder: Path) -> Iterator[Line]:
    path = _csv(folder, 100_000)
    seconds, peak = _alone(path)
    baseline = timed(lambda: pandas.read_csv(path, sep=None, engine="python", dtype=str, keep_default_na=False))
    yield Line("Read a csv file", 100_000, seconds, "pandas.read_csv, finding the separator", baseline, peak)


def _csv(folder: Path, count: int) -> Path:
    path = folder / "rows.csv"
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([inputs.HEADER, *islice(cycle(inputs.rows(10_000)), count)])
    return path


def _alone(path: Path) -> tuple[float, float]:
    command = [sys.executable, "-c", _ALONE, str(path)]
    seconds, peak = subprocess.check_output(command, cwd=Path(__file__).parents[1]).split()
    return float(seconds), float(peak)


def _reading_stall(path: Path) -> float:
    kept = []
    thread = threading.Thread(target=lambda: kept.append(open_document(path)))
    return longest_stall(thread.start, lambda: not thread.is_alive())
