"""Finding a scene's path: exactly where its kernel is rational, and else by solving at many values."""

import math
from contextlib import suppress
from fractions import Fraction
from itertools import count, pairwise

import numpy as np

from svmviz.explain.homotopy import Homotopy, can_follow
from svmviz.explain.sweep import THOROUGH, Effort, Sweep, Warm, at, rough_count, share, sweep, value
from svmviz.lessons.path.analysis import BOUND, FREE, ZERO, Breakpoint, Path, is_reversed
from svmviz.model.exact import Ratio, decimal
from svmviz.model.kernels import Array
from svmviz.model.limits import MAX_PARAMETER, MIN_PARAMETER
from svmviz.model.scene import Scene
from svmviz.solver import CASES, Case, Solution, certify
from svmviz.solver.deadline import Deadline, OutOfTime

EXACT_UP_TO, ROUGH_EXACT_UP_TO = 500, 40  # points
EXACT_SHARE = 2 / 3  # of the time; the rest is for sampling, if the exact path is not found
USUAL_DECADES = -2, 3  # of C, for features whose spread is about 1
UNUSUAL_SPREAD = 2  # decades from that, from which on the search moves with the spread
FINE_UP_TO = 100  # points; a larger scene is sampled at fewer values
BISECTIONS = 3000  # solves × points that may go into narrowing a sampled path's breakpoints


def has_exact_path(scene: Scene) -> bool:
    return scene.n <= EXACT_UP_TO and can_follow(scene)


def trace(scene: Scene, effort: Effort = THOROUGH, span: tuple[float, float] | None = None) -> Path:
    """The scene's path. Where that must be sampled, it is over the span, or else over the likely one."""
    deadline = Deadline(effort.seconds)
    if has_exact_path(scene) and not (effort.is_rough and scene.n > ROUGH_EXACT_UP_TO):
        with suppress(OutOfTime):
            return _exact(scene, deadline.share(EXACT_SHARE), effort.warm)
    span = span or likely_span(scene)
    samples = sweep(scene, grid(scene, span, effort), deadline, warm=effort.warm)
    return _joining(scene, samples if effort.is_rough else _narrowed(scene, samples, deadline), span)


def usual_span(scene: Scene, shift: int = 0) -> tuple[float, float]:
    """The usual decades of C, moved by `shift`; or those of λ that match them for a hundred points."""
    low, high = (decade + shift for decade in USUAL_DECADES)
    return _decades(-high - 2, -low - 2) if is_reversed(scene) else _decades(low, high)


def likely_span(scene: Scene) -> tuple[float, float]:
    """Scaling the kernel by k scales the path by 1/k, so look where C · spread is near 1."""
    K = scene.model.kernel.gram(scene.X, scene.X)
    spread = K.diagonal().mean() - K.mean()
    shift = -round(math.log10(spread)) if 0 < spread < math.inf else 0
    return usual_span(scene, shift if abs(shift) >= UNUSUAL_SPREAD else 0)


def grid(scene: Scene, span: tuple[float, float], effort: Effort = THOROUGH) -> list[float]:
    """Short decimals, evenly spaced by ratio. A rough grid has the scene's own too, to meet the cursor."""
    if effort.is_rough:
        return [*map(_short, np.geomspace(*span, rough_count(scene))), value(scene)]
    return [*map(_short, np.geomspace(*span, 41 if scene.n <= FINE_UP_TO else 26))]


def _short(x: float) -> float:
    return float(f"{x:.3g}")


def _decades(low: int, high: int) -> tuple[float, float]:
    """10^low to 10^high, within the parameter's limits and at least a decade apart."""
    least, most = round(math.log10(MIN_PARAMETER)), round(math.log10(MAX_PARAMETER))
    return float(f"1e{min(max(low, least), most - 1)}"), float(f"1e{max(min(high, most), least + 1)}")


def _exact(scene: Scene, deadline: Deadline, warm: Warm | None) -> Path:
    start = at(scene, 1)
    homotopy = Homotopy(start, deadline, warm(start, "start").hint if warm else None)
    first_share = homotopy.share
    below = list(homotopy.twin().pieces(_tau(scene, MIN_PARAMETER)))[::-1]
    above = list(homotopy.pieces(_tau(scene, MAX_PARAMETER)))
    values = [*(_value(scene, p.tau) for p in below), Fraction(1), *(_value(scene, p.tau) for p in above)]
    shares = np.array([*(p.share for p in below), first_share, *(p.share for p in above)])
    zero, bound = np.array([(piece.zero, piece.bound) for piece in below + above]).swapaxes(0, 1)
    cases = np.select([zero, bound], [ZERO, BOUND], FREE).astype(np.int8)

    slots = (f"tie {k}" for k in count())

    def solved(x: Fraction) -> Solution:
        deadline.check()
        there = at(scene, Ratio(x))
        solution = warm(there, next(slots)) if warm else certify(there)
        if not solution.certified:
            raise OutOfTime
        return solution

    # Where α is not unique, the homotopy knows only its own, and the cases speak of all.
    tied = [k for k, piece in enumerate(below + above) if piece.is_tied]
    for k in tied:
        cases[k] = _numbered(solved((values[k] + values[k + 1]) / 2).cases)
    for k in sorted({*tied, *(k + 1 for k in tied)}):
        solution, beside = solved(values[k]), cases[max(k - 1, 0) : k + 1]
        if ((beside == FREE) | (beside == _numbered(solution.cases))).all():  # a line from it is optimal
            shares[k] = share(solution)

    breakpoints = _breakpoints([(x, x) for x in values[1:-1]], cases)
    span = usual_span(scene)
    if breakpoints:
        first, last = breakpoints[0].low / 2, breakpoints[-1].high * 2
        span = _decades(math.floor(math.log10(first)), math.ceil(math.log10(last)))
    return Path(np.array(values, dtype=float), shares, cases, breakpoints, span, is_reversed(scene))


def _tau(scene: Scene, x: float) -> Fraction:
    return scene.n * decimal(x) if is_reversed(scene) else 1 / decimal(x)


def _value(scene: Scene, tau: Fraction) -> Fraction:
    return tau / scene.n if is_reversed(scene) else 1 / tau


def _narrowed(scene: Scene, samples: Sweep, deadline: Deadline) -> Sweep:
    """With more solves between those that differ, first where the most points do."""
    budget, tried = BISECTIONS // max(scene.n, 10), {*samples.values}
    while budget and not deadline.passed:
        changes = (samples.cases[:-1] != samples.cases[1:]).sum(axis=1)
        crowded = np.argsort(-changes, kind="stable")[: np.count_nonzero(changes)]
        middles = (_short(math.sqrt(samples.values[k] * samples.values[k + 1])) for k in crowded)
        values = [x for x in middles if x not in tried][:budget]
        if not values:
            break
        samples, budget = samples.joined(sweep(scene, values, deadline)), budget - len(values)
        tried.update(values)
    return samples


def _joining(scene: Scene, samples: Sweep, span: tuple[float, float]) -> Path:
    cases = _numbered(samples.cases)
    breakpoints = _breakpoints(list(pairwise(map(decimal, samples.values))), cases)
    # α is continuous, so a point that changes case between two solves is free on the way.
    pieces = np.where(cases[:-1] == cases[1:], cases[1:], FREE)
    return Path(samples.values, samples.share, pieces, breakpoints, span, is_reversed(scene), samples)


def _numbered(cases: Array) -> Array:
    return np.select([cases == "free", cases == "bound"], [FREE, BOUND], ZERO).astype(np.int8)


def _breakpoints(places: list[tuple[Fraction, Fraction]], cases: Array) -> list[Breakpoint]:
    """Those of the places, each between two rows of cases, where the rows differ."""
    found = []
    for (low, high), (below, above) in zip(places, pairwise(cases), strict=True):
        changes: dict[tuple[Case, Case], list[int]] = {}
        for i in np.flatnonzero(below != above).tolist():
            changes.setdefault((CASES[below[i]], CASES[above[i]]), []).append(i)
        if changes:
            found.append(Breakpoint(low, high, changes))
    return found
