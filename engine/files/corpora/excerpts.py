"""A large corpus file as a small one with only the instances that could take it past a limit."""

import re
from pathlib import Path

from engine import limits
from engine.files.corpora.opening import FORMATS, format_of, from_sources
from engine.files.corpora.source import Source
from engine.files.document import Document
from engine.progress import Progress

# By format: what parts the instances, and what in one gives its word and senses, or else opens another word.
_SIGNS = {
    "senseval": (b"<instance", re.compile(rb"""<(?:answer[^<>]*?senseid=("[^"]*+|[^>]*+)|([Ll][Ee][Xx]))""")),
    "jsonl": (b"\n", re.compile(rb'"(?i:word|lemma|senses?|label)"\s*+:\s*+(\[[^\]]*+|"[^"]*+|[^,}]*+)()')),
}


def corpus_excerpt(data: bytes, name: str, most_rows: int, progress: Progress) -> tuple[Document, list[int]] | None:
    """The long instances and the first with each word and sense, and their numbers in the whole file."""
    kind = format_of(data)
    if kind not in _SIGNS:
        return None
    separator, signs = _SIGNS[kind]
    pieces = data.split(separator, limits.ROWS + 1)
    head = [pieces.pop(0)] if kind == "senseval" else []
    kept: dict[int, bytes] = {}
    seen = set()
    for number, piece in enumerate(filter(bytes.strip, pieces[: limits.ROWS - 1]), 1):
        key = tuple(signs.findall(piece))
        if key not in seen or len(piece) > limits.SENTENCE_BYTES:
            kept[number] = piece
            seen.add(key)
            if any(opens for _, opens in key):
                seen.clear()
            if len(kept) == most_rows:
                break
        if not number % 4096:
            progress(0, 0)
    source = Source(name, separator.join([*head, *kept.values()]))
    FORMATS[kind][1](source)
    # Were some broken or commented out, the numbers would be wrong.
    return (from_sources(Path(name), kind, [source]), list(kept)) if len(source.rows) == len(kept) else None
