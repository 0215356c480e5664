"""Why each point has the α that it has: the three KKT cases, one point at a time."""

from svmviz.engine.page import Page, Step
from svmviz.lessons.kkt.examples import CLEAR_RUN, CROWDED, FEW, ODDITIES
from svmviz.lessons.kkt.views import KktOptions, layout, show_oddity

STEPS = [
    Step(
        "Push",
        "Drag point 1, in the ring, slowly to the left. It changes colour twice.",
        "A point's score $y·f$ is 0 on the boundary and 1 on its own dashed margin. $α$ is how hard it "
        "pushes to keep that margin off, and once $α$ reaches the limit $C$, it sinks in.",
        CLEAR_RUN,
        {"picture": "push"},
        selected=0,
    ),
    Step(
        "Step",
        "Drag point 1 left and right, and follow its twin in the chart. Try to get it off the grey step.",
        "Outside its margin a point has $α = 0$, and inside $α = C$. Only exactly on the margin "
        "is $α$ free to lie between.",
        CROWDED,
        {"picture": "step"},
        selected=0,
    ),
    Step(
        "Reason",
        "Click a point of each colour, and read down.",
        "The slack $ξ$ is how far $y·f$ falls short of 1, and $μ$ is the push left unused. Two products "
        "must be 0, so a factor above 0 forces its partner to 0.",
        CROWDED,
        {"picture": "chain"},
        selected=0,
    ),
    Step(
        "Hinge",
        "Drag point 1 through the cases, and watch the blue line roll round the kink.",
        "Slack is the hinge loss, $ξ = \\max(0, 1 − y·f)$, and $α/C$ is its steepness. Right of the kink it "
        "is exactly flat, which is why so many $α$ are exactly 0.",
        CROWDED,
        {"picture": "hinge"},
        selected=0,
    ),
    Step(
        "Finding $b$",
        "Lower $C$ until no point is green.",
        "A free (green) point is exactly on its margin, which fixes $b$. The others only set limits, "
        "and those can leave a whole interval.",
        FEW,
        {"picture": "offset"},
        selected=0,
    ),
    Step(
        "Checklist",
        "Nudge $α$ or $b$ off the optimum. Can you break each condition?",
        "These are the four KKT conditions. For the SVM they all hold at an optimum, and nowhere else.",
        CROWDED,
        {"picture": "checklist"},
        selected=0,
    ),
    Step(
        "Odd cases",
        "Each claim sounds true. Find what refutes it.",
        "The rules lead from $α$ to a point's place, and not always back. At a corner of the step, two "
        "cases meet.",
        ODDITIES["touching"].scene,
        {"picture": "oddities"},
        selected=ODDITIES["touching"].point,
    ),
]

PAGE = Page(layout, KktOptions, STEPS, {"oddity": show_oddity})
