"""The problem that a scikit-learn estimator states, as keywords of `Scene.from_arrays`.

It reads only `get_params`, so scikit-learn is never imported. Settings that steer the estimator's own
solver, such as `tol` and `max_iter`, do not change the problem, and are passed over.
"""

from collections.abc import Callable
from typing import Any

from svmviz.model.checking import listed
from svmviz.model.kernels import KERNELS
from svmviz.model.limits import InputError

Settings = dict[str, Any]

_SHARED_KERNELS = ("linear", "poly", "rbf")


def keywords(estimator: Any, is_weighted: bool) -> Settings:
    """The model's keywords, or an InputError that names the setting that svmviz cannot honour."""
    kind = next((cls.__name__ for cls in type(estimator).__mro__ if cls.__name__ in _READERS), None)
    if kind is None:
        raise InputError(f"from_estimator takes {listed(_READERS, 'or')}, not {type(estimator).__name__}.")
    settings = estimator.get_params()
    if is_weighted and settings.get("class_weight") == "balanced":
        raise _refusal(settings, "class_weight", "with sample weights, its meaning varies: give a dict")
    return _READERS[kind](settings)


def _svc(settings: Settings) -> Settings:
    return {"form": "C", "C": settings["C"], "class_weights": settings["class_weight"]} | _kernel(settings)


def _nu_svc(settings: Settings) -> Settings:
    if settings["class_weight"] is not None:
        raise _refusal(settings, "class_weight", "the ν form takes no weights")
    return {"form": "nu", "nu": settings["nu"]} | _kernel(settings)


def _linear_svc(settings: Settings) -> Settings:
    """LIBLINEAR takes b for one more weight, on a constant feature of size `intercept_scaling`."""
    if settings["penalty"] != "l2":
        raise _refusal(settings, "penalty", "the penalty is always ½‖w‖²")
    if settings["multi_class"] != "ovr":
        raise _refusal(settings, "multi_class", "that is another problem, even for two classes")
    if settings["fit_intercept"] and settings["intercept_scaling"] != 1:
        raise _refusal(settings, "intercept_scaling", "a penalised b costs as much as any other weight")
    return {
        "form": "C",
        "C": settings["C"],
        "loss": "squared" if settings["loss"] == "squared_hinge" else settings["loss"],
        "offset": "penalised" if settings["fit_intercept"] else False,
        "class_weights": settings["class_weight"],
    }


def _svr(settings: Settings) -> Settings:
    return {"form": "regression", "C": settings["C"], "epsilon": settings["epsilon"]} | _kernel(settings)


def _one_class_svm(settings: Settings) -> Settings:
    return {"form": "one-class", "nu": settings["nu"]} | _kernel(settings)


def _kernel(settings: Settings) -> Settings:
    name = settings["kernel"]
    if name not in _SHARED_KERNELS:
        raise _refusal(settings, "kernel", f"the kernel must be {listed(_SHARED_KERNELS, 'or')}")
    used = {parameter: settings[parameter] for parameter in KERNELS[name].parameters}
    if used.get("coef0", 0) < 0:
        raise _refusal(settings, "coef0", "below 0 the kernel is not positive semidefinite")
    return {"kernel": name} | used


def _refusal(settings: Settings, name: str, reason: str) -> InputError:
    return InputError(f"svmviz cannot honour {name}={settings[name]!r:.60}: {reason}.")


_READERS: dict[str, Callable[[Settings], Settings]] = {
    "SVC": _svc,
    "NuSVC": _nu_svc,
    "LinearSVC": _linear_svc,
    "SVR": _svr,
    "OneClassSVM": _one_class_svm,
}
