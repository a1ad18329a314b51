"""English lines that hold Arabic or Hebrew words."""

import re

_LETTERS = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
_PHRASE = re.compile(f"[{_LETTERS}]+(?:[ \u200c\u200d]+[{_LETTERS}]+)*")
_LEFT_TO_RIGHT = "\u200e"


def in_order(line: str) -> str:
    """The line with direction marks round each right-to-left phrase, which would otherwise reorder what follows it."""
    return line if line.isascii() else _PHRASE.sub(lambda found: _LEFT_TO_RIGHT + found[0] + _LEFT_TO_RIGHT, line)
