"""Where an axis has its grid lines and its numbers."""

import math
from collections.abc import Callable, Iterator
from itertools import count
from typing import NamedTuple

import numpy as np

from svmviz.figure.marks import Axis
from svmviz.figure.view import round_step
from svmviz.model.kernels import Array
from svmviz.model.text import number

Width = Callable[[str, float], float]  # of a label, in type of that size

_FAR = 1e9  # lengths of an axis; it stands for infinity, so that clipping can do arithmetic


def share(axis: Axis, values: Array) -> Array:
    """How far along the axis the values are: 0 at `low` and 1 at `high`."""
    with np.errstate(all="ignore"):
        low, high, at = (np.asarray(t, dtype=float) for t in (axis.low, axis.high, values))
        if axis.log:
            low, high, at = np.log(low), np.log(high), np.log(at.clip(0))
        return ((at - low) / (high - low)).clip(-_FAR, _FAR)


class Ticks(NamedTuple):
    """Positions are shares of the axis's length."""

    at: Array
    labels: list[str]
    grid: Array


def ticks(axis: Axis, length: float, size: float, sideways: bool, width: Width) -> Ticks:
    """The finest round numbers that stay apart. `sideways` labels stand side by side, others in a stack."""
    if axis.bare:
        return Ticks(np.zeros(0), [], np.zeros(0))
    low, high = sorted((axis.low, axis.high))
    for values, labels in _powers(low, high) if axis.log and high > 5 * low else _steps(axis, low, high):
        at = share(axis, values)
        widest = max((width(label, size) for label in labels), default=0) if sideways else 0
        apart = (abs(np.diff(at)) * length).min(initial=np.inf)
        # A few numbers may stand closer, as the next step could leave one, which gives no scale.
        if apart >= max(widest + 1.2 * size, (2.3 if len(at) > 5 else 1.5) * size):
            break
    if axis.step and not axis.log and axis.step / (high - low) * length > 4:
        return Ticks(at, labels, share(axis, _multiples(axis.step, *(axis.numbered or (low, high)))))
    return Ticks(at, labels, at)


def _steps(axis: Axis, low: float, high: float) -> Iterator[tuple[Array, list[str]]]:
    """Ever coarser ticks, which stay on the axis's own grid."""
    step = axis.step if axis.step and axis.step > (high - low) / 20 else round_step((high - low) / 12)
    while True:
        if not axis.step or math.isclose(step / axis.step, round(step / axis.step)) or step > 10 * axis.step:
            values = _multiples(step, *(axis.numbered or (low, high)))
            digits = max(4, 3 + math.ceil(math.log10(max(-low, high) / step)))
            yield values, [f"${number(value, digits)}$" for value in values.tolist()]
        step = round_step(1.01 * step)


def _powers(low: float, high: float) -> Iterator[tuple[Array, list[str]]]:
    ends = math.log10(low), math.log10(high)
    if high < 200 * low:
        values = np.outer(10.0 ** np.arange(math.floor(ends[0]), ends[1] + 1), (1, 2, 5)).ravel()
        values = values[(values > low * 0.9999) & (values < high * 1.0001)]
        yield values, [f"${number(value)}$" for value in values.tolist()]
    for stride in count(1):
        exponents = _multiples(stride, *ends)
        yield 10.0**exponents, [f"$10^{{{int(exponent)}}}$" for exponent in exponents]


def _multiples(step: float, low: float, high: float) -> Array:
    return step * np.arange(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1, dtype=float)
