"""The Lagrangian at trial values of the primal's unknowns, added up in three ways.

    by constraint   the objective, less each multiplier times the room in its constraint
    by unknown      the terms in w, in b, in ξ and in ρ, and the constant
    at its least    the same, with each unknown where it makes its own terms lowest

The first two are computed apart, and that they agree is the algebra of the lesson.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from svmviz.explain.lagrangian import Lagrangian, Piece
from svmviz.model.kernels import Array
from svmviz.model.text import NOISE, subscript

BARS_UP_TO = 4  # points whose constraints each get a term of their own

Terms = dict[str, float]  # by their labels


@dataclass(frozen=True)
class Trial:
    """Any w, b, ξ and ρ, feasible or not. An empty w stands for w = 0 among a kernel's features."""

    L: Lagrangian
    w: Array
    b: float
    slack: Array
    rho: float

    @cached_property
    def rooms(self) -> Array:
        """The left side of each row's constraint, such as y·f − 1 + ξ, which should be at least 0."""
        scene, (point, sign) = self.L.scene, self.L.scene.rows
        f = (scene.X @ self.w if self.w.size else np.zeros(scene.n)) + self.b
        if scene.t is not None:
            f = f - scene.t
        level = float(scene.template.target) + self.rho
        rooms = sign * f[point] - level + self.slack[point]
        return np.where(abs(rooms) <= NOISE * (abs(f[point]) + abs(level) + abs(self.slack[point])), 0, rooms)

    @property
    def least_rooms(self) -> Array:
        """For each point, the room in the tighter of its rows. Only a regression point has two."""
        return self.rooms.reshape(-1, self.L.scene.n).min(axis=0)

    @property
    def needed_slack(self) -> Array:
        """The least ξ that makes every constraint hold. The hard margin has none to give."""
        if not self.L.model.is_soft:
            return np.zeros(self.L.scene.n)
        return np.maximum(self.slack - self.least_rooms, 0)

    @property
    def is_feasible(self) -> bool:
        model = self.L.model
        signs_hold = not (model.has_cap and self.slack.min() < 0) and not (
            model.margin_is_rho and self.rho < 0
        )
        return signs_hold and bool(self.rooms.min() >= 0)

    @property
    def objective(self) -> float:
        L, model, template = self.L, self.L.model, self.L.scene.template
        norm2 = self.w @ self.w + (self.b**2 if model.b_is_penalised else 0)
        loss = L.price @ (self.slack**2 if model.is_squared else self.slack)
        reward = float(template.nu or template.balance) * self.rho
        return float(L.stiffness / 2 * norm2 + L.unit * loss - reward)

    def by_constraint(self) -> Terms:
        L, model, n = self.L, self.L.model, self.L.scene.n
        point, sign = L.scene.rows
        multipliers = np.maximum(sign * L.alpha[point], 0) if model.is_regression else L.alpha
        charges = -L.unit * np.bincount(point, multipliers * self.rooms)
        terms = {"objective": self.objective}
        if n <= BARS_UP_TO:
            terms |= {f"$α{subscript(i + 1)}$": float(charges[i]) for i in range(n)}
        else:
            terms["all $α$"] = float(charges.sum())
        if model.has_cap:
            terms["all $μ$"] = float(-L.unit * L.mu @ self.slack)
        if model.margin_is_rho:
            terms["$δ$"] = float(-max(L.alpha.sum() - model.nu, 0) * self.rho)
        return terms

    def by_unknown(self) -> Terms:
        L = self.L
        terms = {"$w$": float(L.in_w(self.w) - L.stiffness / 2 * L.norm2) if self.w.any() else 0.0}
        values = {"$b$": [self.b], "$ξ$": list(self.slack), "$ρ$": [self.rho]}
        for name, pieces in pieces_of(L).items():
            terms[name] = sum(
                float(piece(u)) - piece.depth for piece, u in zip(pieces, values[name], strict=True)
            )
        return terms | {"constant": L.constant}


def at_its_least(L: Lagrangian) -> Terms:
    """These add up to the dual function."""
    terms = {"constant": L.constant, "$w$": -L.stiffness / 2 * L.norm2}
    for name, pieces in pieces_of(L).items():
        terms[name] = sum(-piece.depth if piece.is_bounded else -math.inf for piece in pieces)
    return terms


def pieces_of(L: Lagrangian) -> dict[str, list[Piece]]:
    """The lines and bowls of each unknown besides w that the model has."""
    pieces = {"$b$": [L.in_b] if L.in_b else [], "$ξ$": L.in_slack, "$ρ$": [L.in_rho] if L.in_rho else []}
    return {name: each for name, each in pieces.items() if each}
