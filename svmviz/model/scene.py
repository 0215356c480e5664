"""A scene is the whole input: points, labels, the model, and how to show them."""

import json
from typing import Any, Self

import msgspec
import numpy as np
from msgspec.structs import replace
from numpy.typing import ArrayLike

from svmviz.model import arrays, conversion, estimators
from svmviz.model.arrays import LabelValues
from svmviz.model.checking import checked as checked
from svmviz.model.checking import parse_json as parse_json
from svmviz.model.checking import quoted, require
from svmviz.model.contents import Contents
from svmviz.model.display import Box as Box
from svmviz.model.display import Display as Display
from svmviz.model.display import Name as Name
from svmviz.model.display import Overlay as Overlay
from svmviz.model.display import Source as Source
from svmviz.model.limits import InputError
from svmviz.model.points import Point as Point
from svmviz.model.points import Test, read_labels, read_points, read_weights, weights_to_json
from svmviz.model.svm import Model as Model
from svmviz.model.svm import implied_form as implied_form

VERSION = 1


class Scene(Contents, frozen=True):
    """Points, their labels ±1 where the model has any, and the model.

    Numbers mean what was written: 0.1 is 1/10, and "2/9" is 2/9. A scene never changes: each `with_…`
    gives a checked copy. Make one with `from_arrays`, `from_estimator` or `from_json`.
    """

    # Copies

    def with_model(self, **changes: Any) -> Self:
        """A copy with the model changed. It takes the model's keywords, as in `from_arrays`.

        >>> scene.with_model(C="2/9", kernel="rbf", gamma=2)
        """
        return replace(self, model=self.model.changed(**arrays.resolved(changes, self.X)))

    def converted(self, dimension: int | None = None, **changes: Any) -> Self:
        """As `with_model`, but whatever the new model or dimension cannot take is dropped or converted."""
        return conversion.converted(self, dimension, changes)

    def with_display(self, **changes: Any) -> Self:
        """A copy with fields of `Display` changed."""
        fields = msgspec.structs.asdict(self.display) | changes
        return replace(self, display=checked(fields, Display, "display"))

    def with_points(self, X: ArrayLike, y: ArrayLike = (), weights: ArrayLike | None = None) -> Self:
        """A copy with other points, and their labels and weights if they have any."""
        return replace(self, points=read_points(X), labels=read_labels(y), weights=read_weights(weights))

    def with_weights(self, weights: ArrayLike | None) -> Self:
        """A copy with a weight for each point, or with none."""
        return replace(self, weights=read_weights(weights))

    def with_test(self, X: ArrayLike, y: ArrayLike) -> Self:
        """A copy with these test points, and their labels ±1."""
        return replace(self, test=Test.of(X, y))

    def without_test(self) -> Self:
        return replace(self, test=None)

    def with_point_added(self, place: Point, label: int = 1) -> Self:
        """A copy with one more point, of weight 1, at a place in the picture."""
        return replace(
            self,
            points=(*self.points, self._point_at(place)),
            labels=(*self.labels, label) if self.model.is_classifier else (),
            weights=None if self.weights is None else (*self.weights, 1.0),
        )

    def with_point_moved(self, i: int, place: Point) -> Self:
        _check_index(i, self.n)
        return replace(self, points=self._points.moved(i, self._point_at(place)))

    def with_label(self, i: int, label: int) -> Self:
        self.model.check_takes("labels", lambda form: form.task == "classification")
        return replace(self, labels=_with_item(self.labels, i, label))

    def with_weight(self, i: int, weight: float) -> Self:
        return self.with_weights(_with_item(self.weights or (1.0,) * self.n, i, weight))

    def without_point(self, i: int) -> Self:
        _check_index(i, self.n)
        return self.subset(np.arange(self.n) != i)

    def subset(self, chosen: ArrayLike) -> Self:
        """A copy with only the points that a mask or a list of indices chooses."""
        kept = self._indices(chosen)
        return replace(
            self,
            points=tuple(self.points[i] for i in kept),
            labels=self.labels and tuple(self.labels[i] for i in kept),
            weights=self.weights and tuple(self.weights[i] for i in kept),
        )

    def held_out(self, chosen: ArrayLike) -> Self:
        """A copy in which the chosen points are the test points."""
        test = self.subset(chosen)
        rest = np.delete(np.arange(self.n), self._indices(chosen))
        return self.subset(rest).with_test(test.points, test.labels)

    def _indices(self, chosen: ArrayLike) -> list[int]:
        return np.arange(self.n)[np.asarray(chosen)].tolist() if np.size(chosen) else []

    def _point_at(self, place: Point) -> Point:
        return read_points([place])[0][: self._coordinates.shape[1]]

    # Reading and writing

    @classmethod
    def from_arrays(
        cls,
        X: ArrayLike,
        y: ArrayLike | None = None,
        weights: ArrayLike | None = None,
        test: tuple[ArrayLike, ArrayLike] | None = None,
        **model: Any,
    ) -> Self:
        """A scene from arrays, lists or DataFrames.

        X: n × 2 points, or n numbers on a line. A DataFrame's column names become the axes' names.
        y: any two labels, of which the later in sorted order is +1; or a regression's targets.
        weights: one positive number a point.
        test: the X and y of points that are judged, and never fitted.
        model: `form`, `C`, `lam`, `nu`, `epsilon`, `offset`, `loss`, `class_weights`, `kernel`, `gamma`,
            `degree`, `coef0` and `map`. A parameter alone chooses its form, and `C=inf` the hard margin.

        >>> Scene.from_arrays([[0, 0], [2, 1]], ["no", "yes"], C=10, kernel="rbf", gamma="scale")
        """
        parts = arrays.parts(X, y, model)
        parts["display"] = checked(parts["display"], Display, "display")
        scene = cls(**parts, weights=read_weights(weights))
        if test is None:
            return scene
        if not isinstance(test, tuple | list) or len(test) != 2:
            raise InputError("test must be a pair: the test points, and their labels.")
        scene.model.check_takes("test points", lambda form: form.task == "classification")
        return scene.with_test(
            arrays.inputs(test[0], "test point"), arrays.signs(test[1], scene.label_values)
        )

    @classmethod
    def from_estimator(
        cls, estimator: Any, X: ArrayLike, y: ArrayLike | None = None, sample_weight: ArrayLike | None = None
    ) -> Self:
        """The problem that a scikit-learn estimator would solve on this data.

        estimator: an SVC, NuSVC, LinearSVC, SVR or OneClassSVM, fitted or not. A setting that svmviz cannot
            honour is refused by name.
        X, y, sample_weight: as for the estimator's `fit`.

        >>> Scene.from_estimator(SVC(C=10), X, y)
        """
        return cls.from_arrays(
            X, y, sample_weight, **estimators.keywords(estimator, sample_weight is not None)
        )

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        """The scene in a JSON document.

        >>> Scene.from_json(Path("scene.json").read_text())
        """
        return cls.from_dict(parse_json(text, "scene"))

    @classmethod
    def from_dict(cls, fields: Any) -> Self:
        """The scene in parsed JSON. Nothing that decides the answer may be left to a default."""
        require(fields, "scene", "version")
        if fields["version"] not in (VERSION, str(VERSION)):
            version = quoted(fields["version"]).strip('"')
            raise InputError(f"This svmviz reads scenes of version {VERSION}, not version {version}.")
        require(fields, "scene", "points", "model")
        model = Model.from_dict(fields["model"])
        if model.is_classifier:
            require(fields, "scene", "labels")
        return cls(
            read_points(fields["points"]),
            read_labels(fields.get("labels", ())),
            model,
            checked(fields.get("display", {}), Display, "display"),
            None if fields.get("source") is None else checked(fields["source"], Source, "source"),
            read_weights(fields.get("weights")),
            None if fields.get("test") is None else Test.from_dict(fields["test"]),
            1 if fields.get("dimension") == 1 else 2,
            checked(fields.get("label_values"), LabelValues | None, "list of label values"),  # type: ignore[arg-type]
        )

    def to_dict(self) -> dict[str, Any]:
        """The scene as JSON values."""
        fields: dict[str, Any] = {"version": VERSION, "points": self._points.to_json()}
        if self.model.is_classifier:
            fields["labels"] = self.labels
        if self.label_values:
            fields["label_values"] = self.label_values
        if self.weights is not None:
            fields["weights"] = weights_to_json(self.weights)
        if not self.n and self._coordinates.shape[1] == 1:
            fields["dimension"] = 1
        fields["model"] = self.model.to_dict()
        extras = {
            "test": self.test and self.test.to_dict(),
            "display": msgspec.to_builtins(self.display),
            "source": msgspec.to_builtins(self.source),
        }
        return fields | {key: part for key, part in extras.items() if part}

    def to_json(self) -> str:
        """The scene as a JSON document, one key a line.

        >>> Path("scene.json").write_text(scene.to_json())
        """
        lines = (f' "{key}": {json.dumps(value)}' for key, value in self.to_dict().items())
        return "{\n" + ",\n".join(lines) + "\n}\n"


def _check_index(i: int, n: int) -> None:
    if not 0 <= i < n:
        raise InputError("That point no longer exists.")


def _with_item(items: tuple[Any, ...], i: int, item: Any) -> tuple[Any, ...]:
    _check_index(i, len(items))
    return (*items[:i], item, *items[i + 1 :])
