"""Opening a user's file, and the dialog in which they choose from a table."""

from dataclasses import dataclass
from typing import Any

from msgspec.structs import asdict, replace

from svmviz.engine.lesson import Handler
from svmviz.engine.screen import Screen
from svmviz.engine.state import State
from svmviz.engine.upload import Importing, Upload
from svmviz.engine.widgets import Button, Choice, Dialog, Group, Switch, Table, Text, Widget
from svmviz.io import tables
from svmviz.io.files import read_file
from svmviz.io.tables import REST, ChoiceNeeded, Imported, Selection, TooManyPoints
from svmviz.model.limits import MAX_POINTS, InputError
from svmviz.model.scene import Scene, checked
from svmviz.model.text import literal, plural

SMALL_FILE = 50_000  # bytes; a larger one is read in a process of its own


@dataclass
class Attempt:
    """A table, the user's choice so far, and what that choice gives."""

    table: tables.Table
    selection: Selection
    outcome: Imported | InputError
    asked: bool = False  # the table has several readings


def open_file(state: State[Any], upload: Upload, screen: Screen) -> State[Any]:
    """A table with one reading opens at once, and so does a scene."""
    if len(upload.data) > SMALL_FILE:
        screen.pace.take_time()
    content = read_file(upload.data, upload.name)
    if isinstance(content, Scene):
        return state.with_file(content)
    importing = _attempt(content, Selection())
    outcome = importing.outcome
    if not (importing.asked or isinstance(outcome, Imported | TooManyPoints)):
        raise outcome
    state = state.with_view(importing=Importing(upload))
    obvious = isinstance(outcome, Imported) and not (importing.asked or outcome.scales_differ)
    return confirm(state, None, screen) if obvious else state


def paste(state: State[Any], text: str, screen: Screen) -> State[Any]:
    return open_file(state, Upload("", text.encode()), screen) if text.strip() else state


def choose(state: State[Any], value: tuple[str, Any], screen: Screen) -> State[Any]:
    """Change one part of the selection."""
    if state.view.importing is None:
        return state
    importing = _current(state.view.importing, screen)
    (name, choice), fields = value, asdict(importing.selection)
    for pair, parts in {"columns": ("x", "y"), "classes": ("positive", "negative")}.items():
        if name in parts and fields[pair]:
            chosen, other = fields[pair] if name == parts[0] else fields[pair][::-1]
            other = chosen if other == choice else other  # choosing the other one swaps them
            name, choice = pair, (choice, other) if name == parts[0] else (other, choice)
    fields |= {name: choice} | ({"classes": None} if name == "label" else {})
    selection = asdict(checked(fields, Selection, "choice"))
    return state.with_view(importing=Importing(state.view.importing.upload, selection))


def confirm(state: State[Any], _: None, screen: Screen) -> State[Any]:
    importing = _current(state.view.importing, screen) if state.view.importing else None
    state = state.with_view(importing=None)
    if importing is None or not isinstance(importing.outcome, Imported):
        return state
    scene = importing.outcome.scene
    screen.outbox.say(" ".join([f"Opened {plural(scene.n, 'point')}.", *importing.outcome.notes]))
    return state.with_new_scene(replace(scene, model=state.scene.model))


def cancel(state: State[Any], _: None, screen: Screen) -> State[Any]:
    return state.with_view(importing=None)


def _current(importing: Importing, screen: Screen) -> Attempt:
    """The upload is read once, and again only by a server that has not seen it."""
    upload, selection = importing.upload, checked(importing.selection, Selection, "choice")
    is_large = len(upload.data) > SMALL_FILE
    table = screen.remember("table", upload, lambda: read_file(upload.data, upload.name), is_large)
    if isinstance(table, Scene):
        raise InputError("That file is a scene, with nothing to choose.")
    return screen.remember("attempt", importing, lambda: _attempt(table, selection), is_large)


def _attempt(table: tables.Table, selection: Selection, asked: bool = False) -> Attempt:
    """Where the table needs a choice, take its suggestion, for the dialog to show."""
    try:
        imported = tables.to_scene(table, selection)
    except ChoiceNeeded as choice:
        if choice.suggestion != selection:
            return _attempt(table, choice.suggestion, asked=True)
        return Attempt(table, selection, choice, asked)
    except InputError as error:
        return Attempt(table, selection, error, asked)
    return Attempt(table, imported.selection, imported, asked)


def dialog(state: State[Any], screen: Screen) -> Dialog | None:
    """The table's first rows, the choices, and what they give."""
    if state.view.importing is None:
        return None
    importing = _current(state.view.importing, screen)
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


def _choices(importing: Attempt) -> list[Widget]:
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
