"""Marking a student's answer, or any part of one, in any model.

Each part is compared with the proved set of all optima, which alone decides the verdict. The KKT conditions
and the likely slips only explain it, and they do not state the optimum.

>>> scene = Scene.from_arrays([[3, 3], [4, 3], [1, 1]], [1, 1, -1], form="hard")
>>> mark(certify(scene), Answer.read(scene, {"w": "1/2, 1/2", "boundary": "x1 + x2 = 4"})).verdict
'right'
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Literal

import numpy as np

from svmviz.explain.marking import faults
from svmviz.explain.marking.answer import NAMES, NUMBERS, Answer, unknowns
from svmviz.explain.marking.boundary import Offsets, is_boundary, offsets
from svmviz.explain.marking.optima import is_optimal, margin_range
from svmviz.explain.marking.slips import likely_slips
from svmviz.model.checking import listed
from svmviz.model.limits import InputError
from svmviz.model.scene import Scene
from svmviz.solver import Optimum, Solution

__all__ = ["NAMES", "Answer", "Marking", "Verdict", "mark", "unknowns"]

Verdict = Literal["right", "rounded", "wrong", "undecided", "no optimum"]

FAULTS_TOLD = 6
_ACCEPTED = ("right", "rounded")
_COUPLED = (("b", "rho"), ("alpha", "support"), ("b", "rho", "boundary"))
_NO_OPTIMUM = {
    "infeasible": "No boundary separates these classes, so the hard margin has no optimum",
    "unbounded": "$ν$ is too large for these classes, so the problem has no optimum",
}


@dataclass(frozen=True)
class Marking:
    """The verdict on the whole and on each part, with sentences that are labels of `svmviz.model.text`."""

    verdict: Verdict
    headline: str
    parts: dict[str, Verdict] = field(default_factory=dict)
    faults: Sequence[str] = ()
    slips: Sequence[str] = ()
    notes: Sequence[str] = ()

    @property
    def is_right(self) -> bool:
        return self.verdict in _ACCEPTED


@np.errstate(all="ignore")  # a typed curve may overflow, or be undefined in places
def mark(solution: Solution, answer: Answer) -> Marking:
    """Whether some optimum of the solution's scene has all that the answer says, and if not, why not."""
    scene, o = solution.scene, solution.proved
    if not scene.n:
        raise InputError("The problem has no points yet.")
    if not answer.parts:
        raise InputError("There is nothing to mark yet. Give at least one part of your answer.")
    if solution.status in _NO_OPTIMUM:
        return Marking("no optimum", f"{_NO_OPTIMUM[solution.status]}, and no answer can be right.")
    if o is None:
        return Marking("undecided", "The optimum could not be proved in time, so your answer is not marked.")
    parts = {name: _verdict(scene, o, answer.only(name)) for name in answer.parts}
    clashes = []
    for group in _COUPLED:
        names = [name for name in group if parts.get(name) in _ACCEPTED]
        if len(names) > 1 and (together := _verdict(scene, o, answer.only(*names))) in ("wrong", "undecided"):
            parts |= dict.fromkeys(names, together)
            if together == "wrong":
                clashes.append(f"Your {_listed(names)} each belong to an optimum, but not to the same one.")
    order: tuple[Verdict, ...] = ("wrong", "undecided", "rounded", "right")
    verdict = next(worst for worst in order if worst in parts.values())
    wrong = [name for name in parts if parts[name] == "wrong"]
    told = clashes or list(islice(_faults(scene, o, answer, wrong), FAULTS_TOLD))
    slips = [f"A likely slip: {slip}" for slip in likely_slips(scene, o, answer, [] if clashes else wrong)]
    return Marking(verdict, _headline(verdict, parts), parts, told, slips, list(_notes(o, parts)))


def _verdict(scene: Scene, o: Optimum, answer: Answer) -> Verdict:
    if _holds(scene, o, answer.unrounded):
        return "right"
    found = _holds(scene, o, answer)
    if found is None:
        return "undecided"
    return "rounded" if found else "wrong"


def _holds(scene: Scene, o: Optimum, answer: Answer) -> bool | None:
    if answer.boundary is None:
        return is_optimal(scene, o, answer)
    return is_optimal(scene, o, answer) and is_boundary(scene, o, answer.boundary, _offsets(scene, o, answer))


def _offsets(scene: Scene, o: Optimum, answer: Answer) -> Offsets:
    """The optimal b that go with the answer's own b and ρ."""
    low, high = offsets(o)
    if low == high:
        return low, high
    if b := answer.offset(scene):
        low, high = max(low, b.low), min(high, b.high)
    if (rho := answer.rho) and scene.model.margin_is_rho:
        for y in (1, -1):
            least, most = margin_range(scene, o, y)
            ends = (
                rho.low - (math.inf if most is None else most),
                rho.high - (-math.inf if least is None else least),
            )
            low, high = max(low, min(y * end for end in ends)), min(high, max(y * end for end in ends))
    return low, high


def _faults(scene: Scene, o: Optimum, answer: Answer, wrong: Sequence[str]) -> Iterator[str]:
    if answer.boundary and "boundary" in wrong:
        yield from faults.of_boundary(scene, o, answer.boundary)
    if answer.support is not None and "support" in wrong:
        yield from faults.of_support(o, answer.support)
    if set(wrong) & set(NUMBERS):
        yield from faults.of_numbers(scene, o, answer.numbers)


def _headline(verdict: Verdict, parts: dict[str, Verdict]) -> str:
    if verdict == "right":
        return "Right."
    phrases = {
        "wrong": "wrong",
        "undecided": "too close to an optimum to be ruled out, but not proved to be one",
        "rounded": "rounded, and right to the digits that you typed",
        "right": "right",
    }
    sentences = [{"wrong": "Not yet.", "undecided": "This cannot be decided.", "rounded": "Right."}[verdict]]
    for kind, phrase in phrases.items():
        if names := [name for name in parts if parts[name] == kind]:
            verb = "are" if len(names) > 1 or names == ["support"] else "is"
            sentences.append(f"Your {_listed(names)} {verb} {phrase}.")
    return " ".join(sentences)


def _notes(o: Optimum, parts: dict[str, Verdict]) -> Iterator[str]:
    """What else to know of the parts that are right."""
    right = {name for name in parts if parts[name] in _ACCEPTED}
    if right & {"b", "boundary"} and o.b_interval[0] != o.b_interval[1]:
        yield "Here $b$ is not unique, so other offsets are right too."
    if right & {"alpha", "support"} and o.alpha_varies.any():
        yield "Here $α$ is not unique, so other answers are right too, and may have other support vectors."
    if "rounded" in parts.values():
        yield "The fewer the digits, the weaker the test. Type fractions, or more digits, to be sure."
    if not o.is_exact and any(parts.get(name) == "right" for name in NUMBERS):
        yield "This optimum is not known in fractions, so it was compared to about nine digits."


def _listed(names: Sequence[str]) -> str:
    return listed(NAMES[name] for name in names)
