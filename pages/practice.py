"""Endless exercises, each named by its kind and a seed."""

from svmviz.engine.page import Page, Step
from svmviz.lessons.practice.views import EVENTS, PracticeOptions, frame

STEPS = [
    Step(
        "Cases",
        "Work out $y·f$ at each point.",
        "Off the margin, $y·f$ decides the case.",
    ),
    Step(
        "Solve",
        "Guess the support vectors, and put their margins through them. Then find $α$ from "
        "$w = Σ α_i y_i x_i$ and $Σ α_i y_i = 0$. Type fractions as 1/3.",
        "Whatever meets every KKT condition is optimal.",
        options={"kind": "solve"},
    ),
    Step(
        "Predict",
        "Ask whether the old $w$, $b$ and $α$ still meet the KKT conditions.",
        "If they do, nothing moves.",
        options={"kind": "predict"},
    ),
    Step(
        "True or false",
        "Look for a counter-example among these points.",
        "One scene can refute a statement, but only a reason can prove it.",
        options={"kind": "claims"},
    ),
]

PAGE = Page(frame, PracticeOptions, STEPS, EVENTS, adopt=None)
