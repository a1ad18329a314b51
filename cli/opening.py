"""Opening a file for a command."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from engine.support.errors import SensebookError
from engine.text.tokens import fold

if TYPE_CHECKING:
    from engine.files.document import Document, Problem

PATH = click.Path(readable=False, path_type=Path)  # whatever opens it gives the better message
sheet_option = click.option("--sheet", help="The sheet to read, where the first file has several.")
answer_option = click.option(
    "--answer",
    multiple=True,
    metavar="TOPIC=CHOICE",
    help="Answers a question about a file, as in stray=note, or chooses a column, as in sense=C. May be repeated.",
)


def open_file(
    path: Path,
    sheet: str | None = None,
    answers: Sequence[str] = (),
    whole: bool = False,
    if_asked: bool = False,
) -> Document:
    """Open a file, and print its Problems list on standard error.

    With `whole`, a sheet comes with those that the window reads with it.
    With `if_asked`, the answers may be meant for another file, so they are used only if this one asks.
    """
    from engine.files.reading import AmbiguousLayout, open_document
    from engine.files.reading.layout.questions import TOPICS
    from engine.files.reading.problems import all_problems

    options = parsed_answers(answers)
    try:
        document = _book_with(path, sheet, options) if sheet and whole else None
        document = document or open_document(path, sheet=sheet, options=None if if_asked else options)
    except AmbiguousLayout as asked:
        if not (if_asked and options):
            raise
        topics = {name: choice for name, choice in options.items() if name in TOPICS}
        document = open_document(path, sheet=sheet, options=topics if asked.cells else options)
    print_problems(path, all_problems(document))
    return document


def print_problems(path: Path, problems: Iterable[Problem]) -> None:
    for problem in problems:
        place = ", ".join(filter(None, (Path(path).name, problem.place)))
        print(f"sensebook: {place}: {problem.message}", file=sys.stderr)


def parsed_answers(answers: Sequence[str]) -> dict[str, str]:
    for answer in answers:
        if "=" not in answer:
            raise SensebookError(f"--answer takes a topic and a choice, as in stray=note or sense=C, not “{answer}”.")
    return {fold(name): fold(choice) for name, _, choice in (answer.partition("=") for answer in answers)}


def _book_with(path: Path, sheet: str, options: dict[str, str]) -> Document | None:
    from engine.files.reading import open_document

    try:
        document = open_document(path, options=options)
    except SensebookError:  # the sheet may still open alone
        return None
    return document if any(fold(table.sheet) in ("", fold(sheet)) for table in document.tables) else None
