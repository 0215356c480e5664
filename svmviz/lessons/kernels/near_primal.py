"""The kernel primal for a frame of a gesture: only the β of a few points are sought, and the others are held.

A held point's constraint goes into the objective, with |β| as its multiplier. There it cancels that point's
part in ‖w‖², but for a constant. With K = FFᵀ on the few, what is left is the usual primal in w = Fᵀβ, which
cvxpy has compiled already.
"""

import numpy as np

from svmviz.lessons.kernels.kernel_primal import KernelPrimal, kernel_primal, objective, targets
from svmviz.lessons.kernels.representer import Bumps
from svmviz.model.kernels import Array
from svmviz.model.scene import Scene
from svmviz.model.text import to_float
from svmviz.solver import Optimum
from svmviz.solver.bounds import programs

NOISE = 1e-14  # of the largest eigenvalue; a smaller one counts as 0


def near_primal(f: Bumps, scene: Scene, o: Optimum, count: int) -> KernelPrimal | None:
    """The answer for so many points that are nearest to their margins. The other points' β are NaN in it."""
    distances = np.full(scene.n, np.inf)
    np.minimum.at(distances, scene.rows.point, abs(o.hint.outside))
    is_sought = np.isin(np.arange(scene.n), np.argsort(distances, kind="stable")[:count])
    K, beta = scene.model.kernel.gram(scene.X, scene.X), np.where(is_sought, 0.0, f.beta)
    whole = K + scene.model.b_is_penalised  # such a b is Σβ
    eigenvalues, directions = np.linalg.eigh(whole[np.ix_(is_sought, is_sought)])
    roots = np.where(eigenvalues > NOISE * eigenvalues.max(), eigenvalues, 0) ** 0.5
    features = np.zeros((scene.n, len(roots)))
    features[is_sought] = directions * roots
    try:
        answer = programs.run(programs.primal, _data(scene, whole, features, beta, is_sought), "PIQP")
    except ImportError:
        return kernel_primal(f, scene, o)
    if answer is None or answer.w is None:
        return None
    beta[is_sought] = directions @ (answer.w / np.where(roots > 0, roots, np.inf))
    value = objective(scene, K, beta, beta.sum() if scene.model.b_is_penalised else answer.b, answer.rho)
    return None if value is None else KernelPrimal(value, np.where(is_sought, beta, np.nan))


def _data(scene: Scene, K: Array, features: Array, held: Array, is_sought: Array) -> programs.Data:
    """The primal's numbers on the sought points' rows."""
    template, rows = scene.template, is_sought[scene.rows.point]
    point, sign = (part[rows] for part in scene.rows)
    costs, has_free_b = to_float(template.cost or 0) * scene.s[point], template.offset == "free"
    return programs.Data(
        Z=sign[:, None] * features[point],
        basis=None,
        target=targets(scene)[rows] - sign * (K[point] @ held),
        cap=costs if template.cost and not template.is_squared else None,
        diagonal=1 / (2 * costs) if template.is_squared else None,
        y=sign if has_free_b else None,
        balance=to_float(template.balance) - held.sum() if has_free_b else None,
        nu=to_float(template.nu) - abs(held).sum() if template.nu else None,
    )
