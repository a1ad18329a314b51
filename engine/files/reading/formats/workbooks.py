"""xlsx, xls and ods files, through calamine."""

import io
import os
import threading
import zipfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import python_calamine as calamine

from engine.files.document import MergedRange
from engine.files.reading.formats.calamine_fixes import mended, unpacked_size, without_formats
from engine.files.reading.formats.grid import (
    Cells,
    ErrorText,
    Grid,
    LoadedFile,
    TooLarge,
    check_extent,
    check_size,
    sheet_place,
)
from engine.files.reading.formats.prescan import SheetScan, scan_ods, scan_xlsx
from engine.support import limits
from engine.support.errors import SensebookError
from engine.support.progress import Cancelled, Progress

# Zip files that are taken for workbooks, by a part that gives each away.
_OTHER_PACKAGES = {
    "word/document.xml": "a Word document. Copy its table into Excel, or paste it into Sensebook",
    "ppt/presentation.xml": "a PowerPoint file. Copy its table into Excel, or paste it into Sensebook",
    "xl/workbook.bin": "a binary workbook (xlsb). Save it from Excel as .xlsx",
    "Index/Document.iwa": "an Apple Numbers file. Export it from Numbers as Excel",
}
_STDERR, _HUSHING = 2, threading.Lock()


def read_zipped(data: bytes, name: str, progress: Progress) -> LoadedFile:
    """An xlsx or ods file."""
    with _refusing_damage(name), zipfile.ZipFile(io.BytesIO(data)) as package:
        check_size(name, unpacked_size(package), " once unpacked")
        kind = _kind(package, name)
        if kind == "ods":
            scans, opened = scan_ods(package, name, progress), None
        else:
            # Opening an xlsx file loads its text but no cells yet, so it need not wait for the scan.
            with ThreadPoolExecutor(1) as pool:
                opened = pool.submit(_opened, data)
                scans = scan_xlsx(package, name, progress)
        if parts := {each.to_mend for each in scans if each.to_mend}:
            data, opened = mended(package, parts, progress), None
            scans = (scan_ods if kind == "ods" else scan_xlsx)(zipfile.ZipFile(io.BytesIO(data)), name, progress)
        return _loaded(opened.result() if opened else _opened(data), data, name, kind, scans, progress)


def read_compound(data: bytes, name: str, progress: Progress) -> LoadedFile:
    """An xls file. Excel also keeps an xlsx file that has a password in such a container."""
    from engine.files.reading.formats.xls_prescan import Enciphered, check_xls

    if "EncryptedPackage".encode("utf-16-le") in data:
        raise _password_protected(name)
    if "WordDocument".encode("utf-16-le") in data and "Workbook".encode("utf-16-le") not in data:
        raise SensebookError(f"{name} is {_OTHER_PACKAGES['word/document.xml']}.")
    if len(data) > limits.XLS_BYTES:
        raise TooLarge(
            f"{name} takes {len(data) / 1e6:,.0f} MB, and Sensebook reads xls files up to "
            f"{limits.XLS_BYTES / 1e6:,.0f} MB. Save it from Excel as .xlsx."
        )
    with _refusing_damage(name), _hushed():
        try:
            check_xls(data, name, progress)
        except Enciphered:
            raise _password_protected(name) from None
        return _loaded(_opened(data), data, name, "xls", [], progress)


def _kind(package: zipfile.ZipFile, name: str) -> str:
    parts = set(package.namelist())
    for part in parts.intersection(_OTHER_PACKAGES):
        raise SensebookError(f"{name} is {_OTHER_PACKAGES[part]}.")
    if any(part.flag_bits & 1 for part in package.infolist()):
        raise _password_protected(name)
    if "META-INF/manifest.xml" in parts:
        if b"encryption-data" in package.read("META-INF/manifest.xml"):
            raise _password_protected(name)
        if b"spreadsheet" in package.read("mimetype"):
            return "ods"
    elif any("workbook" in part.lower() or part == "[Content_Types].xml" for part in parts):
        return "xlsx"
    raise SensebookError(f"{name} is a zip file or a document, not a workbook. Unpack it, or save its table as .xlsx.")


def _opened(data: bytes) -> calamine.CalamineWorkbook:
    return calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))


def _loaded(
    workbook: calamine.CalamineWorkbook, data: bytes, name: str, kind: str, scans: list[SheetScan], progress: Progress
) -> LoadedFile:
    grids: list[Grid] = []
    with workbook:
        sheets = workbook.sheets_metadata
        for about, scan in zip(sheets, [SheetScan() for _ in sheets] if kind == "xls" else scans, strict=True):
            if about.typ != calamine.SheetTypeEnum.WorkSheet:
                continue
            if not scan.has_cells:  # calamine would call the sheet empty
                raise _damaged(name)
            grid = Grid(about.name, [], 0, scan.merged, uncalculated=scan.uncalculated, formatting=scan.formatting)
            grid.refusal = scan.refusal
            grid.hidden = about.visible != calamine.SheetVisibleEnum.Visible
            if not grid.refusal:
                needs_merges = kind != "ods" and scan.has_merges
                sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=needs_merges)
                if needs_merges:
                    grid.merged = [MergedRange(a[0] + 1, a[1], b[0] + 1, b[1]) for a, b in sheet.merged_cell_ranges]
                try:
                    height, width = (sheet.end[0] + 1, sheet.end[1] + 1) if sheet.end else (0, 0)
                    taken = sum(len(each.rows) * each.width for each in grids)
                    check_extent(sheet_place(name, about.name), height, width, taken)
                    cells = _cells(sheet, data if kind == "xlsx" else b"", name, progress)
                    grid.rows, grid.width = _rows(sheet, cells, scan.has_errors, progress), width
                except TooLarge as refusal:
                    grid.refusal = refusal
                del sheet
            grids.append(grid)
    return LoadedFile(kind, grids)


def _cells(sheet: Any, xlsx: bytes, name: str, progress: Progress) -> Iterator[list[Any]]:
    """Each row's values. A row with a date or time that Python cannot hold comes from a copy with no formats."""
    rows = sheet.iter_rows(preserve_errors=True)
    plain: list[Any] = []
    for at in range(sheet.end[0] + 1 if sheet.end else 0):
        try:
            yield next(rows)
        except (OverflowError, ValueError):
            if not xlsx:
                raise SensebookError(
                    f"{sheet_place(name, sheet.name)}: row {at + 1} has a date or time that is out of range. "
                    "Correct it, or save the file as .xlsx."
                ) from None
            if not plain:
                copy = _opened(without_formats(xlsx, progress)).get_sheet_by_name(sheet.name, load_merged_cells=False)
                plain = list(copy.iter_rows(preserve_errors=True))
            yield plain[at]


def _rows(sheet: Any, values: Iterator[list[Any]], has_errors: bool, progress: Progress) -> list[Cells]:
    # Calamine starts at row 1, but at the first filled column.
    margin = [""] * (sheet.start[1] if sheet.start else 0)
    rows: list[Cells] = []
    for cells in values:
        if cells.count("") == len(cells):
            rows.append(())
            continue
        if has_errors and calamine.CellError in map(type, cells):
            cells = [ErrorText(cell.value) if isinstance(cell, calamine.CellError) else cell for cell in cells]
        rows.append(margin + cells if margin else cells)
        if not len(rows) % 4096:
            progress(len(rows), 2 * sheet.total_height)
    return rows


@contextmanager
def _refusing_damage(name: str) -> Iterator[None]:
    try:
        yield
    except (SensebookError, Cancelled, KeyboardInterrupt, MemoryError):
        raise
    except BaseException as error:  # a panic in calamine is no Exception
        raise _damaged(name) from error


@contextmanager
def _hushed() -> Iterator[None]:
    """A damaged xls file can make calamine panic, and Rust prints that past `sys.stderr`."""
    with _HUSHING, ExitStack() as undo:
        with suppress(OSError), Path(os.devnull).open("wb") as nowhere:  # a windowed program may have no standard error
            kept = os.dup(_STDERR)
            undo.callback(os.close, kept)
            undo.callback(os.dup2, kept, _STDERR)
            os.dup2(nowhere.fileno(), _STDERR)
        yield


def _damaged(name: str) -> SensebookError:
    return SensebookError(
        f"{name} is damaged or incomplete. Copy or download it again, or open it in Excel and save it."
    )


def _password_protected(name: str) -> SensebookError:
    return SensebookError(f"{name} is password-protected. Open it in Excel and save a copy with no password.")
