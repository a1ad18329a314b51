"""Opening a file for a command."""

import sys
from pathlib import Path

from engine.files.document import Document


def open_file(path: Path, sheet: str | None = None, by_column: bool = False) -> Document:
    """Open a file, and print its Problems list on standard error. Labels read `by_column` need no Sense column."""
    from engine.files.reading import open_document
    from engine.files.reading.problems import all_problems

    document = open_document(path, sheet=sheet)
    for problem in all_problems(document):
        if by_column and problem.row_id is None and problem.field == "sense":
            continue
        place = ", ".join(filter(None, (Path(path).name, problem.place)))
        print(f"sensebook: {place}: {problem.message}", file=sys.stderr)
    return document
