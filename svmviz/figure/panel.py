"""One scene at several values of a parameter, to be set side by side."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Literal

from svmviz.explain.table import case_label
from svmviz.figure.marks import Dots, Figure, Key
from svmviz.figure.plane import svm_figure
from svmviz.model.forms import SYMBOL, Form
from svmviz.model.limits import InputError
from svmviz.model.scene import Box, Scene
from svmviz.model.text import literal, number
from svmviz.solver import CASES, Solution

Parameter = Literal["C", "lam", "nu", "gamma"]

MAX_PLOTS = 6


def panel(
    solution_of: Callable[[Scene], Solution],
    scene: Scene,
    parameter: Parameter,
    values: Sequence[float],
    box: Box | None = None,
) -> list[Figure]:
    """The main picture at each value. All have one view and one legend, which therefore gives no counts."""
    usable = [name for name in scene.model.parameters if name in ("C", "lam", "nu", "gamma")]
    if parameter not in usable:
        choice = f"It has {' and '.join(usable)}." if usable else "It has no parameter to vary."
        raise InputError(f"This model does not use {parameter}. {choice}")
    if not 1 <= len(values) <= MAX_PLOTS:
        raise InputError(f"A panel takes from 1 to {MAX_PLOTS} values, not {len(values)}.")
    scenes = [scene.with_model(**{parameter: value}) for value in values]
    solutions = [solution_of(each) for each in scenes]
    figures = [svm_figure(solution, box) for solution in solutions]
    # The longest legend gives the order, and the others add what only they have.
    legends = sorted((figure.legend for figure in figures), key=len, reverse=True)
    keys = {key.label: key for legend in legends for key in (_uncounted(k, scene.model.form) for k in legend)}
    return [
        replace(figure, title=_title(solution, parameter), legend=list(keys.values()))
        for figure, solution in zip(figures, solutions, strict=True)
    ]


def _title(solution: Solution, parameter: Parameter) -> str:
    display = solution.scene.display
    title = f"${SYMBOL[parameter]} = {number(solution.scene.model.parameters[parameter], 15)}$"
    if solution.status != "optimal" and not display.hide_answer:
        title += f" ({solution.status})"
    return f"{literal(display.title)}\n{title}" if display.title else title


def _uncounted(key: Key, form: Form) -> Key:
    case = next((case for case in CASES if isinstance(key.mark, Dots) and key.mark.ink == case), None)
    return replace(key, label=case_label(case, form)) if case else key
