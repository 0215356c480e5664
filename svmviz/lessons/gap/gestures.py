"""What the gap page's handles, sliders and buttons do. Each leaves the guess and α feasible."""

import numpy as np

from svmviz.engine import edits
from svmviz.engine.lesson import Handler
from svmviz.engine.screen import Screen
from svmviz.lessons.gap import multipliers
from svmviz.lessons.gap.attempt import Attempt, GapState, Value, can_attempt
from svmviz.model.kernels import Array
from svmviz.model.limits import InputError
from svmviz.model.text import to_float
from svmviz.solver import floats

Drag = tuple[int, Value, Value]


def slide(state: GapState, drag: Drag, screen: Screen) -> GapState:
    """Move the boundary through the pointer."""
    attempt = _attempt(state, screen, needs_line=True)
    return _with_line(state, attempt.guess.w, attempt.snapped(np.array(drag[1:])))


def turn(state: GapState, drag: Drag, screen: Screen) -> GapState:
    """Move w's tip to the pointer, and turn the boundary about the arrow's foot."""
    attempt = _attempt(state, screen, needs_line=True)
    return _with_line(state, attempt.snapped(drag[1:] - attempt.foot) / attempt.stretch, attempt.foot)


def set_alpha(state: GapState, value: tuple[int, Value], screen: Screen) -> GapState:
    attempt, (i, wanted) = _attempt(state, screen), value
    if not 0 <= i < state.scene.n:
        raise InputError("That point no longer exists.")
    alpha = multipliers.with_value(attempt.programs, attempt.alpha, i, wanted)
    return state.with_options(alpha=alpha).with_selected(i)


def set_pair(state: GapState, drag: Drag, screen: Screen) -> GapState:
    attempt = _attempt(state, screen)
    if (polygon := multipliers.Polygon.of(attempt.programs)) is None:
        return state
    step = attempt.largest_alpha / 100
    return state.with_options(alpha=polygon.nearest(*(round(value / step) * step for value in drag[1:])))


def best_line(state: GapState, _: None, screen: Screen) -> GapState:
    o = _attempt(state, screen).optimum
    if o is None or o.w is None:
        return state
    return state.with_options(w=floats(o.w), b=to_float(o.b), rho=to_float(o.level))


def best_alpha(state: GapState, _: None, screen: Screen) -> GapState:
    o = _attempt(state, screen).optimum
    return state if o is None else state.with_options(alpha=floats(o.alpha))


def advance(state: GapState, _: None, screen: Screen) -> GapState:
    """One step of SMO. Playing stops at the last."""
    last = _attempt(state, screen).ascent.steps
    k = min(state.options.iteration + 1, last)
    return state.with_options(iteration=k, playing=state.options.playing and k < last)


def tick(state: GapState, _: None, screen: Screen) -> GapState:
    """The timer may fire just after a pause."""
    return advance(state, None, screen) if state.options.playing else state


def play(state: GapState, on: bool, screen: Screen) -> GapState:
    """From the start again, if the run is over."""
    k = state.options.iteration
    is_over = k >= _attempt(state, screen).ascent.steps
    return state.with_options(playing=on, iteration=0 if on and is_over else k)


def pick_bar(state: GapState, at: tuple[Value, Value], screen: Screen) -> GapState:
    return edits.select(state, min(max(round(at[0]), 1), state.scene.n) - 1, screen)


EVENTS: dict[str, Handler] = {
    "slide": slide,
    "turn": turn,
    "set_alpha": set_alpha,
    "set_pair": set_pair,
    "best_line": best_line,
    "best_alpha": best_alpha,
    "advance": advance,
    "tick": tick,
    "play": play,
    "pick_bar": pick_bar,
}


def _attempt(state: GapState, screen: Screen, needs_line: bool = False) -> Attempt:
    if not can_attempt(state.scene) or (needs_line and state.scene.model.kernel.name != "linear"):
        raise InputError("That control does not apply to this scene.")
    return Attempt(state, screen)


def _with_line(state: GapState, w: Array, through: Array) -> GapState:
    return state.with_options(w=w, b=-float(w @ through), grip=through)
