"""Real numbers whose ties are decided by algebra, and whose signs are decided by intervals.

No precision can show that a sum of exponentials is 0. But e is transcendental, so a rational function of
its rational powers is 0 only if it is 0 whatever is put for e. So each number is computed twice: as an
mpmath interval, and modulo a large prime with an arbitrary residue put for e. A residue of 0 is a tie.
There is no threshold: a number that is not 0 passes for 0 with a chance near 2⁻¹²⁷ times its degree.
"""

import math
from fractions import Fraction
from functools import cache, lru_cache, total_ordering
from hashlib import sha512
from itertools import count

from mpmath import iv

ORDER = 2**127 - 1  # a prime; exponents are taken modulo it, so they may be fractions
SMALL_PRIMES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31)  # these have square roots modulo PRIME
_STRIDE = 4 * math.prod(SMALL_PRIMES) * ORDER
PRIME = next(p for p in count(1 + _STRIDE, _STRIDE) if all(pow(a, p - 1, p) == 1 for a in SMALL_PRIMES))


class NeedsDigits(Exception):
    """An interval is too wide to tell."""


@total_ordering
class Real:
    """A residue modulo PRIME, and an interval. Where only ties matter, NaN stands in for the interval."""

    __slots__ = ("box", "residue")

    def __init__(self, residue, box):
        self.residue = residue % PRIME
        self.box = box if self.residue else 0

    def __add__(self, other):
        other = real(other)
        if not (self and other):
            return self or other
        return Real(self.residue + other.residue, self.box + other.box)

    def __mul__(self, other):
        other = real(other)
        return Real(self.residue * other.residue, self.box * other.box)

    def __truediv__(self, other):
        other = real(other)
        if not other:
            raise ZeroDivisionError
        return Real(self.residue * pow(other.residue, -1, PRIME), self.box / other.box)

    def __neg__(self):
        return Real(-self.residue, -self.box)

    def __sub__(self, other):
        return self + -other

    def __rsub__(self, other):
        return -self + other

    def __rtruediv__(self, other):
        return real(other) / self

    def __pow__(self, power):
        return Real(pow(self.residue, power, PRIME), self.box**power)

    def __abs__(self):
        return -self if self < 0 else self

    def __bool__(self):
        return self.residue != 0

    def __eq__(self, other):
        return self.residue == real(other).residue

    def __lt__(self, other):
        return sign(self - other) < 0

    def __float__(self):
        return float(iv.mpf(self.box).mid)

    __radd__, __rmul__ = __add__, __mul__


def real(x):
    """An integer, a Fraction or a Real, as a Real."""
    return x if isinstance(x, Real) else _rational(x, iv.prec)


@lru_cache(maxsize=4096)
def _rational(x, bits):
    return Real(x.numerator * pow(x.denominator, -1, PRIME), iv.mpf(x.numerator) / x.denominator)


def sign(x):
    """−1, 0 or 1. Raises NeedsDigits."""
    if not x:
        return 0
    if not isinstance(x, Real):
        return 1 if x > 0 else -1
    if 0 in x.box:
        raise NeedsDigits
    return 1 if x.box.a > 0 else -1


def exp(x):
    return _exp(x, iv.prec) if isinstance(x, Fraction) else _opaque(iv.exp, x)


@lru_cache(maxsize=4096)
def _exp(x, bits):
    return Real(_power("e", x), iv.exp(real(x).box))


def cos(x):
    if not isinstance(x, Fraction):
        return _opaque(iv.cos, x)
    return Real((_power("e^i", x) + _power("e^i", -x)) * pow(2, -1, PRIME), iv.cos(real(x).box))


def sin(x):
    if not isinstance(x, Fraction):
        return _opaque(iv.sin, x)
    return Real((_power("e^i", x) - _power("e^i", -x)) * pow(2 * _root(-1), -1, PRIME), iv.sin(real(x).box))


def log(x):
    return _opaque(iv.log, x) if x != 1 else Fraction(0)


def sqrt(x):
    """√(p/q) = √(pq)/q, where each small prime of pq has its own root."""
    if not x:
        return Fraction(0)
    if isinstance(x, Fraction):
        rest, root = x.numerator * x.denominator, Fraction(1, x.denominator)
        for prime in SMALL_PRIMES:
            while rest % prime**2 == 0:
                rest, root = rest // prime**2, root * prime
            if rest % prime == 0:
                rest, root = rest // prime, root * Real(_root(prime), iv.sqrt(prime))
        if math.isqrt(rest) ** 2 == rest:
            return root * math.isqrt(rest)
    return _opaque(iv.sqrt, x)


def _opaque(function, x):
    """A value of which no identity is known. A tie that needs one is never claimed, and never decided."""
    x = real(x)
    return Real(_arbitrary(f"{function.__name__}({x.residue})"), function(x.box))


def _arbitrary(name):
    return int.from_bytes(sha512(name.encode()).digest()) % PRIME


@cache
def _base(name):
    """An arbitrary residue whose ORDER-th power is 1."""
    return pow(_arbitrary(name), (PRIME - 1) // ORDER, PRIME)


def _power(name, x):
    return pow(_base(name), x.numerator * pow(x.denominator, -1, ORDER) % ORDER, PRIME)


@cache
def _root(m):
    """√m modulo PRIME. A primitive 4m-th root of unity ζ has ζᵐ = i and Σ ζ^(k²) = 2(1 + i)√m (Gauss)."""
    for guess in count(2):
        zeta = pow(guess, (PRIME - 1) // (4 * abs(m)), PRIME)
        root = i = pow(zeta, abs(m), PRIME)
        if (i * i + 1) % PRIME:
            continue
        if m > 0:
            root = sum(pow(zeta, k * k, PRIME) for k in range(4 * m)) * pow(2 + 2 * i, -1, PRIME)
        if (root * root - m) % PRIME == 0:
            return root % PRIME
    raise AssertionError
