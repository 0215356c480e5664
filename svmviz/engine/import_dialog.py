"""The import dialog: a table's first rows, the choices, and a plot of the points that they give."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from svmviz.engine.screen import Screen
from svmviz.engine.upload import Importing
from svmviz.engine.widgets import Button, Choice, Dialog, Group, Plot, Switch, Table, Text, Widget
from svmviz.figure.plane import svm_figure
from svmviz.io import tables
from svmviz.io.tables import CODE_PAGES, REST, Imported, NoLabel, Selection
from svmviz.model.forms import FORMS
from svmviz.model.limits import InputError
from svmviz.model.scene import Model
from svmviz.model.text import literal, plural
from svmviz.solver import Solution

PREVIEW = "preview"
_SHOWN_ROWS, _SHOWN_COLUMNS, _SHOWN_LETTERS = 3, 12, 40


@dataclass
class Attempt:
    """A table, the user's choice so far, and what that choice gives."""

    table: tables.Table
    model: Model
    selection: Selection
    outcome: Imported | InputError
    asked: bool  # the table has several readings

    @property
    def needs_standardising(self) -> bool:
        return isinstance(self.outcome, Imported) and self.outcome.needs_standardising


def dialog(importing: Importing, attempt: Attempt, screen: Screen) -> Dialog:
    is_ready = isinstance(attempt.outcome, Imported)
    buttons = [Button("import", "Import", look="primary", disabled=not is_ready), Button("cancel", "Cancel")]
    rows = [_coordinates(importing, attempt), _classes(attempt), _extras(importing, attempt)]
    choices = Group([Group(controls, "row") for controls in map(list, rows) if controls])
    parts = [
        _first_rows(attempt.table),
        Group([choices, _preview(attempt, screen)], "columns"),
        *_verdict(importing, attempt),
        Group(buttons, "row"),
    ]
    return Dialog("cancel", "Choose the test points" if importing.as_test else "Choose what to plot", parts)


def _first_rows(table: tables.Table) -> Table:
    columns = table.columns[:_SHOWN_COLUMNS]
    rows = zip(*(table.cells[name][:_SHOWN_ROWS] for name in columns), strict=True)
    return Table(
        list(map(literal, columns)), [[literal(cell[:_SHOWN_LETTERS]) for cell in row] for row in rows]
    )


def _menu(index: str, label: str, value: str | None, names: Iterable[str], none: str = "") -> Choice:
    """A list of the user's own names, after an entry for no choice if there are words for that."""
    options = [(name, literal(name)) for name in dict.fromkeys(names)]
    return Choice("choose", label, value or "", [("", none), *options] if none else options, "list", index)


def _coordinates(importing: Importing, attempt: Attempt) -> Iterator[Widget]:
    table, chosen = attempt.table, attempt.selection
    if not importing.as_test:
        yield Choice("choose", "Task", importing.form, _tasks(attempt.model), "list", "form")
    x, y = (*(chosen.columns or ()), "", "")[:2]
    if attempt.model.is_regression:
        yield _menu("x", "Input", x, table.numeric)
        yield _menu("label", "Target", chosen.label, table.numeric)
    elif chosen.columns:
        yield _menu("x", "Across", x, table.numeric)
        yield _menu("y", "Up", y, table.numeric, "nothing: a line")


def _classes(attempt: Attempt) -> Iterator[Widget]:
    table, chosen = attempt.table, attempt.selection
    if chosen.label and attempt.model.is_classifier:
        yield _menu("label", "Label", chosen.label, [*table.label_columns, chosen.label])
    if chosen.label and chosen.classes:
        classes = table.classes(chosen.label)
        yield _menu("positive", "Class +1", chosen.classes[0], [*classes, chosen.classes[0]])
        yield _menu("negative", "Class −1", chosen.classes[1], [*classes, REST, chosen.classes[1]])


def _tasks(model: Model) -> list[tuple[str, str]]:
    """One form for each kind of row: the model's own for its kind, and else the default or the first."""
    by_task: dict[str, str] = {}
    for name in (Model().form, *FORMS):
        by_task.setdefault(FORMS[name].task, name)
    by_task[model.definition.task] = model.form
    return [(name, task) for task, name in by_task.items()]


def _extras(importing: Importing, attempt: Attempt) -> Iterator[Widget]:
    table, chosen = attempt.table, attempt.selection
    spare = [name for name in table.features if name not in (*(chosen.columns or ()), chosen.label)]
    if chosen.columns and spare and attempt.model.definition.takes_weights and not importing.as_test:
        yield _menu("weights", "Weights", chosen.weights, spare, "none")
    if chosen.columns and not importing.as_test:
        yield Switch("choose", "Standardise", chosen.standardise, "standardise")
    if chosen.decimal:
        marks = [("point", "a point: 1,234 is 1234"), ("comma", "a comma: 1,234 is 1.234")]
        yield Choice("choose", "Decimal mark", chosen.decimal, marks, index="decimal")
    if code_page := table.code_page:
        label = "Alphabet of the names"
        yield Choice("choose", label, code_page, list(CODE_PAGES.items()), "list", "encoding")


def _preview(attempt: Attempt, screen: Screen) -> Plot | None:
    if isinstance(attempt.outcome, InputError):
        return None
    scene = attempt.outcome.scene
    return Plot(
        PREVIEW, svm_figure(Solution(scene, "hidden"), screen.view(scene, PREVIEW)), "The chosen points"
    )


def _verdict(importing: Importing, attempt: Attempt) -> Iterator[Widget]:
    outcome = attempt.outcome
    if isinstance(outcome, InputError):
        yield Text(literal(str(outcome)), "warning")
        if isinstance(outcome, NoLabel):
            advice = "If the labels are in a file of their own, open both files together."
            yield Text(advice if importing.as_test else f"{advice} If there are none, choose another task.")
        return
    yield Text(literal(" ".join([f"This gives {plural(outcome.scene.n, 'point')}.", *outcome.notes])))
    if outcome.needs_standardising and not importing.as_test:
        yield Text("The two scales differ widely, so one column would dominate. Standardise them?", "note")
