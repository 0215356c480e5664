"""The KKT conditions, tried on a student's own numbers. They are never shown the optimum.

A condition counts as broken only where no rounding of her numbers can account for it.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np

from svmviz.explain.marking.answer import Answer
from svmviz.explain.marking.rough import ZERO, Rough, product
from svmviz.explain.phrases import points_named, vector
from svmviz.explain.table import cap_of
from svmviz.model.checking import listed
from svmviz.model.expressions.surds import rationals
from svmviz.model.kernels import Array
from svmviz.model.scene import Scene
from svmviz.model.text import apart, decimal, number, subscript
from svmviz.solver.numbers import as_floats, as_fractions, as_rationals

EXACT_UP_TO = 60  # points; nobody works a larger problem by hand, and floats are much quicker


@dataclass(frozen=True)
class Proposal:
    """The function f that an answer with w or α proposes. A missing b or ρ is chosen to suit the rest."""

    scene: Scene
    answer: Answer

    @cached_property
    def beta(self) -> list[Rough]:
        """The coefficients in w = Σ βᵢ φ(xᵢ)."""
        unit = self.scene.template.alpha_unit
        return [a * (y / unit) for a, y in zip(self.answer.alpha or (), self.scene.y.tolist(), strict=False)]

    @cached_property
    def features(self) -> Array:
        """[φ(xᵢ)], exactly where that is rational."""
        scene = self.scene
        if (found := _rational_features(scene)) and set(found[1]) == {1}:
            return found[0]
        return scene.model.kernel.features(scene.X)

    @cached_property
    def heights(self) -> list[Rough]:
        """⟨w, φ(xᵢ)⟩, from her w if she gave it, and else from her α."""
        scene = self.scene
        if self.answer.w:
            return product(self.features, self.answer.w)
        if found := _rational_features(scene):
            features, weights = as_rationals(found[0]), as_rationals(found[1])
            return product(as_fractions(features * weights @ features.T), self.beta)
        return product(scene.model.kernel.gram(scene.X, scene.X), self.beta)

    @cached_property
    def b(self) -> Rough:
        """For one class, −ρ."""
        answer, template = self.answer, self.scene.template
        if (typed := answer.offset(self.scene)) or template.offset == "none":
            return typed or ZERO
        if template.offset == "penalised" and answer.alpha:
            return sum(self.beta, ZERO)
        if template.nu is None:
            return self._best_b()
        labelled = list(zip(self.heights, self.scene.y.tolist(), strict=True))
        up, down = (
            _ranked([h * y for h, y in labelled if y == side], template.nu / 2, self.scene.n)
            for side in (1, -1)
        )
        return (down - up) * Fraction(1, 2)

    @cached_property
    def level(self) -> Rough:
        """The margins are f = ±level. In regression it is −ε."""
        nu = self.scene.template.nu
        if nu is None:
            return Rough(self.scene.template.target)
        scores = [(h + self.b) * y for h, y in zip(self.heights, self.scene.y.tolist(), strict=True)]
        return self.answer.rho or _ranked(scores, nu, self.scene.n)

    def residual(self, i: int) -> Rough:
        """f(xᵢ), or in regression f(xᵢ) − tᵢ."""
        return self.heights[i] + self.b - _target(self.scene, i)

    def room(self, i: int, sign: int) -> Rough:
        """By how much one of point i's constraints holds without slack. It is 0 on the margin."""
        return self.residual(i) * sign - self.level

    def _best_b(self) -> Rough:
        """The b of least hinge loss: the kink at which its slope in b turns from negative to positive."""
        scene, template = self.scene, self.scene.template
        points, signs = scene.rows
        kinks = [_target(scene, i) - self.heights[i] + Rough(template.target * s) for i, s in _rows(scene)]
        order = np.argsort(as_floats([kink.value for kink in kinks]))
        upward = scene.s[points][signs > 0].sum() - template.balance / (template.cost or 1)
        return kinks[order[min(np.searchsorted(scene.s[points][order].cumsum(), upward), len(order) - 1)]]


def broken(scene: Scene, answer: Answer) -> Iterator[str]:
    """A sentence for each failure of an answer that has w or α. Each starts with the condition's name."""
    proposal = Proposal(scene, answer)
    if answer.rho and scene.model.margin_is_rho and answer.rho.sign < 0:
        yield f"Primal feasibility: $ρ$ = {answer.rho} is negative."
    if answer.alpha:
        yield from _dual_feasibility(scene, answer.alpha)
        yield from _stationarity(proposal)
    for i, sign in _rows(scene):
        if fault := _at_row(proposal, i, sign):
            yield fault


def no_multipliers(proposal: Proposal) -> str:
    """Why a w and b that are feasible, but known not to be optimal, have no α."""
    scene, signs = proposal.scene, [(i, proposal.room(i, sign).sign) for i, sign in _rows(proposal.scene)]
    on, inside = ({i for i, sign in signs if sign == wanted} for wanted in (0, -1))
    band = "tube" if scene.model.is_regression else "margin"
    facts = [f"{_assumed(proposal)}the edge of your {band} passes through {points_named(on)}"]
    if inside:
        facts.append(f"it leaves slack at {points_named(inside)}, which fixes $α$ there")
    return (
        f"Stationarity: {', and '.join(facts)}. Every other point must have $α = 0$, and no such $α$ "
        f"meets the dual's constraints and gives ${_sum(scene)} = w$."
    )


def _dual_feasibility(scene: Scene, alpha: Sequence[Rough]) -> Iterator[str]:
    for i, a in enumerate(alpha):
        stated, cap = f"Dual feasibility: point {i + 1} has $α{subscript(i + 1)}$ = {a}", cap_of(scene, i)
        if a.sign < 0 and not scene.model.is_regression:
            yield f"{stated}, but a multiplier cannot be negative."
        elif cap and not a.may_lie_in((-cap, cap)):
            yield f"{stated}, which is beyond its limit of {number(cap)}."


def _stationarity(proposal: Proposal) -> Iterator[str]:
    scene, answer, template = proposal.scene, proposal.answer, proposal.scene.template
    balance, total = sum(proposal.beta, ZERO), sum(answer.alpha or (), ZERO)
    terms = "Σ α_i y_i" if scene.model.is_classifier else "Σ α_i"
    if template.offset == "free" and not balance.may_be(Rough(template.balance)):
        found = f"is {balance * template.alpha_unit}, but it must be {template.balance}"
        yield f"Stationarity in ${'ρ' if scene.model.is_one_class else 'b'}$: ${terms}$ {found}."
    if template.offset == "penalised" and not balance.may_be(proposal.b):
        yield f"Stationarity in $b$: ${_over(scene, terms)}$ is {balance}, but your $b$ is {proposal.b}."
    if template.nu is not None:
        excess = (total - Rough(template.nu)).sign
        if excess < 0 or (excess > 0 and proposal.level.sign > 0):
            yield f"Stationarity in $ρ$: $Σ α_i$ is {total}, but $ν$ is {number(template.nu)}."
    if answer.w and not all(map(Rough.may_be, v := product(proposal.features.T, proposal.beta), answer.w)):
        found = f"your $α$ give ${_sum(scene)}$ = {vector(x.printed for x in v)}"
        yield f"Stationarity in $w$: {found}, but your $w$ is {vector(x.printed for x in answer.w)}."


def _at_row(proposal: Proposal, i: int, sign: int) -> str | None:
    scene, alpha, room = proposal.scene, proposal.answer.alpha, proposal.room(i, sign)
    if room.sign < 0 and not scene.model.is_soft:
        return f"Primal feasibility: {_place(proposal, i, sign)}, and a hard margin allows no slack."
    if alpha is None:
        return None
    a = alpha[i] * (sign if scene.model.is_regression else 1)
    if room.sign > 0 and a.sign > 0:
        demand = "cannot have that sign" if scene.model.is_regression else "must be 0"
        return f"Complementary slackness: {_place(proposal, i, sign)}, so its $α$ {demand}. It is {alpha[i]}."
    if (diagonal := scene.template.diagonal) and room.sign <= 0:
        wanted = room * (-(scene.exact_s[i] if scene.exact_s else 1) / diagonal)
        if not a.may_be(wanted):
            return (
                f"Stationarity in $ξ$: {_place(proposal, i, sign)}, so its $α$ must be {wanted}. It is {a}."
            )
    if room.sign < 0 and (cap := cap_of(scene, i)) and a.high < cap:
        limit = number(cap * (sign if scene.model.is_regression else 1))
        demand = f"so it has slack and its $α$ must be at its limit, {limit}. It is {alpha[i]}"
        return f"Complementary slackness: {_place(proposal, i, sign)}, {demand}."
    return None


def _place(proposal: Proposal, i: int, sign: int) -> str:
    """point 2 has y·f = 1/2, below 1."""
    scene, score, level = proposal.scene, proposal.residual(i) * sign, proposal.level
    name = "y·f" if scene.model.is_classifier else "f"
    if scene.model.is_regression:
        name, score, level = "t − f", score * -sign, level * -sign
    shown, limit = apart(score.printed, level.printed)
    side = {1: f"above {limit}", 0: "on the edge of the margin", -1: f"below {limit}"}[(score - level).sign]
    return f"{_assumed(proposal)}point {i + 1} has ${name}$ = {shown}, {side}"


def _assumed(proposal: Proposal) -> str:
    """The values that were chosen for her."""
    model, answer = proposal.scene.model, proposal.answer
    chosen = [f"$b$ = {proposal.b}"] if model.has_b and not answer.b else []
    if model.has_rho and not answer.rho:
        chosen.append(f"$ρ$ = {proposal.level if model.is_classifier else proposal.b * -1}")
    return f"taking {listed(chosen)} to suit your answer, " if chosen else ""


def _sum(scene: Scene) -> str:
    labels = "y_i " if scene.model.is_classifier else ""
    return _over(scene, f"Σ α_i {labels}{'x_i' if scene.model.is_linear else 'φ(x_i)'}")


def _over(scene: Scene, terms: str) -> str:
    stiffness = scene.model.definition.stiffness
    return f"{terms}/({stiffness})" if stiffness else terms


def _rows(scene: Scene) -> Iterator[tuple[int, int]]:
    return zip(scene.rows.point.tolist(), scene.rows.sign.tolist(), strict=True)


def _target(scene: Scene, i: int) -> Rough:
    return Rough(decimal(scene.points[i][1])) if scene.model.is_regression else ZERO


def _ranked(scores: list[Rough], share: Fraction, n: int) -> Rough:
    """The score that this share of n points do not exceed."""
    return sorted(scores, key=lambda x: x.value)[: math.ceil(share * n)][-1] if scores else ZERO


def _rational_features(scene: Scene) -> tuple[Array, list[Fraction]] | None:
    kernel = scene.model.kernel
    if scene.n > EXACT_UP_TO or not kernel.has_finite_features:
        return None
    found = kernel.rational_features(rationals(scene.inputs))
    return found and (as_fractions(found[0]), found[1])
