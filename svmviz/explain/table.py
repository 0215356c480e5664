"""The KKT table: each point with its α, margin, ξ and case. All cells are labels of `svmviz.model.text`."""

import math
from collections.abc import Iterable, Iterator, Sequence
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
    return next(_quantities(solution, [i]))


def _quantities(solution: Solution, points: Iterable[int]) -> Iterator[tuple[str, str, str, str]]:
    scene, o = solution.scene, solution.optimum
    names, is_regression = scene.case_names, scene.model.is_regression
    for i in points:
        if o is None:
            yield "–", "–", "–", "–"
            continue
        case, alpha, margin = o.cases.item(i), o.alpha.item(i), o.margins.item(i)
        cap, level = cap_of(scene, i) if case == "free" else None, o.level
        if is_regression:
            cap, level = cap and (cap if alpha > 0 else -cap), level if margin > 0 else -level
        name = f"{names[case]}, can vary" if o.alpha_varies[i] else names[case]
        yield (
            _apart(alpha, cap),
            _apart(margin, None if o.on_margin[i] else level),
            number(o.slack.item(i)),
            name,
        )


def cap_of(scene: Scene, i: int) -> Number | None:
    """The bound on point i's α, or None if there is none."""
    cap = scene.template.alpha_cap
    return cap * scene.exact_s[i] if cap and scene.exact_s else cap


def rows(solution: Solution, points: Sequence[int]) -> list[list[str]]:
    """The table's rows for these points, which it numbers from 1."""
    answers = zip(points, _quantities(solution, points), strict=True)
    return [[*_given_cells(solution.scene, i), *cells] for i, cells in answers]


def tips(solution: Solution) -> list[str]:
    """What hovering over each point says, one fact a line."""
    scene, names = solution.scene, quantity_names(solution.scene)
    lines = [[f"Point {i} at {vector(point, 6)}"] for i, point in enumerate(scene.points, 1)]
    if scene.is_weighted:
        for tip, weight in zip(lines, scene.s.tolist(), strict=True):
            tip.append(f"weight $s$ {equals(weight)}")
    if solution.optimum:
        for tip, (*values, case) in zip(lines, _quantities(solution, range(scene.n)), strict=True):
            tip += [
                f"{name} {x}" if x[0] == "≈" else f"{name} = {x}"
                for name, x in zip(names, values, strict=False)
            ]
            tip.append(case)
    return ["\n".join(tip) for tip in lines]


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
