from fractions import Fraction

import pytest

from svmviz import InputError
from svmviz.model.text import in_notation, literal, number, plain, typed_number


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (Fraction(15, 26), "15/26"),
        (Fraction(-2), "−2"),
        (Fraction(158991, 5050), "31.48"),
        (Fraction(10**400), "∞"),
        (2.5e-7, "2.5×10⁻⁷"),
        (1229796.44, "1229796"),
        (-0.0, "0"),
        (None, "–"),
    ],
)
def test_number(value, text):
    assert number(value) == text


@pytest.mark.parametrize(
    ("text", "value"), [("0,5", 0.5), ("−1/4", -0.25), (" 1e-3 ", 0.001), ("0,125", 0.125)]
)
def test_typed_number(text, value):
    assert typed_number(text) == value


@pytest.mark.parametrize("text", ["", "1/0", "nan", "1e999", "1,000", "two"])
def test_what_is_not_one_number_is_refused(text):
    with pytest.raises(InputError):
        typed_number(text)


def test_users_words_stay_words_in_either_notation():
    words = r"cost $w$ \alpha \ $"
    assert plain(in_notation(literal(words) + r" $w \cdot \bar b \text{ by } β$", "beta")) == (
        words + r" β \cdot \bar β₀ \text{ by } θ"
    )
