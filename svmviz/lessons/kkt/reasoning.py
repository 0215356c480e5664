"""The KKT conditions in words and TeX, and what they force on one point, with that point's numbers."""

from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from svmviz.explain import table
from svmviz.model.forms import CAP_SYMBOL
from svmviz.model.scene import Model
from svmviz.model.text import Number, equals, number, plural
from svmviz.solver import Optimum, Solution

_COMPLEMENTARY = "Complementary slackness:"


class Link(NamedTuple):
    """One condition, and what follows from it."""

    rule: str
    consequence: str


def level_symbol(model: Model) -> str:
    """The value of y·f on a margin."""
    return "ρ" if model.form == "nu" else "1"


def stationarity(model: Model) -> dict[str, str]:
    """What a zero slope of the Lagrangian says, for each of w, b and ξ that the model has."""
    feature, cap = "x" if model.kernel.name == "linear" else "φ(x)", CAP_SYMBOL[model.form]
    w = {"w": f"{'nλ' * (model.form == 'lambda')}w = Σ αy{feature}"}
    return w | ({"b": "Σ αy = 0"} if model.offset else {}) | ({"ξ": f"α + μ = {cap}"} if cap else {})


def flat_slopes_tex(model: Model) -> list[str]:
    """Each line of stationarity, after the derivative that it comes from."""
    return [
        rf"\partial L / \partial {name} = 0 \implies {line}" for name, line in stationarity(model).items()
    ]


def conditions(model: Model) -> list[str]:
    """The lines of each of the four conditions, in the order of `kkt.residuals`."""
    cap, level, is_nu = CAP_SYMBOL[model.form], level_symbol(model), model.form == "nu"
    flat = list(stationarity(model).values())
    hard = [["y·f ≥ 1"], ["α ≥ 0"], flat, ["α(y·f − 1) = 0"]]
    soft = [
        [f"y·f ≥ {level} − ξ", "ξ ≥ 0"],
        ["α ≥ 0", "μ ≥ 0", *["Σ α ≥ ν"] * is_nu],
        flat,
        [f"α(y·f − {level} + ξ) = 0", "μξ = 0", *["ρ(Σ α − ν) = 0"] * is_nu],
    ]
    return [",\u2002".join(f"${line}$" for line in condition) for condition in (soft if cap else hard)]


def lagrangian_tex(model: Model) -> str:
    """The objective, less each constraint times its multiplier."""
    norm, xi = r"\lVert w\rVert^2", r"\sum_i \xi_i"
    if model.form == "hard":
        return rf"L = \tfrac12 {norm} - \sum_i \alpha_i\,(y_i f(x_i) - 1)"
    priced = rf"- \sum_i \alpha_i\,(y_i f(x_i) - {level_symbol(model)} + \xi_i) - \sum_i \mu_i \xi_i"
    return {
        "C": rf"L = \tfrac12 {norm} + C {xi} {priced}",
        "lambda": rf"nL = \tfrac{{n\lambda}}{{2}} {norm} + {xi} {priced}",
        "nu": rf"L = \tfrac12 {norm} - \nu\rho + \tfrac1n {xi} {priced} - \delta\rho",
    }[model.form]


def about_b(o: Optimum) -> str:
    """What all the points together leave of b."""
    low, high = o.b_interval
    if low == high:
        free = int((o.cases == "free").sum())
        cause = f"{plural(free, 'free point')}" if free else "limits that meet"
        return f"Pinned by {cause}: $b$ {equals(o.b)}."
    ends = f"from {number(-inf if low is None else low)} to {number(inf if high is None else high)}"
    partner = ", with a $ρ$ to match" * (o.level_interval[0] != o.level_interval[1])
    return f"No free point pins $b$: every value {ends} is optimal{partner}."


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
    def mu(self) -> Number | None:
        """C − α. The hard margin has no ξ, and so no μ."""
        cap = self.solution.scene.template.alpha_cap
        return cap and (0 * cap if self.case == "bound" else cap - self.o.alpha[self.i])

    @property
    def values(self) -> dict[str, str]:
        """α, μ, ξ and y·f, as far as the form has them."""
        alpha, margin, slack, _ = table.quantities(self.solution, self.i)
        soft = {} if self.mu is None else {"μ": number(self.mu), "ξ": slack}
        return {"α": alpha, **soft, "y·f": margin}

    def chain(self) -> list[Link]:
        """From α to the point's place, one condition at a time."""
        model, shown = self.solution.scene.model, self.values
        level, cap = level_symbol(model), CAP_SYMBOL[model.form]
        margin = f"$y·f$ {equals(self.o.margins[self.i], shown['y·f'])}"
        idle = f"$α = 0$, so $y·f$ may exceed ${level}$. Here {margin}."
        if self.mu is None:
            return [
                Link(
                    f"{_COMPLEMENTARY} $α(y·f − 1) = 0$",
                    idle if self.case == "zero" else f"$α > 0$, so {margin}.",
                )
            ]
        difference = f"{number(self.solution.scene.template.alpha_cap)} − {shown['α']} {equals(self.mu)}"
        slack = f"$μ = 0$, so $ξ$ may exceed $0$. Here $ξ$ {equals(self.o.slack[self.i])}."
        place = {
            "zero": idle,
            "free": f"$α > 0$, so $y·f = {level} − ξ = {level}$.",
            "bound": f"$α > 0$, so $y·f = {level} − ξ$ {equals(self.o.margins[self.i], shown['y·f'])}.",
        }
        return [
            Link(f"Stationarity: $α + μ = {cap}$", f"So $μ$ = {difference}."),
            Link(f"{_COMPLEMENTARY} $μξ = 0$", slack if self.case == "bound" else "$μ > 0$, so $ξ = 0$."),
            Link(f"{_COMPLEMENTARY} $α(y·f − {level} + ξ) = 0$", place[self.case]),
        ]

    def verdict(self) -> str:
        """Where the point is, and how hard it pushes."""
        o, i, capped = self.o, self.i, self.mu is not None
        if o.on_margin[i]:
            place = "exactly on its margin"
        elif not o.inside[i]:
            place = "clear of its margin"
        elif o.margins[i] == 0:
            place = "on the boundary"
        else:
            place = "misclassified" if o.errors[i] else "inside its margin but on its own side"
        push = {
            "zero": "does not push",
            "free": "pushes just enough to stay there" if capped else "holds it in place",
            "bound": "pushes as hard as it may",
        }
        return f"It is {place}, and {push[self.case]}."

    def on_the_hinge(self) -> str:
        """The loss's slope under the point, which is −α/C."""
        if (cap := self.solution.scene.template.alpha_cap) is None:
            return "The hard margin allows no loss: it has a wall in place of the slope, so $α$ has no cap."
        if not self.o.on_margin[self.i]:
            part = "slope, so $α$ is at its cap" if self.case == "bound" else "flat part, so $α = 0$"
            return f"It is on the {part}."
        slope = equals(-self.o.alpha[self.i] / cap)
        return f"It is at the kink, where any slope from $−1$ to $0$ fits. Here the slope {slope}."

    def demand_on_b(self) -> str:
        """The point's case, solved for b."""
        o, i, scene = self.o, self.i, self.solution.scene
        y, level = scene.labels[i], level_symbol(scene.model)
        signs = {"zero": "≥≤", "free": "==", "bound": "≤≥"}[self.case]  # dividing by y = −1 turns it round
        inner = "⟨w, x⟩" if o.w is not None else "⟨w, φ(x)⟩"
        touching = o.b + y * (o.level - o.margins[i])
        limit = f"b {signs[y < 0]} {'−' * (y < 0)}{level} − {inner}"
        return f"So $y·f {signs[0]} {level}$, and ${{{limit}}}$ {equals(touching)}."
