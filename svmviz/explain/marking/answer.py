"""A student's answer, read from what she typed."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from fractions import Fraction
from typing import Any

import numpy as np

from svmviz.explain.marking.curve import Curve
from svmviz.explain.marking.rough import FLOAT_NOISE, Rough, rounding_of
from svmviz.model import expressions
from svmviz.model.checking import quoted
from svmviz.model.expressions.evaluation import rational_value
from svmviz.model.limits import MAX_FEATURE_VALUE, InputError
from svmviz.model.scene import Scene
from svmviz.model.text import Number, plural

MAX_LENGTH = 2_000  # characters in one part of an answer
_DECIMAL = r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE](-[0-9]{1,3}|\+?[0-9]{1,2}))?"
_DECIMAL_COMMA = r"[-+]?(?![1-9]\d{0,2},\d{3}$)\d+,\d+"  # but 1,500 could mean two numbers

NUMBERS = ("w", "b", "rho", "alpha")
NAMES = {
    "w": "$w$",
    "b": "$b$",
    "rho": "$ρ$",
    "alpha": "$α$",
    "support": "support vectors",
    "boundary": "boundary",
}


@dataclass(frozen=True)
class Answer:
    """Any parts of an optimum. None is a part that was left out."""

    w: tuple[Rough, ...] | None = None
    b: Rough | None = None
    rho: Rough | None = None
    alpha: tuple[Rough, ...] | None = None
    support: frozenset[int] | None = None  # indices, from 0
    boundary: Curve | None = None

    @classmethod
    def read(cls, scene: Scene, typed: Mapping[str, str]) -> "Answer":
        """The answer in texts such as {"w": "1/2, 0.5", "b": "-2"}. A blank part is left out."""
        parts = {}
        for name, text in typed.items():
            if not text.strip():
                continue
            try:
                parts[name] = _read_part(scene, name, text)
            except InputError as error:
                raise InputError(f"In your {NAMES[name].strip('$')}: {error}") from None
        return cls(**parts)

    @classmethod
    def of(cls, w: Sequence[Number], b: Number, alpha: Sequence[Number]) -> "Answer":
        """An answer that was computed."""
        return cls(w=tuple(map(Rough.of, w)), b=Rough.of(b), alpha=tuple(map(Rough.of, alpha)))

    @property
    def parts(self) -> list[str]:
        """The names of the parts that it has."""
        return [field.name for field in fields(self) if getattr(self, field.name) is not None]

    @property
    def numbers(self) -> "Answer":
        """Without its support vectors and its boundary."""
        return self.only(*NUMBERS)

    def offset(self, scene: Scene) -> Rough | None:
        """The constant in f: b, or for one class −ρ."""
        return self.rho and self.rho * -1 if scene.model.is_one_class else self.b

    def only(self, *names: str) -> "Answer":
        return Answer(**{name: getattr(self, name) for name in names})

    def with_numbers(self, change: Callable[[Rough], Rough]) -> "Answer":
        """The answer with each number of w, b, ρ and α changed."""
        w, alpha = (vector and tuple(map(change, vector)) for vector in (self.w, self.alpha))
        b, rho = (scalar and change(scalar) for scalar in (self.b, self.rho))
        return replace(self, w=w, b=b, rho=rho, alpha=alpha)

    @property
    def unrounded(self) -> "Answer":
        """The answer with every decimal taken at its word."""
        boundary = self.boundary and replace(self.boundary, is_rounded=False)
        return replace(self.with_numbers(lambda x: x.unrounded), boundary=boundary)


def unknowns(scene: Scene) -> list[str]:
    """The parts that an answer to this problem can have."""
    model = scene.model
    has = {"w": model.kernel.shows_w, "b": model.has_b, "rho": model.has_rho}
    return [name for name in NAMES if has.get(name, True)]


def read_number(text: str) -> Rough:
    """A decimal stands for all that round to it. A whole number, 1/3 or sqrt(2)/2 means just what it says."""
    written = text.strip().replace("−", "-")
    if re.fullmatch(_DECIMAL_COMMA, written):
        written = written.replace(",", ".")
    if re.fullmatch(_DECIMAL, written) and abs(Fraction(written)) < MAX_FEATURE_VALUE:
        return Rough(Fraction(written), rounding_of(written))
    try:
        formula = expressions.parse(written, ("x",))
    except InputError:
        formula = None
    if formula is None or formula.used:
        raise InputError(f"{quoted(text.strip())} is not a number such as 2, -0.5, 1/3 or sqrt(2).")
    if (value := rational_value(formula.root)) is None:
        value = Fraction(formula.floats(np.zeros((1, 1)))[0])
        return Rough(value, noise=FLOAT_NOISE * abs(value))
    return Rough(value)


def rounded_alike(numbers: Sequence[Rough]) -> tuple[Rough, ...]:
    """Beside 0.333, a plain 0 or 2 may be a rounded number too, which has lost its noughts."""
    finest = min((x.rounding for x in numbers if x.rounding), default=Fraction(0))
    return tuple(x if x.rounding or x.value.denominator > 1 else replace(x, rounding=finest) for x in numbers)


def _read_part(scene: Scene, name: str, text: str) -> Any:
    if len(text) > MAX_LENGTH:
        raise InputError(f"It is longer than the limit of {MAX_LENGTH:,} characters.")
    if name not in unknowns(scene):
        raise InputError(
            "This model has no such unknown." if name != "w" else "This kernel has no w to type."
        )
    if name == "boundary":
        return Curve.read(scene, text)
    if name == "support":
        return _read_points(scene.n, text)
    if name == "w":
        return _read_vector(text, scene.model.kernel.features(scene.X[:0]).shape[1], "feature")
    if name == "alpha":
        return _read_vector(text, scene.n, "point")
    return read_number(text)


def _read_vector(text: str, size: int, each: str) -> tuple[Rough, ...]:
    items = _items(text)
    if len(items) != size:
        raise InputError(
            f"It needs {plural(size, 'number')}, one for each {each}, and has {len(items)}. "
            "Put commas between them."
        )
    return rounded_alike([read_number(item) for item in items])


def _read_points(n: int, text: str) -> frozenset[int]:
    items = [] if text.strip().lower() == "none" else _items(text)
    for item in items:
        if not (item.isdecimal() and 1 <= int(item) <= n):
            raise InputError(f"{quoted(item)} is not the number of a point. They run from 1 to {n}.")
    return frozenset(int(item) - 1 for item in items)


def _items(text: str) -> list[str]:
    """The entries of (1, 2), [1 2] or 1; 2."""
    if bracketed := re.fullmatch(r"\s*[(\[{]((?:[^()]|\([^()]*\))*)[)\]}]\s*", text):
        text = bracketed[1]
    items = [item.strip() for item in expressions.split(text)]
    return items if len(items) > 1 or re.search(r"[-+*/−]\s", text) else text.split()
