"""Guessing the code page of a short file."""

import pytest

from campaign.text.decoding import decoded


@pytest.mark.parametrize(
    ("encoding", "places"),
    [
        ("cp1252", ["Liège", "Mézières"]),
        ("cp1252", ["Coruña", "Logroño"]),
        ("cp1250", ["Łódź", "Białystok"]),
        ("cp1251", ["Вязьма", "Тула"]),
    ],
)
def test_two_names_are_read_rightly_alone_or_among_english_words(encoding, places):
    units = [f"{n} Corps,France,infantry,{at},24\n" for n, at in enumerate(places)]
    for text in ("\n".join(["name", *places]), "".join(["name,side,kind,at,strength\n", *units])):
        assert decoded(text.encode(encoding)) == text
