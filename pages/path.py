"""The solution at every C: how each α moves, and where points change case."""

from svmviz.engine.page import Page, Step
from svmviz.lessons.path import examples
from svmviz.lessons.path.views import PathOptions, adopt, change_form, layout, scrub

STEPS = [
    Step(
        "Every α",
        "Drag across the chart to change $C$, the price of slack. Click a point to light up its line.",
        "A point's $α$ is how hard it pushes on the boundary, at most $C$. While no point changes colour, "
        "the same linear equations hold, so every $α$ runs straight.",
        examples.SIX,
        {"linear_axes": True},
    ),
    Step(
        "Breakpoints",
        "Press › and ‹ to cross one breakpoint at a time, and watch the ringed points.",
        "The lines bend only where a point changes case. $C$ is a decimal, so it stops just past a fraction "
        "such as 2/9.",
        examples.SIX.with_model(C=0.1),
        {"topic": "breakpoints", "linear_axes": True},
    ),
    Step(
        "Hard limit",
        "A line can separate these classes, yet this one does not. Raise $C$ until nothing moves.",
        "Cheap slack buys a wide margin. Once no $α$ touches the cap $C$, the cap does not matter, and this "
        "is the hard margin.",
        examples.SEPARABLE,
        {"topic": "hard", "linear_axes": True},
    ),
    Step(
        "Values",
        "Look for a $C$ at which the two curves part.",
        "There is none. The primal and the dual are solved separately, and strong duality makes them meet at "
        "every $C$.",
        examples.CLOUDS,
        {"topic": "values"},
    ),
    Step(
        "Width",
        "Raise $C$, and watch points leave the margin.",
        "Dearer slack never widens the margin. A narrow one tends to hold fewer support vectors, though "
        "the count can tick back up.",
        examples.CLOUDS,
        {"topic": "width"},
    ),
    Step(
        "Choosing C",
        "Find the $C$ that does best on fresh points.",
        "Too small a $C$ misses the shape, and too large a $C$ fits the noise. The training error cannot "
        "warn you of that.",
        examples.NOISY_MOONS,
        {"topic": "errors"},
    ),
    Step(
        "λ units",
        "Switch the form between $λ$ and $C$. The boundary stays, but every $α$ is rescaled.",
        "The $λ$ form measures $α$ as a share of $C$, from 0 to 1. So its $w$ needs the factor $1/(nλ)$.",
        examples.FOUR,
        {"topic": "units"},
    ),
]

PAGE = Page(layout, PathOptions, STEPS, {"scrub": scrub, "form": change_form}, adopt=adopt)
