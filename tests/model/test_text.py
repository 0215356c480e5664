from fractions import Fraction
from typing import Annotated, Literal

import pytest
from msgspec import Meta, defstruct

from svmviz import InputError
from svmviz.model.checking import checked
from svmviz.model.text import (
    apart,
    as_written,
    decimal,
    exact_tex,
    headline,
    in_notation,
    literal,
    number,
    plain,
    typed_number,
    worked,
)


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


@pytest.mark.parametrize(
    ("label", "renamed"),
    [
        ("$w_{new} - w_1 + x_{sub} + x_{lb}$", "$β_{new} - β_1 + x_{sub} + x_{lb}$"),
        (r"$\min_{w, b} wx + b^2$", r"$\min_{β, β₀} βx + β₀^2$"),
        (r"$\nabla_b L, b_{new}, b_1$", r"$\nabla_{β₀} L, β_{0,new}, β_{0,1}$"),
        (r"$width = abs(\mathbf{w}) \textbf{w}$", r"$width = abs(\mathbf{β}) \textbf{w}$"),
    ],
)
def test_notation_renames_symbols_and_not_letters(label, renamed):
    assert in_notation(label, "beta") == renamed


def test_a_typed_fraction_is_exact():
    assert number(typed_number("−2/9")) == "−2/9"
    assert decimal(checked(typed_number("2/9"), Annotated[float, Meta(ge=0)], "value")) == Fraction(2, 9)
    assert checked((1, typed_number("2/9")), tuple[int, float], "value") == (1, Fraction(2, 9))
    assert decimal(typed_number("−2/9")) == Fraction(-2, 9)
    assert (as_written(typed_number("4/18")), exact_tex(typed_number("-2/9"))) == ("2/9", r"-\tfrac{2}{9}")


def test_rounded_terms_are_not_joined_by_an_equals_sign():
    assert worked(2 * 0.2806 / 0.1822, "2 · {}/{}", 0.2806, 0.1822, digits=3) == "2 · 0.281/0.182 ≈ 3.08"
    assert worked(1.0, "{} + {}", 0.12344, 0.87656) == "0.1234 + 0.8766 ≈ 1"
    assert worked(Fraction(5, 6), "{} + {}", Fraction(1, 3), 0.5) == "1/3 + 0.5 = 5/6"


def test_close_numbers_are_told_apart_and_noise_is_no_headline():
    assert apart(0.9999996, 1.0) == ("0.9999996", "1")
    assert [headline(x, 1) for x in (2.5e-32, 0.0, 2.5e-7)] == ["≈ 0", "0", "2.5×10⁻⁷"]
    assert headline(2.5e-32, 1e-30) == "2.5×10⁻³²"


@pytest.mark.parametrize(
    ("kind", "value", "sentence"),
    [
        (Annotated[float, Meta(ge=0)], -1, '"slack" must be at least 0'),
        (Annotated[float, Meta(lt=5)], 7, '"slack" must be less than 5'),
        (Annotated[str, Meta(max_length=2)], "abc", '"slack" must have at most 2 characters'),
        (int | None, [], '"slack" must be a whole number or null'),
        (tuple[int, int], [1], '"slack" must have 2 entries'),
        (Literal["a"], "b", '"slack" cannot be "b"'),
    ],
)
def test_a_bad_value_gets_an_ordinary_sentence(kind, value, sentence):
    with pytest.raises(InputError) as refusal:
        checked({"slack": value}, defstruct("Options", [("slack", kind)]), "value")
    assert str(refusal.value) == f"The value is not valid: {sentence}."
