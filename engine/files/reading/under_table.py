"""What teachers type under a table: the question, its answer, the working and the glosses."""

import re

from engine.files.reading.grid import Grid
from engine.files.reading.headers import TEXT_ROLES, entry_field
from engine.files.reading.layout import Layout
from engine.text.tokens import fold

_QUESTION = re.compile(r"(q|question|query|classify|(test|new)( (sentence|data|instance|words|doc\w*))?) ?\d* ?(:|$)")
_WORKING = r"(solutions?|answers?|ans|working|calculations?|results?|priors?|likelihoods?|vocabulary( size)?)"
_HEADING = re.compile(rf"{_WORKING} ?:?")
_STEP = re.compile(rf"{_WORKING} ?[:=]|p ?\(.+\)( ?=|$)|\|v\|")
_LEGEND = re.compile(r"(key|legend|glossary|glosses|definitions) ?:?")
_SIGNED = re.compile(r"((prepared|compiled|checked|set|made) by|date|name|author|teacher|examiner|signed|source) ?:?")
_GLOSSES = "part of a list of glosses, not a row. To use them, move the list to a sheet named Senses."
_STAYS = "It stays in the file."


def under_table(grid: Grid, layout: Layout, tail: list[int]) -> dict[int, str]:
    """Those of a table's last rows that are such matter, each with what to say of it."""
    found: dict[int, str] = {}
    senses: set[str] = set()
    opened = ""
    for number in tail:
        texts = [fold(text[:200]) for text in grid.texts(number)]
        cells = list(filter(None, texts)) or [""]
        own = {texts[at] for at in layout.columns("sense")} - {""}
        apart = not grid.rows[number - 2] or number - 1 in found
        fields = set(map(entry_field, cells))
        is_pair = apart and len(cells) == 2
        heads_glosses = (fields >= {"sense", "gloss"} and "" not in fields) or _LEGEND.fullmatch(" ".join(cells))
        if apart and heads_glosses:
            opened = _GLOSSES
        elif apart and len(cells) == 1 and _HEADING.fullmatch(cells[0]):
            opened = f"part of the working, not a row. {_STAYS}"
        elif own & senses and not _STEP.match(cells[0]) and cells[0] not in senses:
            opened = ""  # the table goes on
        in_place = len(cells) > 1 and any(texts[at] == cells[-1] for at in layout.columns(*TEXT_ROLES))
        is_question = _is_question(cells) and not own & senses and not in_place and (len(cells) > 1 or apart)
        if is_question or any(map(_is_listed_question, (texts[at] for at in layout.columns("context")))):
            found[number] = "a question, not a row. To work it, type it in the table with no sense, or paste it."
        elif opened or (_STEP.match(cells[0]) and (apart or cells[0].endswith(":"))):
            found[number] = opened or f"part of the working, not a row. {_STAYS}"
        elif is_pair and _HEADING.fullmatch(cells[0]):
            found[number] = f"part of the working, not a row. {_STAYS}"
        elif is_pair and not own & senses and not in_place and _SIGNED.fullmatch(cells[0]):
            found[number] = f"a note, not a row. {_STAYS}"
        elif is_pair and not own & senses and cells[0] in senses and " " in cells[1]:
            found[number] = _GLOSSES
        else:
            senses |= own
    return found


def _is_question(cells: list[str]) -> bool:
    """A label, and the question in the same cell or the next."""
    label = _QUESTION.match(cells[0])
    if label is None or label.end() < len(cells[0]):
        return label is not None and len(cells) == 1
    return len(cells) == 2 and (cells[0].endswith(":") or cells[1].count(" ") > 2)


def _is_listed_question(cell: str) -> bool:
    """`Test: loan, river`. A sentence may start so, but no feature does."""
    label = _QUESTION.match(cell)
    return label is not None and label.end() < len(cell)
