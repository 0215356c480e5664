"""The regrouped Lagrangian is the Lagrangian, and the derivation says the same."""

import math
import re

import numpy as np
import pytest

from svmviz import Scene
from svmviz.explain.derivation import derivation
from svmviz.explain.lagrangian import Lagrangian
from svmviz.model import presets
from svmviz.model.expressions import parse
from svmviz.model.scene import Source
from tests.model.models import every_model

SCENES = every_model(("linear", "features"))
THREE = Scene.from_arrays([[3, 3], [4, 3], [1, 1]], [1, 1, -1], C=2)


def by_definition(scene, alpha, mu, w, b, xi, rho):
    """The objective less each constraint times its multiplier, from the textbook's primal of each form."""
    m, n, s = scene.model, scene.n, scene.s
    f = m.kernel.features(scene.X) @ w + b
    norm = (w @ w + (b**2 if m.offset == "penalised" else 0)) / 2
    if m.form == "hard":
        return norm - alpha @ (scene.y * f - 1)
    if m.loss == "squared":
        return norm + m.C * s @ xi**2 - alpha @ (scene.y * f - 1 + xi)
    if m.form == "C":
        return norm + m.C * s @ xi - alpha @ (scene.y * f - 1 + xi) - mu @ xi
    if m.form == "lambda":
        return m.lam * norm + (s @ xi - alpha @ (scene.y * f - 1 + xi) - mu @ xi) / n
    if m.form == "nu":
        delta = max(alpha.sum() - m.nu, 0)
        return norm - m.nu * rho + xi.sum() / n - alpha @ (scene.y * f - rho + xi) - mu @ xi - delta * rho
    if m.form == "one-class":
        return norm - rho + xi.sum() / (m.nu * n) - alpha @ (f - rho + xi) - mu @ xi
    up, down, t = np.maximum(alpha, 0), np.maximum(-alpha, 0), scene.t
    return norm + m.C * s @ xi - up @ (f - t + m.epsilon + xi) - down @ (t - f + m.epsilon + xi) - mu @ xi


@pytest.mark.parametrize("name", SCENES)
def test_the_pieces_add_up_to_the_lagrangian(name):
    scene, rng = SCENES[name], np.random.default_rng(0)
    alpha, mu, xi = rng.uniform(0, 0.4, (3, scene.n))
    if scene.model.is_regression:
        alpha -= 0.2
    L = Lagrangian(scene, alpha, mu)
    w, b, rho = rng.normal(size=len(L.w)), 0.7 if scene.model.has_b else 0, -0.4
    pieces = [(L.in_b, b), (L.in_rho, rho), *zip(L.in_slack, xi)]
    total = L.in_w(w) + sum(piece(u) for piece, u in pieces if piece is not None) + L.rest
    assert total == pytest.approx(by_definition(scene, alpha, mu, w, b, xi, rho))


def read(lines, **values):
    """The right side of a printed equation, for one point on a line, so that every sum has one term."""
    rules = [
        (r".*?&=|& \\qquad \{\}|\\sum_i|\\[Bb]ig|\\,", " "),
        (r"\\langle w, (x_i|\\varphi\(x_i\))\\rangle", "w x"),
        (r"\\langle w, v\\rangle", "w v"),
        (r"\\lVert(.*?)\\rVert", r"(\1)"),
        (r"\\tfrac12", "(1/2)"),
        (r"α_i\^\+", "p"),
        (r"α_i\^-", "q"),
        (r"\\alpha_i|α_i", "α"),
        (r"\\xi", "ξ"),
        (r"\\nu", "ν"),
        (r"\\rho", "ρ"),
        (r"_i", ""),
        (r"\\t?frac\{(.*?)\}\{(.*?)\}", r"((\1)/(\2))"),
        (r"\s+", ""),
    ]
    tex = " ".join(lines)
    for pattern, replacement in rules:
        tex = re.sub(pattern, replacement, tex)
    return parse(tex, list(values)).floats(np.array([list(values.values())])).item()


@pytest.mark.parametrize("name", every_model(["linear"]))
def test_the_printed_regrouping_equals_the_printed_lagrangian(name):
    scene = SCENES[name]
    letters = dict(zip("wbxξρμδpqCsnλνεt", np.random.default_rng(1).uniform(0.5, 2, 16)))
    letters["y"] = -1 if scene.model.is_classifier else 1
    letters["α"] = letters["p"] - letters["q"]
    letters["v"] = letters["α"] * letters["y"] * letters["x"]
    moves = derivation(scene)
    first = read(moves["lagrangian"].lines, **letters)
    assert read(moves["collecting"].lines, **letters) == pytest.approx(first)
    assert read(moves["regrouping"].lines, **letters) == pytest.approx(first)


def test_the_infimum_is_finite_only_where_every_line_is_level():
    assert Lagrangian(THREE, [0.25, 0, 0.25]).infimum == pytest.approx(0.25)
    assert Lagrangian(THREE, [0.1, 0.2, 0.3]).infimum == pytest.approx(0.6 - (0.8**2 + 0.6**2) / 2)
    assert Lagrangian(THREE, [0.25, 0, 0.2]).infimum == -math.inf
    assert Lagrangian(THREE, [3, 0, 3]).infimum == -math.inf
    assert Lagrangian(THREE, [0.25, 0, 0.25], mu=[1, 1, 1]).infimum == -math.inf


def test_the_moves_in_the_scenes_own_numbers():
    moves = derivation(THREE)
    assert " ".join(moves) == "primal multipliers lagrangian collecting regrouping w b slack dual"
    assert moves["multipliers"].numbers[2].endswith("{−}w_1 − w_2 − b − 1 + ξ_{3} ≥ 0")
    assert moves["w"].numbers[0] == r"w_1 &= 3\,α_{1} + 4\,α_{2} − α_{3}"
    assert moves["b"].numbers == ["& α_{1} + α_{2} − α_{3} = 0"]
    assert moves["slack"].numbers == ["α_i &≤ 2"]


def test_each_change_to_the_primal_changes_its_move():
    moves = derivation(THREE.with_model(loss="squared", offset="penalised").with_weights([1, "1/3", 1]))
    assert moves["b"].numbers == ["b &= α_{1} + α_{2} − α_{3}"]
    assert moves["slack"].numbers[:2] == [r"α_{1} &= 4\,ξ_{1}", r"α_{2} &= \tfrac{4}{3}\,ξ_{2}"]
    assert "μ" not in str(moves)
    assert "+ 1)" in moves["dual"].lines[0] and moves["dual"].lines[1].endswith(r"\alpha_i \ge 0")


def test_a_large_scene_keeps_its_sums_short_and_an_empty_one_has_no_numbers():
    moves = derivation(presets.generated(Source("moons", 2000)))
    assert moves["b"].numbers == [r"& α_{1} − α_{2} + \dots − α_{2000} = 0"]
    for scene in SCENES.values():
        assert not any(move.numbers for move in derivation(scene.subset([])).values())
