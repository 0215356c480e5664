"""Typed formulas: what they mean in each arithmetic, and what is refused."""

import math
from fractions import Fraction

import mpmath
import numpy as np
import pytest
from flint import arb, ctx
from hypothesis import given, settings
from hypothesis import strategies as st

from svmviz import InputError, Scene
from svmviz.model.expressions import parse, parse_relation, split
from svmviz.model.expressions.surds import rationals

PLANE = ("x1", "x2")
POINTS = [(0.3, -2.0), (1.5, 0.7)]
MEANINGS = {
    "2x1 - x2/4": lambda a, b: 2 * a - b / 4,
    "−x₁² + x_2^3": lambda a, b: -(a**2) + b**3,
    "x1x2(x1 + 1)": lambda a, b: a * b * (a + 1),
    "1/2 x1": lambda a, b: a / 2,
    "x1^2x2": lambda a, b: a * a * b,
    "2**-1 x1 ** 2^2": lambda a, b: a**4 / 2,
    "x1 - x2 - 1": lambda a, b: a - b - 1,
    "x1/x2/3": lambda a, b: a / b / 3,
    "√2x1 + √(8) x2": lambda a, b: mpmath.sqrt(2) * (a + 2 * b),
    "|x2|^1.5 + |x1 - 1|": lambda a, b: abs(b) ** 1.5 + abs(a - 1),
    "x1^(1/3) + x2^-2": lambda a, b: mpmath.cbrt(a) + b**-2,
    "e^x1 * 2^x2": lambda a, b: mpmath.exp(a) * 2**b,
    "sin(pi x1) cos(x2) + tanh(ln(x1))": lambda a, b: (
        mpmath.sin(mpmath.pi * a) * mpmath.cos(b) + mpmath.tanh(mpmath.log(a))
    ),
    "max(x1, x2, 1e0) - min(sqrt(2), exp(x2))": lambda a, b: (
        max(a, b, 1) - min(mpmath.sqrt(2), mpmath.exp(b))
    ),
    "(sin(x1) - sin(x1))^2 + 3": lambda a, b: mpmath.mpf(3),
}


@pytest.mark.parametrize("text", MEANINGS)
def test_floats_and_balls_hold_the_meaning(text):
    formula = parse(text, PLANE)
    with mpmath.workdps(60), ctx.workprec(150):
        truth = [MEANINGS[text](*(mpmath.mpf(str(x)) for x in point)) for point in POINTS]
        for ball, value in zip(formula.balls(rationals(POINTS)), truth):
            assert abs(ball - arb(str(value))) < 1e-40
    assert formula.floats(np.array(POINTS)) == pytest.approx(list(map(float, truth)))


@pytest.mark.parametrize(
    ("text", "values", "radicand"),
    [
        ("x1/3 + abs(x2)", ["21/10", "6/5"], 1),
        ("sqrt(2) x1 x2", ["-3/5", "21/20"], 2),
        ("sqrt(8) x1 + x2/sqrt(2)", ["-2/5", "67/20"], 2),
        ("sqrt(2) sqrt(6)", ["2", "2"], 3),
        ("(sqrt(3) x1)^2", ["27/100", "27/4"], 1),
        ("sqrt(x2^2) + sin(0)", ["2", "7/10"], 1),
    ],
)
def test_a_rational_times_a_constant_root_is_exact(text, values, radicand):
    exact = parse(text, PLANE).exact(rationals(POINTS))
    assert (list(map(str, exact.rational)), exact.radicand) == (values, radicand)


@pytest.mark.parametrize("text", ["x1 + sqrt(2)", "sqrt(x1)", "sin(x1)", "pi x1", "x1^(1/3)", "1/(x1 - 0.3)"])
def test_the_rest_is_not_called_exact(text):
    assert parse(text, PLANE).exact(rationals(POINTS)) is None


def test_polynomials_are_multiplied_out():
    assert parse("(x1 - 1)^2/3 + x2 - x2", PLANE).polynomial() == {
        (2, 0): Fraction(1, 3),
        (1, 0): Fraction(-2, 3),
        (0, 0): Fraction(1, 3),
    }
    assert parse("0", PLANE).polynomial() == {}
    assert [parse(text, PLANE).polynomial() for text in ("1/x1", "sqrt(2) x1", "abs(x1)")] == [None] * 3


@pytest.mark.parametrize(
    ("text", "tex"),
    [
        ("x1 - (x2 - 1)", "x_{1} - (x_{2} - 1)"),
        ("(-x1)^2 * 3", r"(-x_{1})^{2} \cdot 3"),
        ("(x1^2)^3", "(x_{1}^{2})^{3}"),
        ("x1 * -2", r"x_{1}\,(-2)"),
        ("sqrt(2)*abs(x1)/3", r"\frac{\sqrt{2}\,\lvert x_{1}\rvert}{3}"),
    ],
)
def test_tex(text, tex):
    assert parse(text, PLANE).tex == tex


def test_lists_and_relations():
    assert split("x1, max(x1, x2); 3,") == ["x1", "max(x1, x2)", "3"]
    left, relation, right = parse_relation("x1 + x2 ≥ 4", PLANE)
    assert (left.used, relation, right.used) == (PLANE, ">=", ())
    for text in ("x1", "0 <= x1 <= 1", "x1 < 1", "x1 ="):
        with pytest.raises(InputError, match="="):
            parse_relation(text, PLANE)


@pytest.mark.parametrize(
    ("text", "mistake"),
    [
        (" ", "empty"),
        ("x3 + 1", 'no variable "x3" here. Use x1 and x2'),
        ("2y", 'no variable "y"'),
        ("sinh(x1)", 'no function "sinh"'),
        ("sin x1", "sin needs brackets"),
        ("x1 2", "is missing between"),
        ("x1 +", "ends too soon"),
        ("x1 * / 2", "Something is missing"),
        ("(x1", "never closed"),
        ("x1)", "with no"),
        ("0,5 x1", "with a point"),
        ("max(x1)", "two or more"),
        ("x1/2x2", "above the bar or below"),
        ("x1/(1 - 1)", "divides by zero"),
        ("sqrt(-1)", "no real value"),
        ("log(0)", "logarithm"),
        ("x1^21", "between −20 and 20"),
        ("9^9^9^9", "between −20 and 20"),
        ("((x1^9)^9)^9", "degree above 60"),
        ("exp(exp(exp(9)))", "beyond the limit"),
        ("1e999", "30 digits"),
        ("(" * 13 + "1" + ")" * 13, "12 deep"),
        ("-" * 150 + "1", "60 operations"),
        ("x1+" * 100, "200 characters"),
        ("print('x1')", "no function"),
    ],
    ids=lambda value: value[:16],
)
def test_a_mistake_is_named(text, mistake):
    with pytest.raises(InputError, match=mistake):
        parse(text, PLANE)


WORDS = [*"+-*/^(),| .²√0129e", "x1", "x2", "pi", "sqrt(", "log(", "exp(", "max(", "tanh("]
FORMULAS = st.recursive(
    st.sampled_from(["x1", "x2", "0", "2", "0.5", "pi", "20"]),
    lambda inner: st.one_of(
        st.builds("({}){}({})".format, inner, st.sampled_from("+-*/^"), inner),
        st.builds("{}({})".format, st.sampled_from(["sqrt", "abs", "exp", "log", "sin", "tanh", "-"]), inner),
    ),
    max_leaves=6,
)


@pytest.mark.slow
@settings(derandomize=True, max_examples=600, deadline=None, database=None)
@given(st.lists(st.sampled_from(WORDS), max_size=8).map("".join) | FORMULAS)
def test_any_text_gives_a_message_or_a_map_whose_arithmetics_agree(text):
    try:
        scene = Scene.from_arrays(POINTS, [1, -1], map=[text])
    except InputError as error:
        assert len(str(error)) < 300
        return
    (formula,) = scene.model.kernel.expressions(2)
    assert formula.tex and scene.model.kernel.tex()
    floats = formula.floats(scene.X)
    for ball, value in zip(formula.balls(rationals(POINTS)), floats):
        assert abs(float(ball) - value) <= 1e-6 * (1 + abs(value)) + 4 * float(ball.rad())
    if exact := formula.exact(rationals(POINTS)):
        assert [float(q) * math.sqrt(exact.radicand) for q in exact.rational] == pytest.approx(floats)
