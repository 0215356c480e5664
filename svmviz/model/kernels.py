"""The kernels, as scikit-learn defines them, and a typed feature map. Each is one definition.

They come in two families. Linear, poly and a typed map have finitely many features, which can be written
out. RBF and Laplace are exp(−γ·distance), which is positive definite on distinct points.
"""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from math import comb
from string import Template
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from svmviz.model import feature_maps
from svmviz.model.checking import check_choice
from svmviz.model.exact import decimal
from svmviz.model.expressions import Expression
from svmviz.model.expressions.surds import Surd
from svmviz.model.parameters import PARAMETERS
from svmviz.model.text import exact_tex

Array = NDArray[Any]
KernelName = str  # a key of KERNELS


@dataclass(frozen=True, kw_only=True)
class KernelDefinition:
    """All that svmviz knows of a kernel. It has a `power` or a `distance`, or else the user's own map."""

    label: str
    tex: str  # with $gamma and so on for the parameters
    parameters: tuple[str, ...] = ()
    # (γ, coef0, degree) in K = (γ⟨x, z⟩ + coef0)^degree
    power: Callable[["Kernel"], tuple[float, float, int]] | None = None
    # d in K = exp(−γ Σₖ d(xₖ − zₖ)), and a bound on |∂K/∂xₖ| from γ and the points' diameter
    distance: Callable[[Array], Array] | None = None
    steepness: Callable[[float, float], float] | None = None
    is_linear: bool = False
    has_map: bool = False


KERNELS: dict[KernelName, KernelDefinition] = {
    "linear": KernelDefinition(
        label="linear", tex=r"\langle x, z\rangle", power=lambda kernel: (1.0, 0.0, 1), is_linear=True
    ),
    "poly": KernelDefinition(
        label="poly",
        tex=r"($gamma\langle x, z\rangle + $coef0)^{$degree}",
        parameters=("gamma", "degree", "coef0"),
        power=lambda kernel: (kernel.gamma, kernel.coef0, kernel.degree),
    ),
    "rbf": KernelDefinition(
        label="RBF",
        tex=r"\exp(-$gamma\lVert x - z\rVert^2)",
        parameters=("gamma",),
        distance=lambda difference: difference * difference,
        steepness=lambda gamma, diameter: min(gamma**0.5, 2 * gamma * diameter),
    ),
    "laplace": KernelDefinition(
        label="Laplace",
        tex=r"\exp(-$gamma\lVert x - z\rVert_1)",
        parameters=("gamma",),
        distance=abs,
        steepness=lambda gamma, diameter: gamma,
    ),
    "features": KernelDefinition(label="own map", tex="$products", has_map=True),
}
KERNEL_PARAMETERS = tuple(dict.fromkeys(name for kernel in KERNELS.values() for name in kernel.parameters))


class Kernel(msgspec.Struct, frozen=True):
    """K(x, z). A kernel keeps the parameters that it does not use, so that switching back restores them."""

    name: KernelName = "linear"
    gamma: float = 1.0
    degree: int = 2
    coef0: float = 1.0
    map: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        check_choice("kernel", self.name, KERNELS)
        for name in KERNEL_PARAMETERS:
            PARAMETERS[name].check(getattr(self, name))
        feature_maps.check_size(self.map, needed=self.has_map)

    @property
    def definition(self) -> KernelDefinition:
        return KERNELS[self.name]

    @property
    def is_linear(self) -> bool:
        """Whether φ(x) = x."""
        return self.definition.is_linear

    @property
    def is_polynomial(self) -> bool:
        """Whether the features are the `monomials`."""
        return self.definition.power is not None

    @property
    def has_map(self) -> bool:
        """Whether the features are typed by the user."""
        return self.definition.has_map

    @property
    def has_finite_features(self) -> bool:
        """Whether the features can be written out. If not, K = exp(−γ·distance)."""
        return self.definition.distance is None

    @property
    def shows_w(self) -> bool:
        """Whether the user knows the features, so that w's coordinates mean something."""
        return self.is_linear or self.has_map

    def tex(self, dimension: int = 2) -> str:
        """The right side of K(x, z) = …, with the kernel's own numbers."""
        values = {name: exact_tex(getattr(self, name)) for name in KERNEL_PARAMETERS}
        values["gamma"] = "" if self.gamma == 1 else values["gamma"] + r"\,"
        products = feature_maps.kernel_tex(self.expressions(dimension))
        return Template(self.definition.tex).substitute(values, products=products)

    def gram(self, X: Array, Z: Array) -> Array:
        """[K(xᵢ, zⱼ)]."""
        if self.is_linear or self.has_map:
            return self.features(X) @ self.features(Z).T
        if self.definition.power:
            gamma, coef0, degree = self.definition.power(self)
            return (gamma * X @ Z.T + coef0) ** degree
        return np.exp(-self.gamma * self.distances(X, Z))

    # Kernels with finitely many features

    def expressions(self, dimension: int) -> tuple[Expression, ...]:
        """The typed features, if the kernel uses them."""
        return feature_maps.parse_map(self.map, dimension) if self.has_map else ()

    def monomials(self, dimension: int = 2) -> dict[tuple[int, ...], Fraction]:
        """The weights cᵢⱼ > 0 in K(x, z) = Σ cᵢⱼ (x₁z₁)ⁱ (x₂z₂)ʲ, or on a line the cᵢ in Σ cᵢ (xz)ⁱ."""
        assert self.definition.power
        gamma, coef0, d = self.definition.power(self)
        weights = {
            k: comb(d, k) * decimal(gamma) ** k * decimal(coef0) ** (d - k)
            for k in range(0 if coef0 else d, d + 1)
        }
        if dimension == 1:
            return {(k,): c for k, c in weights.items()}
        return {(k - j, j): comb(k, j) * c for k, c in weights.items() for j in range(k + 1)}

    def features(self, X: Array) -> Array:
        """[φ(xᵢ)] in floats. A typed feature is NaN or infinite where it is undefined."""
        if self.is_linear:
            return X
        if self.has_map:
            return np.column_stack([feature.floats(X) for feature in self.expressions(X.shape[1])])
        monomials = self.monomials(X.shape[1]).items()
        return np.column_stack([float(c) ** 0.5 * _monomial(X, powers) for powers, c in monomials])

    def rational_features(self, X: Array) -> tuple[Array, list[Fraction]] | None:
        """Rational R and c with φₖ(xᵢ) = √cₖ Rᵢₖ, or None if there are none. X and R hold FLINT's fmpq."""
        if self.is_polynomial:
            monomials = self.monomials(X.shape[1])
            return np.column_stack([_monomial(X, powers) for powers in monomials]), list(monomials.values())
        columns = []
        for feature in self.expressions(X.shape[1]):
            if (column := feature.exact(X)) is None:
                return None
            columns.append(column)
        return np.column_stack([c.rational for c in columns]), [Fraction(c.radicand) for c in columns]

    def ball_features(self, X: Array) -> Array:
        """[φ(xᵢ)] in FLINT's balls at the working precision, from X in fmpq."""
        if self.has_map:
            return np.column_stack([feature.balls(X) for feature in self.expressions(X.shape[1])])
        monomials = self.monomials(X.shape[1]).items()
        return np.column_stack([Surd.root(c).scaled(_monomial(X, powers)).balls() for powers, c in monomials])

    # Kernels that are exp(−γ·distance)

    def axis_distances(self, u: Array, v: Array) -> Array:
        """[(uᵢ − vⱼ)²] for RBF and [|uᵢ − vⱼ|] for Laplace, in the number type of u and v."""
        assert self.definition.distance
        return self.definition.distance(u[:, None] - v[None, :])

    def distances(self, X: Array, Z: Array) -> Array:
        """[d(xᵢ, zⱼ)] in K = exp(−γ d)."""
        first = self.axis_distances(X[:, 0], Z[:, 0])
        return first if X.shape[1] == 1 else first + self.axis_distances(X[:, 1], Z[:, 1])

    def steepness(self, diameter: float) -> float:
        """A bound on |∂K/∂xₖ| between points at most `diameter` apart."""
        assert self.definition.steepness
        return self.definition.steepness(self.gamma, diameter)


def _monomial(X: Array, powers: tuple[int, ...]) -> Array:
    first = X[:, 0] ** powers[0]
    return first if len(powers) == 1 else first * X[:, 1] ** powers[1]
