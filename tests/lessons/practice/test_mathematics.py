"""The exercises stay the same, their answers are right, and the marking names what is wrong."""

import json
from fractions import Fraction
from pathlib import Path
from random import Random

import numpy as np
import pytest
from sklearn.svm import SVC

from svmviz import solve
from svmviz.lessons.practice.exercises import exercise
from svmviz.lessons.practice.marking import mark
from svmviz.lessons.practice.scenes import turned
from svmviz.lessons.practice.statements import SLIPS, STATEMENTS, TRUTHS
from svmviz.model import presets
from svmviz.model.scene import Source

SEEDS = range(1, 21)
RELEASED = json.loads((Path(__file__).parent / "released.json").read_text(encoding="utf-8"))


def rights(task):
    return [question.right for question in task.questions]


def libsvm(scene):
    """w, b, y·f and the optimal value."""
    C = scene.model.C if scene.model.form == "C" else 1e3
    svc = SVC(kernel="linear", C=C, tol=1e-12).fit(scene.X, scene.y)
    w, margins = svc.coef_[0], scene.y * svc.decision_function(scene.X)
    return w, svc.intercept_[0], margins, abs(svc.dual_coef_).sum() - w @ w / 2


@pytest.mark.slow
@pytest.mark.parametrize("released", RELEASED, ids=lambda row: f"{row[0]} {row[1]}")
def test_a_seed_gives_the_exercise_that_it_gave_in_the_first_release(released):
    def described(scene):
        return [
            scene.X.ravel().tolist(),
            scene.y.tolist(),
            scene.model.form,
            [*scene.model.parameters.values()],
        ]

    kind, seed, start, end, claim, answers = released
    task = exercise(kind, seed)
    assert described(task.start.scene) == start and described(task.answer.scene) == (end or start)
    assert rights(task) == answers
    assert claim in (None, task.prompt.replace("the edge of ", ""))  # which is all that was reworded


@pytest.mark.parametrize("seed", SEEDS)
def test_the_cases_are_libsvms_and_each_wrong_one_names_a_condition(seed):
    task = exercise("cases", seed)
    scene, alpha = task.start.scene, np.zeros(task.start.scene.n)
    svc = SVC(kernel="linear", C=scene.model.C, tol=1e-12).fit(scene.X, scene.y)
    alpha[svc.support_] = abs(svc.dual_coef_[0]) / scene.model.C
    cases = np.select([alpha < 1e-5, alpha > 1 - 1e-5], ["zero", "bound"], "free").tolist()
    assert not mark(task, cases).faults and len(set(cases)) == 3
    for i, margin in enumerate(libsvm(scene)[2]):
        (fault,) = mark(task, [*cases[:i], "free" if cases[i] != "free" else "zero", *cases[i + 1 :]]).faults
        assert fault.startswith("Stationarity" if abs(margin - 1) < 1e-5 else "Complementary slackness")


@pytest.mark.parametrize("seed", SEEDS)
def test_the_optimum_is_libsvms_and_a_hair_off_is_wrong(seed):
    task = exercise("solve", seed)
    answers = rights(task)
    assert [float(Fraction(a)) for a in answers[:2]] == pytest.approx(libsvm(task.start.scene)[0], abs=1e-5)
    assert not mark(task, answers).faults
    for i in (0, 1, *range(3, len(answers))):
        nudged = str(Fraction(answers[i]) + Fraction(1, 10**18))
        assert mark(task, [*answers[:i], nudged, *answers[i + 1 :]]).faults


@pytest.mark.parametrize("seed", SEEDS)
def test_the_predictions_are_libsvms(seed):
    def trend(before, after):
        return 1 if abs(after - before) < 1e-4 else 2 * (after > before)

    task = exercise("predict", seed)
    (w0, b0, m0, value0), (w1, b1, m1, value1) = libsvm(task.start.scene), libsvm(task.answer.scene)
    if task.start.scene.points == task.answer.scene.points:
        expected = [
            trend(1 / (w0 @ w0), 1 / (w1 @ w1)),
            trend((1 - m0).clip(0).sum(), (1 - m1).clip(0).sum()),
        ]
    else:
        expected = [int(not np.allclose([*w0, b0], [*w1, b1], atol=1e-4)), trend(value0, value1)]
    assert [list(q.choices).index(q.right) for q in task.questions] == expected


def test_any_optimal_b_is_accepted():
    task = exercise("solve", 9)
    verdicts = [
        mark(task, ["-0,25", "−1/2", b, "1/4", ".25", "0"]) for b in ("0.49", "1/2", "2/3", "3/4", "0.76")
    ]
    assert [not verdict.faults for verdict in verdicts] == [False, True, True, True, False]


@pytest.mark.parametrize("statement", STATEMENTS, ids=lambda s: s.test.__name__)
def test_each_slip_is_refuted_and_no_truth_is(statement):
    for seed in range(4):
        assert statement.test(solve(turned(Random(seed), statement.scene))).holds == (statement in TRUTHS)


@pytest.mark.parametrize("statement", TRUTHS, ids=lambda s: s.test.__name__)
def test_the_truths_hold_on_other_scenes(statement):
    for seed in range(5):
        scene = presets.generated(Source("overlapping", 8, 0.1, seed), statement.scene)
        assert statement.test(solve(scene)).holds


def test_consecutive_seeds_deal_every_statement():
    tasks = [exercise("claims", seed + 1) for seed in range(len(STATEMENTS))]
    expected = {s.claim: ["false" if s in SLIPS else "true"] for s in STATEMENTS}
    assert {task.prompt: rights(task) for task in tasks} == expected
