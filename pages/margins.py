"""What a margin is, why the widest one lies between the hulls, and how few points decide it."""

from svmviz.engine.page import Page, Step
from svmviz.lessons.margins.examples import APART, MANY, OVERLAPPING
from svmviz.lessons.margins.views import EVENTS, MarginOptions, layout

STEPS = [
    Step(
        "Distance",
        "Drag the ringed point parallel to the blue line, then across it. The diamonds move the line.",
        "The line is where $f(x) = ⟨w, x⟩ + b$ is 0, and $w$ stands square to it. So a point's distance is "
        "its shadow on $w$, with a sign for the side.",
        APART,
        {"picture": "distance"},
        selected=0,
    ),
    Step(
        "Beat it",
        "Drag the diamonds to make your margin as wide as you can. Then show the best line.",
        "The margin ends at the nearest point. The SVM is the line that keeps it farthest away, so you can "
        "tie but never win.",
        APART,
        {"picture": "contest"},
    ),
    Step(
        "Scale",
        "Slide $‖w‖$, which scales $w$ and $b$ together. Which margin changes?",
        "Scaling inflates $y·f$ and leaves the line alone, so the SVM fixes the least $y·f$ at 1. The width "
        "is then $2/‖w‖$: the smaller $w$, the wider.",
        APART,
        {"picture": "scale"},
    ),
    Step(
        "Hulls",
        "Drag a green point, then a hollow one. When do the crosses move?",
        "The dual problem gives each point a weight $α$, and so finds where the two convex hulls come "
        "nearest. The best line cuts that distance in half.",
        APART,
        {"picture": "hulls"},
    ),
    Step(
        "Overlap",
        "Slide $t$ up. Then drag the ringed square back to its own side.",
        "Both classes average to the cross, so no line parts them. The dual is feasible all the same, as "
        "$α = 0$ always is, but it has no maximum.",
        OVERLAPPING,
        {"picture": "hulls"},
        selected=5,
    ),
    Step(
        "Sparsity",
        "Remove every point with $α = 0$. Put them back, then click a green point and remove that.",
        "$w = Σ α_i y_i x_i$, so only points with $α > 0$ are in it. They are the support vectors.",
        MANY,
        {"picture": "sparsity"},
    ),
    Step(
        "Probe",
        "Drag the blue probe across the boundary. Try another kernel too.",
        "A new point gets the sign of $f$ as its class, inside the margin too. It is not trained on, so "
        "nothing moves.",
        MANY,
        {"picture": "probe"},
    ),
]

PAGE = Page(layout, MarginOptions, STEPS, EVENTS)
