"""What dragging and choosing do on the Lagrange page."""

import numpy as np

from svmviz.engine.lesson import Handler
from svmviz.engine.screen import Screen
from svmviz.lessons.lagrange.options import LagrangeState, Value
from svmviz.lessons.lagrange.small_problems import LATTICE, PROBLEMS, ProblemName
from svmviz.lessons.lagrange.typed import views as typed


def choose(state: LagrangeState, name: ProblemName, screen: Screen) -> LagrangeState:
    """Another problem. α comes along, as far as the new slider reaches."""
    multiplier = np.clip(state.options.multiplier, *PROBLEMS[name].multipliers)
    return state.with_options(problem=name, multiplier=float(multiplier), x=(), shift=0.0)


def probe(state: LagrangeState, drag: tuple[int, Value, Value], screen: Screen) -> LagrangeState:
    return state.with_options(x=PROBLEMS[state.options.problem].inside(drag[1:]))


def multiplier_at(state: LagrangeState, at: tuple[Value, Value], screen: Screen) -> LagrangeState:
    multiplier = np.clip(at[0], *PROBLEMS[state.options.problem].multipliers)
    return state.with_options(multiplier=round(LATTICE * multiplier) / LATTICE)


def shift_at(state: LagrangeState, at: tuple[Value, Value], screen: Screen) -> LagrangeState:
    return state.with_options(shift=round(float(np.clip(at[0], *PROBLEMS[state.options.problem].shifts)), 2))


EVENTS: dict[str, Handler] = {
    "problem": choose,
    "probe": probe,
    "multiplier_at": multiplier_at,
    "shift_at": shift_at,
    **typed.EVENTS,
}
