"""The buttons and menus above the stage."""

from typing import Any

from svmviz.engine.state import State
from svmviz.engine.widgets import Button, Choice, Field, Group, Menu, Slider, Switch, Text, Widget
from svmviz.figure.points import class_names
from svmviz.model import datasets, presets
from svmviz.model.scene import Source

_OVERLAYS = {
    "size": "marker size by $α$",
    "numbers": "point numbers",
    "alphas": "$α$ labels",
    "slack": "slack segments",
    "w": "the arrow $w$ (linear)",
    "width": "the margin's width (linear)",
}
_FILES = (
    "Files: a scene, an exported SVG or PNG, or a table as text, xlsx, JSON, LIBSVM, ARFF, NumPy or MATLAB. "
    "If the labels have a file of their own, open both together."
)
_HELP = (
    "Click empty space to add a point; Shift adds the other class. Drag a point to move it, and right-click "
    "to delete it. Drag empty space to pan; pinch or Ctrl + wheel to zoom.",
    "Keys, in the plot: N and P select a point, arrows move it, F flips it, Delete removes it, Enter adds "
    "one. With none selected, arrows pan. + and − zoom, 0 fits. Ctrl + Z undoes, Ctrl + Y redoes.",
)


def editing_tools(state: State[Any], has_overlays: bool = True) -> list[Widget | None]:
    """The tools of a page whose points can be edited."""
    scene, nothing_selected = state.scene, state.selected is None
    classes = [(1, "● +1"), (-1, "■ −1")] if scene.model.is_classifier else []
    names = [
        Text(f"{sign}: {class_names(scene)[y]}", "small") for y, sign in classes if scene.display.classes
    ]
    overlays = [
        Switch("show", label, name in scene.display.overlays, name) for name, label in _OVERLAYS.items()
    ]
    return [
        Choice("label", "Class to add", state.view.label, classes, "bare") if classes else None,
        Button("flip", "Flip", disabled=nothing_selected) if classes else None,
        Button("delete", "Delete", disabled=nothing_selected),
        Button("clear", "Clear", disabled=not scene.n),
        Group(
            [
                Button("zoom", "−", 1.25, title="Zoom out"),
                Button("zoom", "+", 0.8, title="Zoom in"),
                Button("view", "Fit"),
            ],
            "row",
        ),
        Menu(
            "Show", [Switch("snap", "Snap to the grid", state.view.snap), *(overlays if has_overlays else [])]
        ),
        Menu("Data", _data_menu(state)),
        Menu("Help", [*map(Text, _HELP), *names, Group([Button("dialog", "Glossary", "glossary")], "row")]),
    ]


def _data_menu(state: State[Any]) -> list[Widget | None]:
    source = state.scene.source or Source(name="")
    names = [(name, name.upper() if name == "xor" else name) for name in datasets.names(state.scene)]
    test_file = Button("@open", "Open test points…", "test") if state.scene.model.is_classifier else None
    of_the_step = [
        Button("example", "Load this step's example"),
        Button("@to_playground", "Take this scene to the playground"),
    ]
    return [
        Group(of_the_step, "row") if state.work.step else None,
        Text("Examples", "heading"),
        Group([Button("preset", name, name) for name in presets.GALLERY], "row"),
        Text("Generate", "heading"),
        Choice("generate", "Generator", source.name, names, "bare", index="name"),
        Slider("generate", "size", source.n, 4, 400, 2, index="n"),
        Slider("generate", "noise", source.noise, 0, 1, 0.01, index="noise"),
        Slider("generate", "seed", source.seed, 0, 50, 1, index="seed"),
        Text("Your own", "heading"),
        Group([Button("@open", "Open a file…"), test_file, Button("save", "Save the scene", "json")], "row"),
        Field("paste", "Or paste a table, a scene or a link", lines=3),
        Text(_FILES, "small"),
    ]


def common_tools(state: State[Any]) -> Group:
    """Undo, the link and the lecturer's switches, which every page has."""
    notation = [("w", "w, b"), ("beta", "β, β₀")]
    lecture = [
        Switch("presenter", "Presenter view", state.switches.presenter),
        Switch("hide", "Hide the answer", state.hidden),
        Choice("notation", "Notation", state.switches.notation, notation),
        Group([Button("dialog", "Add to my lecture", "block"), Button("dialog", "Embed…", "embed")], "row"),
    ]
    return Group(
        [
            reveal_button(state),
            Button("@undo", "↶", title="Undo"),
            Button("@redo", "↷", title="Redo"),
            Menu("Lecture", lecture),
            Button("@link", "Copy link"),
        ],
        "row",
    )


def reveal_button(state: State[Any]) -> Button | None:
    """There while the answer is hidden."""
    return Button("hide", "Reveal", False, "primary") if state.hidden else None
