"""A scene is the whole input: points, labels, the model, and how to show them."""

import json
import re
from fractions import Fraction
from functools import cached_property
from typing import Annotated, Any, Literal, Self, TypeVar

import msgspec
import numpy as np
from msgspec.structs import replace
from numpy.typing import ArrayLike

from svmviz.model import forms, kernels, limits
from svmviz.model.forms import Form, Template
from svmviz.model.kernels import Array, Kernel
from svmviz.model.limits import InputError, check_range
from svmviz.model.text import Notation, decimal

VERSION = 1

Point = tuple[float, float]
Box = tuple[float, float, float, float]  # left, right, bottom, top
Overlay = Literal["size", "numbers", "alphas", "slack", "w", "width"]
Name = Annotated[str, msgspec.Meta(max_length=limits.MAX_NAME_LENGTH)]
T = TypeVar("T")


class Model(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Which SVM to solve. Of C, lam and nu, only the form's own counts."""

    form: Form = "C"
    C: float = 1.0
    lam: float = 0.1
    nu: float = 0.5
    offset: bool = True
    kernel: Kernel = Kernel()

    def __post_init__(self) -> None:
        check_range("C", self.C, limits.MIN_PARAMETER, limits.MAX_PARAMETER)
        check_range("lam", self.lam, limits.MIN_PARAMETER, limits.MAX_PARAMETER)
        check_range("nu", self.nu, limits.MIN_PARAMETER, 1)

    @property
    def parameters(self) -> dict[str, float]:
        """The parameters in use, by name: the form's, then the kernel's."""
        own = forms.PARAMETER[self.form]
        of_kernel = {name: getattr(self.kernel, name) for name in kernels.PARAMETERS[self.kernel.name]}
        return ({own: getattr(self, own)} if own else {}) | of_kernel

    def changed(self, **changes: Any) -> "Model":
        """A checked copy, from flat keywords: form, C, lam, nu, offset, kernel, gamma, degree, coef0."""
        fields = msgspec.to_builtins(self)
        for name, value in changes.items():
            value = value.item() if isinstance(value, np.generic) else value
            if name in ("kernel", *kernels.PARAMETERS["poly"]):
                fields["kernel"]["name" if name == "kernel" else name] = value
            else:
                fields[name] = value
        return checked(fields, Model, "model")

    def to_dict(self) -> dict[str, Any]:
        """The model's JSON, without unused parameters that are at their defaults."""
        fields, defaults = msgspec.to_builtins(self), msgspec.to_builtins(Model())
        for part, default in ((fields, defaults), (fields["kernel"], defaults["kernel"])):
            for name in forms.SYMBOL.keys() - self.parameters.keys():
                if name in part and part[name] == default[name]:
                    del part[name]
        return fields


class Display(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """How a scene is shown. None of this changes its solution."""

    title: Name = ""
    axes: tuple[Name, Name] | None = None
    classes: tuple[Name, Name] | None = None  # the names of +1 and −1
    view: Box | None = None  # None: fit the points
    overlays: tuple[Overlay, ...] = ()
    hide_answer: bool = False
    notation: Notation = "w"

    def __post_init__(self) -> None:
        for low, high in (self.view[:2], self.view[2:]) if self.view else ():
            reach = max(abs(low), abs(high), 1e-30)
            if not (reach <= 100 * limits.MAX_COORDINATE and high - low > 1e-13 * reach):
                raise InputError(
                    "The view must be [left, right, bottom, top], neither too small nor too far."
                )


class Source(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The call to `datasets.generate` that made the points, so that a fresh sample can be drawn."""

    name: Name = "overlapping"
    n: int = 40
    noise: float = 0.25
    seed: int = 0


class Scene(msgspec.Struct, frozen=True, dict=True):
    """Points with labels ±1, and a model. Numbers mean the decimals as written: 0.1 is 1/10."""

    points: tuple[Point, ...] = ()
    labels: tuple[int, ...] = ()
    model: Model = Model()
    display: Display = Display()
    source: Source | None = None

    def __post_init__(self) -> None:
        if self.n > limits.MAX_POINTS:
            raise InputError(f"{self.n:,} points are more than the limit of {limits.MAX_POINTS:,}.")
        if self.n != len(self.labels):
            raise InputError(f"There are {self.n} points but {len(self.labels)} labels.")
        if strangers := set(self.labels) - {1, -1}:
            raise InputError(f"Labels must be 1 or -1, not {strangers.pop()}.")
        for i, axis in np.argwhere(~(abs(self.X) <= limits.MAX_COORDINATE))[:1]:
            name = f"Coordinate {axis + 1} of point {i + 1}"
            check_range(name, self.X[i, axis], -limits.MAX_COORDINATE, limits.MAX_COORDINATE)

    @property
    def n(self) -> int:
        return len(self.points)

    @cached_property
    def X(self) -> Array:
        """The points, n × 2."""
        return _frozen(np.array(self.points, dtype=float).reshape(self.n, 2))

    @cached_property
    def y(self) -> Array:
        """The labels."""
        return _frozen(np.array(self.labels, dtype=int))

    @cached_property
    def template(self) -> Template:
        """The model's constants in the one template that all forms share."""
        own = forms.PARAMETER[self.model.form]
        value = decimal(getattr(self.model, own)) if own else Fraction(0)
        return forms.template(self.model.form, value, max(self.n, 1))

    @property
    def nu_limit(self) -> Fraction:
        """The largest feasible ν: 2·min(n₊, n₋)/n with b, and 1 without."""
        if not self.n:
            return Fraction(0)
        smaller = min(self.labels.count(1), self.labels.count(-1))
        return Fraction(2 * smaller, self.n) if self.model.offset else Fraction(1)

    def with_model(self, **changes: Any) -> Self:
        """A copy with the model changed, as in `Model.changed`."""
        return replace(self, model=self.model.changed(**changes))

    def with_display(self, **changes: Any) -> Self:
        """A copy with fields of `Display` changed."""
        fields = msgspec.structs.asdict(self.display) | changes
        return replace(self, display=checked(fields, Display, "display"))

    def with_points(self, X: ArrayLike, y: ArrayLike) -> Self:
        """A copy with other points and labels."""
        try:
            points, labels = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
        except (TypeError, ValueError) as error:
            raise InputError(f"Points and labels must be arrays of numbers: {error}") from None
        if (points.size and points.shape[1:] != (2,)) or labels.ndim != 1:
            raise InputError(f"Points must be n × 2 and labels n, not {points.shape} and {labels.shape}.")
        whole = tuple(int(label) if label.is_integer() else label for label in labels.tolist())
        return replace(self, points=tuple(map(tuple, points.tolist())), labels=whole)

    @classmethod
    def from_arrays(cls, X: ArrayLike, y: ArrayLike, **model: Any) -> Self:
        """A scene from n × 2 points and labels ±1 or 0/1. `lam=` or `nu=` alone chooses its form."""
        labels = np.asarray(y)
        if labels.dtype.kind in "biuf" and np.isin(labels, (0, 1)).all():
            labels = np.where(labels, 1, -1)
        return cls().with_points(X, labels).with_model(**implied_form(model))

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        """The scene in a JSON document."""
        return cls.from_dict(parse_json(text, "scene"))

    @classmethod
    def from_dict(cls, fields: Any) -> Self:
        """The scene in parsed JSON. Nothing that decides the answer may be left to a default."""
        _require(fields, "scene", "version")
        if fields["version"] != VERSION:
            version = repr(fields["version"])[:20]
            raise InputError(f"This svmviz reads scenes of version {VERSION}, not version {version}.")
        _require(fields, "scene", "points", "labels", "model")
        scene = checked(fields, cls, "scene")
        model = fields["model"]
        _require(model, "model", "form", *filter(None, [forms.PARAMETER[scene.model.form]]))
        if "kernel" in model:
            _require(model["kernel"], "kernel", "name", *kernels.PARAMETERS[scene.model.kernel.name])
        return scene

    def to_dict(self) -> dict[str, Any]:
        """The scene as JSON values."""
        fields = {"version": VERSION, "points": self.points, "labels": self.labels}
        extras = msgspec.to_builtins({"display": self.display, "source": self.source})
        return fields | {"model": self.model.to_dict()} | {key: part for key, part in extras.items() if part}

    def to_json(self) -> str:
        """The scene as a JSON document, one key a line."""
        lines = (f' "{key}": {json.dumps(value)}' for key, value in self.to_dict().items())
        return "{\n" + ",\n".join(lines) + "\n}\n"


def implied_form(changes: dict[str, Any]) -> dict[str, Any]:
    """Changes to a model, where giving C, lam or nu without a form chooses that parameter's form."""
    named = [form for form, parameter in forms.PARAMETER.items() if parameter in changes]
    if len(named) > 1 and "form" not in changes:
        raise InputError("Give only one of C, lam and nu, or name the form.")
    return ({"form": named[0]} if named else {}) | changes


def parse_json(text: str | bytes, what: str) -> Any:
    """The value in a JSON document that is within the limits."""
    limits.check_file_size(len(text))
    try:
        value = json.loads(text.removeprefix("\ufeff") if isinstance(text, str) else text)
        level = [value]
        for _ in range(limits.MAX_JSON_DEPTH):
            inner = (v.values() if isinstance(v, dict) else v for v in level if isinstance(v, dict | list))
            level = [item for items in inner for item in items]
    except RecursionError:
        level = [None]
    except ValueError as error:
        raise InputError(f"The {what} is not valid JSON: {error}.") from None
    if level:
        raise InputError(f"The {what} is nested more than the limit of {limits.MAX_JSON_DEPTH} levels.")
    return value


def checked(fields: Any, kind: type[T], what: str) -> T:
    """JSON values as the given type, or an InputError that says where they do not fit."""
    try:
        value = msgspec.convert(fields, kind, strict=False)
        msgspec.json.encode(value)  # refuses text with half a surrogate pair, which nothing could write out
        return value
    except (msgspec.ValidationError, UnicodeError) as error:
        if isinstance(error.__cause__, InputError):
            raise error.__cause__ from None
        reason = re.sub(r" - at `\$\.?(.*)`", r" at \1", str(error)).replace("`", "").replace("enum ", "")
        raise InputError(f"The {what} is not valid. {reason[:200]}.") from None


def _require(fields: Any, what: str, *keys: str) -> None:
    if not isinstance(fields, dict):
        raise InputError(f"The {what} must be a JSON object.")
    if missing := [key for key in keys if key not in fields]:
        raise InputError(f'The {what} has no "{missing[0]}".')


def _frozen(array: Array) -> Array:
    array.flags.writeable = False
    return array
