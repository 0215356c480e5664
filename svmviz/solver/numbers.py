"""FLINT's exact rationals (fmpq) and balls with proven radii (arb), held in NumPy arrays of objects."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from functools import lru_cache
from typing import Any

import numpy as np
from flint import arb, ctx, fmpq

from svmviz.model.kernels import Array, Kernel
from svmviz.model.text import decimal, to_float

EPS = float(np.finfo(float).eps)
TINY = 1e-290  # added to an error bound, it covers all that underflows
_PRECISION_LOCK = threading.RLock()  # FLINT's working precision is one global


@contextmanager
def precision(bits: int) -> Iterator[None]:
    """Compute with balls of this many bits."""
    with _PRECISION_LOCK, ctx.workprec(bits):
        yield


def rational(x: Any) -> Any:
    """The exact value of a float, an integer or a Fraction, or a ball's midpoint."""
    if isinstance(x, arb):
        mantissa, exponent = x.mid().man_exp()
        return mantissa * fmpq(2) ** int(exponent) if exponent > -(2**16) else fmpq(0)
    return x if isinstance(x, fmpq) else fmpq(*x.as_integer_ratio())


@lru_cache(maxsize=2**15)
def _decimal(x: float) -> Any:
    return rational(decimal(x))


def _each(function: Callable[[Any], Any]) -> Callable[[Any], Array]:
    ufunc = np.frompyfunc(function, 1, 1)
    return lambda values: ufunc(np.asarray(values, dtype=object))


decimals = _each(_decimal)  # floats, as the decimals that they print as
as_rationals = _each(rational)
as_fractions = _each(lambda x: Fraction(int(x.p), int(x.q)))
as_ball = _each(arb)
midpoints = _each(arb.mid)
_exp = _each(lambda x: arb(x).exp())


def as_floats(values: Any) -> Array:
    """The nearest floats."""
    try:
        return np.asarray(values, dtype=float)
    except OverflowError:
        return np.asarray(_each(to_float)(values), dtype=float)


def ball_kernel(kernel: Kernel, distances: Array) -> Array:
    """exp(−γ d) for exact distances d."""
    return _exp(distances * -_decimal(kernel.gamma))
