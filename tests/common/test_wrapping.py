import unicodedata
from itertools import pairwise

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from worldwright.common.wrapping import shorten, wrap

WORDS = st.text("abcW", min_size=1, max_size=6)
MIXED = st.lists(WORDS | st.sampled_from([*"茶盘杯の한 \n\t，。（）「」-/\\().,%…é", "\n\n", "\r\n", "\u3000"])).map(
    "".join
)
WIDTHS = st.integers(2, 40)


def cells(text):
    """As wide as a terminal shows it."""
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in text)


@given(MIXED | st.text(), WIDTHS)
def test_every_line_fits_and_nothing_is_lost_or_moved(text, width):
    lines = wrap(text, width, cells)
    assert all(cells(line) <= width and line == line.strip() for line in lines)
    assert "".join("".join(lines).split()) == "".join(text.split())


@given(st.lists(WORDS, min_size=1), st.integers(6, 40))
def test_words_stay_whole_and_no_line_ends_early(words, width):
    lines = wrap(" ".join(words), width, cells)
    assert " ".join(lines) == " ".join(words)
    assert all(cells(f"{line} {after.split()[0]}") > width for line, after in pairwise(lines))


@given(
    st.lists(st.sampled_from(["茶", "盘，", "杯。", "（壶）", "「水」。", "400 ", "mm，", "a（盖）"]), min_size=1),
    st.integers(10, 40),
)
@example(["茶", "茶", "茶", "茶", "a（盖）"], 11)
def test_chinese_punctuation_stays_with_its_character(pieces, width):
    for line in wrap("".join(pieces), width, cells):
        assert line[0] not in "，。）」"
        assert line[-1] not in "（「"


@pytest.mark.parametrize(
    ("text", "width", "lines"),
    [
        ("One.\nTwo.\n \n\n\nThree.\n", 20, ["One.", "Two.", "", "Three."]),
        ("One.\r\n\r\nTwo.\u2028Three.", 20, ["One.", "", "Two.", "Three."]),
        ("  wide \t apart ", 20, ["wide apart"]),
        ("/home/artist/data", 13, ["/home/artist/", "data"]),
        ("a well-made stool", 8, ["a well-", "made", "stool"]),
        ("a Donaudampfschiff b", 7, ["a", "Donauda", "mpfschi", "ff b"]),
        ("桌上摆一只竹茶盘，长400毫米。", 16, ["桌上摆一只竹茶", "盘，长400毫米。"]),
        ("set it to -40 mm", 11, ["set it to", "-40 mm"]),
        ("", 10, [""]),
    ],
)
def test_examples(text, width, lines):
    assert wrap(text, width, cells) == lines


def test_a_character_wider_than_the_line_has_one_to_itself():
    assert wrap("茶盘", 1, cells) == ["茶", "盘"]


@given(st.text("ab茶", max_size=40), WIDTHS)
def test_a_shortened_line_keeps_the_longest_start_that_fits(line, width):
    short = shorten(line, width, cells)
    assert cells(short) <= width
    assert (short == line) == (cells(line) <= width)
    if short != line:
        assert short == f"{line[: len(short) - 1]}…"
        assert cells(f"{line[: len(short)]}…") > width
