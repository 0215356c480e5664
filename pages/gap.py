"""Open the duality gap by hand, see what it is made of, and watch SMO close it."""

from dataclasses import replace

from svmviz.engine import panels, toolbar
from svmviz.engine.page import Page, Step
from svmviz.engine.screen import Screen
from svmviz.engine.widgets import Frame, Menu
from svmviz.lessons.gap.attempt import GapOptions, GapState
from svmviz.lessons.gap.examples import FIVE, TANGLED, THREE
from svmviz.lessons.gap.gestures import EVENTS
from svmviz.lessons.gap.views import view

NEAR_MISS = {"w": (1.2, 0.5), "b": 0, "grip": (0, 0)}

STEPS = [
    Step(
        "From above",
        "Drag the diamond and the tip of $w$. How low can the primal go?",
        "Every line has a cost $P$, and the optimum is the least of them.",
        FIVE,
        {"w": (0.5, 0), "b": 0, "grip": (0, 0)},
    ),
    Step(
        "From below",
        "Raise the dual. The other class follows, to keep $Σα_i y_i = 0$.",
        "Each such $α$ proves that no line costs less than $D$. So the dual is maximised.",
        FIVE,
        {"picture": "dual", "alpha": (0.2, 0.1, 0, 0.2, 0.1), **NEAR_MISS},
    ),
    Step(
        "The split",
        "Mend the tallest bar, with its $α$ or with the line.",
        "Each term is one broken KKT condition, and none is negative.",
        FIVE,
        {"picture": "split", "alpha": (0.2, 0.1, 0.4, 0.3, 0.4), **NEAR_MISS},
    ),
    Step(
        "SMO",
        "Press Step a few times, then Play.",
        "Sequential minimal optimisation gives one pair of $α$ its best values at a time. $D$ never falls, "
        "though $P$ may rise. The gap bounds how far both are from the optimum.",
        FIVE,
        {"picture": "ascent"},
    ),
    Step(
        "Three points",
        "Drag $α$ to the top of the hill. Then lower $C$ until a wall stops you.",
        "$Σα_i y_i = 0$ leaves two values free. Each edge of the polygon puts one $α$ at 0 or at $C$.",
        THREE,
        {"picture": "polygon", "alpha": (0.1, 0.6, 0.7)},
    ),
    Step(
        "Slater",
        "Move the points: the room stays. Lower $ξ$ to lose it, or choose “hard” and seek a line.",
        "With $w = 0$, $b = 0$ and $ξ = 2$, every constraint has room, whatever the data. "
        "By Slater's condition, a soft margin's gap can always be closed.",
        TANGLED,
        {"picture": "slater", "w": (0, 0), "b": 0, "grip": (0, -0.5)},
    ),
    Step(
        "No ceiling",
        "Press Play. Then drag point 4 out of the triangle, towards point 5.",
        "The dual is feasible even where no line separates: $α = 0$ will do. "
        "With no primal point above it, it climbs for ever.",
        TANGLED.with_model(form="hard"),
        {"picture": "ascent"},
    ),
]


def frame(state: GapState, screen: Screen) -> Frame:
    # The overlays under Show are the optimum's, which this page does not draw.
    editing = toolbar.editing_tools(state, has_overlays=False)
    tools = [*editing, Menu("Model", [panels.model_controls(state.scene)])]
    return replace(view(state, screen), tools=tools, below=[panels.programs(state.scene)])


PAGE = Page(frame, GapOptions, STEPS, EVENTS)
