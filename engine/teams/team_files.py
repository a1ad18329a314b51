"""The files that a team passes round: one for each annotator, and the master."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from engine.book.book import Book
from engine.book.rows import HEADERS, Origin
from engine.files.document import Document
from engine.files.ooxml.comments import cell_comments
from engine.files.outputs import file_name
from engine.files.reading import AmbiguousLayout, open_document
from engine.files.reading.asking import mapping_fault
from engine.files.reading.problems import located
from engine.support.cores import on_every_core, rows_in
from engine.support.errors import SensebookError
from engine.support.garbage_collection import collector_paused
from engine.support.progress import Progress, unwatched
from engine.teams.annotators import sense_columns
from engine.teams.joining import ReturnedFile
from engine.teams.splitting import share_prefix
from engine.text.tokens import clean

# Comparing maps unlisted labels itself, and an empty cell in a share is a row that was skipped.
AS_LABELLED = {"spelling": "apart", "joined": "one", "fill": "no"}


def read_sources(
    paths: Sequence[Path], progress: Progress = unwatched, answers: Mapping[str, str] = {}
) -> list[ReturnedFile]:
    """Large files are read side by side."""
    options = AS_LABELLED | dict(answers)
    sizes = {str(at): rows_in(path) for at, path in enumerate(paths)}
    with collector_paused():
        batches = on_every_core(_read_batch, sizes, lambda batch: ([paths[int(at)] for at in batch], options), progress)
    return [source for batch in batches for source in batch]


def _read_batch(paths: list[Path], options: dict[str, str], progress: Progress) -> list[ReturnedFile]:
    try:
        return [_read_source(path, options, progress) for path in paths]
    except AmbiguousLayout as doubt:
        raise SensebookError(str(doubt)) from None  # without its sheets, which nobody here will look at


def _read_source(path: Path, options: dict[str, str], progress: Progress) -> ReturnedFile:
    """A file to compare. Where several columns could each hold the sense, no one need choose: they are annotators'."""
    try:
        return source_of(open_document(path, options=options, progress=progress))
    except AmbiguousLayout as doubt:
        if doubt.cells or "sense" not in doubt.guess.roles or mapping_fault(doubt.guess):
            raise
        roles = tuple("" if role == "sense" else role for role in doubt.guess.roles)
        source = source_of(open_document(path, mapping=replace(doubt.guess, roles=roles), options=options))
        if len(columns := sense_columns(source.book)) < 2:
            raise
        return source._replace(columns=columns, problems=())


def source_of(document: Document) -> ReturnedFile:
    header = document.tables[0].sense_header if document.tables else ""
    problems = [located(document, problem) for problem in document.problems]
    book = document.book.snapshot()
    book.origins = {}  # comparing needs none, and they are slow to send from another process
    return ReturnedFile(book, document.path, (), header or HEADERS["sense"], _comments(document), problems)


def _comments(document: Document) -> dict[int, str]:
    """The comments on each row's cells, by row id."""
    if document.format != "xlsx" or not (document.path and document.source and document.as_read):
        return {}
    comments = cell_comments(document.source, document.path.name)
    ids = {origin: row_id for row_id, origin in document.as_read.origins.items()} if comments else {}
    texts: dict[int, list[str]] = {}
    for sheet, number, text in comments:
        if (row_id := ids.get(Origin(sheet, number))) is not None:
            texts.setdefault(row_id, []).append(clean(text))
    return {row_id: "; ".join(found) for row_id, found in texts.items()}


def free_path(folder: Path, stem: str) -> Path:
    """A name that no workbook in the folder has: one that is there may hold someone's labels."""
    return folder / f"{file_name(stem, [path.stem for path in folder.glob('*.[xX][lL][sS][xX]')])}.xlsx"


def write_shares(books: Mapping[str, Book], folder: Path, stem: str, progress: Progress = unwatched) -> list[Path]:
    """Write every annotator's file, or none."""
    from engine.teams.share_workbook import write_share

    written: list[Path] = []
    try:
        for name, book in books.items():
            progress(len(written), len(books))
            path = free_path(folder, share_prefix(stem) + name)
            write_share(book, path, lambda *_: progress(len(written), len(books)))
            written.append(path)
        progress(len(written), len(books))
    except Exception:
        for path in written:
            path.unlink()
        raise
    return written
