"""The layouts about features: a typed map, the kernel that stands for one, and the usual kernels."""

from svmviz.engine import panels
from svmviz.engine.features import feature_plot
from svmviz.engine.parts import readouts
from svmviz.engine.screen import Screen
from svmviz.engine.widgets import Button, Children, Field, Frame, Group, Readout, Text, formula
from svmviz.explain import readings
from svmviz.explain.formulas import kernel_tex
from svmviz.explain.scale import gamma_misfit
from svmviz.lessons.kernels.parts import KernelState, arranged, cannot_show, kernel_controls
from svmviz.model.scene import Scene
from svmviz.model.text import headline, number
from svmviz.solver import Solution

SUGGESTED_MAPS = {
    1: ("x", "x, x^2", "x, abs(x)", "x, x^2, x^3"),
    2: ("x1, x2", "x1, x2, x1*x2", "x1^2, x2^2", "x1, x2, x1^2 + x2^2"),
}
_NO_BOUNDARY = (
    "A regression has no boundary between classes, which is what this step draws among the features."
)


def map_frame(state: KernelState, screen: Screen, solution: Solution) -> Frame:
    scene, kernel = state.scene, state.scene.model.kernel
    if scene.model.is_regression:
        return cannot_show(state, screen, solution, _NO_BOUNDARY)
    lifted = feature_plot(state, screen, solution) if kernel.has_map else None
    why = "Only a map with two or three features can be drawn."
    if not kernel.has_map:
        why = "This scene has no typed map yet. Type one, or choose one."
    suggestions = [Button("use_map", text, text) for text in SUGGESTED_MAPS[scene.dimension]]
    stage, inset = arranged(state, panels.scene_plot(state, screen, solution), lifted)
    return Frame(
        stage=[stage],
        side=[
            inset,
            Field("use_map", "$φ(x)$ =", ", ".join(kernel.map) if kernel.has_map else ""),
            Group(suggestions, "row"),
            None if lifted else Text(why, "note"),
            _counts(solution),
            Text("\u2003".join(readings.coefficients(solution))),
            *panels.notes(solution)[:1],
        ],
        below=lambda: [panels.programs(scene)],
    )


def use_map(state: KernelState, text: str, screen: Screen) -> KernelState:
    return state.with_scene(state.scene.with_model(kernel="features", map=text))


def lift_frame(state: KernelState, screen: Screen, solution: Solution) -> Frame:
    if state.scene.model.is_regression:
        return cannot_show(state, screen, solution, _NO_BOUNDARY)
    if (lifted := feature_plot(state, screen, solution, "lift")) is None:
        why = "This step draws a kernel's features, so it needs a curved kernel that has just two or three."
        return cannot_show(state, screen, solution, why, Button("quadratic", "Use a quadratic kernel"))
    stage, inset = arranged(state, panels.scene_plot(state, screen, solution), lifted)
    return Frame(
        stage=[stage],
        side=[
            inset,
            formula(kernel_tex(state.scene)),
            *_same_number_twice(state.scene, state.selected or 0),
            Text("Drag the 3-D view to turn it.", "small") if lifted.figure.z else None,
            *panels.notes(solution)[:1],
        ],
        below=lambda: [panels.programs(state.scene)],
    )


def use_quadratic(state: KernelState, _: None, screen: Screen) -> KernelState:
    """⟨x, z⟩² has three features in the plane. On a line it needs a constant, to have two."""
    coef0 = 0 if state.scene.dimension == 2 else 1
    return state.with_scene(state.scene.with_model(kernel="poly", gamma=1, degree=2, coef0=coef0))


def _same_number_twice(scene: Scene, i: int) -> Children:
    """K of point i and the next, with and without φ."""
    j, kernel = (i + 1) % scene.n, scene.model.kernel
    features = kernel.features(scene.X[[i, j]])
    both = {"$⟨φ(x), φ(z)⟩$": features[0] @ features[1], "$K(x, z)$": kernel.gram(scene.X[[i]], scene.X[[j]])}
    size = float(abs(features[0]) @ abs(features[1]))
    return [
        Text(f"With point {i + 1} as $x$ and point {j + 1} as $z$:"),
        readouts({label: headline(value.item(), size) for label, value in both.items()}),
    ]


def choice_frame(state: KernelState, screen: Screen, solution: Solution) -> Frame:
    scene, advice = state.scene, list[Text | Button]()
    if misfit := gamma_misfit(scene):
        advice = [
            Text(misfit.words, "note"),
            Button("gamma", f"Use $γ = {number(misfit.gamma)}$", misfit.gamma),
        ]
    return Frame(
        stage=[panels.scene_plot(state, screen, solution)],
        side=[kernel_controls(scene), formula(kernel_tex(scene)), _counts(solution), *advice],
        below=lambda: [*panels.notes(solution), panels.programs(scene)],
    )


def _counts(solution: Solution) -> Group:
    o = solution.proved
    counts = [Readout("support vectors", f"{o.support.sum()} of {solution.scene.n}" if o else "–")]
    if solution.scene.model.is_classifier:
        counts.append(Readout("errors", str(o.errors.sum()) if o else "–"))
    return Group([Group(counts, "columns")], "card")
