"""The parts that SVM pages share: the editable plot, the model's controls, the read-outs and the table."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from svmviz.engine.screen import MAIN, Screen
from svmviz.engine.state import State
from svmviz.engine.widgets import (
    Button,
    Choice,
    Field,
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
from svmviz.figure.view import grid_steps
from svmviz.model.exact import Ratio
from svmviz.model.forms import FORMS
from svmviz.model.kernels import KERNELS, Array
from svmviz.model.parameters import PARAMETERS
from svmviz.model.scene import Scene
from svmviz.model.svm import Model
from svmviz.model.text import as_written, number, plural
from svmviz.solver import Solution

CLASSIFIERS = tuple(name for name, form in FORMS.items() if form.task == "classification")
USUAL_KERNELS = tuple(name for name, kernel in KERNELS.items() if not kernel.has_map)
ROWS = 20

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


def scene_figure(screen: Screen, solution: Solution, left_out: Array | None = None) -> Figure:
    """The solution's picture, for the main plot as large as it is."""
    return svm_figure(solution, screen.view(solution.scene), left_out, screen.detail)


def scene_plot(state: State[Any], screen: Screen, solution: Solution, figure: Figure | None = None) -> Plot:
    """The main plot, in which points can be added, moved and removed. A figure's own handles go on top."""
    scene, box = state.scene, screen.view(state.scene)
    figure = figure or svm_figure(solution, box, detail=screen.detail)
    step = grid_steps(scene, box) if state.view.snap else None
    hints = tips(state, screen, solution)
    points = Handles(scene.places, "move", "select", hints, selected=state.selected, step=step)
    figure = replace(figure, handles=[points, *figure.handles])
    return Plot(
        MAIN, figure, "The points", click="add", pan="view", keys=_KEYS, scene=solution.scene, remove="delete"
    )


def tips(state: State[Any], screen: Screen, solution: Solution) -> list[str]:
    """What hovering over each point says. Nobody hovers during a gesture."""
    if solution.scene.n != state.scene.n:  # the solution is of only some of the points
        solution = Solution(state.scene, "undecided")
    key = solution.optimum, solution.scene.problem  # a page's plots share them
    return screen.remember("tips", key, lambda: table.tips(solution)) if screen.settled else []


def model_controls(
    scene: Scene,
    forms: Sequence[str] = CLASSIFIERS,
    kernels: Sequence[str] = USUAL_KERNELS,
    more: Widget | None = None,
) -> Group:
    """The form, the offset, the kernel and their sliders. A choice of one is left out.

    `more` takes the offset's place, on a page that has more of the model to set.
    """
    model = scene.model
    form = _choice("form", "Form", model.form, forms, FORMS)
    kernel = _choice("kernel", "Kernel", model.kernel.name, kernels, KERNELS)
    offset = Switch("offset", "offset $b$", model.has_b) if model.definition.takes_offset else None
    features = (
        Field("map", "The features $φ(x)$, parted by commas", ", ".join(model.kernel.map))
        if model.kernel.has_map
        else None
    )
    sliders = [parameter_slider(scene, name) for name in model.parameters]
    return Group([Group([form, more or offset], "row"), kernel, features, *sliders])


def _choice(key: str, label: str, chosen: str, names: Sequence[str], definitions: Any) -> Choice | None:
    """The names that the page offers, and the scene's own if it is another."""
    options = [(name, definitions[name].label) for name in dict.fromkeys([*names, chosen])]
    if len(names) < 2:
        return None
    fits_a_row = chosen in names
    return Choice(key, label, chosen, options, "buttons" if fits_a_row else "list")


def offset_choice(model: Model) -> Choice | None:
    """All three kinds of b, if the form has one."""
    kinds = [(True, "free"), ("penalised", "penalised"), (False, "none")]
    return Choice("offset", "Offset $b$", model.offset, kinds) if model.definition.takes_offset else None


def loss_choice(model: Model) -> Choice | None:
    """Plain or squared slack, if the form takes both."""
    kinds = [("hinge", "$Σξ$"), ("squared", "$Σξ^2$")]
    return Choice("loss", "Slack", model.loss, kinds) if model.definition.takes_squared_slack else None


def form_sliders(scene: Scene) -> list[Slider]:
    """The sliders of the form, without the kernel's."""
    return [parameter_slider(scene, name) for name in scene.model.definition.parameters]


def parameter_slider(scene: Scene, name: str) -> Slider:
    """The slider of one of the model's parameters."""
    parameter, value = PARAMETERS[name], scene.model.parameters[name]
    exact = as_written(value) if isinstance(value, Ratio) else ""
    slider = Slider(name, parameter.label, float(value), *parameter.slider, exact=exact)
    if scene.model.margin_is_rho and name in scene.model.definition.parameters:
        limit = scene.nu_limit
        return replace(slider, allowed=(0, float(limit)), detail=f"feasible up to {number(limit)}")
    return slider


def objectives(solution: Solution, is_stale: bool = False) -> Group:
    """Primal, dual and gap, in large type. Stale ones belong to an earlier frame, and look it."""
    values = [
        Readout(name, *reading, look="large", testid=f"{name}-value", stale=is_stale)
        for name, reading in readings.objectives(solution).items()
    ]
    return Group(values, "card")


def following_objectives(screen: Screen, picture: Solution) -> Group:
    """`objectives`, for a picture whose values may follow it."""
    valued = screen.values_for(picture)
    return objectives(valued, is_stale=valued is not picture)


def values(screen: Screen, picture: Solution, labels: Mapping[str, str]) -> list[Readout]:
    """Small read-outs of "primal", "dual" or "gap", under these labels. They may follow the picture."""
    valued = screen.values_for(picture)
    found, is_stale = readings.objectives(valued), valued is not picture
    return [
        Readout(label, found[name].text, testid=f"{name}-value", stale=is_stale)
        for name, label in labels.items()
    ]


def summary(solution: Solution) -> Group:
    """The counts, the width, and w and b."""
    model, o = solution.scene.model, solution.optimum if solution.certified else None
    values = [
        Readout("points", str(solution.scene.n), testid="point-count", given=True),
        Readout("support vectors", str(o.support.sum()) if o else "–"),
    ]
    if model.is_classifier:
        values.append(Readout("errors", str(o.errors.sum()) if o else "–"))
        values.append(Readout("width", number(o.width if o else None, 3)))
    else:
        values.append(Readout("with slack", str(o.inside.sum()) if o else "–"))
    return Group([Group(values, "columns"), Text("\u2003".join(readings.coefficients(solution)))])


def notes(solution: Solution) -> list[Widget]:
    """A sentence for each special thing about the solution."""
    return [Text(remark, "note") for remark in remarks(solution)]


def programs(scene: Scene) -> Group:
    """The primal beside the dual."""
    sides = {"The primal": primal_tex(scene, numbers=True), "The dual": dual_tex(scene, numbers=True)}
    kernel = None if scene.model.is_linear else Text(f"with ${kernel_tex(scene)} = ⟨φ(x), φ(z)⟩$")
    return Group([formula_cards(sides), kernel])


def formula_cards(formulas: dict[str, str]) -> Group:
    """Named formulas, side by side."""
    cards = [Group([Text(name, "heading"), formula(tex)], "card") for name, tex in formulas.items()]
    return Group(cards, "columns")


def point_table(state: State[Any], solution: Solution) -> Group:
    """The KKT table, a screenful at a time. What the scene gives can be typed."""
    n, header, given = state.scene.n, table.header(state.scene), len(table.given(state.scene))
    first = max(min(state.view.first_row, n - 1), 0) // ROWS * ROWS
    shown = range(first, min(first + ROWS, n))
    columns = given if solution.status == "hidden" else len(header)
    rows = [row[:columns] for row in table.rows(solution, shown)]
    inks = solution.cases[shown].tolist() if solution.optimum else []
    pager = [
        Button("first_row", "‹", first - ROWS, disabled=not first, title="Earlier rows"),
        Text(f"{first + 1} to {shown.stop} of {plural(n, 'point')}", "small"),
        Button("first_row", "›", first + ROWS, disabled=shown.stop == n, title="Later rows"),
    ]
    editable = list(range(1, given))
    points = Table(header[:columns], rows, list(shown), "select", state.selected, "cell", editable, inks)
    return Group([Group([Text("The points", "heading"), *(pager if n > ROWS else [])], "row"), points])
