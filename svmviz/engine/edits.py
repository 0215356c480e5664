"""What gestures do to a scene. Each handler takes the state, the event's value and the screen."""

from decimal import Decimal
from typing import Any

from msgspec.structs import asdict

from svmviz.engine.lesson import Handler
from svmviz.engine.screen import Screen
from svmviz.engine.settings import set_view
from svmviz.engine.state import State
from svmviz.explain import table
from svmviz.figure import view
from svmviz.model import datasets, presets
from svmviz.model.checking import checked
from svmviz.model.display import Source
from svmviz.model.limits import MAX_COORDINATE, InputError
from svmviz.model.parameters import PARAMETERS
from svmviz.model.scene import Scene

PIXELS_A_CELL = 60  # about; a point that does not snap to the grid is rounded to a pixel


def place(state: State[Any], screen: Screen, x: float, y: float) -> tuple[float, float]:
    """The pointer's position as short decimals: on the grid if snapping is on, else to about a pixel."""
    across, up = view.grid_steps(state.scene, screen.view(state.scene))
    if not state.view.snap:
        across, up = view.round_step(across / PIXELS_A_CELL), view.round_step(up / PIXELS_A_CELL)
    return _rounded(x, across), _rounded(y, up)


def in_same_view(state: State[Any], scene: Scene) -> State[Any]:
    """An edit of the points, under which the view must not jump."""
    return state.with_scene(scene).with_view(box=view.home(state.scene))


def add(state: State[Any], value: tuple[float, float, bool], screen: Screen) -> State[Any]:
    x, y, other_class = value
    scene, label = state.scene, -state.view.label if other_class else state.view.label
    state = in_same_view(state, scene.with_point_added(place(state, screen, x, y), label))
    return state.with_selected(scene.n)


def add_at_centre(state: State[Any], other_class: bool, screen: Screen) -> State[Any]:
    left, right, bottom, top = screen.view(state.scene)
    return add(state, ((left + right) / 2, (bottom + top) / 2, other_class), screen)


def move(state: State[Any], value: tuple[int, float, float], screen: Screen) -> State[Any]:
    i, x, y = value
    moved = state.scene.with_point_moved(i, place(state, screen, x, y))
    return select(in_same_view(state, moved), i, screen)


def select(state: State[Any], i: int | None, screen: Screen) -> State[Any]:
    """The table turns to the selected point's row."""
    return state.with_selected(i).with_view(first_row=state.view.first_row if i is None else i)


def flip(state: State[Any], _: None, screen: Screen) -> State[Any]:
    scene, i = state.scene, state.selected
    if i is None or not scene.model.is_classifier:
        return state
    return state.with_scene(scene.with_label(i, -scene.labels[i]))


def delete(state: State[Any], i: int | None, screen: Screen) -> State[Any]:
    """Point i, or else the selected one."""
    if (i := state.selected if i is None else i) is None:
        return state
    return in_same_view(state, state.scene.without_point(i)).with_selected(None)


def clear(state: State[Any], _: None, screen: Screen) -> State[Any]:
    """No points, and the same model. The old points' names and view go with them."""
    empty = Scene(model=state.scene.model, dimension=state.scene.dimension)
    return state.with_new_scene(empty.with_display(overlays=state.view.overlays))


def type_cell(state: State[Any], value: tuple[int, int, str], screen: Screen) -> State[Any]:
    """A coordinate, a label or a weight, typed in the table. The view follows a point that leaves it."""
    (i, column, text), (left, right, bottom, top) = value, screen.view(state.scene)
    state = in_same_view(state, table.with_cell(state.scene, i, column, text))
    x, y = state.scene.places[i]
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
    source = checked(
        asdict(scene.source or Source(datasets.names(scene)[0])) | dict([value]),
        Source,
        "generator's setting",
    )
    scene = presets.generated(source, scene).with_display(view=None, axes=None, classes=None)
    return state.with_new_scene(scene)


def _model_setter(name: str) -> Handler:
    def handler(state: State[Any], value: Any, screen: Screen) -> State[Any]:
        return state.with_scene(state.scene.with_model(**{name: value}))

    return handler


def _converter(name: str) -> Handler:
    """For a change that the rest of the scene may not survive. The user is told what went."""

    def handler(state: State[Any], value: Any, screen: Screen) -> State[Any]:
        before, after = state.scene, state.scene.converted(**{name: value})
        if lost := [part for part, had in _parts(before).items() if had and not _parts(after)[part]]:
            screen.outbox.say(f"This model has no {' or '.join(lost)}. Undo brings back what was there.")
        return state.with_scene(after)

    return handler


def _parts(scene: Scene) -> dict[str, bool]:
    return {
        "labels": bool(scene.labels),
        "second coordinate": bool(scene.places[:, 1].any()),
        "weights": scene.is_weighted,
        "test points": scene.test is not None,
        "squared slack": scene.model.is_squared,
    }


def _rounded(x: float, step: float) -> float:
    inside, exact_step = min(max(x, -MAX_COORDINATE), MAX_COORDINATE), Decimal(repr(step))
    return float(round(Decimal(inside) / exact_step) * exact_step)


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
    **{name: _converter(name) for name in ("form", "kernel", "dimension")},
    **{name: _model_setter(name) for name in ("offset", "loss", "map", *PARAMETERS)},
}
