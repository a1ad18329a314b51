"""A few thousand rows, made to pass for a large file."""

from contextlib import contextmanager

import pytest

from engine import limits
from engine.files.reading import early_refusal, excerpts, open_document, opening, xml_parts
from engine.files.reading.grid import TooLarge
from engine.progress import Cancelled

SENSES = 40
OVERLONG = "[bank] " + "字" * limits.SENTENCE_TOKENS
WORDS = ["bank", "bass", "crane", "plant", "spring"]


@contextmanager
def small_as_large():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(early_refusal, "_LARGE_XML", 0)
        patch.setattr(early_refusal, "_LARGE_TEXT", 0)
        patch.setattr(excerpts, "_BEGINNING", 30_000)
        patch.setattr(excerpts, "_SHARE", 1)
        patch.setattr(xml_parts, "_CHUNK", 20_000)
        patch.setattr(limits, "SENSES_OF_A_WORD", SENSES)
        yield


def stop(*_):
    raise Cancelled


def early(path):
    """The refusal that an excerpt gives, if any."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(opening, "as_corpus", stop)
        try:
            open_document(path)
        except TooLarge as error:
            return str(error)
        except Cancelled:
            return ""


def opened_whole(path):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(opening, "check_excerpts", lambda *_: None)
        return open_document(path)
