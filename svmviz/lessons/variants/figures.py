"""A second boundary beside the SVM's, and the learners' α side by side. Only the SVM's have case colours."""

import numpy as np

from svmviz.figure.chart import fitted_axis, xy
from svmviz.figure.contours import Contours
from svmviz.figure.marks import Area, Axis, Dash, Dots, Figure, Key, Line, Mark
from svmviz.figure.paths import NOTHING, joined
from svmviz.figure.points import case_dots, class_dots, dot_size
from svmviz.figure.view import round_step
from svmviz.lessons.variants.learners import Fit, logistic_share
from svmviz.model.kernels import Array
from svmviz.model.scene import Box, Scene
from svmviz.solver import Optimum, Solution, floats
from svmviz.solver.decision import Decision

BAR = 0.3  # half a bar's width


def with_other_boundary(figure: Figure, other: Solution, box: Box, name: str) -> Figure:
    """Dotted, if the other SVM has one."""
    o = other.optimum
    return with_boundary(figure, o.f, box, name, "dot") if o and o.norm2 > 0 else figure


def with_boundary(figure: Figure, f: Decision, box: Box, name: str, dash: Dash = "solid") -> Figure:
    line = Line(Contours(f, box, [0]).at(0), "accent", 2.6, dash)
    return figure.added(over=[line], keys=[Key(name, line)])


def score_axis(fit: Fit, o: Optimum) -> Axis:
    return fitted_axis("score $y·f$", np.r_[-2, 3, fit.scores, floats(o.margins)])


def shares(scene: Scene, fit: Fit, o: Optimum, x: Axis) -> Figure:
    """α/C against the score: the SVM's stair, and logistic regression's slope that never reaches 0."""
    C, size, scores = float(scene.model.C), 0.75 * dot_size(scene.n), np.linspace(x.low, x.high, 201)
    stair = Line(xy([x.low, 1, 1, x.high], [1, 1, 0, 0]), "muted")
    slope = Line(xy(scores, logistic_share(scores)), "accent")
    marks: list[Mark] = [
        stair,
        slope,
        *case_dots(xy(floats(o.margins), floats(o.alpha) / C), scene.y, o.cases, size),
        *class_dots(xy(fit.scores, fit.alpha / C), scene.y, 0.75 * size, "accent"),
    ]
    keys = [Key("SVM", stair), Key("logistic regression", slope)]
    return Figure(
        marks,
        x,
        Axis("$α/C$", -0.1, 1.1, step=0.5),
        legend=keys,
        title="$α$ against the score, for the SVM and logistic regression",
    )


def counts(scene: Scene, alpha: Array, o: Optimum | None) -> Figure:
    """Each point's share of Σα: the perceptron's as a bar, and the SVM's as its marker."""
    n, at, own = scene.n, np.arange(1, scene.n + 1), alpha / (alpha.sum() or 1)
    corners = BAR * np.array([-1, 1, 1, -1])
    bars = Area(
        joined([xy(at[i] + corners, [0, 0, own[i], own[i]]) for i in np.flatnonzero(own)]), "accent", 0.5
    )
    marks, keys, top = list[Mark]([bars]), [Key("perceptron", bars)], float(own.max())
    if o is not None:
        best = floats(o.alpha) / (floats(o.alpha).sum() or 1)
        marks += case_dots(xy(at, best), scene.y, o.cases, 0.75 * dot_size(n))
        keys.append(Key("SVM (any marker)", Dots(NOTHING, "muted")))
        top = max(top, float(best.max()))
    x, top = Axis("point", 0.4, n + 0.6, step=round_step(max(n / 12, 1))), round_step(top or 1)
    y = Axis("share of $Σα$", -0.1 * top, 1.1 * top)
    return Figure(marks, x, y, legend=keys, title="The perceptron's $α$ beside the SVM's")
