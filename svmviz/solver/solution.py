"""What solving a scene gives: a status, the proved optimum, and cvxpy's two bounds on it."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from importlib import import_module
from typing import Any, Literal, NamedTuple

import numpy as np
from flint import fmpq
from numpy.typing import ArrayLike

from svmviz.model import arrays, feature_maps, points
from svmviz.model.kernels import Array
from svmviz.model.limits import InputError
from svmviz.model.scene import Scene
from svmviz.model.text import Number, number, plural, to_float
from svmviz.solver.numbers import as_floats
from svmviz.solver.optimum import Hint, Optimum
from svmviz.solver.optimum import Interval as Interval
from svmviz.solver.prediction import true_signs

# "undecided": no proof was found in time, and it is not even known that there is an optimum.
# "hidden" stands in for an answer that a lecturer has hidden. It holds nothing but the scene.
Status = Literal["optimal", "infeasible", "unbounded", "trivial", "undecided", "hidden"]
Case = Literal["zero", "free", "bound", "undecided"]

CASES: tuple[Case, ...] = ("zero", "free", "bound", "undecided")
ROUNDING = 1e-7  # a relative error below this is rounding
FAINT = 1e-9  # of ν, which bounds the terms of f: a ρ that is all but 0. At 0 the search has not begun


class PrimalTerms(NamedTuple):
    """The primal's value at cvxpy's point is the sum of these."""

    norm: float  # ½‖w‖², or (λ/2)‖w‖², with a penalised b in it
    loss: float  # C Σξ, (1/n) Σξ or C Σξ²
    reward: float  # −νρ, or −ρ for one class


@dataclass(frozen=True, eq=False, repr=False)
class Solution:
    """A solved scene. Its numbers are floats; `optimum` has them as fractions, where they are exact.

    >>> solution = svmviz.solve(svmviz.Scene.from_arrays([[0, 0], [2, 0], [3, 1]], ["no", "yes", "yes"]))
    >>> solution
    <Solution: optimal, objective 1/2, 3 points: 1 zero, 2 free>
    """

    scene: Scene
    status: Status
    optimum: Optimum | None = None
    terms: PrimalTerms | None = None
    dual: float | None = None
    common_point: tuple[Fraction, ...] | None = None  # in both hulls of an infeasible linear scene
    ray: Array | None = None  # whether each point is one of a few that no hard margin can part
    scale: float = 1.0  # what the objectives' errors are relative to
    has_bounds: bool = False  # whether `with_bounds` has been here
    evaluated: bool = False  # cvxpy is missing, so both objectives were evaluated at the certified point

    @property
    def w(self) -> Array | None:
        """The weights, for the linear kernel and for a typed map. None for other kernels, or with no optimum.

        >>> solution.w
        array([1., 0.])
        """
        return None if self.optimum is None or self.optimum.w is None else as_floats(self.optimum.w)

    @property
    def b(self) -> float | None:
        """The offset in f(x) = ⟨w, φ(x)⟩ + b; for one class, −ρ. If many are optimal, the middle one.

        >>> solution.b
        -1.0
        """
        return to_float(self.optimum.b) if self.optimum else None

    @property
    def alpha(self) -> Array | None:
        """Each point's multiplier, which has a sign in regression. None with no optimum.

        >>> solution.alpha
        array([0.5, 0.5, 0. ])
        """
        return as_floats(self.optimum.alpha) if self.optimum else None

    @property
    def cases(self) -> Array:
        """Each point's proved KKT case: "zero", "free" or "bound". "undecided" with no proof or no optimum.

        >>> solution.cases.tolist()
        ['free', 'free', 'zero']
        """
        return self.optimum.cases if self.optimum else np.full(self.scene.n, "undecided")

    @property
    def support(self) -> Array:
        """The indices of the proved support vectors: the points whose α is not 0 in some optimum.

        >>> solution.support
        array([0, 1])
        """
        return np.flatnonzero(self.optimum.support if self.optimum else [])

    def decision_function(self, X: ArrayLike) -> Array:
        """f at each row of X, which is an array, a list or a DataFrame with the scene's columns.

        >>> solution.decision_function([[0.5, 7], [4, 0]])
        array([-0.5,  3. ])
        """
        return self._fitted.f(self._inputs(X))

    def predict(self, X: ArrayLike) -> Array:
        """The label of each row of X, as the scene was given them: the +1 class where f > 0.

        The sign is right even where f is too small for a float. For one class, +1 is on or inside the
        boundary and −1 outside it. In regression the prediction is f.

        >>> solution.predict([[0.5, 7], [4, 0]]).tolist()
        ['no', 'yes']
        """
        if self.scene.model.is_regression:
            return self.decision_function(X)
        signs = self._fitted.f.sign(self._inputs(X))
        return np.where(signs < 0, -1, 1) if self.scene.model.is_one_class else self.scene.labels_of(signs)

    @property
    def _fitted(self) -> Optimum:
        if self.optimum is None:
            reason = f"its status is {self.status}" if self.scene.n else "its scene has no points"
            raise InputError(f"This solution has no decision function: {reason}.")
        return self.optimum

    def _inputs(self, X: ArrayLike) -> Array:
        scene, rows = self.scene, points.read_points(arrays.inputs(X))
        inputs = points.as_array(rows) if rows else np.zeros((0, scene.dimension))
        if inputs.shape[1] != scene.dimension:
            raise InputError(f"X must have {plural(scene.dimension, 'column')}, not {inputs.shape[1]}.")
        points.check_coordinates(inputs)
        feature_maps.check_defined(scene.model.kernel.expressions(scene.dimension), rows, "point")
        return inputs

    @cached_property
    def test_mistakes(self) -> Array | None:
        """Whether each test point has y·f ≤ 0. None with no test points, or where that is not proved."""
        if self.optimum is None or not self.optimum.certified or (test := self.scene.test) is None:
            return None
        signs = true_signs(self.scene, self.optimum, test)
        return None if signs is None else test.y * signs <= 0

    @property
    def primal(self) -> float | None:
        return None if self.terms is None else sum(self.terms)

    @property
    def gap(self) -> float | None:
        return None if self.primal is None or self.dual is None else self.primal - self.dual

    @property
    def certified(self) -> bool:
        """Whether the status and all cases are proved."""
        return self.optimum.certified if self.optimum else self.status not in ("undecided", "hidden")

    @property
    def margin_vanishes(self) -> bool:
        """Whether the ν form has no proof, and the search has found ρ to be all but 0."""
        model, o = self.scene.model, self.optimum
        if o is None or o.certified or not model.margin_is_rho:
            return False
        return 0 < abs(float(o.level)) < FAINT * model.nu

    @property
    def proved(self) -> Optimum | None:
        """The optimum, unless it is only an estimate."""
        return self.optimum if self.certified else None

    @property
    def shown(self) -> "Solution":
        """What may be drawn or written of it: nothing, if its scene hides the answer."""
        return Solution(self.scene, "hidden") if self.scene.display.hide_answer else self

    @property
    def solver_error(self) -> float:
        """How far cvxpy's worse side is from the optimum, relative to it. ∞ if a side has no answer."""
        if self.primal is None or self.dual is None:
            return math.inf if self.optimum and self.has_bounds else 0.0
        truth = [to_float(self.optimum.objective)] if self.optimum and self.optimum.certified else []
        values = [self.primal, self.dual, *truth]
        return (max(values) - min(values)) / self.scale

    @property
    def solver_is_off(self) -> bool:
        """Whether float64 failed cvxpy by more than rounding."""
        return not self.solver_error <= ROUNDING

    @property
    def hint(self) -> Hint | None:
        if self.ray is not None:
            return Hint(self.scene.places, self.ray, 0 * self.ray, is_ray=True)
        return self.optimum.hint if self.optimum else None

    def __repr__(self) -> str:
        o, facts = self.optimum, [str(self.status), plural(self.scene.n, "point")]
        if o is None:
            return f"<Solution: {', '.join(facts)}>"
        if o.certified:
            facts.insert(1, f"objective {number(o.objective)}")
        counts = (f"{count} {case}" for case in CASES if (count := np.count_nonzero(o.cases == case)))
        return f"<Solution: {', '.join(facts)}: {', '.join(counts)}>"

    def _repr_mimebundle_(self, **options: Any) -> Any:
        """A notebook shows the picture. Drawing is a layer above this one, so it is looked up only now."""
        return import_module("svmviz").plot(self)._repr_mimebundle_(**options)

    def to_dict(self) -> dict[str, Any]:
        """The result as JSON values. A key that does not apply is None.

        >>> solution.to_dict()["objective_exact"]
        '1/2'
        """
        result: dict[str, Any] = {
            "status": self.status,
            "primal": self.primal,
            "dual": self.dual,
            "gap": self.gap,
        }
        result |= dict.fromkeys(_OPTIMUM_KEYS) | {"common_point": _plain(self.common_point)}
        result["test_errors"] = None if self.test_mistakes is None else int(self.test_mistakes.sum())
        if self.status == "undecided":
            result["cases"] = self.cases.tolist()
        if o := self.optimum:
            result |= {key: _plain(getattr(o, key, None)) for key in _OPTIMUM_KEYS}
            result["rho"], result["rho_interval"] = _plain(self.rho_with_interval or (None, None))
            if o.is_exact:
                result["objective_exact"] = _fraction_text(Fraction(o.objective))
            if not o.certified:
                result |= dict.fromkeys(_ONLY_IF_PROVED)
        return result

    @property
    def rho_with_interval(self) -> tuple[Number, Interval] | None:
        """ρ and all its optimal values, where the model has one. The one-class SVM holds it as b = −ρ."""
        if (o := self.optimum) is None or not self.scene.model.has_rho:
            return None
        if self.scene.model.margin_is_rho:
            return o.level, o.level_interval
        high, low = (None if b is None else -b for b in o.b_interval)
        return -o.b, (low, high)


_OPTIMUM_KEYS = (
    *("objective", "objective_exact", "w", "b", "b_interval", "rho", "rho_interval"),
    *("alpha", "slack", "cases", "alpha_varies", "on_margin"),
)
_ONLY_IF_PROVED = ("objective", "b_interval", "rho_interval", "alpha_varies", "on_margin")


def _plain(value: Any) -> Any:
    if isinstance(value, np.ndarray | tuple):
        return [_plain(item) for item in (value.tolist() if isinstance(value, np.ndarray) else value)]
    if isinstance(value, Fraction | float):
        return nearest + 0.0 if math.isfinite(nearest := to_float(value)) else None
    return value


def _fraction_text(x: Fraction) -> str:
    """Python's own str refuses integers of more than 4,300 digits."""
    return str(fmpq(x.numerator, x.denominator))
