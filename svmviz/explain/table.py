"""The KKT table: each point with its α, margin, ξ and case. All cells are labels of `svmviz.model.text`."""

import math
from collections.abc import Iterable
from typing import Literal

from svmviz.explain.phrases import vector
from svmviz.model.checking import quoted
from svmviz.model.limits import InputError
from svmviz.model.scene import Scene
from svmviz.model.text import (
    Number,
    apart,
    as_written,
    equals,
    literal,
    number,
    plain,
    to_float,
    typed_number,
)
from svmviz.solver import Solution

Given = Literal["number", "coordinate", "label", "weight"]

LOOK_ALIKE = 2e-3  # relative; numbers that are farther apart differ in their first four digits
_MARGIN = {"classification": "$y·f$", "regression": "$t − f$", "one-class": "$f$"}


def given(scene: Scene) -> list[Given]:
    """What each of the first columns holds. These are the scene's own, and the rest are the answer."""
    columns: list[Given] = ["number", "coordinate"]
    if scene.dimension == 2 or scene.model.is_regression:
        columns.append("coordinate")
    if scene.model.is_classifier:
        columns.append("label")
    if scene.weights is not None:
        columns.append("weight")
    return columns


def header(scene: Scene) -> list[str]:
    """The columns' names, with the user's own for the coordinates."""
    if scene.model.is_regression:
        letters = ["$x$", "$t$"]
    else:
        letters = ["$x₁$", "$x₂$"] if scene.dimension == 2 else ["$x$"]
    axes = iter(
        literal(own) or letter for own, letter in zip(scene.display.axes or ("", ""), letters, strict=False)
    )
    names = {"number": "$i$", "label": "$y$", "weight": "weight"}
    return [*(names.get(kind) or next(axes) for kind in given(scene)), *quantity_names(scene)]


def quantity_names(scene: Scene) -> tuple[str, str, str, str]:
    """The names of what `quantities` gives."""
    return "$α$", _MARGIN[scene.model.definition.task], "$ξ$", "case"


def quantities(solution: Solution, i: int) -> tuple[str, str, str, str]:
    """α, the margin, ξ and the case of point i. A value is never rounded onto a bound that it is not at."""
    scene, o = solution.scene, solution.optimum
    if o is None:
        return "–", "–", "–", "–"
    cap, level = cap_of(scene, i) if o.cases[i] == "free" else None, o.level
    if scene.model.is_regression:
        cap, level = cap and (cap if o.alpha[i] > 0 else -cap), level if o.margins[i] > 0 else -level
    alpha = _apart(o.alpha[i], cap)
    margin = _apart(o.margins[i], None if o.on_margin[i] else level)
    case = scene.case_names[o.cases[i]]
    return alpha, margin, number(o.slack[i]), f"{case}, can vary" if o.alpha_varies[i] else case


def cap_of(scene: Scene, i: int) -> Number | None:
    """The bound on point i's α, or None if there is none."""
    cap = scene.template.alpha_cap
    return cap * scene.exact_s[i] if cap and scene.exact_s else cap


def rows(solution: Solution, points: Iterable[int]) -> list[list[str]]:
    """The table's rows for these points, which it numbers from 1."""
    return [[*_given_cells(solution.scene, i), *quantities(solution, i)] for i in points]


def tip(solution: Solution, i: int) -> str:
    """What hovering over point i says, one fact a line."""
    scene = solution.scene
    lines = [f"Point {i + 1} at {vector(scene.points[i], 6)}"]
    if scene.is_weighted:
        lines.append(f"weight $s$ {equals(scene.s[i])}")
    if solution.optimum:
        *values, case = quantities(solution, i)
        for name, value in zip(quantity_names(scene), values, strict=False):
            lines.append(f"{name} {value}" if value.startswith("≈") else f"{name} = {value}")
        lines.append(case)
    return "\n".join(lines)


def with_cell(scene: Scene, i: int, column: int, text: str) -> Scene:
    """The scene after `text` is typed into a coordinate, the label or the weight of point i."""
    columns = given(scene)
    if not (0 <= i < scene.n and 0 < column < len(columns)):
        raise InputError("That cell no longer exists.")
    if columns[column] == "label":
        return scene.with_label(i, _typed_label(scene, text))
    if columns[column] == "weight":
        return scene.with_weight(i, typed_number(text))
    place = list(scene.points[i])
    place[column - 1] = typed_number(text)
    return scene.with_point_moved(i, tuple(place))


def _given_cells(scene: Scene, i: int) -> list[str]:
    cells = [str(i + 1), *map(as_written, scene.points[i])]
    if scene.model.is_classifier:
        cells.append(_label_cell(scene, scene.labels[i]))
    if scene.weights is not None:
        cells.append(as_written(scene.weights[i]))
    return cells


def _label_cell(scene: Scene, y: int) -> str:
    """The sign, which the formulas need, and the class's own name."""
    name = scene.display.classes[y < 0] if scene.display.classes else ""
    return f"{y:+d} ({literal(name)})" if name else f"{y:+d}"


def _typed_label(scene: Scene, text: str) -> int:
    """+1 or −1, however it is written: as a number, as its cell, or by the class's name."""
    typed = text.strip().replace("−", "-")
    for y in (1, -1):
        if typed in (str(y), f"{y:+d}", f"{y}.0", plain(_label_cell(scene, y))):
            return y
    if scene.display.classes and text.strip() in scene.display.classes:
        return 1 if text.strip() == scene.display.classes[0] else -1
    raise InputError(f"A label must be +1 or -1, not {quoted(text)}.")


def _apart(x: Number, other: Number | None) -> str:
    """x with enough digits to tell it from a value that it does not equal, or else with ≈."""
    if other is None or not math.isclose(to_float(x), to_float(other), rel_tol=LOOK_ALIKE):
        return number(x)
    shown, other_shown = apart(x, other)
    return shown if shown != other_shown else f"≈ {shown}"
