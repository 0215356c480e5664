"""What the sliders, handles and buttons of the derivation do."""

import numpy as np

from svmviz.engine.lesson import Handler
from svmviz.engine.screen import Screen
from svmviz.explain.lagrangian import Lagrangian
from svmviz.figure.view import round_step
from svmviz.lessons.dual.bench import STOPS, Bench, dual_is_infeasible, obstacle
from svmviz.lessons.dual.options import DualState, Value
from svmviz.model.kernels import Array
from svmviz.model.limits import InputError
from svmviz.solver import floats

Entry = tuple[int, Value]  # an index, and the value there


def set_alpha(state: DualState, entry: Entry, screen: Screen) -> DualState:
    bench, (i, value) = _bench(state, screen), entry
    if not state.scene.model.is_regression:
        _check_sign(value)
    alpha = _with_entry(bench.alpha, entry)
    if bench.stays_feasible:
        alpha = bench.feasible.with_value(bench.alpha, i, value)
        if abs(value) > bench.largest_alpha and alpha[i] != value:
            screen.outbox.say(f"The dual does not allow that, so α is set to {alpha[i]:.4g}.")
    return state.with_options(alpha=alpha).with_selected(i)


def set_mu(state: DualState, entry: Entry, screen: Screen) -> DualState:
    _check_sign(entry[1])
    return state.with_options(mu=_with_entry(_bench(state, screen).L.mu, entry))


def set_slack(state: DualState, entry: Entry, screen: Screen) -> DualState:
    return state.with_options(slack=_with_entry(_bench(state, screen).trial.slack, entry))


def set_w(state: DualState, entry: Entry, screen: Screen) -> DualState:
    return state.with_options(w=_with_entry(_bench(state, screen).trial.w, entry))


def drag_w(state: DualState, drag: tuple[int, Value, Value], screen: Screen) -> DualState:
    step = round_step(_bench(state, screen).largest_w / 20)
    return state.with_options(w=[_on_grid(value, step) for value in drag[1:]])


def drag_pair(state: DualState, drag: tuple[int, Value, Value], screen: Screen) -> DualState:
    """One point's α and μ together. Neither can go below 0."""
    bench = _bench(state, screen)
    step = round_step(2 * bench.usual_alpha / STOPS)
    alpha, mu = (_on_grid(min(max(value, 0), bench.largest_alpha), step) for value in drag[1:])
    return set_mu(set_alpha(state, (bench.i, alpha), screen), (bench.i, mu), screen)


def pick(state: DualState, number: Value, screen: Screen) -> DualState:
    """The point with this number, counted from 1."""
    if number not in range(1, state.scene.n + 1):
        raise InputError(f"There is no point {number:g}.")
    return state.with_selected(int(number) - 1)


def level_slacks(state: DualState, _: None, screen: Screen) -> DualState:
    """Each μ as near as it can come to making its line level."""
    return state.with_options(mu=Lagrangian(state.scene, _bench(state, screen).alpha).mu)


def give_slack(state: DualState, _: None, screen: Screen) -> DualState:
    return state.with_options(slack=_bench(state, screen).trial.needed_slack)


def make_feasible(state: DualState, _: None, screen: Screen) -> DualState:
    bench = _bench(state, screen)
    return (
        state
        if dual_is_infeasible(state.scene)
        else state.with_options(alpha=bench.feasible.near(bench.alpha))
    )


def best_alpha(state: DualState, _: None, screen: Screen) -> DualState:
    o = screen.certify(_bench(state, screen).scene).optimum
    return state if o is None else state.with_options(alpha=floats(o.alpha))


EVENTS: dict[str, Handler] = {
    handler.__name__: handler
    for handler in (
        *(set_alpha, set_mu, set_slack, set_w, drag_w, drag_pair),
        *(pick, give_slack, level_slacks, make_feasible, best_alpha),
    )
}


def _bench(state: DualState, screen: Screen) -> Bench:
    if why_not := obstacle(state.scene):
        raise InputError(why_not)
    return Bench(state, screen)


def _check_sign(multiplier: float) -> None:
    if multiplier < 0:
        raise InputError("The multiplier of an inequality cannot be negative.")


def _with_entry(values: Array, entry: Entry) -> Array:
    k, value = entry
    if not 0 <= k < len(values):
        raise InputError("That control does not apply to this scene.")
    return np.where(np.arange(len(values)) == k, value, values)


def _on_grid(value: float, step: float) -> float:
    return float(f"{round(value / step) * step:.12g}")
