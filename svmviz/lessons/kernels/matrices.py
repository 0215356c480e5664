"""The layouts about Gram matrices: a kernel's, the sigmoid's, and that of any typed formula."""

import numpy as np

from svmviz.engine import panels
from svmviz.engine.parts import readouts
from svmviz.engine.screen import Screen
from svmviz.engine.widgets import Button, Children, Choice, Field, Frame, Group, Plot, Slider, Text, formula
from svmviz.explain.formulas import kernel_tex
from svmviz.figure.titles import as_printed, kernel_title
from svmviz.lessons.kernels import figures, gram
from svmviz.lessons.kernels.candidate import PROVED_UP_TO, Candidate, Verdict
from svmviz.lessons.kernels.parts import KernelState, beside, kernel_controls, steady_plot
from svmviz.model.kernels import Array
from svmviz.model.limits import InputError
from svmviz.model.text import equals, exact_tex, literal, number, subscript
from svmviz.solver import Solution

SUGGESTIONS = {
    1: {
        "distance": "abs(x - z)",
        "polynomial": "(1 + x*z)^2",
        "RBF": "exp(-(x - z)^2)",
        "triangle": "max(0, 1 - abs(x - z)/3)",
        "flat top": "exp(-(x - z)^4/30)",
    },
    2: {
        "distance": "abs(x1 - z1) + abs(x2 - z2)",
        "polynomial": "(1 + x1*z1 + x2*z2)^2",
        "RBF": "exp(-(x1 - z1)^2 - (x2 - z2)^2)",
        "difference": "x1*z1 - x2*z2",
        "flat top": "exp(-((x1 - z1)^2 + (x2 - z2)^2)^2/30)",
    },
}
INNER_PRODUCT = {1: "x*z", 2: "x1*z1 + x2*z2"}
PROVED_IN_A_GESTURE = 12  # points
LISTED_UP_TO = 120  # characters of a vector c that fit in a sentence


def gram_frame(state: KernelState, screen: Screen, solution: Solution) -> Frame:
    scene = state.scene
    chart, counts = _matrix(state, screen, scene.model.kernel.gram(scene.X, scene.X), kernel_title(scene))
    main = panels.scene_plot(state, screen, solution)
    return Frame([beside(main, chart)], [kernel_controls(scene), formula(kernel_tex(scene)), *counts])


def sigmoid_frame(state: KernelState, screen: Screen, solution: Solution) -> Frame:
    slope, shift = state.options.sigmoid_slope, state.options.sigmoid_shift
    sign = "-" if shift < 0 else "+"
    controls = [
        Slider("sigmoid_slope", "slope", slope, 0.01, 10, 0.02, log=True),
        Slider("sigmoid_shift", "shift", shift, -3, 3, 0.05),
        formula(rf"K(x, z) = \tanh({exact_tex(slope)}\,⟨x, z⟩ {sign} {exact_tex(abs(shift))})"),
    ]
    text = f"tanh({slope:.12f}*({INNER_PRODUCT[state.scene.dimension]}) {sign} {abs(shift):.12f})"
    name = f"$K$ = tanh$({number(slope)}⟨x, z⟩ {sign.replace('-', '−')} {number(abs(shift))})$"
    return _candidate_frame(state, screen, solution, text, name, controls)


def typed_frame(state: KernelState, screen: Screen, solution: Solution) -> Frame:
    suggestions = SUGGESTIONS[state.scene.dimension]
    text = state.options.formula or next(iter(suggestions.values()))
    buttons = Group([Button("formula", name, value) for name, value in suggestions.items()], "row")
    controls = [Field("formula", "$K(x, z)$ =", text), buttons]
    return _candidate_frame(state, screen, solution, text, f"$K$ = {literal(as_printed(text))}", controls)


def type_formula(state: KernelState, text: str, screen: Screen) -> KernelState:
    """A formula that cannot be read is refused, and the last one stays."""
    if text.strip():
        Candidate(text, state.scene.subset([]))
    return state.with_options(formula=text.strip())


def _candidate_frame(
    state: KernelState, screen: Screen, solution: Solution, text: str, name: str, controls: Children
) -> Frame:
    """A formula that may not be a kernel, and so has no SVM: the bare points, and what they show of it."""
    scene = state.scene
    points = panels.scene_figure(screen, solution).titled(f"A test of {name}")
    try:
        candidate = Candidate(text, scene)
    except InputError as error:  # it came in a link, or was typed for points of another dimension
        why = Text(literal(str(error)), "warning")
        return Frame([panels.scene_plot(state, screen, solution, points)], [*controls, why])
    thorough = screen.settled or scene.n <= PROVED_IN_A_GESTURE
    key, slow = (text, scene.inputs, thorough), thorough and scene.n > 2 * PROVED_IN_A_GESTURE
    verdict = screen.answer("verdict", key, lambda: candidate.verdict(thorough), slow)
    chart, counts = _matrix(state, screen, candidate.K, name) if candidate.is_finite else (None, [])
    if verdict:
        points = points.added(over=figures.witness_marks(scene, verdict.points, verdict.c))
    main = panels.scene_plot(state, screen, solution, points)
    words = _words(verdict, candidate.K, thorough) if verdict else None
    return Frame([beside(main, chart)], [*controls, *counts, words])


def _matrix(state: KernelState, screen: Screen, K: Array, kernel: str) -> tuple[Plot, Children]:
    """A matrix or its eigenvalues, with their signs counted. Only a symmetric one has them to show."""
    cells = Plot("gram", figures.gram_figure(K, state.selected, kernel), "The Gram matrix")
    if not np.allclose(K, K.T, rtol=1e-9, atol=1e-12 * abs(K).max()):
        return cells, []
    if (spectrum := screen.answer("spectrum", K.tobytes(), lambda: gram.spectrum(K))) is None:
        return cells, []
    positive, negative = spectrum.positive.sum(), spectrum.negative.sum()
    counts = {"positive": positive, "≈ 0": len(K) - positive - negative, "negative": negative}
    chart = state.options.chart
    side = [
        Choice("chart", "Show", chart, [("matrix", "the matrix"), ("eigenvalues", "its eigenvalues")]),
        Text("The signs of its eigenvalues:", "small"),
        readouts({name: str(count) for name, count in counts.items()}),
    ]
    if chart == "eigenvalues":
        return steady_plot(screen, "eigenvalues", figures.spectrum_figure(spectrum, kernel)), side
    return cells, side


def _words(verdict: Verdict, K: Array, thorough: bool) -> Text:
    """What the points show, and no more."""
    if verdict.kind == "indefinite":
        return Text(f"This is not a kernel. {_witness(verdict)}, which no squared length can be.", "warning")
    if verdict.kind in ("undefined", "asymmetric"):
        i, j = verdict.points
        pair = f"point {i + 1} as $x$ and point {j + 1} as $z$"
        if verdict.kind == "undefined":
            return Text(f"The formula has no value, or far too large a one, with {pair}.", "warning")
        values = f"It gives {number(K[i, j])} with {pair}, but {number(K[j, i])} the other way round."
        return Text(f"This is not a kernel, because it is not symmetric. {values}", "warning")
    if verdict.kind == "semidefinite":
        proved = "On these points the matrix is proved to be positive semidefinite."
        return Text(f"{proved} That does not make it a kernel: other points may refute it.", "good")
    if len(K) > PROVED_UP_TO:
        doubt = f"The exact test is made on at most {PROVED_UP_TO} points."
    else:
        doubt = "Some eigenvalue is too near 0 for its sign to be proved." if thorough else ""
    return Text(f"No $c$ was found that refutes it, but nothing is proved. {doubt}", "note")


def _witness(verdict: Verdict) -> str:
    entries = ", ".join(
        f"$c{subscript(i + 1)} = {c}$" for i, c in zip(verdict.points, verdict.c, strict=True)
    )
    if len(entries) > LISTED_UP_TO:
        entries = f"the $c_i$ that are written at {len(verdict.c)} of the points"
    others = " and every other $c_i = 0$"
    total = rf"$\sum c_i c_j K(x_i, x_j)$ {equals(verdict.value)}"
    return f"With {entries.replace('-', '−')}{others}, the sum {total}"
