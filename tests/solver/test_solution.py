"""What a Python user asks of a solution, and the two halves of solving."""

import doctest
import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import plotly.io
import pytest
from sklearn.svm import SVC, SVR, OneClassSVM

import svmviz
from svmviz import InputError, Scene, solve
from svmviz.model import presets
from svmviz.model.datasets import generate
from svmviz.solver import certify, with_bounds
from tests.solver.scenes import awkward_scene, varied_scene

X, Y = generate("moons", 40, 0.4, seed=2)
NEW = np.random.default_rng(0).uniform(-2, 2, (50, 2))


def test_the_names_agree_with_scikit_learn():
    labels = np.where(Y > 0, "tit", "finch")
    ours = solve(Scene.from_arrays(pd.DataFrame(X, columns=["wing", "bill"]), labels, C=2))
    theirs = SVC(kernel="linear", C=2, tol=1e-10).fit(X, labels)
    assert ours.w == pytest.approx(theirs.coef_[0], abs=1e-5)
    assert ours.b == pytest.approx(theirs.intercept_[0], abs=1e-5)
    assert ours.support.tolist() == sorted(theirs.support_)
    assert ours.alpha[theirs.support_] == pytest.approx(abs(theirs.dual_coef_[0]), abs=1e-4)
    assert ours.decision_function(pd.DataFrame(NEW)) == pytest.approx(theirs.decision_function(NEW), abs=1e-4)
    assert ours.predict(NEW.tolist()).tolist() == theirs.predict(NEW).tolist()


def test_regression_predicts_f_and_one_class_predicts_inside_or_outside():
    ours = certify(Scene.from_arrays(X[:, 0], X[:, 1], form="regression", epsilon=0.2, kernel="rbf"))
    theirs = SVR(gamma=1, epsilon=0.2, tol=1e-10).fit(X[:, :1], X[:, 1])
    assert ours.predict(NEW[:, 0]) == pytest.approx(theirs.predict(NEW[:, :1]), abs=1e-4)
    ours = certify(Scene.from_arrays(X, form="one-class", nu=0.3, kernel="rbf"))
    assert ours.predict(NEW).tolist() == OneClassSVM(gamma=1, nu=0.3, tol=1e-10).fit(X).predict(NEW).tolist()


@pytest.mark.parametrize(
    ("scene", "X", "words"),
    [
        (presets.HULLS_MEET, [[0, 0]], "infeasible"),
        (Scene(), [[0, 0]], "no points"),
        (presets.MOONS, [[0], [1]], "2 columns"),
        (presets.MOONS, [[0, float("nan")]], "point 1"),
        (Scene.from_arrays([1, 2], [1, -1], kernel="features", map="1/x"), [0], "undefined"),
    ],
)
def test_a_prediction_that_cannot_be_made_says_why(scene, X, words):
    with pytest.raises(InputError, match=words):
        certify(scene).predict(X)


def test_the_docstrings_examples_hold():
    scene = Scene.from_arrays([[0, 0], [2, 0], [3, 1]], ["no", "yes", "yes"])
    for name in ("svmviz.solver", "svmviz.solver.solution"):
        result = doctest.testmod(sys.modules[name], extraglobs={"svmviz": svmviz, "solution": solve(scene)})
        assert result.attempted and not result.failed


@pytest.mark.slow
def test_a_notebook_gets_a_picture(monkeypatch):
    monkeypatch.setattr(plotly.io.renderers, "default", "plotly_mimetype")  # as in JupyterLab
    assert certify(presets.MOONS)._repr_mimebundle_()["application/vnd.plotly.v1+json"]["data"]


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("make", [awkward_scene, varied_scene])
def test_a_settled_answer_does_not_depend_on_the_hint(make, seed):
    scene = make(seed)
    hint = certify(scene.with_model(C=0.7, lam=0.07, nu=0.35, gamma=0.7)).hint
    assert certify(scene, hint=hint).to_dict() == certify(scene).to_dict()


def test_bounds_are_added_to_a_solution_that_has_been_pickled():
    proved = pickle.loads(pickle.dumps(certify(presets.MOONS)))
    assert proved.primal is None and not proved.solver_is_off
    assert with_bounds(proved).to_dict() == solve(presets.MOONS).to_dict()


@pytest.mark.parametrize("name", presets.GALLERY)
def test_without_cvxpy_both_objectives_are_evaluated(name, monkeypatch):
    scene = presets.GALLERY[name]
    solved = solve(scene)
    monkeypatch.setitem(sys.modules, "cvxpy", None)
    evaluated = solve(scene)
    assert not solved.evaluated and evaluated.evaluated == (solved.optimum is not None)
    assert (evaluated.primal, evaluated.dual) == pytest.approx((solved.primal, solved.dual), abs=1e-7)


@pytest.mark.slow
def test_certifying_imports_neither_cvxpy_nor_scipy():
    code = (
        "import sys; from svmviz.model import presets; from svmviz.solver import certify;"
        "[certify(scene) for scene in presets.GALLERY.values()];"
        "assert not {'cvxpy', 'scipy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
