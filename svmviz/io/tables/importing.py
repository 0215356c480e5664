"""From a table and a selection to a scene, with an account of every row."""

import dataclasses
import random
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace

from svmviz.io.tables import labels
from svmviz.io.tables.cells import is_missing, number
from svmviz.io.tables.coordinates import Scales, check_reach, read_column
from svmviz.io.tables.labels import BITS, REST, SIGNS
from svmviz.io.tables.selection import ChoiceNeeded, Choosing, Selection
from svmviz.io.tables.table import Table
from svmviz.io.tables.wording import left_out, quoted
from svmviz.model.limits import MAX_NAME_LENGTH, MAX_POINTS, InputError
from svmviz.model.points import read_points, read_weights
from svmviz.model.scene import Model, Scene

_STANDARDISED = " (standardised)"
_NO_CHOICE, _DEFAULT_MODEL = Selection(), Model()


@dataclass(frozen=True)
class Imported:
    """A table's scene, and what the user should know about it."""

    scene: Scene
    selection: Selection
    notes: tuple[str, ...]
    scales: Scales  # in the table's own units

    @property
    def needs_standardising(self) -> bool:
        """Whether one coordinate would drown the other. A target is no coordinate."""
        is_regression = self.scene.model.is_regression
        return self.scales.differ and not (self.selection.standardise or is_regression)


def to_scene(table: Table, selection: Selection = _NO_CHOICE, model: Model = _DEFAULT_MODEL) -> Imported:
    """The selected points as a scene. A table with several readings raises `ChoiceNeeded`.

    table: from `read_table`.
    selection: the columns and classes, as far as the table does not decide them.
    model: of the scene. It says what a row holds: a label, a target, or only coordinates.

    >>> from svmviz.io.tables import read_table
    >>> to_scene(read_table("dose,cured\\n1/3,no\\n2,yes\\n")).scene.labels
    (-1, 1)
    """
    return _import(Choosing(table, selection, model))


def to_test_points(
    table: Table, selection: Selection, scene: Scene, scales: Scales | None = None
) -> Imported:
    """The table's points, read as the scene's were: by its names, and standardised by its `scales`."""
    _check_takes_test_points(scene)
    wanted = replace(_like(scene, table, selection), weights="", standardise=scales is not None)
    imported = _import(Choosing(table, wanted, scene.model, may_lack_a_class=True), scales)
    if scales is None and any(name.endswith(_STANDARDISED) for name in scene.display.axes or ()):
        warning = "The scene's points were standardised, but these are taken as they stand."
        return dataclasses.replace(imported, notes=(*imported.notes, warning))
    return imported


def with_test_points(scene: Scene, test: Scene) -> Scene:
    """The scene, judged on the points of another."""
    _check_takes_test_points(scene)
    if not test.model.is_classifier:
        raise InputError(f"Test points need labels, and a scene in the {test.model.form} form has none.")
    return scene.with_test(test.points, test.labels)


def _check_takes_test_points(scene: Scene) -> None:
    scene.model.check_takes("test points", lambda form: form.task == "classification")


def following_suggestions(
    read: Callable[[Selection], Imported], selection: Selection
) -> tuple[Imported | InputError, Selection, tuple[str, ...]]:
    """Answer each question as it suggests. Gives the outcome, the last selection, and what was missing."""
    missing: tuple[str, ...] = ()
    while True:
        try:
            imported = read(selection)
        except ChoiceNeeded as question:
            if set(question.missing) <= set(missing):
                return question, selection, missing
            selection, missing = question.suggestion, missing + question.missing
        except InputError as error:
            return error, selection, missing
        else:
            return imported, imported.selection, missing


def _import(choosing: Choosing, scales: Scales | None = None) -> Imported:
    table, selection = choosing.table, choosing.resolve()
    signs = _signs(table, selection)
    rows, omissions = _usable_rows(table, selection, signs)
    notes = [*table.notes, *omissions, *choosing.notes]
    numbers = {}
    for name in _columns_of_numbers(selection):
        numbers[name], on_marks = read_column(table, name, rows, selection)
        notes += on_marks
    points = list(zip(*(numbers[name] for name in selection.axes), strict=True))
    X = np.array(points, dtype=float)
    scales = scales or Scales.of(X)
    if selection.standardise:
        X = scales.standardised(X)
        points = X.tolist()
    check_reach(X, [table.lines[row] for row in rows], selection)
    y = tuple(signs[row] or 0 for row in rows) if signs else ()
    if len(set(y)) == 1 and not choosing.may_lack_a_class:
        notes.append("All the points that remain are of one class.")
    weights = read_weights(numbers[selection.weights]) if selection.weights else None
    scene = Scene(read_points(points), y, choosing.model, weights=weights)
    scene = scene.with_display(axes=_axes(table, selection), classes=_class_names(table, selection))
    return Imported(scene, selection, tuple(notes), scales)


def _columns_of_numbers(selection: Selection) -> list[str]:
    return [name for name in (*selection.axes, selection.weights) if name]


def _signs(table: Table, selection: Selection) -> list[int | None]:
    """For each row +1 or −1, or 0 if its class is not selected, or None if it has none."""
    if not (selection.label and selection.classes):
        return []
    names = table.class_of(selection.label)
    positive, negative = selection.classes
    other = -1 if negative == REST and REST not in names.values() else 0
    signs = {positive: 1, negative: -1, "": None}
    return [signs.get(names[cell], other) for cell in table.cells[selection.label]]


def _usable_rows(table: Table, selection: Selection, signs: list[int | None]) -> tuple[list[int], list[str]]:
    """The rows that are points of a selected class, and notes on the others."""
    rows: list[int] = []
    reasons: dict[str, list[int]] = defaultdict(list)
    slips: dict[str, str] = {}  # by column, the first cell that is no number
    columns = _columns_of_numbers(selection)

    def why_not(row: int) -> str | None:
        if signs and signs[row] is None:
            return f"with no value for {quoted(str(selection.label))}"
        if signs and signs[row] == 0:
            return "of other classes"
        for name in columns:
            value = number(cell := table.cells[name][row])
            if value is None and is_missing(cell):
                return f"with no value for {quoted(name)}"
            if value is None:
                example = quoted(slips.setdefault(name, cell))
                return f"where {quoted(name)} is not a finite number, such as {example}"
            if name == selection.weights and value <= 0:
                return f"whose weight in {quoted(name)} is not positive"
        return None

    for row, line in enumerate(table.lines):
        if reason := why_not(row):
            reasons[reason].append(line)
        else:
            rows.append(row)
        if len(rows) > MAX_POINTS and not selection.sample:
            raise ChoiceNeeded(
                f"The table's {len(table.lines):,} rows hold more than the limit of {MAX_POINTS:,} points. "
                "--sample takes a seeded sample.",
                replace(selection, sample=True),
                ("sample",),
            )
    notes = left_out(reasons)
    if not rows:
        raise InputError(" ".join(["No row gives a point.", *notes]))
    if len(rows) > MAX_POINTS:
        notes.append(
            f"Took a seeded sample of the {len(rows):,} points, to keep to the limit of {MAX_POINTS:,}."
        )
        rows = sorted(random.Random(0).sample(rows, MAX_POINTS))
    return rows, notes


def _axes(table: Table, selection: Selection) -> list[str] | None:
    columns = selection.axes
    if table.unnamed.issuperset(columns):
        return None
    suffix = _STANDARDISED if selection.standardise else ""
    names = [name[: MAX_NAME_LENGTH - len(suffix)] + suffix for name in columns]
    return [*names, ""][:2]  # a line has no name for the second axis


def _class_names(table: Table, selection: Selection) -> list[str] | None:
    """The legend's names for +1 and −1, where the table has better ones than those."""
    if not selection.classes:
        return None
    names = [table.class_names.get(name, name)[:MAX_NAME_LENGTH] for name in selection.classes]
    return None if tuple(names) in (SIGNS, BITS) else names


def _like(scene: Scene, table: Table, selection: Selection) -> Selection:
    """The selection, completed from the scene's own names for its axes and classes."""
    axes = [name.removesuffix(_STANDARDISED) for name in scene.display.axes or () if name]
    if not selection.columns and axes and set(axes) <= set(table.numeric):
        selection = replace(selection, columns=tuple(axes))
    if selection.classes:
        return selection
    spare = [name for name in reversed(table.columns) if name not in (selection.columns or ())]
    for label in [table.column(selection.label)] if selection.label else spare:
        if scene.display.classes and any(labels.has_class(table, label, c) for c in scene.display.classes):
            return replace(selection, label=label, classes=scene.display.classes)
    if spare and not selection.label and table.is_constant(last := spare[0]):
        return replace(selection, label=last, classes=BITS if labels.has_class(table, last, "0") else SIGNS)
    return selection
