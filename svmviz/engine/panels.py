"""The parts that SVM pages share: the editable plot, the model's controls, the read-outs and the table."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from svmviz.engine.screen import MAIN, Screen
from svmviz.engine.state import State
from svmviz.engine.widgets import (
    Button,
    Choice,
    Group,
    Plot,
    Readout,
    Slider,
    Switch,
    Table,
    Text,
    Widget,
    formula,
)
from svmviz.explain import readings, table
from svmviz.explain.formulas import dual_tex, kernel_tex, primal_tex
from svmviz.explain.remarks import remarks
from svmviz.figure.marks import Figure, Handles
from svmviz.figure.plane import svm_figure
from svmviz.figure.view import grid_step
from svmviz.model.forms import SYMBOL, Form
from svmviz.model.kernels import KernelName
from svmviz.model.scene import Scene
from svmviz.model.text import number, plural
from svmviz.solver import Solution

FORMS: dict[Form, str] = {"hard": "hard", "C": "$C$", "lambda": "$λ$", "nu": "$ν$"}
KERNELS: dict[KernelName, str] = {"linear": "linear", "poly": "poly", "rbf": "RBF", "laplace": "Laplace"}
ROWS = 20

_RANGES = {  # low, high, step, logarithmic
    "C": (1e-3, 1e4, 0.02, True),
    "lam": (1e-5, 1e2, 0.02, True),
    "nu": (0.01, 1, 0.01, False),
    "gamma": (1e-3, 1e2, 0.02, True),
    "degree": (1, 6, 1, False),
    "coef0": (0, 5, 0.1, False),
}
_KEYS: dict[str, tuple[str, Any]] = {
    "Enter": ("add_at_centre", False),
    "Shift+Enter": ("add_at_centre", True),
    "Delete": ("delete", None),
    "Backspace": ("delete", None),
    "f": ("flip", None),
    "Escape": ("select", None),
    "+": ("zoom", 0.8),
    "=": ("zoom", 0.8),
    "-": ("zoom", 1.25),
    "0": ("view", None),
}


def scene_plot(state: State[Any], screen: Screen, solution: Solution, figure: Figure | None = None) -> Plot:
    """The main plot, in which points can be added, moved and removed. A figure's own handles go on top."""
    scene, box = state.scene, screen.view(state.scene)
    figure = figure or svm_figure(solution, box)
    step = grid_step(box) if state.view.snap else None
    points = Handles(
        scene.X, "move", "select", tips(state, screen, solution), selected=state.selected, step=step
    )
    figure = replace(figure, handles=[points, *figure.handles])
    return Plot(
        MAIN, figure, "The points", click="add", pan="view", keys=_KEYS, scene=solution.scene, remove="delete"
    )


def tips(state: State[Any], screen: Screen, solution: Solution) -> list[str]:
    """What hovering over each point says. Nobody hovers during a gesture."""
    if not screen.settled:
        return []
    heads = [
        f"Point {i + 1} at ({number(x, 6)}, {number(y, 6)})" for i, (x, y) in enumerate(state.scene.points)
    ]
    if not solution.optimum:
        return heads
    lines = "{}\n$α$ = {}\n$y·f$ = {}\n$ξ$ = {}\n{}"
    return [lines.format(head, *table.quantities(solution, i)) for i, head in enumerate(heads)]


def model_controls(
    scene: Scene, forms: Sequence[Form] = tuple(FORMS), kernels: Sequence[KernelName] = tuple(KERNELS)
) -> Group:
    """The form, the offset, the kernel and their sliders. A choice of one is left out."""
    model = scene.model
    form = Choice("form", "Form", model.form, [(name, FORMS[name]) for name in forms])
    kernel = Choice("kernel", "Kernel", model.kernel.name, [(name, KERNELS[name]) for name in kernels])
    first = Group([form if len(forms) > 1 else None, Switch("offset", "offset $b$", model.offset)], "row")
    sliders = [parameter_slider(scene, name) for name in model.parameters]
    return Group([first, kernel if len(kernels) > 1 else None, *sliders])


def parameter_slider(scene: Scene, name: str) -> Slider:
    """The slider of C, lam, nu, gamma, degree or coef0."""
    symbol = f"${SYMBOL[name]}$" if len(SYMBOL[name]) == 1 else SYMBOL[name]
    slider = Slider(name, symbol, scene.model.parameters[name], *_RANGES[name])
    if name == "nu":
        limit = scene.nu_limit
        return replace(slider, allowed=(0, float(limit)), detail=f"feasible up to {number(limit)}")
    return slider


def objectives(solution: Solution) -> Group:
    """Primal, dual and gap, in large type."""
    values = readings.objectives(solution).items()
    return Group(
        [Readout(name, *reading, look="large", testid=f"{name}-value") for name, reading in values], "card"
    )


def summary(solution: Solution) -> Group:
    """The counts, the width, and w and b."""
    o = solution.optimum if solution.certified else None
    values = [
        Readout("points", str(solution.scene.n), testid="point-count", given=True),
        Readout("support vectors", str(o.support.sum()) if o else "–"),
        Readout("errors", str(o.errors.sum()) if o else "–"),
        Readout("width", number(o.width if o else None, 3)),
    ]
    return Group([Group(values, "columns"), Text("\u2003".join(readings.coefficients(solution)))])


def notes(solution: Solution) -> list[Widget]:
    """A sentence for each special thing about the solution."""
    return [Text(remark, "note") for remark in remarks(solution)]


def programs(scene: Scene) -> Group:
    """The primal beside the dual."""
    model = scene.model
    sides = {"The primal": primal_tex(model, scene.n), "The dual": dual_tex(model, scene.n)}
    kernel = Text(f"with ${kernel_tex(model)} = ⟨φ(x), φ(z)⟩$") if model.kernel.name != "linear" else None
    return Group([formula_cards(sides), kernel])


def formula_cards(formulas: dict[str, str]) -> Group:
    """Named formulas, side by side."""
    cards = [Group([Text(name, "heading"), formula(tex)], "card") for name, tex in formulas.items()]
    return Group(cards, "columns")


def point_table(state: State[Any], solution: Solution) -> Group:
    """The KKT table, a screenful at a time. Coordinates and labels can be typed."""
    n = state.scene.n
    first = max(min(state.view.first_row, n - 1), 0) // ROWS * ROWS
    shown = range(first, min(first + ROWS, n))
    columns = 4 if solution.status == "hidden" else len(table.HEADER)
    rows = [row[:columns] for row in table.rows(solution, shown)]
    inks = solution.cases[shown].tolist() if solution.optimum else []
    pager = [
        Button("first_row", "‹", first - ROWS, disabled=not first, title="Earlier rows"),
        Text(f"{first + 1} to {shown.stop} of {plural(n, 'point')}", "small"),
        Button("first_row", "›", first + ROWS, disabled=shown.stop == n, title="Later rows"),
    ]
    points = Table(
        table.HEADER[:columns], rows, list(shown), "select", state.selected, "cell", (1, 2, 3), inks
    )
    return Group([Group([Text("The points", "heading"), *(pager if n > ROWS else [])], "row"), points])
