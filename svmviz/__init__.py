"""See SVM duality.

>>> scene = svmviz.Scene.from_arrays(X, y, C=1, kernel="rbf", gamma=2)
>>> solution = svmviz.solve(scene)
>>> svmviz.plot(solution).show()
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from svmviz.figure.plotly import plot
    from svmviz.hosts.notebook import widget
    from svmviz.model.limits import InputError
    from svmviz.model.scene import Scene
    from svmviz.solver import Solution, solve

__all__ = ["InputError", "Scene", "Solution", "plot", "solve", "widget"]

_HOMES = {
    "InputError": "model.limits",
    "Scene": "model.scene",
    "Solution": "solver",
    "plot": "figure.plotly",
    "solve": "solver",
    "widget": "hosts.notebook",
}


def __getattr__(name: str) -> Any:
    """Import on first use, so that `svmviz --help` does not wait for cvxpy."""
    if name not in _HOMES:
        raise AttributeError(f"module 'svmviz' has no attribute '{name}'")
    return getattr(import_module(f"svmviz.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
