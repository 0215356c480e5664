"""Changing a scene's form or dimension by a button, which must not fail for what is left over."""

from typing import Any, TypeVar

from msgspec.structs import replace

from svmviz.model import feature_maps
from svmviz.model.checking import check_choice
from svmviz.model.contents import Contents
from svmviz.model.display import Display
from svmviz.model.forms import FORMS
from svmviz.model.kernels import KERNELS
from svmviz.model.limits import InputError
from svmviz.model.points import Point, Test
from svmviz.model.svm import Model

S = TypeVar("S", bound=Contents)


def converted(scene: S, dimension: int | None, changes: dict[str, Any]) -> S:
    """The scene under the changed model. Where they can, the points stay where they are drawn."""
    if dimension not in (None, 1, 2):
        raise InputError("Points lie on a line or in the plane: the dimension must be 1 or 2.")
    name = changes.get("form", scene.model.form)
    check_choice("form", name, FORMS)
    is_regression = FORMS[name].task == "regression"
    if is_regression and dimension == 2:
        raise InputError("A regression has one input. Choose another model for points in the plane.")
    old_columns = 2 if scene.model.is_regression else scene.dimension
    columns = 2 if is_regression else dimension or old_columns
    dimension = 1 if is_regression else columns

    model = _model(scene, dimension, changes)
    points = _resized(scene.points, columns)
    if is_regression and old_columns == 1:  # the labels become the targets
        points = tuple((x, float(y)) for (x,), y in zip(scene.points, scene.y, strict=True))
    test = scene.test if model.is_classifier else None
    same_data = model.definition.task == scene.model.definition.task and columns == old_columns
    return replace(
        scene,
        points=points,
        labels=tuple(scene.y.tolist()) if model.is_classifier else (),
        model=model,
        weights=scene.weights if model.definition.takes_weights else None,
        test=test and Test(_resized(test.points, columns), test.labels),
        dimension=dimension,
        label_values=scene.label_values if model.is_classifier else None,
        display=_display(scene.display, model, same_picture=columns == old_columns),
        source=scene.source if same_data else None,
    )


def _model(scene: Contents, dimension: int, changes: dict[str, Any]) -> Model:
    """The changed model, less what its form does not take. What the changes ask for is never dropped."""
    model, form = scene.model, FORMS[changes.get("form", scene.model.form)]
    kernel = changes.get("kernel", model.kernel.name)
    check_choice("kernel", kernel, KERNELS)
    dropped: dict[str, Any] = {}
    if not form.takes_squared_slack:
        dropped["loss"] = "hinge"
    if not form.takes_class_weights:
        dropped["class_weights"] = None
    if not form.takes_offset:
        dropped["offset"] = True
    if KERNELS[kernel].has_map and not _map_suits(scene, dimension):
        dropped["map"] = feature_maps.FIRST_MAP[dimension]
    return model.changed(**dropped | changes)


def _resized(points: tuple[Point, ...], columns: int) -> tuple[Point, ...]:
    """The plane falls onto its first axis, and a line becomes that axis."""
    return tuple((*point, 0.0)[:columns] for point in points)


def _display(display: Display, model: Model, same_picture: bool) -> Display:
    if not same_picture:
        display = replace(display, view=None, axes=None)
    return display if model.is_classifier else replace(display, classes=None)


def _map_suits(scene: Contents, dimension: int) -> bool:
    """Whether the map that the scene's kernel holds is defined on all its points, in this dimension."""
    points = _resized(scene.points + (scene.test.points if scene.test else ()), dimension)
    try:
        features = feature_maps.parse_map(scene.model.kernel.map, dimension)
        feature_maps.check_defined(features, points, "point")
    except InputError:
        return False
    return bool(features)
