"""The checker itself: it accepts one colouring of a scene and no other, however small the differences."""

from fractions import Fraction
from itertools import product

import pytest

from svmviz.model import presets
from svmviz.solver import certify
from tests.solver.checker import judge, reals
from tests.solver.scenes import narrow_scene, varied_scene

AGES = [[25, 30000], [30, 40000], [45, 70000], [50, 90000]]


def accepted(scene):
    """All the colourings that the checker takes for right. No solver has a part in this."""
    found, n = [], len(scene["points"])
    for cases in product(["zero", "free", "bound"], repeat=n):
        try:
            judge(scene, {"status": "optimal", "cases": cases, "alpha": [0] * n, "on_margin": None}, False)
        except AssertionError:
            continue
        found.append(list(cases))
    return found


def narrow(points, labels, **model):
    model = {"form": "C", "C": 1, "kernel": {"name": "rbf", "gamma": 1}} | model
    return {"points": points, "labels": labels, "model": model}


@pytest.mark.parametrize(
    ("scene", "cases"),
    [
        (narrow(AGES, [-1, -1, 1, 1]), ["free"] * 4),
        # Without b, α = 1/(1 ± K): a like neighbour takes a little off, and an unlike one adds a little.
        (narrow(AGES[:2], [1, 1], offset=False), ["free"] * 2),
        (narrow(AGES[:2], [1, -1], offset=False), ["bound"] * 2),
        # The nearest neighbours of the middle point cancel exactly, and the fourth point decides.
        (
            narrow([[-1e3, 0], [0, 0], [1e3, 0], [0, 1100]], [1, 1, -1, 1], offset=False),
            ["free", "free", "bound", "free"],
        ),
    ],
)
def test_differences_far_below_any_precision_are_judged(scene, cases):
    assert accepted(scene) == [cases]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(25))
def test_just_one_colouring_of_a_small_table_is_accepted(seed):
    scene = narrow_scene(seed, most=4).with_model(form="C").to_dict()
    assert len(accepted(scene)) == 1


def test_ties_are_decided_by_algebra():
    third, two = Fraction(1, 3), Fraction(2)
    assert reals.exp(third) * reals.exp(third) == reals.exp(2 * third) != reals.exp(third)
    assert reals.sin(third) ** 2 + reals.cos(-third) ** 2 == 1
    assert reals.sqrt(two) * reals.sqrt(Fraction(3, 4)) == reals.sqrt(Fraction(3, 2))
    assert 1 + reals.exp(Fraction(-(10**30))) != 1
    with pytest.raises(reals.NeedsDigits):
        reals.sign(1 + reals.exp(Fraction(-(10**30))) - 1)


@pytest.mark.parametrize("scene", [presets.THREE_CASES, presets.MOONS, presets.ALPHA_NOT_UNIQUE])
@pytest.mark.parametrize("key", ["cases", "alpha", "slack", "b", "objective", "on_margin", "alpha_varies"])
def test_any_one_wrong_entry_is_rejected(scene, key):
    result = certify(scene).to_dict()
    judge(scene.to_dict(), result)
    i = result["cases"].index("free")
    if key in ("b", "objective"):
        result[key] += 1e-4
    elif key in ("alpha", "slack"):
        result[key][i] += 1e-4
    else:
        result[key][i] = "zero" if key == "cases" else not result[key][i]
    with pytest.raises(AssertionError):
        judge(scene.to_dict(), result)


@pytest.mark.parametrize("seed", range(40))
def test_any_one_wrong_colour_is_rejected_in_every_model(seed):
    scene = varied_scene(seed, most=6)
    result = certify(scene).to_dict()
    judge(scene.to_dict(), result)
    for (i, right), wrong in product(enumerate(result["cases"] or ()), ["zero", "free", "bound"]):
        if wrong != right:
            cases = [*result["cases"][:i], wrong, *result["cases"][i + 1 :]]
            with pytest.raises(AssertionError):
                judge(scene.to_dict(), result | {"cases": cases, "on_margin": None}, numbers=False)
