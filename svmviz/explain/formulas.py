"""The primal and the dual of a scene's model, in TeX that both KaTeX and LaTeX read."""

from svmviz.model.scene import Model
from svmviz.model.text import exact_tex


def primal_tex(model: Model, n: int | None = None) -> str:
    """The primal. Given the number of points, it has the model's own numbers in place of C, λ, ν and n."""
    C, lam, nu, count = _constants(model, n)
    norm, loss = r"\lVert w\rVert^2", r"\sum_i \xi_i"
    objective = {
        "hard": rf"\tfrac12 {norm}",
        "C": rf"\tfrac12 {norm} + {C}{_times(n)}{loss}",
        "lambda": rf"\tfrac{{1}}{{{count}}} {loss} + \tfrac{{{lam}}}{{2}} {norm}",
        "nu": rf"\tfrac12 {norm} - {nu}\,\rho + \tfrac{{1}}{{{count}}} {loss}",
    }[model.form]
    feature = "x_i" if model.kernel.name == "linear" else r"\varphi(x_i)"
    inner = rf"\langle w, {feature}\rangle"
    margin = rf"y_i\,({inner} + b)" if model.offset else rf"y_i\,{inner}"
    level = {"hard": "1", "nu": r"\rho - \xi_i"}.get(model.form, r"1 - \xi_i")
    signs = {"hard": [], "nu": [r"\xi_i \ge 0, \quad \rho \ge 0"]}.get(model.form, [r"\xi_i \ge 0"])
    return _program("minimise", objective, [rf"{margin} \ge {level}", *signs])


def dual_tex(model: Model, n: int | None = None) -> str:
    """The dual, in the same way."""
    C, lam, nu, count = _constants(model, n)
    inner = r"\langle x_i, x_j\rangle" if model.kernel.name == "linear" else "K(x_i, x_j)"
    total, square = r"\sum_i \alpha_i", rf"\sum_{{i,j}} \alpha_i \alpha_j y_i y_j {inner}"
    times = _times(n)
    weight = rf"\tfrac{{1}}{{2{times}{count}{times}{lam}}}"
    objective = {
        "lambda": rf"\tfrac{{1}}{{{count}}} \Big[{total} - {weight} {square}\Big]",
        "nu": rf"-\tfrac12 {square}",
    }.get(model.form, rf"{total} - \tfrac12 {square}")
    cap = {"C": C, "lambda": "1", "nu": rf"\tfrac{{1}}{{{count}}}"}.get(model.form)
    box = rf"0 \le \alpha_i \le {cap}" if cap else r"\alpha_i \ge 0"
    sums = [r"\sum_i \alpha_i y_i = 0"] * model.offset + [rf"{total} \ge {nu}"] * (model.form == "nu")
    return _program("maximise", objective, [box, *filter(None, [r", \quad ".join(sums)])])


def kernel_tex(model: Model) -> str:
    """K(x, z), with the kernel's own numbers."""
    kernel = model.kernel
    gamma = "" if kernel.gamma == 1 else exact_tex(kernel.gamma) + r"\,"
    return (
        "K(x, z) = "
        + {
            "linear": r"\langle x, z\rangle",
            "poly": rf"({gamma}\langle x, z\rangle + {exact_tex(kernel.coef0)})^{{{kernel.degree}}}",
            "rbf": rf"\exp(-{gamma}\lVert x - z\rVert^2)",
            "laplace": rf"\exp(-{gamma}\lVert x - z\rVert_1)",
        }[kernel.name]
    )


def _constants(model: Model, n: int | None) -> tuple[str, str, str, str]:
    if not n:
        return "C", r"\lambda", r"\nu", "n"
    return exact_tex(model.C), exact_tex(model.lam), exact_tex(model.nu), str(n)


def _times(n: int | None) -> str:
    return r" \cdot " if n else " "


def _program(sense: str, objective: str, constraints: list[str]) -> str:
    lines = [rf"\text{{{sense}}} \quad & {objective}", rf"\text{{subject to}} \quad & {constraints[0]}"]
    return r"\begin{aligned} " + r" \\ ".join(lines + [f"& {c}" for c in constraints[1:]]) + r" \end{aligned}"
