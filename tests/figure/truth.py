"""An independent reading of a picture: f in mpmath, and plain geometry on the drawn marks."""

from collections import defaultdict
from fractions import Fraction

import numpy as np
from mpmath import exp, fsum, mp, mpf, sign, sin

from svmviz.figure.marks import Area, Line

SCREEN = np.array([800, 600])
MAP = "x1, abs(x2), x1*x2, sin(2*x1)"


def features(x1, x2):
    return x1, abs(x2), x1 * x2, sin(2 * x1)


def real(x):
    if hasattr(x, "p"):  # FLINT's rational
        return mpf(int(x.p)) / int(x.q)
    return mpf(x.numerator) / x.denominator if isinstance(x, Fraction) else mpf(float(x))


def kernel_value(kernel, x, z):
    gamma = mpf(repr(kernel.gamma))
    match kernel.name:
        case "linear":
            return fsum(u * v for u, v in zip(x, z, strict=False))
        case "poly":
            return (
                gamma * fsum(u * v for u, v in zip(x, z, strict=False)) + mpf(repr(kernel.coef0))
            ) ** kernel.degree
        case "rbf":
            return exp(-gamma * fsum((u - v) ** 2 for u, v in zip(x, z, strict=False)))
        case "features":
            assert ", ".join(kernel.map) == MAP
            return fsum(u * v for u, v in zip(features(*x), features(*z), strict=True))
        case "laplace":
            return exp(-gamma * fsum(abs(u - v) for u, v in zip(x, z, strict=False)))


class Truth:
    """f = Σ βⱼ K(xⱼ, ·) + b with 120 digits and no underflow."""

    def __init__(self, kernel, points, beta, b):
        self.tie = 1e-11 if all(isinstance(weight, float) for weight in beta) else 1e-100
        with mp.workdps(120):
            self.kernel, self.b = kernel, b if isinstance(b, mpf) else real(b)
            at_place = defaultdict(mpf)  # opposite labels at one place cancel exactly
            for point, weight in zip(np.asarray(points, float).tolist(), beta, strict=True):
                at_place[tuple(mpf(repr(c)) for c in point)] += real(weight)
            self.terms = [(point, weight) for point, weight in at_place.items() if weight]

    @classmethod
    def of(cls, solution):
        """From the solution's α and b, or from f's own coefficients where floats cannot hold those."""
        scene, o = solution.scene, solution.optimum
        if getattr(o.f, "bits", 0):
            return cls(scene.model.kernel, o.f.points, o.f.beta, o.f.b)
        b = o.b
        if (logs := getattr(o.f, "logs", None)) and abs(b) < 1e-200:
            b = int(logs.signs[-1]) * exp(mpf(logs.logs[-1])) * abs(o.f.beta).max()
        beta = [a * int(y) / scene.template.alpha_unit for a, y in zip(o.alpha, scene.y, strict=True)]
        return cls(scene.model.kernel, scene.X, beta, b)

    def side(self, x, level=0):
        """The sign of f(x) − level; 0 where the two agree to all the digits that f's coefficients have."""
        with mp.workdps(120):
            x = [mpf(repr(float(c))) for c in x]
            terms = [weight * kernel_value(self.kernel, point, x) for point, weight in self.terms]
            terms.append(self.b - real(level))
            total = fsum(terms)
            return int(sign(total)) if abs(total) > self.tie * max(map(abs, terms)) else 0


class Picture:
    """A figure's marks, in the pixels of a screen."""

    def __init__(self, figure, detail=1):
        self.screen = detail * SCREEN
        self.marks, self.low = figure.marks, np.array([figure.x.low, figure.y.low])
        self.pixel = (np.array([figure.x.high, figure.y.high]) - self.low) / self.screen

    def to_pixels(self, xy):
        return (np.asarray(xy) - self.low) / self.pixel

    def to_data(self, pixels):
        return self.low + pixels * self.pixel

    def edges(self, mark):
        xy = self.to_pixels(mark.xy)
        pairs = np.stack([xy[:-1], xy[1:]], axis=1)
        return pairs[~np.isnan(pairs).any(axis=(1, 2))]

    def line(self, ink, dash):
        return next(m for m in self.marks if isinstance(m, Line) and (m.ink, m.dash) == (ink, dash))

    def is_inside(self, ink, point):
        """By the angle that the rings of the first area in that ink sweep around the point."""
        area = next(m for m in self.marks if isinstance(m, Area) and m.ink == ink)
        ends = (self.edges(area) - self.to_pixels(point)) @ [1, 1j]
        return abs(np.angle(ends[:, 1] * ends[:, 0].conj()).sum()) > np.pi

    def tint(self, point):
        return int(self.is_inside("positive", point)) - int(self.is_inside("negative", point))

    def distance(self, line, point):
        """In pixels."""
        start, end = (self.edges(line) - self.to_pixels(point)).transpose(1, 0, 2)
        along = end - start
        share = (-(start * along).sum(axis=1) / ((along**2).sum(axis=1) + 1e-30)).clip(0, 1)
        return np.hypot(*(start + share[:, None] * along).T).min(initial=np.inf)
