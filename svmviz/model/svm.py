"""Which SVM to solve: a form, a kernel, and the changes to the primal that the form takes."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import Any, Literal

import msgspec
import numpy as np
from msgspec.structs import asdict

from svmviz.model import feature_maps
from svmviz.model.checking import check_choice, check_keys, listed, quoted, require
from svmviz.model.exact import decimal, to_json_number
from svmviz.model.forms import FORMS, Form, FormDefinition, Template
from svmviz.model.kernels import KERNEL_PARAMETERS, Kernel
from svmviz.model.limits import InputError
from svmviz.model.parameters import PARAMETERS
from svmviz.model.points import check_weights, read_weights

Offset = bool | Literal["penalised"]
LOSSES = ("hinge", "squared")
_FORM_PARAMETERS = tuple(name for name in PARAMETERS if name not in KERNEL_PARAMETERS)


class Model(msgspec.Struct, frozen=True):
    """Which SVM to solve. It keeps the parameters that it does not use, so that they come back."""

    form: Form = "C"
    C: float = 1.0
    lam: float = 0.1
    nu: float = 0.5
    offset: Offset = True
    kernel: Kernel = Kernel()
    epsilon: float = 0.1
    loss: str = "hinge"
    class_weights: tuple[float, ...] | None = None  # of +1 and of −1

    def __post_init__(self) -> None:
        check_choice("form", self.form, FORMS)
        check_choice("loss", self.loss, LOSSES)
        for name in _FORM_PARAMETERS:
            PARAMETERS[name].check(getattr(self, name))
        if self.is_squared:
            self.check_takes("squared slack", lambda form: form.takes_squared_slack)
        if self.b_is_penalised:
            self.check_takes("a penalised b", lambda form: form.takes_offset)
        if self.class_weights is not None:
            self.check_takes("class weights", lambda form: form.takes_class_weights)
            if len(self.class_weights) != 2:
                raise InputError("class_weights must be two numbers: that of class +1, then that of −1.")
            check_weights(self.class_weights, "Class weight")

    def __repr__(self) -> str:
        return f"Model({self.summary})"

    @property
    def summary(self) -> str:
        """The keywords that decide the answer, without those that go without saying."""
        keywords: dict[str, Any] = {"form": self.form, "kernel": self.kernel.name, **self.parameters}
        if self.kernel.has_map:
            keywords["map"] = ", ".join(self.kernel.map)
        changes = {name: getattr(self, name) for name in ("offset", "loss", "class_weights")}
        keywords |= {name: value for name, value in changes.items() if value != getattr(_DEFAULT, name)}
        return ", ".join(f"{name}={to_json_number(value)!r}" for name, value in keywords.items())

    def check_takes(self, change: str, takes: Callable[[FormDefinition], bool]) -> None:
        """Refuse a change to the primal that the form does not take, and name the forms that do."""
        if not takes(self.definition):
            others = listed((name for name, form in FORMS.items() if takes(form)), "or")
            raise InputError(f"The {self.form} form cannot have {change}. Use the form {others}.")

    @property
    def definition(self) -> FormDefinition:
        return FORMS[self.form]

    @property
    def parameters(self) -> dict[str, float]:
        """The parameters in use, by name: the form's, then the kernel's."""
        own = {name: getattr(self, name) for name in self.definition.parameters}
        return own | {name: getattr(self.kernel, name) for name in self.kernel.definition.parameters}

    @property
    def is_classifier(self) -> bool:
        """Whether the points have labels."""
        return self.definition.task == "classification"

    @property
    def is_regression(self) -> bool:
        """Whether a point is (x, t), and α has a sign."""
        return self.definition.task == "regression"

    @property
    def is_one_class(self) -> bool:
        return self.definition.task == "one-class"

    @property
    def is_linear(self) -> bool:
        return self.kernel.is_linear

    @property
    def is_soft(self) -> bool:
        """Whether there is slack."""
        return self.definition.cap is not None

    @property
    def is_squared(self) -> bool:
        return self.loss == "squared"

    @property
    def has_cap(self) -> bool:
        """Whether α has an upper bound, and so whether a point can be `bound`."""
        return self.is_soft and not self.is_squared

    @property
    def level_symbol(self) -> str:
        """What a point on the margin attains: 1 or ρ, or in regression ε."""
        return self.definition.level_symbol

    @property
    def has_rho(self) -> bool:
        """Whether ρ is an unknown of the primal."""
        return self.level_symbol == "ρ"

    @property
    def margin_is_rho(self) -> bool:
        """Whether the margins are f = ±ρ with ρ ≥ 0, as in the ν form."""
        return self.has_rho and self.is_classifier

    @property
    def has_b(self) -> bool:
        """Whether b is an unknown of the primal, free or penalised."""
        return self.definition.takes_offset and bool(self.offset)

    @property
    def b_is_penalised(self) -> bool:
        return self.offset == "penalised"

    @property
    def b_is_free(self) -> bool:
        """Whether b costs nothing, so that the dual has Σ αy = 0."""
        return self.has_b and not self.b_is_penalised

    def template(self, n: int) -> Template:
        """The constants of the program for n points."""
        return _template(self, n)

    def changed(self, **changes: Any) -> "Model":
        """A checked copy. The keywords are flat: `kernel` is the kernel's name, beside `gamma` or `map`."""
        check_keys(changes, "model", KEYWORDS)
        own, kernel = asdict(self), asdict(self.kernel)
        for name, value in changes.items():
            if name == "kernel":
                kernel["name"] = value
            else:
                (kernel if name in kernel else own)[name] = _read(name, value)
        own["kernel"] = Kernel(**kernel)
        return Model(**own)

    @classmethod
    def from_dict(cls, fields: Any) -> "Model":
        """The model in parsed JSON. No parameter that it uses may be left to a default."""
        require(fields, "model", "form")
        check_keys(fields, "model", cls.__struct_fields__)
        kernel = fields.get("kernel", {"name": _DEFAULT.kernel.name})
        require(kernel, "kernel", "name")
        check_keys(kernel, "kernel", Kernel.__struct_fields__)
        flat = fields | kernel
        flat["kernel"] = flat.pop("name")
        model = _DEFAULT.changed(**flat)
        require(fields, "model", *model.definition.parameters)
        require(kernel, "kernel", *model.kernel.definition.parameters)
        return model

    def to_dict(self) -> dict[str, Any]:
        """The model's JSON, without what is unused and at its default."""
        stated = {"form", "kernel", "name", *self.parameters}
        if self.definition.takes_offset:
            stated.add("offset")
        return _to_dict(self, _DEFAULT, stated)


_DEFAULT = Model()
KEYWORDS = (*Model.__struct_fields__, *KERNEL_PARAMETERS, "map")


def implied_form(changes: dict[str, Any]) -> dict[str, Any]:
    """The changes, where parameters alone choose the first form that has them, and a map its kernel."""
    if "map" in changes:
        changes = {"kernel": "features"} | changes
    given = changes.keys() & _FORM_PARAMETERS
    if not given or "form" in changes:
        return changes
    for name, form in FORMS.items():
        if given <= set(form.parameters):
            return {"form": name} | changes
    raise InputError(f"No form has {listed(sorted(given))} together. Give only one, or name the form.")


def _read(name: str, value: Any) -> Any:
    """A user's value for one keyword, as a model holds it."""
    value = value.item() if isinstance(value, np.generic) else value
    if name in PARAMETERS:
        return PARAMETERS[name].read(value)
    if name == "map":
        return feature_maps.read_map(value)
    if name == "class_weights":
        return read_weights(value, "Class weight")
    return _read_offset(value) if name == "offset" else value


def _read_offset(value: Any) -> Offset:
    if isinstance(value, str) and value == "penalised":
        return "penalised"
    try:
        return msgspec.convert(value, bool, strict=False)
    except (msgspec.ValidationError, UnicodeError):
        raise InputError(f'offset must be true, false or "penalised", not {quoted(value)}.') from None


@lru_cache(maxsize=16)  # a drag makes many scenes with one model
def _template(model: Model, n: int) -> Template:
    form = model.definition
    template = form.constants(max(n, 1), *(decimal(getattr(model, name)) for name in form.parameters))
    if model.is_squared:
        template = replace(template, is_squared=True)
    if model.b_is_penalised:
        return replace(template, offset="penalised")
    return replace(template, offset="none") if form.takes_offset and not model.offset else template


def _to_dict(part: Model | Kernel, default: Model | Kernel, stated: set[str]) -> dict[str, Any]:
    """The fields that are always stated, and the others where they are not at their defaults."""
    fields: dict[str, Any] = {}
    for name, value in asdict(part).items():
        if name == "kernel":
            fields[name] = _to_dict(value, _DEFAULT.kernel, stated)
        elif name in stated or value != getattr(default, name):
            fields[name] = list(map(to_json_number, value)) if type(value) is tuple else to_json_number(value)
    return fields
