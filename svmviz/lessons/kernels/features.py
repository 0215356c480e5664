"""The layouts about inner products: the lift, the Gram matrix and the sigmoid."""

from svmviz.engine import panels
from svmviz.engine.parts import readouts
from svmviz.engine.screen import Screen
from svmviz.engine.widgets import Button, Children, Frame, Group, Plot, Slider, Text, formula
from svmviz.explain.formulas import kernel_tex
from svmviz.figure.plane import bare
from svmviz.lessons.kernels import figures, gram, solids
from svmviz.lessons.kernels.parts import Lesson, beside, excuse, kernel_controls, steady_plot
from svmviz.model.kernels import Array
from svmviz.model.text import exact_tex, number, tex
from svmviz.solver import Solution


def lift_frame(state: Lesson, screen: Screen, solution: Solution) -> Frame:
    if state.scene.model.kernel != gram.QUADRATIC:
        why = "Only the kernel $⟨x, z⟩^2$ has just the three features that this step draws."
        return excuse(state, screen, solution, why, Button("quadratic", "Use that kernel"))
    solid = solids.lift_figure(solution, state.selected, screen.view(state.scene))
    lifted = steady_plot(screen, "lift", solid, "The lifted points")
    formulas = {
        "The features": r"φ(x) = \tfrac{1}{\sqrt2}\,(x_1^2 - x_2^2,\ 2x_1x_2,\ x_1^2 + x_2^2)",
        "The kernel": "K(x, z) = ⟨φ(x), φ(z)⟩ = ⟨x, z⟩^2",
    }
    return Frame(
        stage=[beside(panels.scene_plot(state, screen, solution), lifted), panels.formula_cards(formulas)],
        side=[
            Text("Drag the 3-D view to turn it.", "small"),
            *_same_number_twice(state),
            *panels.notes(solution)[:1],
        ],
        below=[panels.programs(state.scene)],
    )


def _same_number_twice(state: Lesson) -> Children:
    """K of the selected point and the next, with and without φ."""
    i = state.selected or 0
    j = (i + 1) % state.scene.n
    x, z = state.scene.X[[i]], state.scene.X[[j]]
    both = {"$⟨φ(x), φ(z)⟩$": gram.lift(x) @ gram.lift(z).T, "$⟨x, z⟩^2$": gram.QUADRATIC.gram(x, z)}
    return [
        Text(f"With point {i + 1} as $x$ and point {j + 1} as $z$:"),
        readouts({label: number(round(value.item(), 12)) for label, value in both.items()}),
    ]


def gram_frame(state: Lesson, screen: Screen, solution: Solution) -> Frame:
    scene = state.scene
    main = panels.scene_plot(state, screen, solution)
    controls = [kernel_controls(scene), formula(kernel_tex(scene.model))]
    return _matrix(state, screen, main, scene.model.kernel.gram(scene.X, scene.X), controls)


def sigmoid_frame(state: Lesson, screen: Screen, solution: Solution) -> Frame:
    slope, shift = state.options.sigmoid_slope, state.options.sigmoid_shift
    main = panels.scene_plot(state, screen, solution, bare(state.scene, screen.view(state.scene)))
    sign = "-" if shift < 0 else "+"
    controls = [
        Slider("sigmoid_slope", "slope", slope, 0.01, 10, 0.02, log=True),
        Slider("sigmoid_shift", "shift", shift, -3, 3, 0.05),
        formula(rf"K(x, z) = \tanh({exact_tex(slope)}\,⟨x, z⟩ {sign} {exact_tex(abs(shift))})"),
    ]
    return _matrix(state, screen, main, gram.sigmoid_gram(state.scene.X, slope, shift), controls)


def _matrix(state: Lesson, screen: Screen, main: Plot, K: Array, controls: Children) -> Frame:
    """A matrix over its eigenvalues, with their signs counted."""
    spectrum = gram.spectrum(K)
    positive, negative = spectrum.positive.sum(), spectrum.negative.sum()
    counts = {"positive": positive, "≈ 0": len(K) - positive - negative, "negative": negative}
    cells = Plot("gram", figures.gram_figure(K, state.scene.y, state.selected), "The Gram matrix")
    stems = steady_plot(screen, "eigenvalues", figures.spectrum_figure(spectrum), "Its eigenvalues")
    absurd = rf"Some $c$ of length 1 would have $‖\sum_i c_i φ(x_i)‖^2 = {tex(spectrum.values[-1])}$."
    return Frame(
        stage=[beside(main, Group([cells, None if state.hidden else stems]))],
        side=[
            *controls,
            Text("Eigenvalues", "heading"),
            readouts({name: str(count) for name, count in counts.items()}),
            Text(absurd, "warning") if negative and not state.hidden else None,
        ],
    )
