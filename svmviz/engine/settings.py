"""The handlers that change the view or the lecturer's switches, and never the work."""

from typing import Any

import numpy as np

from svmviz.engine.export_settings import Exporting
from svmviz.engine.lesson import Handler
from svmviz.engine.screen import Screen
from svmviz.engine.state import State, changed
from svmviz.figure import view
from svmviz.model.scene import Box, Name, Overlay
from svmviz.model.text import Notation


def set_view(state: State[Any], box: Box | None, screen: Screen) -> State[Any]:
    """None fits the points."""
    return state.with_scene(state.scene.with_display(view=box))


def zoom(state: State[Any], factor: float, screen: Screen) -> State[Any]:
    return set_view(state, view.zoom(screen.view(state.scene), factor), screen)


def after_undo(state: State[Any], _: None, screen: Screen) -> State[Any]:
    """Undo leaves the view, unless it brings back points of which none would be seen."""
    box, X = np.array(screen.view(state.scene)), state.scene.places
    is_seen = ((box[::2] <= X) & (box[1::2] >= X)).all(axis=1)
    return state if is_seen.any() or not len(X) else set_view(state, None, screen)


def show(state: State[Any], value: tuple[Overlay, bool], screen: Screen) -> State[Any]:
    overlay, on = value
    others = set(state.view.overlays) - {overlay}
    return state.with_view(overlays=sorted(others | {overlay} if on else others))


def embed_control(state: State[Any], value: tuple[Name, bool], screen: Screen) -> State[Any]:
    name, is_wanted = value
    others = set(state.view.left_out) - {name}
    return state.with_view(left_out=sorted(others if is_wanted else others | {name}))


def close_dialog(state: State[Any], _: None, screen: Screen) -> State[Any]:
    return state.with_view(dialog="")


def hide_answer(state: State[Any], hidden: bool, screen: Screen) -> State[Any]:
    """The only way to show an answer that was hidden."""
    return state.with_switches(hidden=hidden)


def set_presenter(state: State[Any], presenter: bool, screen: Screen) -> State[Any]:
    return state.with_switches(presenter=presenter)


def set_notation(state: State[Any], notation: Notation, screen: Screen) -> State[Any]:
    return state.with_switches(notation=notation)


def _view_setter(name: str) -> Handler:
    def handler(state: State[Any], value: Any, screen: Screen) -> State[Any]:
        return state.with_view(**{name: value})

    return handler


def _export_setter(name: str) -> Handler:
    def handler(state: State[Any], value: Any, screen: Screen) -> State[Any]:
        return state.with_view(exporting=changed(state.view.exporting, {name: value}))

    return handler


SETTINGS: dict[str, Handler] = {
    "view": set_view,
    "zoom": zoom,
    "restored": after_undo,
    "show": show,
    "embed_control": embed_control,
    "close": close_dialog,
    "hide": hide_answer,
    "presenter": set_presenter,
    "notation": set_notation,
    **{name: _view_setter(name) for name in ("label", "snap", "first_row", "dialog", "camera")},
    **{name: _export_setter(name) for name in Exporting.__struct_fields__},
}
