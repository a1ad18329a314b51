"""The user's own columns, such as Genre or Year, which the table shows and filters by."""

import re
from collections import Counter
from collections.abc import Iterable

from engine.book import predicted_columns
from engine.book.rows import AFTER, AUDIT_POOL, BEFORE, GLOSSES, SOURCE, Row, extra_headers

# Sensebook's own extra columns. The predicted ones would also give a method's answer away.
_BOOKKEEPING = {BEFORE, AFTER, AUDIT_POOL, GLOSSES, *predicted_columns.COLUMNS}
_PLACE_IN_FILE = re.compile(r", (line|paragraph) \d+$")


def own_headers(rows: Iterable[Row]) -> list[str]:
    """The headers of the user's columns that have a value in some of these rows."""
    return list(filter(is_own, extra_headers(rows)))


def is_own(header: str) -> bool:
    return header not in _BOOKKEEPING


def own_text(row: Row, header: str) -> str:
    # Excel keeps a date as a time at midnight.
    return str(row.extra.get(header, "")).removesuffix(" 00:00:00").strip()


def own_value(row: Row, header: str) -> str:
    """What a row is filtered and counted by. A Source such as "novel.txt, line 212" stands for its document."""
    text = own_text(row, header)
    return _PLACE_IN_FILE.sub("", text) if header == SOURCE else text


def value_counts(rows: Iterable[Row], header: str) -> Counter[str]:
    return Counter(own_value(row, header) for row in rows)
