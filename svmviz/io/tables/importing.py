"""From a table and a selection to a scene, with an account of every row."""

import random
from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from svmviz.io.tables import coordinates
from svmviz.io.tables.cells import is_missing, is_number
from svmviz.io.tables.selection import BITS, REST, SIGNS, Selection, resolve
from svmviz.io.tables.table import Table
from svmviz.io.tables.wording import left_out, quoted
from svmviz.model.limits import MAX_NAME_LENGTH, MAX_POINTS, InputError
from svmviz.model.scene import Scene


class TooManyPoints(InputError):
    """More than MAX_POINTS rows are selected. `Selection.sample` takes that many of them."""


@dataclass(frozen=True)
class Imported:
    """A table's scene, and what the user should know about it."""

    scene: Scene
    selection: Selection
    notes: tuple[str, ...]
    scales_differ: bool  # in the table's own units


def to_scene(table: Table, selection: Selection = Selection()) -> Imported:  # noqa: B008 (it is frozen)
    """The selected points, under the default model."""
    selection, choices = resolve(table, selection)
    assert selection.columns and selection.label and selection.classes
    signs = _signs(table, selection.label, selection.classes)
    rows, omissions = _usable_rows(table, selection.columns, selection.label, signs, selection.sample)
    if len(rows) > MAX_POINTS:
        omissions.append(f"Took a seeded sample of {MAX_POINTS:,} of the {len(rows):,} points.")
        rows = sorted(random.Random(0).sample(rows, MAX_POINTS))
    (x, x_notes), (y, y_notes) = (
        coordinates.read_column(table, c, rows, selection) for c in selection.columns
    )
    raw = np.column_stack([x, y])
    X = coordinates.standardised(raw) if selection.standardise else raw
    coordinates.check_reach(X, [table.lines[row] for row in rows], selection)
    labels = [signs[table.cells[selection.label][row]] for row in rows]
    if len(set(labels)) == 1:
        omissions.append("All the points that remain are of one class.")
    scene = Scene().with_points(X, labels)
    scene = scene.with_display(
        axes=_axes(table, selection.columns, selection.standardise),
        classes=None if selection.classes in (SIGNS, BITS) else selection.classes,
    )
    notes = (*table.notes, *omissions, *choices, *x_notes, *y_notes)
    return Imported(scene, selection, notes, coordinates.scales_differ(raw))


def _signs(table: Table, label: str, classes: tuple[str, str]) -> dict[str, int]:
    """For each cell that names a class: +1, −1, or 0 if the class is not selected."""
    names = table.class_of(label)
    positive, negative = classes
    other = -1 if negative == REST and REST not in names.values() else 0
    return {cell: {positive: 1, negative: -1}.get(name, other) for cell, name in names.items() if name}


def _usable_rows(
    table: Table, columns: tuple[str, str], label: str, signs: dict[str, int], sample: bool
) -> tuple[list[int], list[str]]:
    """The rows that are points of a selected class, and notes on the others."""
    rows: list[int] = []
    reasons: dict[str, list[int]] = defaultdict(list)
    slips: dict[str, str] = {}  # by column, the first cell that is no number
    for row, line in enumerate(table.lines):
        sign = signs.get(table.cells[label][row])
        if not sign:
            reasons[f"with no value for {quoted(label)}" if sign is None else "of other classes"].append(line)
        elif faulty := next((name for name in columns if not is_number(table.cells[name][row])), None):
            if is_missing(cell := table.cells[faulty][row]):
                reasons[f"with no value for {quoted(faulty)}"].append(line)
            else:
                example = quoted(slips.setdefault(faulty, cell))
                reasons[f"where {quoted(faulty)} is not a finite number, such as {example}"].append(line)
        else:
            rows.append(row)
            if len(rows) > MAX_POINTS and not sample:
                limit = f"the limit of {MAX_POINTS:,} points"
                raise TooManyPoints(f"The table's {len(table.lines):,} rows hold more than {limit}.")
    if not rows:
        raise InputError(" ".join(["No row is a point of the chosen classes.", *left_out(reasons)]))
    return rows, left_out(reasons)


def _axes(table: Table, columns: tuple[str, str], standardised: bool) -> list[str] | None:
    if table.unnamed.issuperset(columns):
        return None
    suffix = " (standardised)" if standardised else ""
    return [name[: MAX_NAME_LENGTH - len(suffix)] + suffix for name in columns]
