"""The buttons and menus above the stage, and the lesson's steps beside it."""

from typing import Any

from svmviz.engine.page import Page
from svmviz.engine.state import State
from svmviz.engine.widgets import Button, Choice, Field, Group, Menu, Slider, Switch, Text, Widget
from svmviz.figure.plane import class_names
from svmviz.model import presets
from svmviz.model.datasets import GENERATORS
from svmviz.model.scene import Source

_OVERLAYS = {
    "size": "marker size by $α$",
    "numbers": "point numbers",
    "alphas": "$α$ labels",
    "slack": "slack segments",
    "w": "the arrow $w$ (linear)",
    "width": "the margin's width (linear)",
}
_HELP = (
    "Click empty space to add a point; Shift adds the other class. Drag a point to move it, and right-click "
    "to delete it. Drag empty space to pan; pinch or Ctrl + wheel to zoom.",
    "Keys, in the plot: N and P select a point, arrows move it, F flips it, Delete removes it, Enter adds "
    "one. With none selected, arrows pan. + and − zoom, 0 fits. Ctrl + Z undoes, Ctrl + Y redoes.",
)


def editing_tools(state: State[Any], has_overlays: bool = True) -> list[Widget | None]:
    """The tools of a page whose points can be edited."""
    scene, nothing_selected = state.scene, state.selected is None
    classes = [(1, "● +1"), (-1, "■ −1")]
    names = [
        Text(f"{sign}: {class_names(scene)[y]}", "small") for y, sign in classes if scene.display.classes
    ]
    overlays = [
        Switch("show", label, name in scene.display.overlays, name) for name, label in _OVERLAYS.items()
    ]
    return [
        Choice("label", "Class to add", state.controls.label, classes, "bare"),
        Button("flip", "Flip", disabled=nothing_selected),
        Button("delete", "Delete", disabled=nothing_selected),
        Button("clear", "Clear", disabled=not scene.n),
        Switch("snap", "Snap", state.controls.snap),
        Group(
            [
                Button("zoom", "−", 1.25, title="Zoom out"),
                Button("zoom", "+", 0.8, title="Zoom in"),
                Button("view", "Fit"),
            ],
            "row",
        ),
        Menu("Show", overlays) if has_overlays else None,
        Menu("Data", _data_menu(state)),
        Menu("Help", [*(Text(line) for line in _HELP), *names]),
    ]


def _data_menu(state: State[Any]) -> list[Widget]:
    source = state.scene.source or Source(name="")
    names = [(name, name.upper() if name == "xor" else name) for name in GENERATORS]
    return [
        Text("Examples", "heading"),
        Group([Button("preset", name, name) for name in presets.GALLERY], "row"),
        Text("Generate", "heading"),
        Choice("generate", "Generator", source.name, names, "bare", index="name"),
        Slider("generate", "size", source.n, 4, 400, 2, index="n"),
        Slider("generate", "noise", source.noise, 0, 1, 0.01, index="noise"),
        Slider("generate", "seed", source.seed, 0, 50, 1, index="seed"),
        Text("Your own", "heading"),
        Group([Button("@open", "Open a file…"), Button("save", "Save the scene", "json")], "row"),
        Field("paste", "Or paste a table, a scene or a link", lines=3),
        Text("Files: a scene, an exported SVG or PNG, CSV, TSV, plain text, LIBSVM or xlsx.", "small"),
    ]


def common_tools(state: State[Any]) -> Group:
    """Undo, the link and the lecturer's switches, which every page has."""
    notation = [("w", "w, b"), ("beta", "β, β₀")]
    lecture = [
        Switch("presenter", "Presenter view", state.controls.presenter),
        Switch("hide", "Hide the answer", state.hidden),
        Choice("notation", "Notation", state.scene.display.notation, notation),
    ]
    return Group(
        [
            Button("hide", "Reveal", False, "primary") if state.hidden else None,
            Button("@undo", "↶", title="Undo"),
            Button("@redo", "↷", title="Redo"),
            Menu("Lecture", lecture),
            Button("@link", "Copy link"),
        ],
        "row",
    )


def steps(page: Page, state: State[Any]) -> Group:
    """The lesson's steps, with the current one's prose unless the view is the presenter's."""
    controls, step = state.controls, page.steps[state.controls.step]
    titles = [(i, s.title) for i, s in enumerate(page.steps)]
    prose = (
        [] if controls.presenter else [Text(step.do, "try"), None if state.hidden else Text(step.why, "why")]
    )
    return Group([Choice("step", "Step", controls.step, titles, "steps"), *prose])


def scene_switch(state: State[Any]) -> Menu:
    """Between the step's example and the user's own scene."""
    whose = "This is your scene. Edits here show in the playground too." if state.controls.mine else ""
    return Menu(
        "My scene" if state.controls.mine else "Example",
        [
            Text(whose or "This is the step's example. Your own scene is safe in the playground.", "small"),
            Button("step", "Load this step's example", state.controls.step),
            Button("@fetch", "Bring my scene here"),
            Button("@carry", "Take this scene to the playground"),
        ],
    )
