"""The KKT table as a file for spreadsheets."""

import io
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import zip_longest
from typing import Any

from defusedcsv import csv
from flint import fmpq

from svmviz.figure.paper.tex import printable
from svmviz.model.exact import Ratio, decimal
from svmviz.model.scene import Scene
from svmviz.solver import Solution, floats

Column = tuple[str, Sequence[Any]]  # its name and its cells, which may end before the table does


def table_csv(solution: Solution) -> bytes:
    """The KKT table at full precision, in UTF-8, with a row for each point and then for each test point.

    Its answers are empty if they are hidden or do not exist.

    >>> Path("kkt.csv").write_bytes(table_csv(svmviz.solve(scene)))
    """
    solution, file = solution.shown, io.StringIO()
    columns = [*_data(solution.scene), *_answers(solution)]
    if _has_fractions(solution.scene):
        columns += _fractions(solution)
    names, cells = zip(*columns, strict=True)
    csv.writer(file).writerows([names, *zip_longest(*cells)])
    return file.getvalue().encode("utf-8-sig")  # without the mark, Excel guesses another encoding


def _data(scene: Scene) -> Iterator[Column]:
    tested = scene.test.labels if scene.test else ()
    yield "i", [*range(1, scene.n + 1), *(f"test {i + 1}" for i in range(len(tested)))]
    yield from ((name, list(map(float, cells))) for name, cells in _coordinates(scene))
    if scene.model.is_classifier:
        positive, negative = map(_cell, scene.display.classes or ("positive", "negative"))
        labels = [*scene.labels, *tested]
        yield "y", labels
        yield "class", [positive if y > 0 else negative for y in labels]
    if scene.is_weighted:
        yield "weight", scene.s.tolist()


def _coordinates(scene: Scene) -> Iterator[Column]:
    names = ["x1", "x2"] if scene.dimension == 2 else ["x", "t"] if scene.model.is_regression else ["x"]
    points = [*scene.points, *(scene.test.points if scene.test else ())]
    for k, name in enumerate(names):
        yield _cell(scene.display.axes[k]) if scene.display.axes else name, [point[k] for point in points]


def _answers(solution: Solution) -> Iterator[Column]:
    scene, o, result = solution.scene, solution.optimum, solution.to_dict()
    values = floats(o.margins if scene.model.is_classifier else o.values).tolist() if o else []
    if o and scene.test:
        values += (scene.test.y * o.f(scene.test.X)).tolist()
    yield "alpha", result["alpha"] or ()
    yield "y_f" if scene.model.is_classifier else "f", values
    yield "slack", result["slack"] or ()
    yield "case", result["cases"] or ()
    yield from ((name, result[name] or ()) for name in ("alpha_varies", "on_margin"))


def _has_fractions(scene: Scene) -> bool:
    numbers = [*scene.model.parameters.values(), *(scene.weights or ()), *(scene.model.class_weights or ())]
    numbers += [x for _, cells in _coordinates(scene) for x in cells]
    return any(isinstance(x, Ratio) for x in numbers)


def _fractions(solution: Solution) -> Iterator[Column]:
    """Columns of their own, as few programs read 2/9 as a number."""
    scene, o = solution.scene, solution.optimum
    yield from ((f"{name}_exact", [_exact(decimal(x)) for x in cells]) for name, cells in _coordinates(scene))
    if scene.exact_s is not None:
        yield "weight_exact", list(map(_exact, scene.exact_s))
    if o and o.is_exact:
        yield "alpha_exact", [_exact(Fraction(alpha)) for alpha in o.alpha]


def _exact(x: Fraction) -> str:
    """With a true minus sign, since a hyphen would start a formula. Python's str limits the digits."""
    return str(fmpq(x.numerator, x.denominator)).replace("-", "−")


def _cell(name: str) -> str:
    """A user's name for something. A spreadsheet would skip blanks before a formula."""
    return printable(name).strip()
