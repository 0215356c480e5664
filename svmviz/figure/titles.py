"""What a picture of a scene is called, when the user has given it no title."""

import re

from svmviz.model.parameters import PARAMETERS
from svmviz.model.scene import Scene
from svmviz.model.text import as_written, literal, number

FILE_STEM_UP_TO = 80  # characters
MAP_UP_TO = 50  # characters of a typed map that fit in a title
SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def model_title(scene: Scene, varied: str = "") -> str:
    """The model in words, such as: SVM with a soft margin, RBF kernel, C = 1, γ = 2. It omits `varied`."""
    model = scene.model
    parts = [f"SVM with {model.definition.title}", *_changes(scene)]
    if not model.is_linear:
        parts.append(kernel_name(scene))
    return ", ".join([*parts, *_settings(scene, [name for name in model.parameters if name != varied])])


def kernel_name(scene: Scene) -> str:
    """RBF kernel, say, or the typed map."""
    kernel = scene.model.kernel
    if not kernel.has_map:
        return f"{kernel.definition.label} kernel"
    features = as_printed(", ".join(kernel.map))
    return f"$φ$ = ({literal(features)})" if len(features) <= MAP_UP_TO else "typed features"


def kernel_title(scene: Scene) -> str:
    """The kernel with its parameters."""
    return ", ".join([kernel_name(scene), *_settings(scene, list(scene.model.kernel.definition.parameters))])


def _settings(scene: Scene, names: list[str]) -> list[str]:
    """Each of these parameters with its value. A symbol is set as mathematics, and a word is not."""
    pairs = ((PARAMETERS[name].symbol, number(scene.model.parameters[name], 6)) for name in names)
    return [f"${name} = {value}$" if len(name) == 1 else f"{name} $= {value}$" for name, value in pairs]


def as_printed(formula: str) -> str:
    """sqrt(2)*x1^2 as √(2)·x₁²."""
    formula = re.sub(r"\^(\d+)(?![\d.^])", lambda power: power[1].translate(SUPERSCRIPTS), formula)
    for typed, printed in (("**", "^"), ("*", "·"), ("sqrt", "√"), ("x1", "x₁"), ("x2", "x₂"), ("-", "−")):
        formula = formula.replace(typed, printed)
    return formula


def file_stem(scene: Scene, varied: str = "") -> str:
    """The scene's title, or else its model and size, as a part of a file's name: rbf-C1-gamma0p5-50-points.

    It has no blank and no dot, which a shell or LaTeX could trip over.
    """
    words = re.findall(r"[^\W_]+", scene.display.title)
    if not words:
        model = scene.model
        values = (name + as_written(value) for name, value in model.parameters.items() if name != varied)
        form = [] if model.form in model.parameters else [model.form]
        parts = [*form, *_changes(scene), model.kernel.name, *values, f"{scene.n} points"]
        words = re.findall(r"[^\W_]+", " ".join(parts).replace(".", "p"))
    return "-".join(words)[:FILE_STEM_UP_TO]


def _changes(scene: Scene) -> list[str]:
    """How the primal differs from its form's usual one."""
    model = scene.model
    changes = {
        "weights": scene.is_weighted,
        "squared slack": model.is_squared,
        "penalised $b$": model.b_is_penalised,
        "no $b$": model.definition.takes_offset and not model.offset,
    }
    return [name for name, applies in changes.items() if applies]
