"""How a model does on points that it was not fitted to: test points, k-fold and leave-one-out.

A point's loss is 1 if y·f ≤ 0 and else 0, or in regression (t − f)². It is NaN where the other points have
no optimum, or none was proved in time.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from itertools import product
from typing import Self

import numpy as np

from svmviz.model.kernels import Array
from svmviz.model.limits import InputError
from svmviz.model.scene import Scene
from svmviz.solver import Hint, Solution, certify
from svmviz.solver.deadline import Deadline

SOLVE_SECONDS = 5.0  # for one fit of many; past that its losses are NaN
MAX_SEED = 2**32 - 1
# Each runs from the smoothest model to the roughest, so that of equally good ones the first is the plainest.
GRIDS = {
    "C": (0.01, 0.1, 1.0, 10.0, 100.0, 1000.0),
    "lam": (1.0, 0.1, 0.01, 0.001, 1e-4, 1e-5),
    "nu": (0.8, 0.6, 0.4, 0.3, 0.2, 0.1),
}
GAMMA_DECADES = range(-2, 3)  # around the γ that fits the points' spread
GAMMA_CENTRES = -10, 10  # in decades, so that the whole grid is within γ's limits


def hold_out(scene: Scene, share: float = 0.3, seed: int = 0) -> Scene:
    """The scene with about this share of each class moved to its test points, chosen by the seed."""
    scene.model.check_takes("test points", lambda form: form.task == "classification")
    if not 0 < share < 1:
        raise InputError(f"The share to hold out must be between 0 and 1, not {share:g}.")
    order, chosen = _shuffled(scene, seed), []
    for label in (1, -1):
        members = order[scene.y[order] == label].tolist()
        chosen += members[: min(round(share * len(members)), len(members) - 1)]  # one stays, to be fitted
    if not chosen:
        raise InputError("There are too few points to hold out that share of them.")
    split = scene.held_out(sorted(chosen))
    if scene.test and split.test:
        points, labels = scene.test.points + split.test.points, scene.test.labels + split.test.labels
        return split.with_test(points, labels)
    return split


def put_back(scene: Scene) -> Scene:
    """The scene with its test points among the fitted ones, each of weight 1."""
    if scene.test is None:
        return scene
    weights = scene.weights and scene.weights + (1.0,) * len(scene.test.points)
    points, labels = scene.points + scene.test.points, scene.labels + scene.test.labels
    return scene.without_test().with_points(points, labels, weights)


def folds_of(scene: Scene, folds: int, seed: int = 0) -> Array:
    """Each point's fold. The points are shuffled and dealt out class by class, so the folds are alike."""
    if not 2 <= folds <= scene.n:
        raise InputError(f"The folds must be at least 2, and no more than the points: {scene.n:,} here.")
    order = _shuffled(scene, seed)
    order = order[np.argsort(scene.y[order], kind="stable")]
    return np.argsort(order) % folds


def usual_grid(scene: Scene) -> dict[str, Sequence[float]]:
    """Values of the form's own parameter, and of γ if the kernel has one."""
    grid: dict[str, Sequence[float]] = {name: GRIDS[name] for name in scene.model.parameters if name in GRIDS}
    if "gamma" in scene.model.parameters:
        kernel, X = scene.model.kernel, scene.X
        sizes = (X**2).sum(axis=1) if kernel.is_polynomial else kernel.distances(X, X.mean(axis=0)[None])
        centre = np.clip(-round(math.log10(sizes.mean() or 1)), *GAMMA_CENTRES)
        grid["gamma"] = [float(f"1e{centre + decades}") for decades in GAMMA_DECADES]
    return grid


class Run(ABC):
    """Many fits, made a few at a time. It pickles between turns."""

    def __init__(self, scene: Scene) -> None:
        if scene.model.is_one_class:
            raise InputError("One class has no labels and no targets, so there are no errors to count.")
        if scene.n < 2:
            raise InputError("Judging a model on points that are left out needs at least two points.")
        self.scene, self.done = scene.without_test(), 0

    @property
    @abstractmethod
    def total(self) -> int:
        """The number of fits."""

    @abstractmethod
    def _fit(self, k: int) -> None:
        """Make fit k, and record its losses."""

    @property
    def is_finished(self) -> bool:
        return self.done == self.total

    @property
    def progress(self) -> float:
        """From 0 to 1."""
        return self.done / self.total if self.total else 1.0

    def advance(self, seconds: float = math.inf) -> Self:
        """Go on for about this long, and for at least one fit. With no time given, to the end."""
        deadline = Deadline(seconds)
        while not self.is_finished:
            self._fit(self.done)
            self.done += 1
            if deadline.passed:
                break
        return self


class LeaveOneOut(Run):
    """Each point's loss under the model of all the others.

    Leaving out a point with α = 0 leaves w as it is, unless the program's constants depend on n. It leaves b
    too, unless b can slide, which one free point prevents. Then only the support vectors need a new fit.
    """

    def __init__(self, solution: Solution) -> None:
        super().__init__(solution.scene)
        scene, optimum = self.scene, solution.optimum
        self.losses, self.hint = np.full(scene.n, math.nan), solution.hint
        self.queue = list(range(scene.n))
        self.bound: int | None = None  # the support vectors, where a classifier's errors cannot exceed them
        if optimum and _only_support_matters(solution):
            self.queue, idle = np.flatnonzero(optimum.support).tolist(), ~optimum.support
            if scene.t is None:
                self.losses[idle], self.bound = 0, len(self.queue)  # they have y·f ≥ 1
            else:
                self.losses[idle] = (scene.t - optimum.f(scene.X))[idle] ** 2

    @property
    def total(self) -> int:
        return len(self.queue)

    @property
    def errors(self) -> list[bool | None]:
        """Whether each point of a classifier is an error once left out. None where that is not known."""
        return [None if math.isnan(loss) else bool(loss) for loss in self.losses]

    def _fit(self, k: int) -> None:
        i = self.queue[k]
        hint, is_left_out = self.hint, np.arange(self.scene.n) == i
        if hint:  # the search starts from the optimum of all the points
            rows = self.scene.rows.point != i
            hint = Hint(hint.places[~is_left_out], hint.a[rows], hint.outside[rows])
        self.losses[[i]], _ = _left_out(self.scene, is_left_out, hint)


class CrossValidation(Run):
    """The mean loss over k folds, for each cell of a grid of parameters."""

    def __init__(
        self, scene: Scene, folds: int = 5, seed: int = 0, grid: Mapping[str, Sequence[float]] | None = None
    ) -> None:
        super().__init__(scene)
        self.folds, self.fold = folds, folds_of(scene, folds, seed)
        self.grid = dict(usual_grid(scene) if grid is None else grid)
        self.cells = [dict(zip(self.grid, values, strict=True)) for values in product(*self.grid.values())]
        self.losses = np.full((len(self.cells), scene.n), math.nan)
        self.hints: list[Hint | None] = [None] * folds  # each fold's last fit

    @property
    def total(self) -> int:
        return len(self.cells) * self.folds

    @property
    def scores(self) -> Array:
        """The mean loss, with one axis for each key of the grid. NaN until all of a cell's fits are known."""
        return self.losses.mean(axis=1).reshape([len(values) for values in self.grid.values()])

    @property
    def best(self) -> dict[str, float] | None:
        """The first cell with the least score so far, as keywords for `with_model`."""
        return None if np.isnan(self.scores).all() else self.cells[np.nanargmin(self.scores)]

    def _fit(self, k: int) -> None:
        cell, fold = divmod(k, self.folds)
        scene, chosen = self.scene.with_model(**self.cells[cell]), self.fold == fold
        self.losses[cell, chosen], self.hints[fold] = _left_out(scene, chosen, self.hints[fold])


def depends_on_n(scene: Scene) -> bool:
    """Whether the count of points is among the program's constants, as in the λ and ν forms."""
    return scene.template != scene.model.template(scene.n + 1)


def _only_support_matters(solution: Solution) -> bool:
    is_b_fixed = not solution.scene.model.b_is_free or (solution.cases == "free").any()
    return solution.certified and not depends_on_n(solution.scene) and bool(is_b_fixed)


def _left_out(scene: Scene, chosen: Array, hint: Hint | None) -> tuple[Array | float, Hint | None]:
    """The losses of the chosen points under the model of the others, and a hint for the next fit."""
    others = scene.held_out(chosen) if scene.t is None else scene.subset(~chosen)
    solution = certify(others, SOLVE_SECONDS, hurry=True, hint=hint)
    if solution.proved is None:
        return math.nan, hint
    if scene.t is not None:
        return (scene.t[chosen] - solution.proved.f(scene.X[chosen])) ** 2, solution.hint
    wrong = solution.test_mistakes
    return math.nan if wrong is None else wrong, solution.hint


def _shuffled(scene: Scene, seed: int) -> Array:
    if not 0 <= seed <= MAX_SEED:
        raise InputError(f"The seed must be a whole number from 0 to {MAX_SEED:,}.")
    return np.random.default_rng(seed).permutation(scene.n)
