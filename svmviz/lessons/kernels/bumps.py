"""The layouts about the representer theorem."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from svmviz.engine import panels
from svmviz.engine.parts import readouts
from svmviz.engine.screen import Screen
from svmviz.engine.widgets import Frame, Group, Readout, Slider, Text, formula
from svmviz.explain import readings
from svmviz.explain.formulas import dual_tex
from svmviz.figure.marks import Handles
from svmviz.figure.view import home, zoom
from svmviz.lessons.kernels import figures, landscape, representer
from svmviz.lessons.kernels.kernel_primal import agreement, kernel_primal, kernel_primal_tex
from svmviz.lessons.kernels.near_primal import near_primal
from svmviz.lessons.kernels.parts import (
    KernelState,
    Layout,
    arranged,
    beside,
    cannot_show,
    kernel_controls,
    steady_plot,
)
from svmviz.lessons.kernels.representer import Bumps
from svmviz.model.scene import Scene
from svmviz.model.text import exact_tex, headline, number, plural, tex
from svmviz.solver import Optimum, Solution

PRIMAL_UP_TO, PRIMAL_AT_ONCE = 200, 24  # points
SOUGHT_IN_A_GESTURE = 12  # of more points; a larger part of K is often singular, and then β is not unique
_IN_A_GESTURE = (
    f"Until you pause, cvxpy solves only for the {SOUGHT_IN_A_GESTURE} points nearest to the margin. "
    "The others keep the dual's coefficients."
)


def _with_bumps(draw: Callable[[KernelState, Screen, Solution, Optimum, Bumps], Frame]) -> Layout:
    """A layout that needs the SVM's f as a sum of bumps."""

    def guarded(state: KernelState, screen: Screen, solution: Solution) -> Frame:
        o, controls = solution.optimum, panels.model_controls(state.scene)
        if solution.status == "hidden":
            return Frame([panels.scene_plot(state, screen, solution)], [controls])
        if o is None or not o.certified or o.norm2 == 0:
            why = "This step needs an optimum with $w ≠ 0$, and this scene has none."
            if not solution.certified:
                why = "This step needs the optimum, which has not been proved in the time allowed."
        elif representer.sums_accurately(f := representer.svm_bumps(state.scene, o), o):
            return draw(state, screen, solution, o, f)
        else:
            why = "These bumps are so tall that their sum is lost in rounding."
        frame = cannot_show(state, screen, solution, why)
        return replace(frame, side=[*frame.side, controls], below=lambda: panels.notes(solution))

    return guarded


@_with_bumps
def bumps_frame(state: KernelState, screen: Screen, solution: Solution, o: Optimum, f: Bumps) -> Frame:
    scene, i, box = state.scene, state.selected, screen.view(state.scene)
    support = representer.tallest_first(f)
    chosen = support[: state.options.bumps]
    flat, own = panels.scene_figure(screen, solution), f.only([i]) if i is not None and f.beta[i] else None
    shown = f.only(chosen, f.b)
    if scene.dimension == 2:
        flat = flat.added(over=[landscape.bump_rings(own, box)])
        total = landscape.surface_figure(solution, f, shown, own, home(scene), hurry=not screen.settled)
    else:
        total = landscape.profile_figure(solution, f, shown, own, home(scene))
    points = panels.scene_plot(state, screen, solution, flat)
    stage, inset = arranged(state, points, steady_plot(screen, "surface", total))
    return Frame(
        stage=[stage],
        side=[
            inset,
            Slider("bumps", "bumps", len(chosen), 0, len(support), 1),
            kernel_controls(scene),
            Text(f"$β_j = {_coefficient(scene, '_j')}$. {_one_bump(f, i)}", "note"),
        ],
        below=lambda: [panels.point_table(state, solution)],
    )


def _one_bump(f: Bumps, i: int | None) -> str:
    if i is None:
        return f"The sum has {plural(len(f.beta.nonzero()[0]), 'bump')}, from {plural(len(f.beta), 'point')}."
    if not f.beta[i]:
        return f"Point {i + 1} has $α = 0$, so it adds nothing."
    return rf"Point {i + 1} adds about ${tex(f.beta[i])}\,K(x_{{{i + 1}}}, x)$."


@_with_bumps
def span_frame(state: KernelState, screen: Screen, solution: Solution, o: Optimum, f: Bumps) -> Frame:
    scene, t = state.scene, state.options.t
    z = np.array(state.options.z or zoom(home(scene), 0.85)[1::2])
    if scene.dimension == 1 and not scene.model.is_regression:
        z[1] = 0  # on the line
    path = representer.off_span(f, z[: scene.dimension])
    figure = figures.off_span_figure(solution, o, path.at(t) if path else None, z, screen.view(scene))
    figure = replace(figure, handles=[Handles(z[None], "move_z", name="z")])
    main = panels.scene_plot(state, screen, solution, figure)
    if path is None:
        return Frame([main], [Text("A feature has no value at $z$. Drag $z$ to another place.", "note")])
    moved = abs(path.values(t) - path.values(0)).max()
    change = headline(moved, abs(path.values(0)).max(), 1)
    return Frame(
        stage=[beside(main, steady_plot(screen, "costs", figures.cost_figure(path, t, scene, o)))],
        side=[
            Slider("t", "$t$", t, -figures.REACH, figures.REACH, 0.05),
            readouts({"$‖f + tg‖^2$": number(path.norm2(t)), "largest change in $f(x_i)$": change}),
            Text(_void(scene), "note") if path.is_void else None,
        ],
        below=lambda: [panels.model_controls(scene)],
    )


def _void(scene: Scene) -> str:
    cure = "Move $z$ away from the points, or raise $γ$."
    if scene.model.kernel.has_finite_features:
        cure = "This kernel has so few features that the span may hold every function. Try RBF, below."
    return f"The points' bumps all but rebuild the one at $z$, so $g ≈ 0$. {cure}"


@_with_bumps
def primal_frame(state: KernelState, screen: Screen, solution: Solution, o: Optimum, f: Bumps) -> Frame:
    scene, name = state.scene, "kernel primal"
    if scene.n > PRIMAL_UP_TO:
        return cannot_show(state, screen, solution, f"The primal in $β$ takes at most {PRIMAL_UP_TO} points.")
    quick = scene.n <= PRIMAL_AT_ONCE
    ready = quick or screen.settled or screen.memory.remembers(name, scene.problem)
    if ready:
        solution = screen.solve(scene)
        found = screen.answer(name, scene.problem, lambda: kernel_primal(f, scene, o), slow=not quick)
    else:
        solution, found = screen.picture(scene), near_primal(f, scene, o, SOUGHT_IN_A_GESTURE)
    is_partial = not ready and (found is None or found.beta is not None)
    (dual,) = panels.values(screen, solution, {"dual": "dual"})
    names = (f"dual: ${_coefficient(scene, 'ⱼ')}$", "primal: $βⱼ$")
    chart = figures.coefficient_figure(solution, f.beta, found.beta if found else None, names)
    value = f"{found.value:.{readings.DIGITS}g}" if found else "–"
    programs = {"The primal in $β$": kernel_primal_tex(scene), "The dual": dual_tex(scene, numbers=True)}
    return Frame(
        stage=[beside(panels.scene_plot(state, screen, solution), steady_plot(screen, "beta", chart))],
        side=[
            kernel_controls(scene),
            Group([Group([Readout("primal in $β$", value), dual], "columns")], "card"),
            Text(_IN_A_GESTURE if is_partial else agreement(found, f, solution), "note"),
        ],
        below=lambda: [panels.formula_cards(programs)],
    )


@_with_bumps
def ridge_frame(state: KernelState, screen: Screen, solution: Solution, o: Optimum, f: Bumps) -> Frame:
    scene, lam = state.scene, state.options.ridge_lam
    if scene.model.is_one_class:
        why = "Ridge regression fits labels or targets, and the points of a single class have neither."
        return cannot_show(state, screen, solution, why)
    slider = Slider("ridge_lam", "ridge $λ$", lam, 1e-3, 100, 0.02, log=True)
    if (fitted := representer.ridge(scene, lam)) is None:
        return cannot_show(state, screen, solution, "Rounding in $K$ swamps this $λ$. Raise it.", slider)
    main = panels.scene_plot(
        state, screen, solution, figures.ridge_figure(solution, fitted, screen.view(scene))
    )
    chart = figures.coefficient_figure(solution, f.beta, fitted.beta, ("SVM", "ridge"))
    counts = {"SVM's bumps": o.support.sum(), "ridge's bumps": np.count_nonzero(fitted.beta)}
    y = "t" if scene.model.is_regression else "y"
    return Frame(
        stage=[beside(main, steady_plot(screen, "coefficients", chart))],
        side=[
            slider,
            formula(rf"\min\ \tfrac12 \sum_i ({y}_i - f(x_i))^2 + {exact_tex(lam)}\,‖f‖^2"),
            formula(rf"β = (K + 2 \cdot {exact_tex(lam)}\,I)^{{-1}} {y}"),
            readouts({name: f"{count} of {scene.n}" for name, count in counts.items()}),
        ],
        below=lambda: [panels.model_controls(scene)],
    )


def _coefficient(scene: Scene, j: str) -> str:
    """β in terms of α, with this subscript."""
    product = f"α{j} y{j}" if scene.model.is_classifier else f"α{j}"
    stiffness = scene.model.definition.stiffness
    return f"{product}/({stiffness})" if stiffness else product
