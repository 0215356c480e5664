"""Each claim of the KKT lesson."""

from itertools import groupby

import numpy as np
import pytest

from svmviz import Scene, solve
from svmviz.explain.remarks import remarks
from svmviz.lessons.kkt import conditions
from svmviz.lessons.kkt.claims import CLAIMS
from svmviz.model import presets
from svmviz.solver import certify, floats
from tests.engine.tab import Tab

STEPS = "push", "step", "reason", "hinge", "offset", "checklist", "claims"
PUSH, STEP, REASON, HINGE, OFFSET, CHECKLIST, ODD = STEPS
RUN = np.arange(3.5, -1, -0.25).tolist()


def at(step):
    return Tab("kkt").send("step", step)


def plot(tab, key):
    return next(widget for widget in tab.widgets("plot") if widget["key"] == key)


def places(tab, key):
    return np.array(plot(tab, key)["handles"][0]["xy"])


def broken(tab):
    return {line.split()[1] for line in tab.words.splitlines() if "✗" in line}


def optimum(key):
    return solve(CLAIMS[key].scene).optimum


@pytest.mark.slow
@pytest.mark.parametrize("step", [PUSH, STEP])
def test_point_1_passes_through_the_three_cases_and_stays_long_in_each(step):
    tab = at(step)
    cases = [solve(tab.send("move", (0, x, 0)).scene).cases[0] for x in RUN]
    runs = [(case, len(list(run))) for case, run in groupby(cases)]
    assert [case for case, _ in runs] == ["zero", "free", "bound"]
    assert min(length for _, length in runs) >= 4
    assert "misclassified, and pushes as hard as it may" in tab.words


@pytest.mark.parametrize("step", STEPS[:-1])
def test_the_steps_before_the_odd_cases_start_with_nothing_odd(step):
    assert remarks(solve(at(step).scene)) == []


@pytest.mark.slow
def test_no_point_leaves_the_step():
    tab = at(STEP)
    for x in RUN:
        m, share = places(tab.send("move", (0, x, 0), "gesture"), "step").T
        assert (share[m > 1] == 0).all() and (share[m < 1] == 1).all() and (abs(share - 0.5) <= 0.5).all()


def test_the_reason_has_a_point_of_each_colour_and_shares_the_selection():
    tab = at(REASON)
    cases = solve(tab.scene).cases.tolist()
    for case, words in (("zero", "$α = 0$, so"), ("free", "− ξ = 1$"), ("bound", "$μ = 0$, so")):
        i = cases.index(case)
        assert words in tab.send("select", i).words
        rings = [widget["handles"][0]["selected"] for widget in tab.widgets("plot")]
        assert rings == [i, i] and tab.widgets("table")[0]["selected"] == i


@pytest.mark.parametrize("x", [3, 1, 0])
def test_the_blue_line_supports_the_hinge_with_slope_minus_alpha_over_C(x):
    tab = at(HINGE).send("move", (0, x, 0))
    m, xi = places(tab, "hinge").T
    assert xi == pytest.approx(np.maximum(0, 1 - m))
    line = plot(tab, "hinge")["data"][0]
    slope, height = np.polyfit(line["x"], line["y"], 1)
    assert -slope == pytest.approx(float(solve(tab.scene).optimum.alpha[0]) / tab.scene.model.C, abs=1e-12)
    assert slope + height <= 1e-12 and slope * m[0] + height == pytest.approx(xi[0])


def test_lowering_C_frees_b():
    tab = at(OFFSET)
    assert "Pinned by 3 free points: $b$ = 1/7" in tab.words
    assert "No free point pins $b$" in tab.send("C", 0.01).words
    assert "free" not in solve(tab.scene).cases


def test_each_condition_can_be_broken():
    tab = at(CHECKLIST)
    assert tab.words.count("✓") == 4 and not broken(tab)
    assert broken(tab.send("alpha_nudge", 0.1)) == {"Stationarity:"}
    assert broken(tab.send("alpha_nudge", 0.5)) == {"Dual", "Stationarity:"}
    assert broken(tab.send("alpha_nudge", 0).send("b_nudge", 0.2)) == {"Primal", "Complementary"}


def test_a_point_on_the_margin_can_be_idle():
    o, scene = optimum("touching"), CLAIMS["touching"].scene
    assert o.on_margin[1] and o.cases[1] == "zero"
    rest = solve(scene.with_points(scene.X[::2], scene.y[::2])).optimum
    assert [*rest.w, rest.b] == [*o.w, o.b]


def test_alpha_at_its_cap_implies_no_slack():
    o = optimum("no slack")
    assert set(o.cases) == {"bound"} and o.on_margin.all() and not o.slack.any()


def test_b_can_be_loose():
    o = optimum("no free point")
    assert set(o.cases) == {"bound"} and o.b_interval[0] < o.b_interval[1]


def test_six_support_vectors_or_two():
    o, scene = optimum("many alphas"), CLAIMS["many alphas"].scene
    middle = conditions.nudged(scene, o)._replace(alpha=np.where(scene.X[:, 1] == 0, 0.5, 0))
    assert o.support.sum() == 6 and np.count_nonzero(middle.alpha) == 2
    assert all(residual.value == 0 for residual in conditions.residuals(scene, o, middle).values())


def test_the_soft_margin_gives_up_a_point_of_a_separable_set():
    scene = CLAIMS["straggler"].scene
    assert solve(scene.with_model(form="hard")).status == "optimal"
    assert np.flatnonzero(optimum("straggler").errors).tolist() == [0]
    assert not solve(scene.with_model(C=10)).optimum.errors.any()


def test_support_vectors_can_cancel():
    o = optimum("no boundary")
    assert set(o.cases) == {"bound"} and not floats(o.w).any()


@pytest.mark.parametrize("key", CLAIMS)
def test_a_verdict_waits_for_a_vote_and_outlives_an_edit(key):
    tab, claim = at(ODD).send("claim", key), CLAIMS[key]
    assert claim.statement in tab.words and claim.reason not in tab.words
    assert (
        f"Right: it is {str(claim.is_true).lower()}. {claim.reason}" in tab.send("vote", claim.is_true).words
    )
    assert ("screen refutes it" in tab.words) != claim.is_true
    assert claim.reason not in tab.send("hide", True).words and claim.statement in tab.words
    assert claim.reason in tab.send("hide", False).send("C", 7).send("add", (0.3, 0.7, False)).words
    assert "No: it is" in tab.send("vote", not claim.is_true).words


@pytest.mark.slow
def test_no_scene_refutes_a_true_claim():
    rng = np.random.default_rng(0)
    for _ in range(40):
        scene = Scene.from_arrays(
            rng.integers(-2, 3, (7, 2)), [1, -1, *rng.choice([1, -1], 5)], C=rng.choice([0.1, 1])
        )
        o = certify(scene).optimum
        assert not any(claim.fails(scene, o) for claim in CLAIMS.values() if claim.is_true)


@pytest.mark.parametrize("step", STEPS)
def test_hiding_the_answer_leaves_no_case_and_no_value(step):
    tab = at(step).send("hide", True)
    assert "#009E73" not in str(tab.reply["frame"]) and "Point" not in tab.words
    assert all(not widget["handles"] for widget in tab.widgets("plot") if widget["key"] != "main")


CLASSIFIERS = {
    **{form: presets.SEPARABLE.with_model(form=form) for form in ("hard", "lambda", "nu")},
    "weights": presets.THREE_CASES.with_model(class_weights=[2, 0.5]).with_weight(0, 3),
    "squared": presets.SQUARED_SLACK.with_weight(3, 2),
    "penalised": presets.PENALISED_B.with_model(form="lambda"),
    "features": presets.LIFTED_CIRCLES,
    "line": presets.ON_A_LINE,
    "narrow": presets.two_classes([(45, 70000), (50, 90000)], [(25, 30000), (30, 40000)], kernel="rbf"),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", CLASSIFIERS)
@pytest.mark.parametrize("step", STEPS)
def test_every_classifier_has_its_story(step, name):
    tab = at(step).send("take", CLASSIFIERS[name].to_json())
    for i in (0, 3):
        assert not tab.send("select", i).errors and "✗" not in tab.words
        assert step in (CHECKLIST, ODD) or f"Point {i + 1}:" in tab.words


def test_under_squared_slack_alpha_is_2C_times_the_slack_and_never_C():
    tab = at(STEP).send("take", presets.SQUARED_SLACK.with_weight(2, 3).to_json())
    m, share = places(tab, "step").T
    assert share == pytest.approx(np.maximum(0, 1 - m)) and share.max() > 1
    assert "α = C" not in str(tab.send("step", REASON).send("select", 2).reply["frame"]["side"])
    assert "α = 2C·s·ξ" in tab.words


@pytest.mark.parametrize(
    ("claim", "scene"),
    [
        # The twins share 2, of which neither can take more than C, so both are always support vectors.
        ("many alphas", presets.two_classes([(1, 0), (1, 0)], [(0, 1), (0, -1)], C=1.5)),
        # RBF could separate these, but no line can.
        ("straggler", presets.two_classes([(0, 0)], [(-1, 0), (1, 0)], C=0.1, kernel="rbf")),
    ],
)
def test_a_scene_that_only_seems_to_refute_a_claim_is_not_said_to(claim, scene):
    tab = Tab("kkt").send("step", "claims").send("claim", claim).send("take", scene.to_json())
    optimum = certify(scene).optimum
    assert optimum.alpha_varies.any() or optimum.errors.any()
    assert "does not refute it" in tab.send("vote", False).words
