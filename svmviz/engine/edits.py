"""What gestures do to a scene. Each handler takes the state, the event's value and the screen."""

from decimal import Decimal
from typing import Any, Literal

from msgspec.structs import asdict, replace

from svmviz.engine.lesson import Handler
from svmviz.engine.screen import Screen
from svmviz.engine.settings import set_view
from svmviz.engine.state import State
from svmviz.figure import view
from svmviz.model import presets
from svmviz.model.forms import SYMBOL
from svmviz.model.limits import MAX_COORDINATE, InputError
from svmviz.model.scene import Point, Scene, Source, checked
from svmviz.model.text import typed_number


def place(state: State[Any], screen: Screen, x: float, y: float) -> Point:
    """The pointer's position as short decimals: on the grid if snapping is on, else to about a pixel."""
    box = screen.view(state.scene)
    step = Decimal(
        repr(view.grid_step(box) if state.view.snap else view.round_step(view.grid_step(box) / 60))
    )
    x, y = (float(round(Decimal(min(max(v, -MAX_COORDINATE), MAX_COORDINATE)) / step) * step) for v in (x, y))
    return x, y


def with_points(state: State[Any], points: tuple[Point, ...], labels: tuple[int, ...]) -> State[Any]:
    """Other points in the same view, which must not jump under the pointer."""
    scene = state.scene
    display = replace(scene.display, view=scene.display.view or view.fit(scene.X))
    return state.with_scene(replace(scene, points=points, labels=labels, display=display))


def add(state: State[Any], value: tuple[float, float, bool], screen: Screen) -> State[Any]:
    x, y, other_class = value
    scene, label = state.scene, -state.view.label if other_class else state.view.label
    state = with_points(state, (*scene.points, place(state, screen, x, y)), (*scene.labels, label))
    return state.with_selected(scene.n)


def add_at_centre(state: State[Any], other_class: bool, screen: Screen) -> State[Any]:
    left, right, bottom, top = screen.view(state.scene)
    return add(state, ((left + right) / 2, (bottom + top) / 2, other_class), screen)


def move(state: State[Any], value: tuple[int, float, float], screen: Screen) -> State[Any]:
    i, x, y = value
    points = _with_item(state.scene.points, i, place(state, screen, x, y))
    return select(with_points(state, points, state.scene.labels), i, screen)


def select(state: State[Any], i: int | None, screen: Screen) -> State[Any]:
    return state.with_selected(i).with_view(first_row=state.view.first_row if i is None else i)


def flip(state: State[Any], _: None, screen: Screen) -> State[Any]:
    if (i := state.selected) is None:
        return state
    scene = state.scene
    return with_points(state, scene.points, _with_item(scene.labels, i, -scene.labels[i]))


def delete(state: State[Any], i: int | None, screen: Screen) -> State[Any]:
    """Point i, or else the selected one."""
    if (i := state.selected if i is None else i) is None:
        return state
    points, labels = _with_item(state.scene.points, i), _with_item(state.scene.labels, i)
    return with_points(state, points, labels).with_selected(None)


def clear(state: State[Any], _: None, screen: Screen) -> State[Any]:
    """An empty plane with the same model. The old points' names and view go with them."""
    return state.with_new_scene(Scene(model=state.scene.model).with_display(overlays=state.view.overlays))


def type_cell(state: State[Any], value: tuple[int, Literal[1, 2, 3], str], screen: Screen) -> State[Any]:
    """A coordinate or a label, typed in the table."""
    (i, column, text), scene = value, state.scene
    number = typed_number(text)
    if column == 3:
        if number not in (1, -1):
            raise InputError(f"A label must be +1 or -1, not {text}.")
        return with_points(state, scene.points, _with_item(scene.labels, i, int(number)))
    x, y = _with_item(scene.points[i] if 0 <= i < scene.n else (), column - 1, number)
    state = with_points(state, _with_item(scene.points, i, (x, y)), scene.labels)
    left, right, bottom, top = screen.view(scene)
    return state if left < x < right and bottom < y < top else set_view(state, None, screen)


def set_title(state: State[Any], title: str, screen: Screen) -> State[Any]:
    return state.with_scene(state.scene.with_display(title=title))


def load_preset(state: State[Any], name: str, screen: Screen) -> State[Any]:
    if name not in presets.GALLERY:
        raise InputError("There is no such example.")
    return state.with_new_scene(presets.GALLERY[name])


def generate(state: State[Any], value: tuple[str, Any], screen: Screen) -> State[Any]:
    """New points, after a change to one field of the generator's call."""
    scene = state.scene
    source = checked(asdict(scene.source or Source()) | dict([value]), Source, "generator's setting")
    scene = presets.generated(source, scene).with_display(view=None, axes=None, classes=None)
    return state.with_new_scene(scene)


def _set_model(name: str) -> Handler:
    def handler(state: State[Any], value: Any, screen: Screen) -> State[Any]:
        return state.with_scene(state.scene.with_model(**{name: value}))

    return handler


def _with_item(items: tuple[Any, ...], i: int, *replacement: Any) -> tuple[Any, ...]:
    """The items with the i-th replaced, or removed."""
    if not 0 <= i < len(items):
        raise InputError("That point no longer exists.")
    return (*items[:i], *replacement, *items[i + 1 :])


EDITS: dict[str, Handler] = {
    "add": add,
    "add_at_centre": add_at_centre,
    "move": move,
    "select": select,
    "flip": flip,
    "delete": delete,
    "clear": clear,
    "cell": type_cell,
    "title": set_title,
    "preset": load_preset,
    "generate": generate,
    **{name: _set_model(name) for name in ("form", "offset", "kernel", *SYMBOL)},
}
