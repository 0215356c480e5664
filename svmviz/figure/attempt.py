"""A student's own answer, drawn over her problem."""

import numpy as np

from svmviz.explain.marking import Answer
from svmviz.explain.marking.conditions import Proposal
from svmviz.figure.contours import Contours
from svmviz.figure.graph import sampled
from svmviz.figure.marks import Dots, Figure, Key, Line
from svmviz.figure.paths import joined
from svmviz.figure.points import dot_size
from svmviz.model.display import Box
from svmviz.model.scene import Scene
from svmviz.solver.decision import Decision, Weighted, sum_of_bumps
from svmviz.solver.numbers import as_floats


def with_attempt(figure: Figure, scene: Scene, answer: Answer, box: Box) -> Figure:
    """The figure with the boundary and margins that her numbers give, her curve, and her support vectors."""
    marks: dict[str, Line | Dots] = {}
    if scene.n and (answer.w or answer.alpha):
        marks |= _proposed(Proposal(scene, answer), box)
    if answer.boundary:
        marks["your equation"] = Line(
            Contours(answer.boundary, box).at(0), "accent", 2.6, "dot" if marks else "solid"
        )
    if answer.support:
        places = scene.places[sorted(answer.support)]
        marks["your support vectors"] = Dots(places, "accent", "circle", 2.1 * dot_size(scene.n), hollow=True)
    return figure.added(under=list(marks.values()), keys=[Key(*item) for item in marks.items()])


def _proposed(proposal: Proposal, box: Box) -> dict[str, Line]:
    f, level = _function(proposal), float(proposal.level.value)
    if proposal.scene.model.is_regression:
        curve = sampled(f, box)
        tube = joined([curve + np.array([0, shift]) for shift in (level, -level)])
        return {"your $f$": Line(curve, "accent", 2.6), "your tube": Line(tube, "accent", 1.6, "dash")}
    contours = Contours(f, box, [-level, 0, level])
    lines = {"your boundary": Line(contours.at(0), "accent", 2.6)}
    if level:
        lines["your margins"] = Line(contours.at(-level, level), "accent", 1.6, "dash")
    return lines


def _function(proposal: Proposal) -> Decision:
    scene, kernel, b = proposal.scene, proposal.scene.model.kernel, float(proposal.b.value)
    if proposal.answer.w:
        return Weighted(kernel, as_floats([x.value for x in proposal.answer.w]), b, scene.dimension)
    return sum_of_bumps(kernel, scene.X, as_floats([x.value for x in proposal.beta]), b)
