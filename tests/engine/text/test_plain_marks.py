from hypothesis import given, settings
from hypothesis import strategies as st

from engine.text.sentence import _searched, parse

PIECES = ["[", "]", "*", "bank", "banks", "[bank]", "[sic]", " ", "<head>", "</head>", "1", "[सोने]", "सोना", "\n"]


@settings(max_examples=500)
@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join), st.sampled_from(["bank", "सोना"]))
def test_the_short_cut_for_a_plain_mark_changes_nothing(cell, word):
    assert parse(cell, word) == _searched(cell, word)
