"""Lagrange duality on six problems that are small enough to see whole."""

from dataclasses import replace

from svmviz.engine.lesson import Lesson
from svmviz.engine.screen import Screen
from svmviz.engine.state import State
from svmviz.engine.widgets import Choice, Frame, Text, formula
from svmviz.lessons.lagrange.small_problems import PROBLEMS
from svmviz.lessons.lagrange.views import EVENTS, PICTURES, LagrangeOptions, Setting, statement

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


LESSON = Lesson(frame, LagrangeOptions, EVENTS, adopt=None)
