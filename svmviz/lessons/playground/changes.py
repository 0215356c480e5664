"""The rest of the model, which is one click away: the task, weights, slack, offset and own features."""

from typing import Any, Literal

from svmviz.engine import panels
from svmviz.engine.lesson import Handler
from svmviz.engine.screen import Screen
from svmviz.engine.widgets import Button, Children, Choice, Group, Menu, Slider, Switch, Text
from svmviz.explain.scale import gamma_misfit
from svmviz.figure.space import has_feature_figure
from svmviz.io.tables.coordinates import Scales
from svmviz.lessons.playground import judge
from svmviz.lessons.playground.options import Playground
from svmviz.model.forms import FORMS
from svmviz.model.kernels import KERNELS
from svmviz.model.parameters import SliderRange
from svmviz.model.scene import Model, Scene
from svmviz.model.text import number

WEIGHTS = SliderRange(0.1, 10, 0.02, log=True)

_DIMENSIONS = [(2, "in the plane"), (1, "on a line")]


def menu(state: Playground) -> Menu:
    """Only what the scene's form can take is offered."""
    scene, model = state.scene, state.scene.model
    tasks = [(model.form if model.is_classifier else Model().form, "two classes")]
    tasks += [(name, other.label) for name, other in FORMS.items() if name not in panels.CLASSIFIERS]
    (typed,) = (name for name, kernel in KERNELS.items() if kernel.has_map)
    features = Switch("hides_features", "Hide the feature space", state.options.hides_features)
    return Menu(
        "More",
        [
            Choice("form", "Task", model.form, tasks),
            None if model.is_regression else Choice("dimension", "Points", scene.dimension, _DIMENSIONS),
            panels.offset_choice(model),
            panels.loss_choice(model),
            Group([Button("kernel", "Type a feature map", typed, disabled=model.kernel.has_map)], "row"),
            features if shows_features(scene) else None,
            *_weights(state),
            *judge.choice(state),
        ],
    )


def shows_features(scene: Scene) -> bool:
    """Whether the features go beside the points: those of a typed map, or any that lift a line."""
    return (scene.model.kernel.has_map or scene.dimension == 1) and has_feature_figure(scene)


def _weights(state: Playground) -> Children:
    scene, i = state.scene, state.selected
    if not scene.model.definition.takes_weights:
        return []
    of_classes = zip(("class +1", "class −1"), scene.model.class_weights or (1, 1), strict=True)
    sliders = [
        Slider("class_weight", name, float(s), *WEIGHTS, index=k) for k, (name, s) in enumerate(of_classes)
    ]
    own = None if i is None else float(scene.weights[i] if scene.weights else 1)
    return [
        Text("Weights, which multiply the price of slack", "heading"),
        *(sliders if scene.model.definition.takes_class_weights else []),
        Text("Select a point to give it a weight of its own.", "small")
        if i is None or own is None
        else Slider("weight", f"point {i + 1}", own, *WEIGHTS, index=i),
        Group([Button("unweighted", "Remove all weights")], "row") if scene.is_weighted else None,
    ]


def scale_advice(scene: Scene, screen: Screen) -> Group | None:
    """Where γ is far from the scale of the points, the two ways to mend that."""
    if screen.settled:  # the advice does not come and go during a gesture
        screen.remember("misfit", (scene.points, scene.model.kernel), lambda: gamma_misfit(scene))
    if (misfit := screen.memory.last("misfit")[1]) is None:
        return None
    cures = [
        Button("gamma", f"Use $γ$ = {number(misfit.gamma)}", misfit.gamma),
        Button("standardise", "Standardise the points") if scene.dimension == 2 else None,
    ]
    return Group([Text(misfit.words, "note"), Group(cures, "row")])


def set_class_weight(state: Playground, value: tuple[Literal[0, 1], Any], screen: Screen) -> Playground:
    k, weight = value
    weights = list(state.scene.model.class_weights or (1.0, 1.0))
    weights[k] = weight
    return state.with_scene(state.scene.with_model(class_weights=None if weights == [1, 1] else weights))


def set_weight(state: Playground, value: tuple[int, Any], screen: Screen) -> Playground:
    return state.with_scene(state.scene.with_weight(*value))


def remove_weights(state: Playground, _: None, screen: Screen) -> Playground:
    return state.with_scene(state.scene.with_weights(None).with_model(class_weights=None))


def standardise(state: Playground, _: None, screen: Screen) -> Playground:
    """Mean 0 and deviation 1 in each coordinate, which suit γ = 1. Test points move in the same way."""
    scene = state.scene
    if scene.dimension != 2 or not scene.n:
        return state
    scales = Scales.of(scene.X)
    scene = scene.with_points(scales.standardised(scene.X), scene.labels, scene.weights)
    if scene.test:
        scene = scene.with_test(scales.standardised(scene.test.X), scene.test.labels)
    axes = scene.display.axes and [f"{name[:180]} (standardised)" for name in scene.display.axes]
    return state.with_scene(scene.with_model(gamma=1).with_display(view=None, axes=axes))


EVENTS: dict[str, Handler] = {
    "class_weight": set_class_weight,
    "weight": set_weight,
    "unweighted": remove_weights,
    "standardise": standardise,
}
