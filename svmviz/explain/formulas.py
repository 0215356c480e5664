"""The primal and the dual of a scene's model, in TeX that both KaTeX and LaTeX read.

Each form's definition has its formulas with blanks. The changes to the primal fill those in, here:

    weights          Σξ becomes Σ sξ,           and each cap is multiplied by s
    squared slack    ξ becomes ξ²,              and the dual loses its caps, and gains −Σ α²/(4Cs)
    penalised b      ‖w‖² becomes ‖w‖² + b²,    and the dual loses Σ αy = 0, and K becomes K + 1
"""

import re
from string import Template

from svmviz.model.scene import Scene
from svmviz.model.text import exact_tex

MINIMISE, MAXIMISE, SUBJECT = (
    rf"\text{{{words}}} \quad &" for words in ("minimise", "maximise", "subject to")
)
_LETTERS = {"C": "C", "lam": r"\lambda", "nu": r"\nu", "epsilon": r"\varepsilon"}


class Formulas:
    """The parts of a scene's formulas: in letters, or with `numbers` in its own C, λ, ν, ε and n."""

    def __init__(self, scene: Scene, numbers: bool = False) -> None:
        self.model = model = scene.model
        self.form = model.definition
        self.s = "s_i" if scene.is_weighted else ""
        self.feature = "x_i" if model.is_linear else r"\varphi(x_i)"
        self.signed_alpha = r"\alpha_i y_i" if model.is_classifier else r"\alpha_i"
        inner = rf"\langle w, {self.feature}\rangle"
        self.f = f"({inner} + b)" if model.has_b else inner
        self.blanks = {
            "norm": r"(\lVert w\rVert^2 + b^2)" if model.b_is_penalised else r"\lVert w\rVert^2",
            "loss": _product(r"\sum_i", self.s, r"\xi_i^2" if model.is_squared else r"\xi_i"),
            "f": self.f,
            "margin": rf"y_i\,{self.f}",
            "total": r"\sum_i \alpha_i",
            "square": self._double_sum(),
        }
        if numbers and scene.n:
            values = {name: exact_tex(getattr(model, name)) for name in _LETTERS}
            self.blanks |= values | {"n": str(scene.n), "times": r" \cdot "}
        else:
            self.blanks |= _LETTERS | {"n": "n", "times": " "}

    def filled(self, formula: str) -> str:
        """The formula with each $blank filled in."""
        return Template(formula).substitute(self.blanks)

    @property
    def price(self) -> str:
        """What a unit of point i's slack costs, in α's units. Under the hinge loss it is the cap on α."""
        cap = self.filled(self.form.cap or "")
        return self.s if self.s and cap == "1" else _product(cap, self.s)

    @property
    def slack_term(self) -> str:
        """What squared slack takes from the dual."""
        return self.filled(rf"\sum_i \frac{{\alpha_i^2}}{{4${{times}}{self.price}}}")

    @property
    def box(self) -> str:
        """The bounds on α."""
        if not self.model.has_cap:
            return r"\alpha_i \ge 0"
        low = f"-{self.price}" if self.model.is_regression else "0"
        return rf"{low} \le \alpha_i \le {self.price}"

    @property
    def decision_function(self) -> str:
        """f(x), in letters."""
        inner = r"\langle w, x\rangle" if self.model.is_linear else r"\langle w, \varphi(x)\rangle"
        if self.model.is_one_class:
            return rf"{inner} - \rho"
        return f"{inner} + b" if self.model.has_b else inner

    @property
    def w(self) -> str:
        """What stationarity makes of w."""
        return _product(self.form.w_factor, r"\sum_i", self.signed_alpha, self.feature)

    @property
    def primal_objective(self) -> str:
        return self.filled(self.form.primal)

    @property
    def dual_objective(self) -> str:
        objective = self.filled(self.form.dual)
        return f"{objective} - {self.slack_term}" if self.model.is_squared else objective

    def primal(self) -> list[str]:
        """The primal's lines, each aligned at its &."""
        signs = [r"\xi_i \ge 0"] if self.model.has_cap else []  # a square never gains from ξ < 0
        if self.model.margin_is_rho:
            signs.append(r"\rho \ge 0")
        return _program(MINIMISE, self.primal_objective, self.filled(self.form.constraint), signs)

    def dual(self) -> list[str]:
        """The dual's lines."""
        sums = [rf"\sum_i {self.signed_alpha} = 0"] if self.model.b_is_free else []
        if self.form.total:
            sums.append(self.filled(self.form.total))
        return _program(MAXIMISE, self.dual_objective, self.box, sums)

    def _double_sum(self) -> str:
        K = r"\langle x_i, x_j\rangle" if self.model.is_linear else "K(x_i, x_j)"
        labels = "y_i y_j" if self.model.is_classifier else ""
        return _product(
            r"\sum_{i,j} \alpha_i \alpha_j", labels, f"({K} + 1)" if self.model.b_is_penalised else K
        )


def primal_tex(scene: Scene, numbers: bool = False) -> str:
    """The primal. With `numbers`, it has the scene's own in place of C, λ, ν, ε and n."""
    return aligned(Formulas(scene, numbers).primal())


def dual_tex(scene: Scene, numbers: bool = False) -> str:
    """The dual, in the same way."""
    return aligned(Formulas(scene, numbers).dual())


def dual_objective_tex(scene: Scene) -> str:
    """The dual's objective alone, in letters, with its double sum written as a squared norm."""
    formulas = Formulas(scene)
    square = rf"\lVert \sum_i {formulas.signed_alpha} {formulas.feature}\rVert^2"
    if scene.model.b_is_penalised:
        square = rf"\big({square} + (\sum_i {formulas.signed_alpha})^2\big)"
    formulas.blanks["square"] = square
    return formulas.dual_objective


def v_tex(scene: Scene) -> str:
    """The right side of w = …, in letters."""
    return Formulas(scene).w


def kernel_tex(scene: Scene) -> str:
    """K(x, z), with the kernel's own numbers."""
    return f"K(x, z) = {scene.model.kernel.tex(scene.dimension)}"


def aligned(lines: list[str] | tuple[str, ...], small_sums: bool = False) -> str:
    """One formula from lines that each have an &. Small sums have their index beside them, to save height."""
    if small_sums:
        lines = [re.sub(r"\\sum(_\w|_\{[^}]*\})", r"{\\textstyle\g<0>}\\,", line) for line in lines]
    return r"\begin{aligned} " + r" \\ ".join(lines) + r" \end{aligned}"


def _product(*factors: str) -> str:
    return " ".join(filter(None, factors))


def _program(sense: str, objective: str, constraint: str, others: list[str]) -> list[str]:
    # After an &, TeX would space a leading minus as a difference.
    objective, constraint = (re.sub("^-", "{-}", line) for line in (objective, constraint))
    lines = [f"{sense} {objective}", f"{SUBJECT} {constraint}"]
    return [*lines, "& " + r", \quad ".join(others)] if others else lines
