"""The KKT conditions in words and TeX, and what they force on one point, with that point's numbers."""

from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from svmviz.explain import table
from svmviz.model.scene import Scene
from svmviz.model.text import Number, equals, number, plural, worked
from svmviz.solver import Optimum, Solution

# How the score compares with its level, and the same turned round by a division by y = −1.
_SIGNS = {"zero": ("≥", "≤"), "free": ("=", "="), "bound": ("≤", "≥")}
_COMPLEMENTARY = "Complementary slackness:"


class Link(NamedTuple):
    """One condition, and what follows from it."""

    rule: str
    consequence: str


def price_symbol(scene: Scene) -> str:
    """What a unit of slack costs, in α's units: C, or C·s with weights. It is α's cap, if it has one."""
    return scene.cap_symbol or ("C·s" if scene.is_weighted else "C")


def stationarity(scene: Scene) -> list[str]:
    """What a zero slope of the Lagrangian says, for each of w, b and ξ that the model has."""
    model, stiffness = scene.model, scene.model.definition.stiffness
    lines = [f"{stiffness}w = Σ αy{'x' if model.is_linear else 'φ(x)'}"]
    if model.has_b:
        lines.append(f"{stiffness}b = Σ αy" if model.b_is_penalised else "Σ αy = 0")
    if model.is_soft:
        lines.append(
            f"α = 2{price_symbol(scene)}·ξ" if model.is_squared else f"α + μ = {price_symbol(scene)}"
        )
    return lines


def conditions(scene: Scene) -> list[str]:
    """The lines of each of the four conditions, in the order of `conditions.residuals`."""
    model, level = scene.model, scene.model.level_symbol
    primal = [f"y·f ≥ {level} − ξ" if model.is_soft else "y·f ≥ 1"]
    dual, products = ["α ≥ 0"], [f"α(y·f − {level} + ξ) = 0" if model.is_soft else "α(y·f − 1) = 0"]
    if model.has_cap:
        primal, dual, products = [*primal, "ξ ≥ 0"], [*dual, "μ ≥ 0"], [*products, "μξ = 0"]
    if model.has_rho:
        dual, products = [*dual, "Σ α ≥ ν"], [*products, "ρ(Σ α − ν) = 0"]
    return [
        ",\u2002".join(f"${line}$" for line in part) for part in (primal, dual, stationarity(scene), products)
    ]


def about_b(scene: Scene, o: Optimum) -> str:
    """What all the points together leave of b."""
    low, high = o.b_interval
    if scene.model.b_is_penalised:
        return f"A penalised $b$ is fixed by stationarity, ${stationarity(scene)[1]}$, so $b$ {equals(o.b)}."
    if low == high:
        free = int((o.cases == "free").sum())
        cause = plural(free, "free point") if free else "limits that meet"
        return f"Pinned by {cause}: $b$ {equals(o.b)}."
    ends = f"from {number(-inf if low is None else low)} to {number(inf if high is None else high)}"
    if o.level_interval[0] != o.level_interval[1]:
        return f"A class has no free point: every $b$ {ends} is optimal, with a $ρ$ to match."
    return f"No free point pins $b$: every value {ends} is optimal."


@dataclass(frozen=True)
class Reasoning:
    """What the conditions say about point i of a proved optimum."""

    solution: Solution
    o: Optimum
    i: int

    @property
    def case(self) -> str:
        return str(self.o.cases[self.i])

    @property
    def scene(self) -> Scene:
        return self.solution.scene

    @property
    def mu(self) -> Number | None:
        """C − α. The hard margin and squared slack have no constraint ξ ≥ 0, and so no μ."""
        if (cap := table.cap_of(self.scene, self.i)) is None:
            return None
        return 0 * cap if self.case == "bound" else cap - self.o.alpha[self.i]

    @property
    def values(self) -> dict[str, str]:
        """α, μ, ξ and y·f, as far as the model has them."""
        alpha, margin, slack, _ = table.quantities(self.solution, self.i)
        values = {"α": alpha, "y·f": margin}
        if self.scene.model.is_soft:
            values["ξ"] = slack
        if self.mu is not None:  # a free point's μ can be too small for any float
            values["μ"] = "≈ 0" if self.case == "free" and not self.mu else number(self.mu)
        return values

    def chain(self) -> list[Link]:
        """From α to the point's place, one condition at a time."""
        model, level = self.scene.model, self.scene.model.level_symbol
        score = equals(self.o.margins[self.i], self.values["y·f"])
        if self.case == "zero":
            place = f"$α = 0$, so $y·f$ may exceed ${level}$. Here $y·f$ {score}."
        elif not model.is_soft:
            place = f"$α > 0$, so $y·f$ {score}."
        elif self.case == "free" and model.has_cap:
            place = f"$α > 0$, so $y·f = {level} − ξ = {level}$."
        else:
            place = f"$α > 0$, so $y·f = {level} − ξ$ {score}."
        product = f"α(y·f − {level} + ξ) = 0" if model.is_soft else "α(y·f − 1) = 0"
        return [*self._links_to_slack(), Link(f"{_COMPLEMENTARY} ${product}$", place)]

    def _links_to_slack(self) -> list[Link]:
        rule, xi = f"Stationarity: ${stationarity(self.scene)[-1]}$", equals(self.o.slack[self.i])
        if self.scene.model.is_squared:
            return [
                Link(
                    rule, "$α = 0$, so $ξ = 0$." if self.case == "zero" else f"$α > 0$, so $ξ > 0$: $ξ$ {xi}."
                )
            ]
        if (cap := table.cap_of(self.scene, self.i)) is None or self.mu is None:
            return []
        slack = (
            f"$μ = 0$, so $ξ$ may exceed $0$. Here $ξ$ {xi}."
            if self.case == "bound"
            else "$μ > 0$, so $ξ = 0$."
        )
        if self.values["μ"] == "≈ 0":
            mu = "Here $μ$ is above 0, by less than any digit shows."
        else:
            mu = f"So $μ$ = {worked(self.mu, '{} − {}', cap, self.o.alpha[self.i])}."
        return [Link(rule, mu), Link(f"{_COMPLEMENTARY} $μξ = 0$", slack)]

    def verdict(self) -> str:
        """Where the point is, and how hard it pushes."""
        model = self.scene.model
        if self.case != "free":
            push = "does not push" if self.case == "zero" else "pushes as hard as it may"
        elif model.is_squared:
            push = "pushes in proportion to its slack"
        else:
            push = "pushes just enough to stay there" if model.has_cap else "holds it in place"
        return f"It is {self._place()}, and {push}."

    def _place(self) -> str:
        o, i = self.o, self.i
        if not o.inside[i]:
            return "exactly on the edge of the margin" if o.on_margin[i] else "clear of the margin"
        if not o.errors[i]:
            return "inside the margin but on its own side"
        return "on the boundary" if o.margins[i] == 0 else "misclassified"

    def on_the_hinge(self) -> str:
        """The loss's slope under the point, which is −α/C."""
        if self.scene.model.is_squared:
            slope = equals(-2 * self.o.slack[self.i])
            return (
                f"The squared loss has no corner, so the score alone gives $α$. Here the slope $−2ξ$ {slope}."
            )
        if (cap := table.cap_of(self.scene, self.i)) is None:
            return "The hard margin allows no loss: it has a wall in place of the slope, so $α$ has no limit."
        if not self.o.on_margin[self.i]:
            part = "slope, so $α$ is at its limit" if self.case == "bound" else "flat part, so $α = 0$"
            return f"It is on the {part}."
        slope = equals(-self.o.alpha[self.i] / cap)
        return f"It is at the corner, where any slope from $−1$ to $0$ fits. Here the slope {slope}."

    def demand_on_b(self) -> str:
        """The point's case, solved for b."""
        o, i, model = self.o, self.i, self.scene.model
        y, score, value = self.scene.labels[i], model.level_symbol, o.level
        if model.is_squared and self.case == "free":
            score, value = "(1 − ξ)", o.margins[i]
        on_score, turned = _SIGNS[self.case]
        limit = f"b {on_score} {score}" if y > 0 else f"b {turned} −{score}"
        inner = "⟨w, x⟩" if model.is_linear else "⟨w, φ(x)⟩"
        touching = o.b + y * (value - o.margins[i])
        return f"So $y·f {on_score} {score}$, and ${{{limit} − {inner}}}$ {equals(touching)}."
