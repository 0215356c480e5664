"""Kernels: the feature map, the Gram matrix, and the representer theorem."""

from dataclasses import replace

from svmviz.engine import toolbar
from svmviz.engine.page import Page, Step
from svmviz.engine.screen import Screen
from svmviz.engine.widgets import Frame
from svmviz.lessons.kernels.examples import CIRCLES, ISLANDS, MOONS
from svmviz.lessons.kernels.views import EVENTS, KernelOptions, Lesson, layout

STEPS = [
    Step(
        "Lift",
        "No line parts these rings. Drag a point outwards and watch it rise.",
        "The curve is a flat plane among the features $φ(x)$. The dual and $f$ need only their inner "
        "products, and the kernel $K$ gives those without $φ$.",
        CIRCLES,
        selected=0,
    ),
    Step(
        "Gram matrix",
        "Choose the linear kernel, and count the eigenvalues that are left.",
        "This table of $K(x_i, x_j)$ is all that the dual knows of where the points are. Its eigenvalues are "
        "squared lengths: they can be 0, but never negative.",
        ISLANDS,
        {"picture": "gram"},
        selected=1,
    ),
    Step(
        "Sigmoid",
        "Move the sliders, and watch the eigenvalues below 0.",
        "No squared length is negative. So no features have these inner products, and there is no $w$ and "
        "no primal: this is not a kernel.",
        ISLANDS,
        {"picture": "sigmoid"},
    ),
    Step(
        "Bumps",
        "Click a point to see its bump. Then slide the bumps to 0, and add them back one by one.",
        "Each support vector raises or digs one bump. The boundary is where the total crosses 0.",
        ISLANDS,
        {"picture": "bumps"},
        selected=1,
    ),
    Step(
        "Off the span",
        "Slide $t$ to add a piece $g$ that the points' bumps cannot build. Drag $z$ for another $g$.",
        "$g$ is 0 at every point, so it mends no slack and only adds norm. The best $f$ has none of it: "
        "that is the representer theorem.",
        ISLANDS.with_model(C=0.8),
        {"picture": "span", "z": (-2.75, -0.9), "t": -4},
    ),
    Step(
        "Kernel primal",
        "Drag a point or slide $C$: each cross stays on its stem.",
        "As $f$ is a sum of bumps, cvxpy can seek their heights $β$ directly. The dual, solved apart, "
        "finds the same ones.",
        ISLANDS,
        {"picture": "primal"},
    ),
    Step(
        "Ridge",
        "Slide ridge regression's $λ$, and count its bumps against the SVM's.",
        "The theorem holds for any loss. But the squared loss has no flat part, so even a point far on "
        "the right side keeps a bump.",
        MOONS,
        {"picture": "ridge"},
    ),
]


def frame(state: Lesson, screen: Screen) -> Frame:
    return replace(layout(state, screen), tools=toolbar.editing_tools(state))


PAGE = Page(frame, KernelOptions, STEPS, EVENTS)
