"""Opening a user's files, and the events of the dialog in which they choose from a table."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from msgspec.structs import asdict, replace

from svmviz.engine import import_dialog
from svmviz.engine.import_dialog import Attempt
from svmviz.engine.lesson import Handler
from svmviz.engine.screen import Screen
from svmviz.engine.state import State, changed
from svmviz.engine.upload import Importing, Upload
from svmviz.engine.widgets import Dialog
from svmviz.io import tables
from svmviz.io.files import read_file
from svmviz.io.tables import CODE_PAGES, Imported, NoLabel, Selection
from svmviz.io.tables.labels import is_called_label
from svmviz.model.checking import checked
from svmviz.model.limits import InputError
from svmviz.model.scene import Model, Scene
from svmviz.model.text import plural

SMALL_FILE = 50_000  # bytes of plain text; any other file is read in a process of its own

Uploads = Upload | tuple[Upload, ...]


def open_files(state: State[Any], uploads: Uploads, screen: Screen) -> State[Any]:
    """A scene opens at once, and so does a table with one reading."""
    return _open(state, Importing(_one_or_two(uploads), state.scene.model.form), screen)


def open_as_test(state: State[Any], uploads: Uploads, screen: Screen) -> State[Any]:
    """The file's points become the scene's test points."""
    return _open(state, Importing(_one_or_two(uploads), state.scene.model.form, as_test=True), screen)


def paste(state: State[Any], text: str, screen: Screen) -> State[Any]:
    return open_files(state, Upload("", text.encode()), screen) if text.strip() else state


def choose(state: State[Any], value: tuple[str, Any], screen: Screen) -> State[Any]:
    """Change one choice in the dialog."""
    if (importing := state.view.importing) is None:
        return state
    name, choice = value
    if name == "encoding" and str(choice) not in CODE_PAGES:
        raise InputError("That is not one of the encodings on offer.")
    if name in ("form", "encoding"):  # the columns then have other parts or other names
        importing = changed(importing, {name: choice, "selection": {}})
    else:
        selection = _with_choice(_attempt(importing, state.scene, screen).selection, name, choice)
        importing = replace(importing, selection=asdict(selection))
    return state.with_view(importing=importing)


def confirm(state: State[Any], _: None, screen: Screen) -> State[Any]:
    if (importing := state.view.importing) is None:
        return state
    imported = _attempt(importing, state.scene, screen).outcome
    if isinstance(imported, InputError):
        raise imported
    state = state.with_view(importing=None)
    if importing.as_test:
        screen.outbox.say(" ".join([f"Opened {plural(imported.scene.n, 'test point')}.", *imported.notes]))
        return state.with_scene(tables.with_test_points(state.scene, imported.scene))
    screen.outbox.say(" ".join([f"Opened {plural(imported.scene.n, 'point')}.", *imported.notes]))
    return state.with_new_scene(_keeping_the_model(imported.scene, state.scene.model))


def cancel(state: State[Any], _: None, screen: Screen) -> State[Any]:
    return state.with_view(importing=None)


def dialog(state: State[Any], screen: Screen) -> Dialog | None:
    """The import dialog, while it is open."""
    if (importing := state.view.importing) is None:
        return None
    return import_dialog.dialog(importing, _attempt(importing, state.scene, screen), screen)


def _one_or_two(uploads: Uploads) -> tuple[Upload, ...]:
    uploads = (uploads,) if isinstance(uploads, Upload) else uploads
    if len(uploads) not in (1, 2):
        raise InputError(
            "Open one file at a time, or two if one holds the points and the other their labels."
        )
    return uploads


def _open(state: State[Any], importing: Importing, screen: Screen) -> State[Any]:
    content = _content(importing, screen)
    if isinstance(content, Scene):
        if importing.as_test:
            return state.with_scene(tables.with_test_points(state.scene, content))
        return state.with_file(content)
    if not (importing.as_test or state.scene.model.is_classifier):
        classifying = replace(importing, form=Model().form)
        if _is_for_a_classifier(_attempt(classifying, state.scene, screen)):
            return state.with_view(importing=classifying)
    attempt = _attempt(importing, state.scene, screen)
    outcome = attempt.outcome
    if isinstance(outcome, InputError) and not (attempt.asked or isinstance(outcome, NoLabel)):
        raise outcome
    state = state.with_view(importing=importing)
    in_doubt = attempt.asked or content.code_page or isinstance(outcome, InputError)
    if in_doubt or (attempt.needs_standardising and not importing.as_test):
        return state
    return confirm(state, None, screen)


def _is_for_a_classifier(attempt: Attempt) -> bool:
    """Whether the table has a label, whatever is on screen. Of just two columns, 0s and 1s may be values."""
    if not isinstance(attempt.outcome, Imported):
        return False
    table, label = attempt.table, str(attempt.outcome.selection.label)
    return attempt.outcome.scene.dimension == 2 or label not in table.numeric or is_called_label(table, label)


def _content(importing: Importing, screen: Screen) -> Scene | tables.Table:
    """The uploads are read once, and again only by a server that has not seen them."""
    files, encoding = [(upload.data, upload.name) for upload in importing.uploads], importing.encoding

    def read() -> Scene | tables.Table:
        if len(files) == 2:
            return tables.read_pair(files[0], files[1], encoding)
        return read_file(*files[0], encoding)

    return screen.remember("upload", (files, encoding), read, _is_slow(importing))


def _is_slow(importing: Importing) -> bool:
    """A small file that is not plain text may unpack to a large one."""
    return any(len(u.data) > SMALL_FILE or b"\0" in u.data or not u.data.isascii() for u in importing.uploads)


def _attempt(importing: Importing, scene: Scene, screen: Screen) -> Attempt:
    """What the choices give. Where one is missing, the table's suggestion stands in."""
    table, wanted = _content(importing, screen), checked(importing.selection, Selection, "choice")
    if isinstance(table, Scene):
        raise InputError("That file is a scene, with nothing to choose.")
    read: Callable[[Selection], Imported]
    if importing.as_test:
        model, read = scene.model, partial(tables.to_test_points, table, scene=scene)
    else:
        model = Model().changed(form=importing.form)
        read = partial(tables.to_scene, table, model=model)

    def attempt() -> Attempt:
        outcome, selection, missing = tables.following_suggestions(read, wanted)
        return Attempt(table, model, selection, outcome, asked=bool(missing))

    return screen.remember("attempt", (importing, scene), attempt, _is_slow(importing))


def _with_choice(selection: Selection, name: str, choice: Any) -> Selection:
    """The selection after one of the dialog's controls has changed."""
    fields, columns = asdict(selection), selection.columns or ()
    if name in ("x", "y"):
        pair = _with_member((*columns, "", "")[:2], name == "x", choice)
        fields["columns"] = [column for column in pair if column]
        fields |= {role: None for role in ("label", "weights") if fields[role] == choice}
    elif name in ("positive", "negative") and selection.classes:
        fields["classes"] = _with_member(selection.classes, name == "positive", choice)
    else:
        fields[name] = choice
        if name in ("label", "weights") and choice in columns:
            fields["columns"] = None
    if fields["label"] != selection.label:
        fields["classes"] = None
    return checked(fields, Selection, "choice")


def _with_member(pair: tuple[str, ...], is_first: bool, choice: str) -> tuple[str, str]:
    """The pair with one member replaced. Choosing the other member swaps them."""
    first, second = pair
    if choice == (second if is_first else first):
        return second, first
    return (choice, second) if is_first else (first, choice)


def _keeping_the_model(scene: Scene, model: Model) -> Scene:
    """The new points under the model on screen, if it can take them."""
    if model.form == scene.model.form:
        with suppress(InputError):
            return replace(scene, model=model)
    return scene


IMPORTS: dict[str, Handler] = {
    "open": open_files,
    "open_test": open_as_test,
    "paste": paste,
    "choose": choose,
    "import": confirm,
    "cancel": cancel,
}
