"""The ν-SVM: a parameter that counts points, and the reduced hulls behind it."""

from svmviz.engine.page import Page, Step
from svmviz.lessons.nu.examples import NO_OFFSET, UNEVEN
from svmviz.lessons.nu.views import NuOptions, adopt, layout, scrub

STEPS = [
    Step(
        "Bounds",
        "Drag across the chart to change $ν$. Can either curve cross the diagonal?",
        "The $α$ add up to $ν$, and none exceeds $1/n$, so at least $νn$ points are support vectors. "
        "A margin error, with slack $ξ > 0$, takes a full $1/n$, so at most $νn$ of those fit.",
        UNEVEN,
    ),
    Step(
        "Σα = ν",
        "Change $ν$, and compare it with the sum of the $α$.",
        "The dual wants $α = 0$, and only $Σα ≥ ν$ forbids that. Unless $w = 0$, any more would cost it.",
        UNEVEN,
        {"topic": "total"},
    ),
    Step(
        "Width",
        "Raise $ν$, and compare $ρ$ with the margin's width.",
        "The margins lie where $f = ±ρ$, so $ρ$ is a height of $f$. Dividing by the slope $‖w‖$ turns it "
        "into a distance.",
        UNEVEN.with_display(overlays=["width"]),
        {"topic": "width"},
    ),
    Step(
        "Hulls",
        "Raise $ν$ to shrink the hulls. Then lower it until they touch.",
        "A reduced hull holds a class's weighted means, with a cap on each weight. The dual finds the "
        "nearest points of the two, and $w$ runs along the gap.",
        UNEVEN,
        {"topic": "hulls"},
    ),
    Step(
        "Limits",
        "Drag $ν$ into each shaded range.",
        "On the left the hulls overlap, so $w = 0$. On the right the smaller class has too few points for "
        "its weights to reach 1, and its hull is gone.",
        UNEVEN.with_model(nu=0.65),
        {"topic": "limits"},
    ),
    Step(
        "Equivalent C",
        "Turn on the overlay, then change $ν$.",
        "Dividing $w$ and $b$ by $ρ$ moves no line, and puts the margins at $f = ±1$. "
        "That solves the $C$ form.",
        UNEVEN,
        {"topic": "equivalent"},
    ),
    Step(
        "Without b",
        "Raise $ν$ to 1. Then turn the offset $b$ back on.",
        "Without $b$ the classes need not share $α$ equally, so every $ν$ is feasible. One hull is left, of "
        "the points $y_i x_i$, and $w$ aims at its point nearest the origin.",
        NO_OFFSET,
        {"topic": "hulls"},
    ),
]

PAGE = Page(layout, NuOptions, STEPS, {"scrub": scrub}, adopt=adopt)
