"""The layouts about the representer theorem."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from svmviz.engine import panels
from svmviz.engine.parts import readouts
from svmviz.engine.screen import Screen
from svmviz.engine.solving import problem_of
from svmviz.engine.widgets import Frame, Group, Plot, Slider, Text, formula
from svmviz.explain import readings
from svmviz.explain.formulas import dual_tex
from svmviz.figure.marks import Handles
from svmviz.figure.plane import svm_figure
from svmviz.figure.view import fit
from svmviz.lessons.kernels import figures, representer, solids
from svmviz.lessons.kernels.kernel_primal import agreement, kernel_primal_tex, solve_in_beta
from svmviz.lessons.kernels.parts import Layout, Lesson, beside, excuse, kernel_controls, steady_plot
from svmviz.lessons.kernels.representer import Bumps
from svmviz.model.scene import Scene
from svmviz.model.text import exact_tex, number, plural, tex
from svmviz.solver import Optimum, Solution

PRIMAL_UP_TO, PRIMAL_AT_ONCE = 200, 40  # points


def _with_bumps(draw: Callable[[Lesson, Screen, Solution, Optimum, Bumps], Frame]) -> Layout:
    """A layout that needs the SVM's f as a sum of bumps."""

    def guarded(state: Lesson, screen: Screen, solution: Solution) -> Frame:
        o = solution.optimum
        if state.hidden:
            return Frame([panels.scene_plot(state, screen, solution)], [kernel_controls(state.scene)])
        if o is None or not o.certified or o.norm2 == 0:
            return excuse(
                state, screen, solution, "This step needs an optimum with $w ≠ 0$.", adjustable=True
            )
        f = representer.svm_bumps(state.scene, o)
        if not representer.sums_accurately(f, o):
            why = "These bumps are so tall that their sum is lost in rounding."
            return excuse(state, screen, solution, why, adjustable=True)
        return draw(state, screen, solution, o, f)

    return guarded


@_with_bumps
def bumps_frame(state: Lesson, screen: Screen, solution: Solution, o: Optimum, f: Bumps) -> Frame:
    scene, i, box = state.scene, state.selected, screen.view(state.scene)
    support = representer.tallest_first(f)
    chosen = support[: state.options.bumps]
    flat = svm_figure(solution, box).added(over=[solids.bump_rings(f, i, box)])
    ground = scene.display.view or fit(scene.X)
    solid = solids.landscape_figure(solution, f, f.only(chosen, f.b), i, ground)
    surface = steady_plot(screen, "surface", solid, "f as a surface")
    formulas = {
        "A sum of bumps": r"f(x) = \sum_j β_j K(x_j, x)" + " + b" * scene.model.offset,
        "Their heights": "β_j = α_j y_j" + _divisor(scene),
    }
    return Frame(
        stage=[
            beside(panels.scene_plot(state, screen, solution, flat), surface),
            panels.formula_cards(formulas),
        ],
        side=[
            Slider("bumps", "bumps", len(chosen), 0, len(support), 1),
            kernel_controls(scene),
            Text(_one_bump(f, i), "note"),
        ],
        below=[panels.point_table(state, solution)],
    )


def _one_bump(f: Bumps, i: int | None) -> str:
    if i is None:
        return f"Only {np.count_nonzero(f.beta)} of the {plural(len(f.beta), 'point')} have a bump."
    if not f.beta[i]:
        return f"Point {i + 1} has $α = 0$, so it adds nothing."
    return rf"Point {i + 1} adds ${tex(f.beta[i])}\,K(x_{{{i + 1}}}, x)$."


@_with_bumps
def span_frame(state: Lesson, screen: Screen, solution: Solution, o: Optimum, f: Bumps) -> Frame:
    scene, t = state.scene, state.options.t
    z = state.options.z or (float(scene.X[:, 0].max()), float(scene.X[:, 1].max()))
    detour = representer.detour(f, z)
    figure = figures.detour_figure(solution, o, detour, t, screen.view(scene))
    figure = replace(figure, handles=[Handles(np.array([z]), "move_z", name="z")])
    costs = steady_plot(screen, "costs", figures.cost_figure(detour, t, scene.y, o), "The norm and the slack")
    moved = float(abs(detour.values(t) - detour.values(0)).max())
    void = (
        "The points' bumps all but rebuild the one at $z$, so $g ≈ 0$. Move $z$ away, or use a narrower RBF."
    )
    return Frame(
        stage=[beside(panels.scene_plot(state, screen, solution, figure), costs)],
        side=[
            Slider("t", "$t$", t, -figures.REACH, figures.REACH, 0.05),
            formula(r"g = K(z, \cdot) - \text{its part in the span}"),
            readouts(
                {"$‖f + tg‖^2$": number(detour.norm2(t)), "largest change in $f(x_i)$": number(moved, 1)}
            ),
            Text(void, "note") if detour.is_void else None,
        ],
        below=[Text(_THEOREM), panels.model_controls(scene)],
    )


_THEOREM = (
    "The representer theorem. The loss sees only the $f(x_i)$, and $‖f + tg‖^2 = ‖f‖^2 + t^2‖g‖^2$. "
    "So if the penalty never falls as the norm grows, some minimiser lies in the span of the bumps; if it "
    "always rises, all do. The norm measures roughness, for $|f(x) - f(z)| ≤ ‖f‖\\,‖φ(x) - φ(z)‖$."
)


@_with_bumps
def primal_frame(state: Lesson, screen: Screen, solution: Solution, o: Optimum, f: Bumps) -> Frame:
    scene, key = state.scene, problem_of(state.scene)
    if scene.n > PRIMAL_UP_TO:
        return excuse(
            state, screen, solution, f"The primal in $β$ is solved for at most {PRIMAL_UP_TO} points."
        )
    quick = scene.n <= PRIMAL_AT_ONCE
    ready = quick or screen.settled or screen.memory.remembers("kernel primal", key)
    found = screen.remember("kernel primal", key, lambda: solve_in_beta(scene), not quick) if ready else None
    names = (f"dual: $αⱼyⱼ{_divisor(scene)}$", "primal: $βⱼ$")
    chart = figures.coefficient_figure(solution, f.beta, found.beta if found else None, names)
    value = f"{found.value:.6g}" if found else "–" if ready else "updating"
    programs = {"The primal in $β$": kernel_primal_tex(scene), "The dual": dual_tex(scene.model, scene.n)}
    return Frame(
        stage=[
            beside(
                panels.scene_plot(state, screen, solution), steady_plot(screen, "beta", chart, "β beside αy")
            ),
            panels.formula_cards(programs),
        ],
        side=[
            kernel_controls(scene),
            readouts({"primal in $β$": value, "dual": readings.objectives(solution)["dual"].text}),
            Text(agreement(found, f, solution), "note") if ready else None,
        ],
    )


@_with_bumps
def ridge_frame(state: Lesson, screen: Screen, solution: Solution, o: Optimum, f: Bumps) -> Frame:
    scene, lam = state.scene, state.options.ridge_lam
    slider = Slider("ridge_lam", "ridge $λ$", lam, 1e-3, 100, 0.02, log=True)
    if (fitted := representer.ridge(scene, lam)) is None:
        return excuse(state, screen, solution, "Rounding in $K$ swamps this $λ$. Raise it.", slider)
    figure = figures.ridge_figure(scene, fitted, screen.view(scene.display.view or fit(scene.X), "ridge"))
    chart = figures.coefficient_figure(solution, f.beta, fitted.beta, ("SVM", "ridge"))
    counts = {"SVM's bumps": o.support.sum(), "ridge's bumps": np.count_nonzero(fitted.beta)}
    right = [
        Plot("ridge", figure, "Ridge regression"),
        steady_plot(screen, "coefficients", chart, "The coefficients"),
    ]
    return Frame(
        stage=[beside(panels.scene_plot(state, screen, solution), Group(right))],
        side=[
            slider,
            formula(rf"\min\ \tfrac12 \sum_i (y_i - f(x_i))^2 + {exact_tex(lam)}\,‖f‖^2"),
            formula(rf"β = (K + {tex(2 * lam)}\,I)^{{-1}} y"),
            readouts({name: f"{count} of {scene.n}" for name, count in counts.items()}),
        ],
        below=[panels.model_controls(scene)],
    )


def _divisor(scene: Scene) -> str:
    """What turns αy into β."""
    return "/(nλ)" * (scene.model.form == "lambda")
