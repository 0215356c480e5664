"""One scene at several values of a parameter, to be set side by side or played as an animation."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from svmviz.figure.marks import Axis, Dots, Figure, Key
from svmviz.model.exact import Ratio
from svmviz.model.limits import InputError
from svmviz.model.parameters import PARAMETERS
from svmviz.model.scene import Scene
from svmviz.model.text import as_written, number, typed_number

MAX_PLOTS = 6
FRAMES, MAX_FRAMES = 25, 100

# The parameters that may vary, each with values that show what it does.
_EXAMPLES = {
    "C": "0.1, 1, 10",
    "lam": "0.01, 0.1, 1",
    "nu": "0.1, 0.4, 0.7",
    "gamma": "0.1, 1, 10",
    "epsilon": "0.1, 0.5, 1",
}
_SPELLINGS = {"c": "C", "λ": "lam", "lambda": "lam", "ν": "nu", "γ": "gamma", "ε": "epsilon"}
_SEPARATOR = re.compile(r"\s*;\s*|\s*,\s+|\s+")
_DECIMAL_COMMA = re.compile(r"[^,./]*,[^,./]*")


@dataclass(frozen=True)
class Series:
    """A parameter and its values."""

    parameter: str
    values: Sequence[float]

    @classmethod
    def side_by_side(cls, scene: Scene, name: str, values: Sequence[float]) -> Self:
        """A few values of one of the scene's parameters."""
        parameter = _parameter(scene, name, values)
        if not 1 <= len(values) <= MAX_PLOTS:
            raise InputError(f"Side by side takes from 1 to {MAX_PLOTS} values, not {len(values)}.")
        return cls(parameter, values)

    @classmethod
    def sweep(cls, scene: Scene, name: str, first: float, last: float, frames: int = FRAMES) -> Self:
        """Even steps from `first` to `last`, rounded so that each frame's title gives its value exactly."""
        parameter = _parameter(scene, name, [first, last])
        if first == last:
            raise InputError("An animation needs two different values, its first and its last.")
        if not 2 <= frames <= MAX_FRAMES:
            raise InputError(f"An animation takes from 2 to {MAX_FRAMES} frames, not {frames}.")
        spaced = np.geomspace if PARAMETERS[parameter].slider.log else np.linspace
        steps = spaced(float(first), float(last), frames)
        for digits in range(2, 16):
            rounded = np.array([float(f"{step:.{digits}g}") for step in steps])
            if (abs(rounded - steps) <= abs(np.gradient(steps)) / 5).all():
                break
        return cls(parameter, [first, *rounded[1:-1].tolist(), last])

    def figures(self, scene: Scene, draw: Callable[[Scene], tuple[Figure, str]]) -> list[Figure]:
        """The figure at each value. `draw` gives a scene's figure and the status of its shown solution.

        All have one view and one legend, which therefore gives no counts.
        """
        drawn = [draw(scene.with_model(**{self.parameter: value})) for value in self.values]
        figures = [figure.printed() for figure, _ in drawn]
        x, y = _spanning([figure.x for figure in figures]), _spanning([figure.y for figure in figures])
        # The longest legend gives the order, and the others add what only they have.
        legends = sorted((figure.legend for figure in figures), key=len, reverse=True)
        keys = {key.label: key for legend in legends for key in map(uncounted, legend)}
        return [
            replace(figure, x=x, y=y, legend=list(keys.values()), title=self._title(figure, value, status))
            for figure, (_, status), value in zip(figures, drawn, self.values, strict=True)
        ]

    def _title(self, figure: Figure, value: float, status: str) -> str:
        written = as_written(value) if isinstance(value, Ratio) else number(value, 15)
        title = f"${PARAMETERS[self.parameter].symbol} = {written}$"
        if status not in ("optimal", "hidden"):
            title += f" ({status})"
        return f"{figure.title}\n{title}" if figure.title else title


def variables(scene: Scene) -> list[str]:
    """The scene's parameters that a series may vary."""
    return [name for name in scene.model.parameters if name in _EXAMPLES]


def suggestion(scene: Scene) -> str:
    """Values that show what the scene's first variable does, as a user would type them."""
    name = next(iter(variables(scene)), "C")
    return f"{PARAMETERS[name].symbol} = {_EXAMPLES[name]}"


def typed_values(text: str) -> tuple[str, list[float]]:
    """The name and the numbers in `C = 0.1, 1, 10`, or with decimal commas in `C = 0,1; 1; 10`."""
    name, rest = re.findall(r"\s*([^\W\d]*)[\s=:]*(.*)", text, re.DOTALL)[0]
    words = [word for word in _SEPARATOR.split(rest.strip(" ,;")) if word]
    if not name or not words:
        raise InputError("Name a parameter and its values, such as: C = 0.1, 1, 10.")
    if len(words) == 1 and _DECIMAL_COMMA.fullmatch(words[0]) and not words[0].startswith("0,"):
        raise InputError(f"{words[0][:40]} could be one value or two. Put a semicolon between values.")
    numbers = (
        part for word in words for part in ([word] if _DECIMAL_COMMA.fullmatch(word) else word.split(","))
    )
    return name, [typed_number(part) for part in numbers]


def uncounted(key: Key) -> Key:
    """The legend's entry without its count of points. The muted markers name classes, in the user's words."""
    if isinstance(key.mark, Dots) and key.mark.ink != "muted":
        return replace(key, label=re.sub(r" \([\d,]+\)$", "", key.label))
    return key


def _parameter(scene: Scene, name: str, values: Sequence[float]) -> str:
    """The parameter that the user means, once it is known to take all the values."""
    parameter, usable = _SPELLINGS.get(name.lower(), name.lower()), variables(scene)
    if parameter not in usable:
        choice = f"It has {' and '.join(usable)}." if usable else "It has no parameter to vary."
        raise InputError(f"This model does not use {name[:40]}. {choice}")
    for value in values:
        scene.with_model(**{parameter: value})
    return parameter


def _spanning(axes: Sequence[Axis]) -> Axis:
    """An axis that shows all that these do. They differ only where a figure fits its own, as to f."""
    ends = [end for axis in axes for end in (axis.low, axis.high)]
    widest = max(axes, key=lambda axis: abs(axis.high - axis.low))
    low, high = sorted((min(ends), max(ends)), reverse=widest.high < widest.low)
    return replace(widest, low=low, high=high)
