"""Opening a user's file, and the dialog in which they choose from a table."""

from dataclasses import dataclass
from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from svmviz.engine.page import Handler, shown_like
from svmviz.engine.screen import Screen
from svmviz.engine.state import State
from svmviz.engine.widgets import Button, Choice, Dialog, Group, Switch, Table, Text, Widget
from svmviz.io import tables
from svmviz.io.files import read_file
from svmviz.io.tables import REST, ChoiceNeeded, Imported, Selection, TooManyPoints
from svmviz.model.limits import MAX_POINTS, InputError
from svmviz.model.scene import Scene, checked
from svmviz.model.text import literal, plural

SMALL_FILE = 50_000  # bytes; a larger one is read in a process of its own


class Upload(msgspec.Struct):
    name: str
    data: bytes


@dataclass
class Importing:
    """A table, the user's choice so far, and what that choice gives."""

    table: tables.Table
    selection: Selection
    outcome: Imported | InputError
    asked: bool = False  # the table has several readings


def open_file(state: State[Any], upload: Upload, screen: Screen) -> State[Any]:
    """A table with one reading opens at once, and so does a scene."""
    if len(upload.data) > SMALL_FILE:
        screen.take_time()
    content = read_file(upload.data, upload.name)
    if isinstance(content, Scene):
        return _opened(state, content)
    importing = _attempt(content, Selection())
    outcome = importing.outcome
    if not (importing.asked or isinstance(outcome, Imported | TooManyPoints)):
        raise outcome
    screen.memory.importing = importing
    obvious = isinstance(outcome, Imported) and not (importing.asked or outcome.scales_differ)
    return confirm(state, None, screen) if obvious else state


def paste(state: State[Any], text: str, screen: Screen) -> State[Any]:
    return open_file(state, Upload("", text.encode()), screen) if text.strip() else state


def choose(state: State[Any], value: tuple[str, Any], screen: Screen) -> State[Any]:
    """Change one part of the selection."""
    if (importing := screen.memory.importing) is None:
        return state
    if len(importing.table.lines) > 1000:
        screen.take_time()
    (name, choice), fields = value, asdict(importing.selection)
    for pair, parts in {"columns": ("x", "y"), "classes": ("positive", "negative")}.items():
        if name in parts and fields[pair]:
            chosen, other = fields[pair] if name == parts[0] else fields[pair][::-1]
            other = chosen if other == choice else other  # choosing the other one swaps them
            name, choice = pair, (choice, other) if name == parts[0] else (other, choice)
    fields |= {name: choice} | ({"classes": None} if name == "label" else {})
    screen.memory.importing = _attempt(importing.table, checked(fields, Selection, "choice"))
    return state


def confirm(state: State[Any], _: None, screen: Screen) -> State[Any]:
    importing, screen.memory.importing = screen.memory.importing, None
    if importing is None or not isinstance(importing.outcome, Imported):
        return state
    scene = importing.outcome.scene
    screen.say(" ".join([f"Opened {plural(scene.n, 'point')}.", *importing.outcome.notes]))
    return _opened(state, shown_like(replace(scene, model=state.scene.model), state.scene))


def cancel(state: State[Any], _: None, screen: Screen) -> State[Any]:
    screen.memory.importing = None
    return state


def _opened(state: State[Any], scene: Scene) -> State[Any]:
    return state.with_scene(scene).with_controls(selected=None, first_row=0, mine=True)


def _attempt(table: tables.Table, selection: Selection, asked: bool = False) -> Importing:
    """Where the table needs a choice, take its suggestion, for the dialog to show."""
    try:
        imported = tables.to_scene(table, selection)
    except ChoiceNeeded as choice:
        if choice.suggestion != selection:
            return _attempt(table, choice.suggestion, asked=True)
        return Importing(table, selection, choice, asked)
    except InputError as error:
        return Importing(table, selection, error, asked)
    return Importing(table, imported.selection, imported, asked)


def dialog(importing: Importing) -> Dialog:
    """The table's first rows, the choices, and what they give."""
    table, outcome = importing.table, importing.outcome
    columns = table.columns[:12]
    first_rows = zip(*(table.cells[name][:5] for name in columns), strict=True)
    preview = Table(
        [literal(name) for name in columns], [[literal(cell[:40]) for cell in row] for row in first_rows]
    )
    if isinstance(outcome, Imported):
        verdict = [
            Text(literal(" ".join([f"This gives {plural(outcome.scene.n, 'point')}.", *outcome.notes])))
        ]
        if outcome.scales_differ and not importing.selection.standardise:
            verdict.append(
                Text("The two scales differ widely, so one column would dominate. Standardise them?", "note")
            )
    else:
        verdict = [Text(literal(str(outcome)), "warning")]
    ready = isinstance(outcome, Imported)
    buttons = Group(
        [Button("import", "Import", look="primary", disabled=not ready), Button("cancel", "Cancel")], "row"
    )
    return Dialog("cancel", "Choose what to plot", [preview, *_choices(importing), *verdict, buttons])


def _choices(importing: Importing) -> list[Widget]:
    table, chosen = importing.table, importing.selection

    def menu(index: str, label: str, value: str, names: Any) -> Choice:
        return Choice("choose", label, value, [(name, literal(name)) for name in names], "list", index)

    menus = []
    if chosen.columns and chosen.label:
        menus += [
            menu("x", "Across", chosen.columns[0], table.numeric),
            menu("y", "Up", chosen.columns[1], table.numeric),
        ]
        menus += [menu("label", "Label", chosen.label, dict.fromkeys([*table.label_columns, chosen.label]))]
    if chosen.label and chosen.classes:
        classes = list(table.classes(chosen.label))
        menus += [menu("positive", "Class +1", chosen.classes[0], classes)]
        menus += [menu("negative", "Class −1", chosen.classes[1], dict.fromkeys([*classes, REST]))]
    marks = [("point", "a point: 1,234 is 1234"), ("comma", "a comma: 1,234 is 1.234")]
    switches = [
        Switch("choose", "Standardise", chosen.standardise, "standardise"),
        Switch("choose", f"Take a seeded sample of {MAX_POINTS:,}", chosen.sample, "sample")
        if len(table.lines) > MAX_POINTS
        else None,
        Choice("choose", "Decimal mark", chosen.decimal, marks, index="decimal") if chosen.decimal else None,
    ]
    return [Group(menus, "row"), Group(switches, "row")]


IMPORTS: dict[str, Handler] = {
    "open": open_file,
    "paste": paste,
    "choose": choose,
    "import": confirm,
    "cancel": cancel,
}
