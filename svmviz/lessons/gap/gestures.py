"""What the gap page's handles, sliders and buttons do. Each leaves the guess and α feasible."""

import numpy as np

from svmviz.engine import edits
from svmviz.engine.lesson import Handler
from svmviz.engine.screen import Screen
from svmviz.explain import multipliers
from svmviz.explain.objectives import Guess
from svmviz.lessons.gap.attempt import Attempt, obstacle
from svmviz.lessons.gap.options import GapState, Value
from svmviz.lessons.gap.polygon import Polygon
from svmviz.model.kernels import Array
from svmviz.model.limits import InputError
from svmviz.model.text import to_float
from svmviz.solver import floats

Drag = tuple[int, Value, Value]

STOPS = 100  # of an α, from 0 to the end of its slider


def slide(state: GapState, drag: Drag, screen: Screen) -> GapState:
    """Move the boundary through the pointer."""
    a = _attempt(state, screen, line_in=2)
    return _with_line(state, a.guess.w, a.ruler.snapped(np.array(drag[1:])))


def turn(state: GapState, drag: Drag, screen: Screen) -> GapState:
    """Move w's tip to the pointer, and turn the boundary about the arrow's foot."""
    a = _attempt(state, screen, line_in=2)
    return _with_line(state, a.ruler.snapped(drag[1:] - a.foot) / a.ruler.stretch, a.foot)


def set_slope(state: GapState, w: Value, screen: Screen) -> GapState:
    """For points on a line, where w is one number."""
    return state.with_options(w=[w], b=_attempt(state, screen, line_in=1).guess.b)


def set_alpha(state: GapState, value: tuple[int, Value], screen: Screen) -> GapState:
    """SMO then starts again from there."""
    a, (i, wanted) = _attempt(state, screen), value
    if not 0 <= i < state.scene.n:
        raise InputError("That point no longer exists.")
    alpha = multipliers.with_value(a.objectives, a.current_alpha, i, wanted)
    if not np.isclose(alpha[i], wanted, rtol=1e-3, atol=0) and not 0 <= wanted <= a.largest_alphas[i]:
        screen.outbox.say(f"The dual does not allow that, so α is set to {alpha[i]:.4g}.")
    return state.with_options(alpha=alpha, iteration=0, playing=False).with_selected(i)


def set_pair(state: GapState, drag: Drag, screen: Screen) -> GapState:
    a = _attempt(state, screen)
    if (polygon := Polygon.of(a.objectives)) is None:
        return state
    step = a.largest_alphas[0] / STOPS
    return state.with_options(alpha=polygon.nearest(*(round(value / step) * step for value in drag[1:])))


def best_line(state: GapState, _: None, screen: Screen) -> GapState:
    a = _attempt(state, screen)
    if (o := a.optimum) is None or not a.holds_line:
        return state
    return _with_guess(state, Guess(floats(o.w), to_float(o.b), to_float(o.level)))


def best_alpha(state: GapState, _: None, screen: Screen) -> GapState:
    o = _attempt(state, screen).optimum
    return state if o is None else state.with_options(alpha=floats(o.alpha))


def follow_advice(state: GapState, _: None, screen: Screen) -> GapState:
    a = _attempt(state, screen)
    if (advice := a.advice) is None:
        return state
    state = state.with_options(alpha=advice.alpha).with_selected(None)
    return _with_guess(state, advice.guess) if a.holds_line else state


def hand_over(state: GapState, _: None, screen: Screen) -> GapState:
    """On to SMO with α as it stands. A lecture has steps of its own, so there only the picture changes."""
    state = state.with_options(picture="ascent", iteration=0)
    return state.with_work(step="smo") if screen.name == "gap-split" else state


def advance(state: GapState, _: None, screen: Screen) -> GapState:
    """One step of SMO. Playing stops at the last."""
    if (run := _attempt(state, screen).whole_ascent) is None:
        return state
    k = min(state.options.iteration + 1, run.steps)
    return state.with_options(iteration=k, playing=state.options.playing and k < run.steps)


def tick(state: GapState, _: None, screen: Screen) -> GapState:
    """The timer may fire just after a pause."""
    return advance(state, None, screen) if state.options.playing else state


def play(state: GapState, on: bool, screen: Screen) -> GapState:
    """From the start again, if the run is over."""
    k, run = state.options.iteration, _attempt(state, screen).whole_ascent
    return state.with_options(playing=on, iteration=0 if on and run and k >= run.steps else k)


def pick_bar(state: GapState, at: tuple[Value, Value], screen: Screen) -> GapState:
    """The bars at both ends belong to no point."""
    i = round(at[0]) - 1
    return edits.select(state, i if 0 <= i < state.scene.n else None, screen)


EVENTS: dict[str, Handler] = {
    handler.__name__: handler
    for handler in (
        *(slide, turn, set_slope, set_alpha, set_pair, best_line, best_alpha),
        *(follow_advice, pick_bar, hand_over, advance, tick, play),
    )
}


def _attempt(state: GapState, screen: Screen, line_in: int | None = None) -> Attempt:
    """With `line_in`, the control needs a straight boundary among points of that dimension."""
    scene = state.scene
    if obstacle(scene) or (line_in and not (scene.model.is_linear and scene.dimension == line_in)):
        raise InputError("That control does not apply to this scene.")
    return Attempt(state, screen)


def _with_line(state: GapState, w: Array, through: Array) -> GapState:
    return state.with_options(w=w, b=-float(w @ through), grip=through)


def _with_guess(state: GapState, guess: Guess) -> GapState:
    return state.with_options(w=guess.w, b=guess.b, rho=guess.level if state.scene.model.has_rho else None)
