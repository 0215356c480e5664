"""Scenes from arrays, DataFrames and scikit-learn's estimators."""

import math
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import Ridge
from sklearn.svm import SVC, SVR, LinearSVC, NuSVC, OneClassSVM

from svmviz import InputError, Scene, solve
from svmviz.model.datasets import generate
from svmviz.model.text import decimal

X, Y = generate("overlapping", 20, 0.4)
WORDS = np.where(Y > 0, "tit", "finch")
WEIGHTS = np.linspace(0.5, 2, 20)
x, T = generate("wave", 20)


def test_a_dataframe_brings_its_names():
    table = pd.DataFrame({"wing": X[:, 0], "beak": X[:, 1], "bird": pd.Categorical(WORDS)})
    scene = Scene.from_arrays(table[["wing", "beak"]], table["bird"])
    assert (scene.display.axes, scene.display.classes) == (("wing", "beak"), ("tit", "finch"))
    assert (scene.X == X).all() and (scene.y == Y).all()
    assert Scene.from_arrays(table["wing"], table["beak"], epsilon=0.1).display.axes == ("wing", "beak")
    assert Scene.from_arrays(table[["wing"]], Y).display.axes == ("wing", "")
    assert Scene.from_arrays(pd.DataFrame(X), Y).display.axes is None


@pytest.mark.parametrize("labels", [["b", "a"], [1, 0], [True, False], [2, 1], [1.5, -1.0], [1, -1]], ids=str)
def test_any_two_labels_come_back_as_they_were_given(labels):
    scene = Scene.from_arrays(np.eye(2), labels, test=([[0, 0]], labels[1:]))
    assert (scene.labels, scene.test.labels) == ((1, -1), (-1,))
    again = Scene.from_json(scene.to_json())
    assert again == scene
    assert repr(again.labels_of([1, -1]).tolist()) == repr(labels)


def test_the_keywords_that_scikit_learn_users_know():
    assert Scene.from_arrays(X, Y, C=math.inf).model.form == "hard"
    assert Scene.from_arrays(X, Y).with_model(C=np.inf).model.form == "hard"
    assert Scene.from_arrays(X, Y, kernel="rbf", gamma="scale").model.kernel.gamma == SVC().fit(X, Y)._gamma
    balanced = Scene.from_arrays([1, 2, 3, 4], [0, 0, 0, 1], class_weights="balanced")
    assert list(map(decimal, balanced.model.class_weights)) == [2, Fraction(2, 3)]


def test_parameters_alone_choose_the_model():
    assert Scene.from_arrays(x, T, C=2, epsilon=0.1).model.form == "regression"
    assert Scene.from_arrays(X, Y, map="x1, max(x1, x2)").model.kernel.map == ("x1", "max(x1, x2)")
    assert Scene.from_arrays(X, form="one-class").labels == ()
    assert Scene.from_arrays([Fraction(1, 3), "2/3", 1], [1, 1, -1]).to_dict()["points"][:2] == [
        ["1/3"],
        ["2/3"],
    ]


def test_a_scene_prints_on_one_line():
    scene = Scene.from_arrays(X, Y, WEIGHTS, C="2/9", loss="squared")
    assert repr(scene) == "Scene(20 points, weighted, form='C', kernel='linear', C='2/9', loss='squared')"


@pytest.mark.parametrize(
    ("arguments", "keywords", "cause"),
    [
        ((X, np.arange(20) % 3), {}, "two classes.* It has 3"),
        ((X[:2], [1.0, math.nan]), {}, "missing"),
        ((X[:2], ["a", None]), {}, "none missing"),
        ((X[:2], np.eye(2)), {}, "one label for each point"),
        ((X,), {}, "needs y"),
        ((X, T), {"epsilon": 0.1}, "one column"),
        ((x, T[:3]), {"epsilon": 0.1}, "20 points but 3 targets"),
        ((x, T), {"epsilon": 0.1, "C": math.inf}, "hard margin"),
        (([[0, 0], [1]], [1, -1]), {}, "Point 2 does not have as many"),
        (([["a", 0]], [1]), {}, '"a" is not a number'),
        ((3, [1]), {}, "X must be a list"),
        ((X, Y), {"C": 1, "nu": 0.5}, "No form has C and nu together"),
        ((X, Y), {"gama": 1}, 'unknown key "gama"'),
        ((X, WORDS), {"class_weights": {"owl": 2}}, '"owl" is not one of the two classes'),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_arrays_get_their_cause(arguments, keywords, cause):
    with pytest.raises(InputError, match=cause):
        Scene.from_arrays(*arguments, **keywords)


TIGHT = {"tol": 1e-9}


@pytest.mark.parametrize(
    ("estimator", "data", "unit"),
    [
        (SVC(**TIGHT), (X, WORDS), None),
        (SVC(kernel="poly", gamma="auto", class_weight={"tit": 3}, **TIGHT), (X, WORDS, WEIGHTS), None),
        (SVC(kernel="linear", class_weight="balanced", **TIGHT), (X[:15], Y[:15]), None),
        (NuSVC(nu=0.43, **TIGHT), (X, Y), "rho"),
        (LinearSVC(**TIGHT), (X, WORDS, WEIGHTS), None),
        (LinearSVC(loss="hinge", fit_intercept=False, max_iter=10**6, **TIGHT), (X, Y), None),
        (SVR(epsilon=0.2, **TIGHT), (x, T, WEIGHTS), None),
        (OneClassSVM(nu=0.33, **TIGHT), (X,), 1 / (0.33 * 20)),
    ],
    ids=lambda value: type(value).__name__,
)
def test_an_estimator_states_the_same_problem(estimator, data, unit):
    solution = solve(Scene.from_estimator(estimator, *data))
    unit = solution.to_dict()["rho"] if unit == "rho" else unit or 1
    theirs = getattr(estimator.fit(*data), "decision_function", estimator.predict)(data[0])
    assert solution.optimum.f(data[0]) / unit == pytest.approx(theirs, abs=1e-4)


@pytest.mark.parametrize(
    ("estimator", "setting"),
    [
        (SVC(kernel="sigmoid"), "kernel='sigmoid'"),
        (SVC(kernel=np.dot), "kernel="),
        (SVC(kernel="poly", coef0=-1), "coef0=-1"),
        (SVC(kernel="poly", degree=11), "degree"),
        (NuSVC(class_weight="balanced"), "class_weight="),
        (LinearSVC(penalty="l1"), "penalty='l1'"),
        (LinearSVC(intercept_scaling=10), "intercept_scaling=10"),
        (LinearSVC(multi_class="crammer_singer"), "multi_class="),
        (Ridge(), "not Ridge"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_setting_that_cannot_be_honoured_is_named(estimator, setting):
    with pytest.raises(InputError, match=setting):
        Scene.from_estimator(estimator, X, Y)
