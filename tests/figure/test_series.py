"""The values of a side-by-side figure or an animation, and the figures at them."""

import numpy as np
import pytest

from svmviz import InputError, Scene
from svmviz.figure.plane import svm_figure
from svmviz.figure.series import MAX_FRAMES, MAX_PLOTS, Series, typed_values
from svmviz.model.datasets import generate
from svmviz.solver import certify

SCENE = Scene.from_arrays(*generate("overlapping", 14), C=1)


def drawn(scene):
    solution = certify(scene).shown
    return svm_figure(solution, (-4, 4, -3, 3)), solution.status


@pytest.mark.parametrize(
    "text",
    [
        *("C = 0,1; 1; 10", "C=0,1;1;10;", "C: 0,1 1 10", "C = 0,1, 1, 10", "C = 0.1, 1, 10"),
        *("C=0.1,1,10", " C 1/10 , 1 , 1e1", "C = 0.1,1, 10", "C = 1/10,1; 10"),
    ],
)
def test_values_are_read_with_either_decimal_sign(text):
    name, values = typed_values(text)
    assert (name, list(map(float, values))) == ("C", [0.1, 1, 10])


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("C = 1,5", "one value or two"),
        ("C", "Name a"),
        ("1 2 3", "Name a"),
        ("", "Name a"),
        ("C = x", "number"),
    ],
)
def test_unclear_values_are_refused(text, reason):
    with pytest.raises(InputError, match=reason):
        typed_values(text)


def test_the_figures_have_one_view_and_one_legend_and_name_each_value():
    scene = SCENE.with_model(form="nu")
    figures = Series.side_by_side(scene, "ν", [0.05, 0.8]).figures(scene, drawn)
    assert [figure.title for figure in figures] == ["$ν = 0.05$ (trivial)", "$ν = 0.8$"]
    assert {(figure.x.low, figure.y.high) for figure in figures} == {(-4, 3)}
    assert [key.label for key in figures[0].legend][:3] == ["$α = 0$", "$0 < α < 1/n$", "$α = 1/n$"]


def test_a_fraction_stays_exact():
    (figure,) = Series.side_by_side(SCENE, *typed_values("C = 2/9")).figures(SCENE, drawn)
    assert figure.title == "$C = 2/9$"


def test_a_hidden_answer_leaves_the_status_out_of_the_title():
    scene = SCENE.with_model(form="nu").with_display(hide_answer=True)
    (figure,) = Series("nu", [0.05]).figures(scene, drawn)
    assert figure.title == "$ν = 0.05$"


def test_a_sweep_takes_even_steps_that_a_title_can_give():
    assert Series.sweep(SCENE, "C", 0.1, 10, 5).values == [0.1, 0.32, 1, 3.2, 10]
    assert Series.sweep(SCENE.with_model(form="nu"), "nu", 0.9, 0.1, 5).values == [0.9, 0.7, 0.5, 0.3, 0.1]
    assert (np.diff(Series.sweep(SCENE, "C", 1, 1.001).values) > 0).all()


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: Series.side_by_side(SCENE, "gamma", [1]), "does not use gamma"),
        (lambda: Series.side_by_side(SCENE, "C", [1] * (MAX_PLOTS + 1)), "from 1 to"),
        (lambda: Series.sweep(SCENE, "C", 0, 1), "between"),
        (lambda: Series.sweep(SCENE, "C", 1, 1), "two different"),
        (lambda: Series.sweep(SCENE, "C", 1, 2, MAX_FRAMES + 1), "from 2 to"),
    ],
)
def test_a_series_refuses(make, reason):
    with pytest.raises(InputError, match=reason):
        make()
