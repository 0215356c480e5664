"""Wrong answers on awkward scenes, beside scikit-learn: `python -m tests.benchmarks.certainty [FIRST COUNT]`.

The independent checker judges svmviz. scikit-learn is then judged against that checked answer, on the
scenes that it can state: soft margins with an offset.
"""

import sys
import time
import warnings
from collections import Counter
from statistics import median
from unittest.mock import patch

import numpy as np
from sklearn.svm import SVC, NuSVC

from svmviz import Scene, solver
from svmviz.model.datasets import generate
from tests.solver.checker import check
from tests.solver.scenes import awkward_scene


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


def timed_solve(scene, finish_times):
    real = solver.finish

    def finish(*arguments):
        start = time.perf_counter()
        try:
            return real(*arguments)
        finally:
            finish_times.append(1000 * (time.perf_counter() - start))

    with patch.object(solver, "finish", finish):
        return solver.solve(scene)


def main(first=100_000, count=3000):
    warnings.simplefilter("ignore")
    tally, times = Counter(dict.fromkeys(["wrong", "crashed", "undecided", "cvxpy off"], 0)), []
    for seed in range(first, first + count):
        try:
            solution = timed_solve(awkward_scene(seed), times)
            if not solution.certified:
                tally["undecided"] += 1
                print("undecided:", seed)
                continue
            check(solution)
        except Exception as error:
            tally["wrong" if isinstance(error, AssertionError) else "crashed"] += 1
            print(f"{seed}: {error!r}")
            continue
        tally["cvxpy off"] += solution.solver_is_off
        scene = solution.scene
        if scene.model.form != "hard" and scene.model.offset and len(set(scene.labels)) == 2:
            kind = "α varies" if solution.optimum and solution.optimum.alpha_varies.any() else "α unique"
            tally[f"scikit-learn can state ({kind})"] += 1
            tally[f"scikit-learn differs ({kind})"] += not scikit_learn_is_right(solution)
    print(f"{count} scenes", *(f"{name}: {value}" for name, value in tally.items()), sep="\n")
    print(f"finish up to 40 points: median {median(times):.1f} ms, longest {max(times):.0f} ms")
    times = []
    for seed in range(20):
        timed_solve(Scene.from_arrays(*generate("moons", 200, 0.3, first + seed), kernel="rbf"), times)
    print(f"finish on 200-point moons, RBF: median {median(times):.1f} ms")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
