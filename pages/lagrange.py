"""Lagrange duality on six problems that are small enough to see whole."""

from dataclasses import replace

from svmviz.engine.page import Page, Step
from svmviz.engine.screen import Screen
from svmviz.engine.state import State
from svmviz.engine.widgets import Choice, Frame, Text, formula
from svmviz.lessons.lagrange.small_problems import PROBLEMS
from svmviz.lessons.lagrange.views import EVENTS, PICTURES, LagrangeOptions, Setting, statement

STEPS = [
    Step(
        "A fine",
        "Slide $α$ up, and watch the lowest point of $L$.",
        "The Lagrangian $L$ lets $x$ go anywhere, but fines it $α f_1$. Where $x$ is feasible the fine is "
        "at most 0, so the lowest $L$ cannot exceed the optimum $p^*$.",
    ),
    Step(
        "The dual",
        "Find the $α$ that lifts $g$ highest. Then try the other problems.",
        "Each $g(α)$ is a floor under $p^*$, so the dual maximises it. As the lowest of many lines in $α$, "
        "$g$ is always concave.",
        options={"picture": "dual"},
    ),
    Step(
        "Wolfe",
        "Slide $α$ along the pairs. Then choose “not convex”, with $α = 0$.",
        "The Wolfe dual maximises $L$ over the pairs with $∇_x L = 0$ and $α ≥ 0$. "
        "Flat is sure to mean lowest only if $L$ is convex.",
        options={"picture": "wolfe"},
    ),
    Step(
        "Seeing a gap",
        "Tilt the line with $α$, and try to reach $p^*$. Then choose “active”.",
        "The line rests under all pairs $(f_1, f_0)$, and crosses $f_1 = 0$ at $g(α)$. "
        "It cannot reach into a dent.",
        options={"picture": "values", "problem": "not convex"},
    ),
    Step(
        "Slater",
        "Drag $x$ until $f_1 < 0$. Then try that in “no multiplier” and “convex gap”.",
        "In a convex problem, one such $x$ guarantees $d^* = p^*$ and a best $α$.",
        options={"picture": "slater"},
    ),
    Step(
        "KKT",
        "Drag $x$ and slide $α$ until the arrows cancel and all four hold.",
        "The constraint may push only where $x$ touches it. Convexity makes these four enough; "
        "Slater's condition makes them needed too.",
        options={"picture": "kkt"},
    ),
    Step(
        "A price",
        "Loosen the constraint a little with $u$. Then choose “inactive”.",
        "The optimum falls by about $α^* u$ when there is no gap. "
        "A constraint that is not in the way is free.",
        options={"picture": "price"},
    ),
]


IN_GENERAL = [
    Text("With many constraints, $f_i(x) ≤ 0$ and $h_j(x) = 0$, each gets its own multiplier:"),
    formula(
        r"L = f_0(x) + \sum_i α_i f_i(x) + \sum_j η_j h_j(x), "
        r"\qquad α_i \ge 0, \quad η_j \text{ of either sign}"
    ),
    formula(r"g(α, η) = \inf_x L \;\le\; d^* = \sup g \;\le\; p^*"),
]


def frame(state: State[LagrangeOptions], screen: Screen) -> Frame:
    options, setting = state.options, Setting.of(state)
    picture = PICTURES[options.picture](setting)
    problems = Choice("problem", "Problem", options.problem, [(name, name) for name in PROBLEMS], "bare")
    source = Text(
        "“Active”, “no multiplier” and “convex gap” are exercises 5.1, 5.22 and 5.21 of Boyd and "
        "Vandenberghe's Convex Optimization.",
        "small",
    )
    side = [statement(setting, moved=options.picture == "price"), *picture.side]
    return replace(picture, tools=[problems], side=side, below=[*IN_GENERAL, source])


PAGE = Page(frame, LagrangeOptions, STEPS, EVENTS, adopt=None)
