"""Which layout draws each picture, and what it needs of the scene."""

from collections.abc import Callable
from dataclasses import replace

from svmviz.engine import panels, toolbar
from svmviz.engine.lesson import Handler
from svmviz.engine.parts import offer_example
from svmviz.engine.screen import Screen
from svmviz.engine.widgets import Frame, Menu
from svmviz.figure.plane import bare
from svmviz.lessons.margins import hulls, own_line, support
from svmviz.lessons.margins.options import MarginState, Picture
from svmviz.lessons.margins.parts import scene_frame
from svmviz.model.scene import Scene

Layout = Callable[[MarginState, Screen], Frame]

_IN_THE_PLANE: dict[Picture, Layout] = {
    "distance": own_line.distance,
    "contest": own_line.contest,
    "scale": own_line.scale,
    "hulls": hulls.hulls,
}
_LAYOUTS: dict[Picture, Layout] = _IN_THE_PLANE | {
    "soft": support.soft,
    "sparsity": support.sparsity,
    "probe": support.probe,
}


def layout(state: MarginState, screen: Screen) -> Frame:
    """The chosen picture, or why this scene has none."""
    scene, picture = state.scene, state.options.picture
    if why_not := _obstacle(scene, picture):
        frame = scene_frame(state, screen, bare(scene, screen.view(scene)), [offer_example(state, why_not)])
    else:
        frame = _LAYOUTS[picture](state, screen)
    model = None if picture in _IN_THE_PLANE else Menu("Model", [panels.model_controls(scene)])
    return replace(frame, tools=[*toolbar.editing_tools(state), model])


def _obstacle(scene: Scene, picture: Picture) -> str:
    if not scene.model.is_classifier:
        return "A margin lies between two classes, and this model has no labels."
    if len(set(scene.labels)) < 2:
        return "A margin needs points of both classes. Click to add some."
    if picture in _IN_THE_PLANE and scene.dimension != 2:
        return "This step draws lines in the plane, and these points have only one coordinate."
    return ""


EVENTS: dict[str, Handler] = {
    "grip": own_line.grip,
    "move_probe": support.move_probe,
    "delete": support.remove,
    "put_back": support.put_back,
}
