"""An exercise's picture, before and after its answer."""

from dataclasses import replace

import numpy as np

from svmviz.explain.marking import Answer
from svmviz.figure.attempt import with_attempt
from svmviz.figure.contours import Contours
from svmviz.figure.marks import Arrow, Figure, Key, Line
from svmviz.figure.plane import svm_figure
from svmviz.lessons.practice.exercises import Exercise
from svmviz.lessons.practice.solved import optimum
from svmviz.model.scene import Box
from svmviz.solver import Solution

SMALLEST_REACH, BORDER = 3, 0.9  # of the view: from the origin, and beyond the farthest point


def view(exercise: Exercise) -> Box:
    """A box about the origin that holds the points both before and after the answer."""
    X = np.vstack([exercise.start.scene.X, exercise.answer.scene.X])
    across, up = (abs(X).max(axis=0).clip(SMALLEST_REACH) + BORDER).tolist()
    return -across, across, -up, up


def question_figure(exercise: Exercise, box: Box, attempt: Answer | None) -> Figure:
    """What is given, and the student's own line if there is one."""
    figure = _numbered(exercise.start, box, hide=exercise.given != "solution").added(over=_moves(exercise))
    if exercise.given == "boundary":
        line = Line(Contours(optimum(exercise.start).f, box).at(0), "ink", 2.6)
        return figure.added(under=[line], keys=[Key("$f = 0$", line)])
    return with_attempt(figure, exercise.start.scene, attempt, box) if attempt else figure


def answer_figure(exercise: Exercise, box: Box) -> Figure:
    """The solution, beside any boundary that the explanation compares it with."""
    figure = _numbered(exercise.answer, box, hide=False).added(over=_moves(exercise))
    if exercise.other is None:
        return figure
    name, other = exercise.other
    line = Line(Contours(optimum(other).f, box).at(0), "muted", 3, "dot")
    return figure.added(over=[line], keys=[Key(name, line)])


def _numbered(solution: Solution, box: Box, hide: bool) -> Figure:
    """On a grid of step 1, so that coordinates can be read off."""
    scene = solution.scene.with_display(overlays=["numbers"], hide_answer=hide)
    figure = svm_figure(replace(solution, scene=scene), box)
    return replace(figure, x=replace(figure.x, step=1), y=replace(figure.y, step=1))


def _moves(exercise: Exercise) -> list[Arrow]:
    """An arrow for a point that is to move."""
    ends = np.stack([exercise.start.scene.X, exercise.answer.scene.X], axis=1)
    return [Arrow(pair, "accent") for pair in ends if (pair[0] != pair[1]).any()]
