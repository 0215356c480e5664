"""The solver alone: `python -m tests.benchmarks.solving [PART] [FIRST COUNT]`. Times are processor times.

frames  a gesture's frames, each started from the one before, and cvxpy's two solves for them
growth  every model at 200 and at 2,000 points: time, and the arrays' peak memory
large   seeded scenes of 10,000 points under RBF and Laplace, each in a process of its own
level   the slowest of those: one class in a dense crowd, under RBF with γ from 5
hard    the same for hard margins on 1,000 points that overlap
nu      and for a ν of up to 0.3 there, which is often less than the overlap
"""

import multiprocessing
import random
import resource
import sys
import time
import tracemalloc
from statistics import median

import numpy as np

from svmviz import Scene
from svmviz.model.datasets import generate
from svmviz.solver import TIME_LIMIT, certify, with_bounds
from svmviz.solver.solution import ROUNDING
from tests.solver.crowds import has_right_cases

KERNELS = ("linear", "poly", "rbf", "laplace")
MODELS = {
    **{kernel: {"kernel": kernel} for kernel in KERNELS},
    "ν": {"kernel": "rbf", "nu": 0.3},
    "weights": {"kernel": "rbf", "class_weights": [2, 1]},
    "squared slack": {"kernel": "rbf", "loss": "squared"},
    "squared slack, linear": {"loss": "squared"},
    "penalised b": {"kernel": "rbf", "offset": "penalised"},
    "one class": {"kernel": "rbf", "form": "one-class", "nu": 0.2},
    "regression": {"kernel": "rbf", "form": "regression"},
    "typed map": {"kernel": "features", "map": "x1^2, sqrt(2)*x1*x2, x2^2"},
    "typed map, irrational": {"kernel": "features", "map": "sin(x1), x2, exp(x1/2), x1*x2"},
}
SURVEYS = ("large", "level", "hard", "nu")
FRAMES = 30
ROW = "{:10}{:5.1f} s{:5} MB{:6} free, cvxpy{:5.1f} s and off by {:7.0e}  "


def scene_of(name, n, noise, seed, jitter=False, **model):
    """With `jitter` the points have six decimals, so that no two share a place."""
    X, y = generate("wave" if model.get("form") == "regression" else name, n, noise, seed)
    if jitter:
        X = (X + np.random.default_rng(seed).uniform(-0.005, 0.005, X.shape)).round(6)
    return Scene.from_arrays(X, None if model.get("form") == "one-class" else y, **model)


def timed(act, *arguments, **keywords):
    start = time.process_time()
    result = act(*arguments, **keywords)
    return result, 1000 * (time.process_time() - start)


def gesture(scene, what):
    """The median ms of `certify` over a drag of a free point or a slider's steps, and the last solution."""
    solution, times = certify(scene, hurry=True), []
    i = int(np.argmax(solution.cases == "free"))
    for k in range(1, FRAMES + 1):
        if what == "drag":
            frame = scene.with_point_moved(i, (scene.places[i] + k * np.array([0.024, 0.018])).round(3))
        else:
            frame = scene.with_model(**{what: float(f"{10 ** (0.02 * k):.3g}")})
        solution, ms = timed(certify, frame, hurry=True, hint=solution.hint)
        times.append(ms)
    return median(times), solution


def frames():
    print(f"{'ms':36}{'drag':>8}{'C':>8}{'γ':>8}{'cvxpy':>8}")
    sizes = [(n, "rbf") for n in (50, 200, 1000)] + [(2000, name) for name in MODELS]
    for n, name in sizes:
        scene = scene_of("moons", n, 0.4, 977, degree=3, **MODELS[name])
        drag, solution = gesture(scene, "drag")
        used = (*scene.model.definition.parameters, *scene.model.kernel.definition.parameters)
        slides = [f"{gesture(scene, what)[0]:8.1f}" if what in used else " " * 8 for what in ("C", "gamma")]
        bounds = min(timed(with_bounds, solution)[1] for _ in range(2))
        print(f"{f'{n} points, {name}':36}{drag:8.1f}{''.join(slides)}{bounds:8.1f}", flush=True)


def growth():
    print(f"{'a settled `certify`':26}{'ms at 200':>10}{'2,000':>8}{'MB at 200':>12}{'2,000':>8}{'free':>12}")
    for name, model in MODELS.items():
        scenes = [scene_of("moons", n, 0.4, 977, degree=3, **model) for n in (200, 2000)]
        times, peaks, free = [], [], []
        for scene in scenes:
            tracemalloc.start()
            free.append(np.count_nonzero(certify(scene).cases == "free"))
            peaks.append(tracemalloc.get_traced_memory()[1] / 1e6)
            tracemalloc.stop()
            times.append(timed(certify, scene)[1])
        print(
            f"{name:26}{times[0]:10.0f}{times[1]:8.0f}{peaks[0]:12.1f}{peaks[1]:8.1f}{free[0]:6}{free[1]:6}",
            flush=True,
        )


def drawn(part, seed):
    """Data, a kernel and a model, from all over the sliders' ranges."""
    rng = random.Random(seed)
    data = {"name": rng.choice(["overlapping", "moons", "xor", "circles", "imbalanced"]), "seed": seed}
    if part == "level":
        crowd = {"name": rng.choice(["overlapping", "imbalanced"]), "noise": rng.choice([0.25, 0.4, 0.6, 1])}
        model = {"form": "one-class", "nu": 0.2, "kernel": "rbf", "gamma": round(5 * 20 ** rng.random(), 1)}
        return data | crowd | model | {"n": 10_000, "jitter": True}
    kernel = {
        "kernel": rng.choice(["rbf", "laplace"]),
        "gamma": float(f"{10 ** rng.uniform(-3, 2):.2g}"),
    }
    if part != "large":
        size = {"n": 1000, "noise": rng.choice([0.4, 0.6, 1]), "jitter": part == "hard"}
        return (
            data | kernel | size | ({"form": "hard"} if part == "hard" else {"nu": rng.randint(1, 30) / 100})
        )
    C = {"C": float(f"{10 ** rng.uniform(-3, 4):.2g}")}
    models = [
        C,
        C,
        C,
        C,
        {"C": 1},
        C | {"loss": "squared"},
        C | {"offset": False},
        C | {"offset": "penalised"},
    ]
    models += [{"nu": rng.choice([0.1, 0.3])}, {"form": "one-class", "nu": 0.2}, C | {"form": "regression"}]
    size = {"n": 10_000, "noise": rng.choice([0.25, 0.4, 0.6, 1]), "jitter": rng.random() < 0.5}
    return data | kernel | size | rng.choice(models)


def _one(keywords, limit):
    solution, ms = timed(certify, scene_of(**keywords), limit)
    valued, cvxpy_ms = timed(with_bounds, solution) if solution.certified else (solution, 0)
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    verdict = "decided" if solution.certified else "UNDECIDED"
    if solution.status == "optimal" and solution.certified and has_right_cases(solution) is False:
        verdict = "WRONG"
    error = np.nan if valued.gap is None else valued.solver_error
    return verdict, ms / 1000, megabytes, np.count_nonzero(solution.cases == "free"), cvxpy_ms / 1000, error


def survey(part, first, count, limit=TIME_LIMIT):
    results = []
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        for seed in range(first, first + count):
            results.append(result := pool.apply(_one, (keywords := drawn(part, seed), limit)))
            words = " ".join(f"{key}={value}" for key, value in keywords.items())
            print(ROW.format(*result) + words, flush=True)
    verdicts, seconds, megabytes, _, cvxpy_seconds, errors = zip(*results)
    print(f"{part}: {verdicts.count('decided')} of {count} decided; median {median(seconds):.1f} s,", end=" ")
    print(f"longest {max(seconds):.1f} s, at most {max(megabytes)} MB")
    closed = sum(error <= ROUNDING for error in errors)
    print(f"cvxpy closed the gap on {closed} of those, in at most {max(cvxpy_seconds):.1f} s")


def main(*arguments):
    first, count = [int(word) for word in arguments if word.isdigit()] or (1000, 20)
    for part in [word for word in arguments if not word.isdigit()] or ("frames", "growth", *SURVEYS):
        if part in SURVEYS:
            survey(part, first, count)
        else:
            {"frames": frames, "growth": growth}[part]()


if __name__ == "__main__":
    main(*sys.argv[1:])
