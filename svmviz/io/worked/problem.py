"""The question: the data, the model, and the homework's tasks."""

import re
from collections.abc import Iterator

from svmviz.explain import phrases, table
from svmviz.explain.formulas import Formulas, kernel_tex
from svmviz.explain.numerals import broken, decimal_numeral
from svmviz.figure.paper.tex import SOFT_BREAK
from svmviz.io.worked.document import Block, Display, Heading, Steps, Table
from svmviz.model.checking import listed
from svmviz.model.points import Point, Test
from svmviz.model.scene import Scene
from svmviz.model.text import decimal, literal, plural

TEST_POINTS_LISTED = 20  # a larger test set is only counted


def name(words: str) -> str:
    """A user's words as a label, with places to break a word that is longer than a line."""
    return literal(re.sub(r"\S{20}(?=\S)", rf"\g<0>{SOFT_BREAK}", words))


def point_header(scene: Scene) -> list[str]:
    """The names of `point_rows`' columns. xᵢ is a point here, so its coordinates need two indices."""
    columns = ["$i$", *(["$x_{i1}$", "$x_{i2}$"] if scene.dimension == 2 else ["$x_i$"])]
    if scene.model.is_regression:
        columns.append("$t_i$")
    if scene.model.is_classifier:
        columns.append("$y_i$")
    return [*columns, "$s_i$"] if scene.is_weighted else columns


def point_rows(scene: Scene) -> list[list[str]]:
    """Each point's number, coordinates, label and weight."""
    rows = [[str(i), *coordinates(point)] for i, point in enumerate(scene.points, 1)]
    for row, y in zip(rows, scene.labels, strict=False):
        row.append(f"${y:+d}$")
    for row, weight in zip(rows, scene.exact_s or (), strict=False):
        row.append(decimal_numeral(weight).cell)
    return rows


def coordinates(point: Point) -> list[str]:
    return [decimal_numeral(decimal(x)).cell for x in point]


def kkt_header(scene: Scene) -> list[str]:
    return [*point_header(scene), *table.quantity_names(scene)]


def statement(scene: Scene) -> Iterator[Block]:
    """The data and the model."""
    yield Heading("The problem")
    yield " ".join(_about_the_data(scene))
    yield Table(list(zip(point_header(scene), *point_rows(scene), strict=True)))
    kernel, traits, formulas = scene.model.kernel, ", ".join(phrases.traits(scene.model)), Formulas(scene)
    if kernel.has_map:
        yield f"The SVM has {traits}, and the kernel $K(x, z) = ⟨φ(x), φ(z)⟩$, where"
        numbered = enumerate(kernel.expressions(scene.dimension), 1)
        yield Display(
            [line for k, each in numbered for line in broken(f"φ_{{{k}}}(x) &=", _summands(each.tex))]
        )
    else:
        features = "" if kernel.is_linear else ", whose features are $φ$"
        yield f"The SVM has {traits}, and the kernel ${kernel_tex(scene)}${features}."
    yield f"It fits $f(x) = {formulas.decision_function}$. Its primal is"
    yield from (Display(formulas.primal()), "and its dual is", Display(formulas.dual()))
    if scene.test:
        yield f"The test set has {plural(scene.test.n, 'point')}, which the SVM is not fitted to."
        if scene.test.n <= TEST_POINTS_LISTED:
            yield Table(list(zip(*rows_of_test(scene, scene.test), strict=True)))


def rows_of_test(scene: Scene, test: Test) -> list[list[str]]:
    """A header, and each test point's number, coordinates and label."""
    numbered = enumerate(zip(test.points, test.labels, strict=True), 1)
    header = point_header(scene)[: scene.dimension + 2]
    return [header, *([str(i), *coordinates(point), f"${y:+d}$"] for i, (point, y) in numbered)]


def tasks(scene: Scene) -> Iterator[Block]:
    """The homework's questions. They are the same whatever the answers are."""
    unknowns = ["$α$", "$w$"]
    if scene.model.has_b:
        unknowns.append("$b$")
    if scene.model.has_rho:
        unknowns.append("$ρ$")
    on_test = (
        ["Count the test points with $y·f ≤ 0$."] if scene.test and scene.test.n <= TEST_POINTS_LISTED else []
    )
    yield Heading("Tasks")
    yield Steps(
        [
            "Compute the Gram matrix $K_{ij} = K(x_i, x_j)$.",
            "Write out the primal in these numbers, and derive the dual from its Lagrangian.",
            f"Find {listed(unknowns)}, and say which of them are unique. If there is no optimum, show why.",
            "Fill in the table, and check the KKT conditions for each point.",
            "Check that the primal and the dual have the same value.",
            *on_test,
        ]
    )
    blanks = [r"$\qquad\quad$" for _ in table.quantity_names(scene)]
    yield Table([kkt_header(scene), *([*row, *blanks] for row in point_rows(scene))])


def _about_the_data(scene: Scene) -> Iterator[str]:
    model, display = scene.model, scene.display
    points = plural(scene.n, "point") + (
        " $x_i = (x_{i1}, x_{i2})$" if scene.dimension == 2 else " $x_i$ on a line"
    )
    if model.is_regression:
        yield f"The training set has {plural(scene.n, 'input')} $x_i$ with targets $t_i$."
    else:
        labels = "with labels $y_i$" if model.is_classifier else "without labels"
        yield f"The training set has {points} {labels}."
    axes = [f"“{name(axis)}”" for axis in (display.axes or ())[: len(scene.points[0])] if axis]
    if axes:
        yield f"The coordinates are {listed(axes)}." if len(axes) > 1 else f"The coordinate is {axes[0]}."
    if display.classes and model.is_classifier:
        yield "Class $+1$ is “{}” and class $−1$ is “{}”.".format(*map(name, display.classes))
    if model.class_weights and scene.weights:
        yield "The weight $s_i$ is the point's own times that of its class."
    elif scene.is_weighted:
        yield "Each point has a weight $s_i$."


def _summands(tex: str) -> list[str]:
    """A formula in pieces between which a line may break: at each + or − outside all brackets."""
    pieces = [""]
    for part in re.split(r"(?= [-+] )", tex):
        depth = sum(pieces[-1].count(left) - pieces[-1].count(right) for left, right in ("()", "{}"))
        if depth or not pieces[-1]:
            pieces[-1] += part
        else:
            pieces.append(part.strip())
    return pieces
