"""The scores of cross-validation as a picture: a cell for each setting, darker where it does worse."""

import numpy as np

from svmviz.explain.judging import CrossValidation
from svmviz.figure.chart import xy
from svmviz.figure.marks import Area, Axis, Figure, Handles, Key, Line, Mark, Texts
from svmviz.figure.paths import joined
from svmviz.model.kernels import Array
from svmviz.model.parameters import PARAMETERS
from svmviz.model.scene import Scene
from svmviz.model.text import number

SHADES = 5
DARKEST = 0.5  # the opacity of the worst cell, on which its number must still be legible

_SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)]) * 0.47


def scores_figure(run: CrossValidation, scene: Scene) -> Figure:
    """The grid's first parameter runs up and its second across. Row and column 0 hold their values."""
    (up, heights), (across, widths) = [*run.grid.items(), ("", [0.0]), ("", [0.0])][:2]
    centres = np.array(
        [(column + 1, row + 1) for row, column in np.ndindex(len(heights), len(widths))], float
    )
    scores = run.scores.ravel()
    is_chosen = [cell.items() <= scene.model.parameters.items() for cell in run.cells]
    chosen = Line(_squares(centres[is_chosen]), "accent", 3)
    best = Line(
        _squares(centres[[run.is_finished and cell == run.best for cell in run.cells]]), "ink", 2, "dash"
    )
    marks = [
        *_shades(centres, scores),
        chosen,
        best,
        Texts(centres, [score_label(scene, score) for score in scores], anchor="centre"),
        Texts(xy(0, np.arange(len(heights)) + 1), [number(v) for v in heights], "muted", "centre"),
        Texts(
            xy(np.arange(len(widths)) + 1, 0),
            [number(v) if across else "" for v in widths],
            "muted",
            "centre",
        ),
    ]
    what = "mean squared error" if scene.model.is_regression else "share of errors"
    return Figure(
        marks,
        Axis(PARAMETERS[across].label if across else "", -0.5, len(widths) + 0.5, bare=True),
        Axis(PARAMETERS[up].label if up else "", -0.5, len(heights) + 0.5, bare=True),
        legend=[Key("on screen", chosen), Key(f"least {what}", best)],
        title=f"The {what} in {run.folds}-fold cross-validation",
        handles=[
            Handles(centres, pick="pick_cell", tips=[cell_label(cell) for cell in run.cells], name="setting")
        ],
    )


def score_label(scene: Scene, score: float) -> str:
    """A share of errors in per cent, or a mean squared error."""
    return number(score, 2) if scene.model.is_regression or np.isnan(score) else f"{100 * score:.0f}%"


def cell_label(cell: dict[str, float]) -> str:
    return ", ".join(f"{PARAMETERS[name].label} = {number(value)}" for name, value in cell.items())


def _shades(centres: Array, scores: Array) -> list[Mark]:
    known = scores[~np.isnan(scores)]
    low, high = (known.min(), known.max()) if len(known) else (0, 0)
    shade = np.round(SHADES * (scores - low) / (high - low or 1))
    return [Area(_squares(centres[shade == k]), "muted", DARKEST * k / SHADES) for k in range(1, SHADES + 1)]


def _squares(centres: Array) -> Array:
    return joined([centre + _SQUARE for centre in centres])
