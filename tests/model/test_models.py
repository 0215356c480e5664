"""Fractions, weights, lines, regression, one class and typed maps, as parts of a scene."""

import json
import pickle
from fractions import Fraction
from itertools import product

import numpy as np
import pytest

from svmviz import InputError, Scene, solve
from svmviz.io import links
from svmviz.model import datasets, presets
from svmviz.model.expressions.surds import rationals
from svmviz.model.forms import FORMS
from svmviz.model.kernels import KERNELS
from svmviz.model.scene import Source
from svmviz.model.text import decimal, typed_number
from tests.model.models import every_model

SCENES = every_model()
PAIR = {"version": 1, "points": [[0, 0], [2, 1]], "labels": [-1, 1], "model": {"form": "C", "C": 1}}
THIRDS = Scene.from_arrays(
    [["1/3", 0], [1, Fraction(2, 7)], [-1, 0]], [1, 1, -1], [1, "5/3", 2], C=typed_number("2/9")
)


def test_every_model_survives_json_a_link_and_a_pickle():
    for scene in [*SCENES.values(), *presets.GALLERY.values(), THIRDS.converted(1).subset([])]:
        assert Scene.from_json(scene.to_json()) == scene == links.from_link(links.to_link(scene))
        assert pickle.loads(pickle.dumps(scene)) == scene


def test_a_scene_of_the_first_release_is_written_as_it_was():
    model = {"form": "nu", "C": 3.0, "nu": 0.5, "offset": False, "kernel": {"name": "rbf", "gamma": 1.0}}
    document = {"version": 1, "points": [[0.0, 0.5]], "labels": [1], "model": model}
    assert json.dumps(Scene.from_dict(document).to_dict()) == json.dumps(document)


def test_fractions_stay_exact_through_every_edit():
    scene = (
        THIRDS.with_point_added((3, "1/7"), -1).with_label(1, -1).without_point(2).with_model(kernel="rbf")
    )
    assert scene.to_dict()["points"] == [["1/3", 0], [1, "2/7"], [3, "1/7"]]
    assert (scene.exact_s, scene.template.cap) == ((1, Fraction(5, 3), 1), Fraction(2, 9))
    held = scene.held_out([0])
    assert (decimal(held.test.points[0][0]), held.exact_s) == (Fraction(1, 3), (Fraction(5, 3), 1))


def test_a_fraction_is_not_its_float():
    assert THIRDS.problem != THIRDS.with_model(C=2 / 9).problem
    assert THIRDS.problem != THIRDS.with_point_moved(0, (1 / 3, 0)).problem
    assert THIRDS.with_model(C="1/4") == THIRDS.with_model(C=0.25)


def test_weights_multiply():
    scene = THIRDS.with_model(class_weights=["1/5", 3])
    assert scene.exact_s == (Fraction(1, 5), Fraction(1, 3), 6)
    assert scene.s == pytest.approx([1 / 5, 1 / 3, 6])


def test_inputs_and_places():
    line, tube = Scene.from_arrays([1, 2], [1, -1]), Scene.from_arrays([1, 2], [5, 6], epsilon=0.5)
    assert (line.X.tolist(), line.places.tolist()) == ([[1], [2]], [[1, 0], [2, 0]])
    assert (tube.X.tolist(), tube.t.tolist(), tube.places.tolist()) == ([[1], [2]], [5, 6], [[1, 5], [2, 6]])
    assert line.subset([]).with_point_added((3, 4)).points == ((3,),)
    assert tube.subset([]).with_point_added((3, 4)).points == ((3, 4),)


def test_case_names_follow_the_model():
    assert "bound" not in THIRDS.with_model(loss="squared").case_names
    assert THIRDS.case_names["bound"] == "$α = C·s$"
    assert THIRDS.converted(form="one-class").case_names["free"] == "$0 < α < 1/(νn)$"
    assert THIRDS.with_weights(None).converted(form="regression").case_names["bound"] == "$|α| = C$"


def model(**fields):
    return {"model": {"form": "C", "C": 1} | fields}


def features(*formulas):
    return model(kernel={"name": "features", "map": list(formulas)})


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"weights": [1]}, "2 points but 1 weights"),
        ({"weights": [1, 0]}, "Weight 2 must be between"),
        (
            {"weights": [1, 1], **model(form="hard")},
            "cannot have weights. Use the form C, lambda or regression",
        ),
        (model(form="nu", nu=0.5, class_weights=[1, 2]), "cannot have class weights"),
        (model(class_weights=[1]), "two numbers"),
        (model(form="lambda", lam=1, loss="squared"), "cannot have squared slack. Use the form C."),
        (model(loss="log"), "Choose hinge or squared"),
        (model(offset="penalized"), 'true, false or "penalised"'),
        (model(form="one-class", nu=0.5, offset="penalised"), "cannot have a penalised b"),
        (model(form="one-class", nu=0.5), "has no labels"),
        (model(form="regression"), 'no "epsilon"'),
        ({"points": [[1]], "labels": [], **model(form="regression", epsilon=0)}, r"\[x, t\]"),
        (model(C="1/0"), "not a number"),
        (model(C=True), "C must be a number"),
        (model(C=f"{10**100}/{10**100 + 1}"), "100 digits"),
        (model(form="nu", nu=f"{10**30 + 1}/{10**30}"), "just outside"),
        ({"test": {"points": [[1]], "labels": [1]}}, "as many coordinates"),
        ({"test": {"points": [[1, 1]]}}, 'no "labels"'),
        (model(kernel={"name": "features"}), 'needs a "map"'),
        (features(*["x1"] * 11), "limit of 10"),
        (features("x1", "x"), 'Feature 2: There is no variable "x"'),
        (features("x2", "log(x1)"), r'Feature 2, "log\(x1\)", is undefined at point 1, \(0, 0\)'),
        (features("1/(x2/10 + 0.2 - 0.3)"), "undefined at point 2"),
        (features("exp(200 x1)"), "beyond the limit"),
        ({"test": {"points": [[-1, 0]], "labels": [1]}, **features("sqrt(x1)")}, "at test point 1"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_does_not_combine_is_refused(fields, cause):
    with pytest.raises(InputError, match=cause):
        Scene.from_dict(PAIR | fields)


@pytest.mark.parametrize(("name", "dimension"), list(product(["poly", "features"], [1, 2])))
def test_the_features_give_the_kernel_in_every_arithmetic(name, dimension):
    formulas = ["x", "sqrt(2) x^2"] if dimension == 1 else ["x1", "sqrt(2) x1 x2"]
    scene = THIRDS.converted(dimension).with_model(kernel=name, gamma="2/3", degree=3, map=formulas)
    kernel, X, exact = scene.model.kernel, scene.X, rationals(scene.inputs)
    floats, (R, c) = kernel.features(X), kernel.rational_features(exact)
    assert floats @ floats.T == pytest.approx(kernel.gram(X, X))
    assert R.astype(float) * np.sqrt(np.array(c, dtype=float)) == pytest.approx(floats)
    assert kernel.ball_features(exact).astype(float) == pytest.approx(floats)


def test_the_kernel_that_a_map_induces():
    kernel = THIRDS.with_model(kernel="features", map="1, -sqrt(2) x1 x2, x1 + 1").model.kernel
    assert kernel.tex() == r"1 + 2\,x_{1}\,x_{2}\,z_{1}\,z_{2} + (x_{1} + 1)\,(z_{1} + 1)"


def test_a_button_can_take_any_scene_to_any_model():
    scenes = [SCENES["C-features-penalised-squared-weighted"], *list(presets.GALLERY.values())[-8:], Scene()]
    for scene, form, kernel in product(scenes, FORMS, KERNELS):
        changed = scene.converted(form=form, kernel=kernel)
        assert (changed.model.form, changed.model.kernel.name, changed.n) == (form, kernel, scene.n)
        assert changed.converted(1).dimension == 1


def test_converting_keeps_what_it_can():
    assert THIRDS.converted(form="regression").converted(form="C").points == THIRDS.points
    assert THIRDS.converted(form="lambda").weights == THIRDS.weights
    assert THIRDS.converted(1).converted(form="regression").t.tolist() == [1, 1, -1]
    with pytest.raises(InputError, match="squared slack"):
        THIRDS.converted(form="hard").converted(loss="squared")


def test_any_generator_suits_any_scene():
    names = [*datasets.GENERATORS, *datasets.LINE_GENERATORS, *datasets.CURVES]
    for name, scene in product(names, list(presets.GALLERY.values())[-8:]):
        made = presets.generated(Source(name, 12), scene)
        assert (made.n, made.test) == (12, None) and name in datasets.names(made)
        if name in datasets.names(scene):
            assert made.model == scene.model


@pytest.mark.slow
def test_each_example_of_a_model_makes_its_point():
    def optimum(scene, **changes):
        return solve(scene.with_model(**changes)).optimum

    for scene in (presets.LIFTED_CIRCLES, presets.ON_A_LINE):
        assert optimum(scene) and solve(scene.with_model(kernel="linear")).status == "infeasible"
    for scene in (presets.WAVE, presets.ONE_CLASS, presets.RARE_CLASS):
        assert set(optimum(scene).cases) == {"zero", "free", "bound"}
    assert set(optimum(presets.SQUARED_SLACK).cases) == {"zero", "free"}
    assert optimum(presets.PENALISED_B).width < 0.9 * optimum(presets.PENALISED_B, offset=True).width

    rare = presets.RARE_CLASS
    assert optimum(rare).errors[rare.y > 0].sum() < optimum(rare, class_weights=None).errors[rare.y > 0].sum()
    tight, smooth = (solve(presets.OVERFITTED.with_model(**each)) for each in ({}, {"C": 3, "gamma": 0.5}))
    assert (
        tight.optimum.errors.sum() == 0 and tight.to_dict()["test_errors"] > smooth.to_dict()["test_errors"]
    )


@pytest.mark.parametrize(
    ("typed", "features"),
    [
        ("(x1^2, sqrt(2)*x1*x2)", ("x1^2", "sqrt(2)*x1*x2")),
        (" [x1, (x2)] ", ("x1", "(x2)")),
        ("(x1 + x2)", ("(x1 + x2)",)),
        ("(x1) + max(x1, x2)", ("(x1) + max(x1, x2)",)),
        ("(x1), (x2)", ("(x1)", "(x2)")),
    ],
)
def test_a_map_may_stand_in_brackets(typed, features):
    assert Scene.from_arrays([[0, 1], [2, 3]], [1, -1], map=typed).model.kernel.map == features


def test_a_moved_point_gives_the_scene_that_its_coordinates_would():
    for place in [(0.25, -1), ("1/7", 2)]:
        for scene in (THIRDS, presets.THREE_CASES, presets.WAVE, presets.ON_A_LINE):
            before = scene.X.copy()
            moved = scene.with_point_moved(0, place).with_point_moved(1, (3, 3))
            fresh = Scene.from_json(moved.to_json())
            assert moved == fresh and moved.inputs == fresh.inputs and (moved.places == fresh.places).all()
            assert moved.has_fractions == fresh.has_fractions and (before == scene.X).all()
    assert not THIRDS.with_point_moved(0, (0, 0)).with_point_moved(1, (1, 1)).has_fractions


def test_a_slider_shares_the_arrays():
    slid = presets.MOONS.with_model(C=7)
    assert slid.X is presets.MOONS.X and slid.y is presets.MOONS.y


def test_a_moved_point_is_checked():
    plain = Scene.from_arrays([[1, 1], [2, 1], [3, 1]], [1, 1, -1])
    scene = plain.with_model(kernel="features", map=["1/(x1 - 0.1 - 0.2)"])
    with pytest.raises(InputError, match=r"undefined at point 3, \(0.3, 0\)"):
        scene.with_point_moved(2, (0.3, 0))
    aside = scene.with_model(kernel="linear").with_point_moved(1, (0.3, 0)).with_point_moved(0, (5, 5))
    with pytest.raises(InputError, match="undefined at point 2"):  # it moved while the map was not in use
        aside.with_model(kernel="features")
    with pytest.raises(InputError, match="Coordinate 2 of point 1 must be between"):
        scene.with_point_moved(0, (1, 1e10))
