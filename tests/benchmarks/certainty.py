"""Wrong answers on awkward scenes: `python -m tests.benchmarks.certainty [SURVEY] [FIRST COUNT]`.

The independent checker judges svmviz. In the first survey, scikit-learn is then judged against that checked
answer, on the scenes that it can state: soft margins with an offset.

    forms     the four forms and the four kernels, on up to 40 points
    models    weights, squared slack, a penalised b, regression, one class, lines, typed maps and fractions
    narrow    unscaled tables under RBF and Laplace
    gestures  the hurried frames of a drag, each started from the frame before, on those scenes and larger
    crowds    such frames under RBF and Laplace, all sent to the proof that is meant for many free rows
"""

import sys
import time
import warnings
from collections import Counter
from importlib import import_module
from statistics import median
from unittest.mock import patch

import numpy as np
from sklearn.svm import SVC, NuSVC

from svmviz.solver import certify, with_bounds
from svmviz.solver.finish import definite, in_floats
from tests.solver.checker import CannotJudge, check
from tests.solver.scenes import awkward_scene, bumpy_scene, crowded_scene, gesture, narrow_scene, varied_scene

SCENES = {"forms": awkward_scene, "models": varied_scene, "narrow": narrow_scene}
SURVEYS = (*SCENES, "gestures", "crowds")
VERDICTS = ("right", "wrong", "crashed", "undecided", "not judged")
CROWDED_EVERY = 50  # gestures; the checker takes seconds over a hundred points
GESTURE_SECONDS = 1.0  # as in the app


def scikit_learn_is_right(solution):
    """Whether it raises just where there is no boundary, and else gives each point its case."""
    scene, template = solution.scene, solution.scene.template
    cap, options = float(template.cap), {"kernel": "precomputed", "tol": 1e-9, "max_iter": 10**6}
    model = NuSVC(nu=scene.model.nu, **options) if template.nu else SVC(C=cap, **options)
    try:
        model.fit(scene.model.kernel.gram(scene.X, scene.X), scene.y)
    except ValueError:
        return solution.status != "optimal"
    alpha = np.bincount(model.support_, abs(model.dual_coef_[0]), scene.n)
    alpha *= scene.model.nu / alpha.sum() if template.nu else 1
    cases = np.where(
        alpha <= 1e-8 * alpha.max(), "zero", np.where(alpha >= cap * (1 - 1e-8), "bound", "free")
    )
    return solution.status == "optimal" and (cases == solution.cases).all()


class Survey:
    """A tally of verdicts. Every seed that is not right is printed, so that it can be tried again."""

    def __init__(self, name):
        self.name, self.tally, self.times = name, Counter(dict.fromkeys(VERDICTS, 0)), []

    def add(self, seed):
        if self.name == "gestures":
            make = list(SCENES.values())[seed % len(SCENES)] if seed % CROWDED_EVERY else crowded_scene
            self._add_gesture(seed, make(seed))
        elif self.name == "crowds":
            as_crowd = patch.multiple(import_module("svmviz.solver.geometry"), CROWD=0, FEW_COLUMNS=0)
            closely = patch.object(definite, "MEASURES", definite.MEASURES[seed % 2 :])
            with patch.object(in_floats, "EXCHANGED_FROM", 0), as_crowd, closely:
                self._add_gesture(seed, bumpy_scene(seed))
        elif solution := self._judged(seed, SCENES[self.name](seed)):
            self._add_rivals(seed, solution)

    def _add_gesture(self, seed, scene):
        hint = None
        for k, frame in enumerate([scene, *gesture(scene, seed)]):
            solution = self._judged(
                f"{seed}, frame {k}", frame, time_limit=GESTURE_SECONDS, hurry=True, hint=hint
            )
            hint = solution.hint if solution else hint

    def _judged(self, label, scene, **options):
        """The solution, if it is right. A hurried one promises its colours, and not its digits."""
        verdict, why = "undecided", ""
        try:
            start = time.process_time()
            solution = certify(scene, **options)
            self.times.append(1000 * (time.process_time() - start))
            if solution.certified:
                verdict, why = _verdict(solution, numbers=not options)
        except Exception as error:
            verdict, why = "crashed", repr(error)
        self.tally[verdict] += 1
        if verdict == "right":
            return solution
        print(f"{verdict}: {label} {why}", flush=True)
        return None

    def _add_rivals(self, seed, solution):
        scene = solution.scene
        if with_bounds(solution).solver_is_off:
            self.tally["cvxpy off"] += 1
            print(f"cvxpy off: {seed}", flush=True)
        if self.name == "forms" and scene.model.is_soft and scene.model.has_b and len(set(scene.labels)) == 2:
            kind = "α varies" if solution.optimum and solution.optimum.alpha_varies.any() else "α unique"
            self.tally[f"scikit-learn can state ({kind})"] += 1
            self.tally[f"scikit-learn differs ({kind})"] += not scikit_learn_is_right(solution)

    def __str__(self):
        counts = ", ".join(f"{name} {count}" for name, count in self.tally.items())
        times = f"median {median(self.times):.1f} ms, longest {max(self.times):.0f} ms"
        return f"{self.name}: {counts}; the proof's {times}"


def _verdict(solution, numbers):
    try:
        check(solution, numbers)
    except AssertionError as error:
        return "wrong", str(error)
    except CannotJudge:
        return "not judged", ""
    return "right", ""


def main(*arguments):
    warnings.simplefilter("ignore")
    first, count = [int(word) for word in arguments if word not in SURVEYS] or (100_000, 3000)
    for name in [word for word in arguments if word in SURVEYS] or SURVEYS:
        survey = Survey(name)
        for seed in range(first, first + count):
            survey.add(seed)
        print(survey, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
