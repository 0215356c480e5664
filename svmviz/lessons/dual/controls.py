"""The sliders of the multipliers and of the unknowns."""

from svmviz.engine.widgets import Children, Choice, Slider, Widget
from svmviz.figure.view import round_step
from svmviz.lessons.dual.bench import SLACKS, STOPS, Bench
from svmviz.model.text import subscript

SLIDERS_UP_TO = 3  # points; a larger scene shows the sliders of one point at a time
BUTTONS_UP_TO = 5  # points that are chosen by a button each


def alphas(bench: Bench) -> Children:
    """Every α of a small scene, or else that of the chosen point."""
    if bench.scene.n <= SLIDERS_UP_TO:
        return [alpha(bench, i) for i in range(bench.scene.n)]
    return [point(bench), alpha(bench, bench.i)]


def point(bench: Bench) -> Widget:
    """Chooses whose sliders show."""
    n = bench.scene.n
    if n <= BUTTONS_UP_TO:
        return Choice("pick", "Point", bench.i + 1, [(k, str(k)) for k in range(1, n + 1)])
    return Slider("pick", "point", bench.i + 1, 1, n, 1)


def alpha(bench: Bench, i: int) -> Slider:
    top = bench.largest_alpha
    low = -top if bench.scene.model.is_regression else 0
    slider = _slider("set_alpha", "α", i, bench.alpha[i], low, top)
    if bench.stays_feasible:
        least, most = bench.feasible.reach(bench.alpha, i)
        slider.allowed = max(least, low), min(most, top)
    return slider


def mu(bench: Bench) -> Slider | None:
    if not bench.scene.model.has_cap:
        return None
    return _slider("set_mu", "μ", bench.i, bench.L.mu[bench.i], 0, bench.largest_alpha)


def w(bench: Bench) -> Children:
    return [
        _slider("set_w", "w", k, w, -bench.largest_w, bench.largest_w) for k, w in enumerate(bench.trial.w)
    ]


def offsets(bench: Bench) -> Children:
    """b and ρ, where the model has them."""
    model, trial, far = bench.scene.model, bench.trial, bench.largest_b
    return [
        _slider("b", "b", None, trial.b, -far, far) if model.has_b else None,
        _slider("rho", "ρ", None, trial.rho, -far, far) if model.has_rho else None,
    ]


def slack(bench: Bench) -> Slider | None:
    if not bench.scene.model.is_soft:
        return None
    return _slider("set_slack", "ξ", bench.i, bench.trial.slack[bench.i], *SLACKS)


def _slider(key: str, symbol: str, i: int | None, value: float, low: float, high: float) -> Slider:
    """Its stops are round numbers, and 0 is one of them."""
    label, step = symbol if i is None else symbol + subscript(i + 1), round_step((high - low) / STOPS)
    low, high = (float(f"{round(end / step) * step:.12g}") for end in (low, high))
    return Slider(key, f"${label}$", float(f"{value:.6g}"), low, high, step, index=i)
