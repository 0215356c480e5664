"""State as text: in the browser, which keeps its three parts apart, and in a link, which holds all three.

Both are a scene's JSON with two more keys, `options` and `controls`, so whatever reads scenes reads them.
"""

import dataclasses
from typing import TYPE_CHECKING, Any

import msgspec

from svmviz.engine.export_settings import Exporting
from svmviz.engine.protocol import Parts
from svmviz.engine.state import State, Switches, View, Work
from svmviz.model.scene import Scene, checked, parse_json

if TYPE_CHECKING:
    from svmviz.engine.pages import Page, Step

Json = dict[str, Any]

_NOT_WORK = ("view", "overlays", "hide_answer", "notation")  # of a scene's display
_LINKED_VIEW = ("label", "snap", "first_row", "camera")


class Place(msgspec.Struct, omit_defaults=True):
    """The work's share of `controls`."""

    step: str | int = 0  # a number, in the links of release 0.1
    selected: int | None = None
    mine: bool = False
    edition: int = 0
    parked: dict[str, str] = {}


def to_link(state: State[Any]) -> Json:
    """What a link holds: the picture as it is on screen, without the work on other steps."""
    work, view = state.work, msgspec.to_builtins(state.view)
    controls = msgspec.to_builtins(Place(work.step or 0, work.selected, work.mine))
    controls |= {name: view[name] for name in _LINKED_VIEW if name in view} | view.get("exporting", {})
    if state.switches.presenter:
        controls["presenter"] = True
    return _document(state.scene.to_dict(), work, controls)


def step_of_link(page: "Page", document: Any) -> "Step":
    """The step at which a link opens."""
    return page.find(_place(document).step) or page.steps[0]


def from_link(step: "Step", document: Any) -> State[Any]:
    """The state in a link, its switches included."""
    work, controls = _work(step, document), document.get("controls", {})
    display = work.scene.display
    view = {name: controls[name] for name in _LINKED_VIEW if name in controls}
    switches = {"hidden": display.hide_answer, "notation": display.notation}
    state = State(work).with_scene(work.scene)
    state = state.with_view(**view, exporting=checked(controls, Exporting, "link"))
    state = state.with_switches(**switches, presenter=controls.get("presenter", False))
    if not controls and work.scene.points != step.start.scene.points:  # as `svmviz link` makes them
        return state.with_work(mine=True)
    return state


def to_parts(state: State[Any], step: "Step") -> Parts:
    """What the browser keeps."""
    return Parts(work_text(state.work, step), _text(state.view), _text(state.switches))


def from_parts(page: "Page", parts: Parts) -> State[Any]:
    """The state that the browser sent. Where it has no work on this page yet, the page's first."""
    switches = _part(parts.switches, Switches)
    document = parse_json(parts.work, "work") if parts.work else None
    place = _place(document) if document else Place("first")
    step = page.find(place.step)
    if document is None or step is None or place.edition not in (0, step.edition):
        start = (step or page.steps[0]).start
        return dataclasses.replace(start, switches=switches.joined(start.scene))
    view = step.start.view if parts.view is None else _part(parts.view, View)
    return State(_work(step, document), view, switches)


def work_text(work: Work[Any], step: "Step") -> str:
    """The work alone, which is what undo keeps."""
    scene = work.scene.to_dict()
    display = {name: value for name, value in scene.pop("display", {}).items() if name not in _NOT_WORK}
    place = Place(work.step or 0, work.selected, work.mine, step.edition, work.parked)
    return _text(_document(scene | {"display": display}, work, msgspec.to_builtins(place)))


def _document(scene: Json, work: Work[Any], controls: Json) -> Json:
    document = scene | {"options": msgspec.to_builtins(work.options), "controls": controls}
    return {key: part for key, part in document.items() if part != {}}


def _work(step: "Step", document: Any) -> Work[Any]:
    scene, lesson, place = Scene.from_dict(document), step.lesson, _place(document)
    options = checked(document.get("options", {}), lesson.options, "page's state")
    scene = lesson.adopt(scene) if lesson.adopt else scene
    return Work(scene, options, step.name, place.selected, place.mine, place.parked)


def _place(document: Any) -> Place:
    controls = document.get("controls", {}) if isinstance(document, dict) else {}
    return checked(controls, Place, "page's state")


def _part(text: str | None, kind: Any) -> Any:
    return checked(msgspec.json.decode(text), kind, "page's state") if text else kind()


def _text(value: Any) -> str:
    return msgspec.json.encode(value).decode()
