"""A judge for RBF and Laplace scenes that are far too large for the exact checker.

It takes the claimed α and b, evaluates f by the kernel's formula, and asks whether the KKT conditions hold
with the claimed cases. The dual is convex, so they make α optimal.
"""

import numpy as np

ROWS_AT_ONCE = 200
ROUNDING = 1e-14  # of Σ|β|, which bounds the terms of f
USEFUL = 1e-3  # of the margin; with more rounding than this, float64 cannot judge


def has_right_cases(solution):
    """True or False; or None where float64 has too few digits to tell."""
    scene, result = solution.scene, solution.to_dict()
    model, alpha, cases = scene.to_dict()["model"], solution.alpha, solution.cases
    form, n = model["form"], scene.n
    beta = alpha * scene.y
    f = _sums(scene.X, beta, model["kernel"]) + solution.b
    level = {"nu": result["rho"], "one-class": 0}.get(form, 1)
    outside = model["epsilon"] - abs(scene.t - f) if form == "regression" else scene.y * f - level
    cap = {"hard": np.inf, "nu": 1 / n, "one-class": 1 / (n * scene.model.nu)}.get(form, scene.model.C)
    if model.get("loss") == "squared":
        outside, cap = outside + alpha / (2 * cap), np.inf
    rounding = ROUNDING * abs(beta).sum() * max(1, model["kernel"]["gamma"])
    if rounding > USEFUL * abs(level or solution.b):
        return None
    free, zero, bound = (cases == case for case in ("free", "zero", "bound"))
    balance = beta.sum() - {"penalised": solution.b}.get(model.get("offset"), form == "one-class")
    conditions = [
        abs(outside[free]) <= rounding,
        (abs(alpha[free]) > 0) & (abs(alpha[free]) <= cap) & ((alpha[free] > 0) | (form == "regression")),
        (outside[zero] >= -rounding) & (alpha[zero] == 0),
        (outside[bound] <= rounding) & np.isclose(abs(alpha[bound]), cap, rtol=1e-12, atol=0),
        model.get("offset") is False or abs(balance) <= rounding,
        form != "nu" or abs(alpha.sum() - model["nu"]) <= rounding,
        form != "regression" or alpha * (scene.t - f) >= -rounding * abs(alpha),
    ]
    return all(np.all(condition) for condition in conditions)


def _sums(X, beta, kernel):
    power, support = {"rbf": 2, "laplace": 1}[kernel["name"]], beta != 0
    sums = []
    for part in np.array_split(X, 1 + len(X) // ROWS_AT_ONCE):
        distances = sum(abs(u[:, None] - v) ** power for u, v in zip(part.T, X[support].T))
        sums.append(np.exp(-np.minimum(kernel["gamma"] * distances, 100)) @ beta[support])
    return np.concatenate(sums)


def level_crowd_has_right_cases(solution):
    """For one class under RBF, where f is level beyond float64. The cases are solved in long doubles."""
    scene, cases = solution.scene, solution.cases
    X, gamma = scene.X.astype(str).astype(np.longdouble), np.longdouble(str(scene.model.kernel.gamma))
    free, support = cases == "free", cases != "zero"
    K = np.array([np.exp(-gamma * ((X[support] - x) ** 2).sum(axis=1)) for x in X])
    ones = np.ones((free.sum(), 1))
    inverse = np.linalg.inv(np.block([[K[free][:, free[support]].astype(float), -ones], [ones.T, 0]]))
    a, rho = (cases == "bound").astype(np.longdouble), np.longdouble(0)  # in units of the cap
    for _ in range(12):
        left = np.append(K[free] @ a[support] - rho, a.sum() - np.longdouble(str(scene.model.nu)) * scene.n)
        step = inverse @ left.astype(float)
        a[free], rho = a[free] - step[:-1], rho - step[-1]
    outside = K @ a[support] - rho
    return all(map(np.all, [a[free] > 0, a[free] < 1, outside[~support] > 0, outside[cases == "bound"] < 0]))
