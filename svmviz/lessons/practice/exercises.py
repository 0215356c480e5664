"""The four kinds of exercise, each made from a seed."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from random import Random
from typing import Literal

import numpy as np

from svmviz.explain.phrases import points_named, settings, vector
from svmviz.explain.remarks import coincidences
from svmviz.lessons.practice.scenes import GRID, pick, shuffled, tidy_scene, turned, with_bystanders
from svmviz.lessons.practice.solved import alpha_of, faults, has_same_f, optimum, w_of
from svmviz.lessons.practice.statements import STATEMENTS
from svmviz.model.scene import Scene
from svmviz.model.text import Number, number, subscript
from svmviz.solver import CASES, Optimum, Solution, certify

Kind = Literal["cases", "solve", "predict", "claims"]

# A link names an exercise by its seed, so these shares, and the order of all draws, must never change.
SHARE_WITH_TIES = 0.3  # of "cases", in which a point on the margin may have α at a limit
SHARE_WITH_SLACK = 0.7  # of "predict", in which some point must have slack


@dataclass(frozen=True)
class Question:
    """A choice, by value and label, with what to say to a wrong one. With no choices, a number to type."""

    label: str
    right: str
    choices: Mapping[str, str] = field(default_factory=dict)
    feedback: str = ""


@dataclass(frozen=True)
class Exercise:
    """`start` is the scene as it is set, of which the student sees the `given` part."""

    prompt: str
    questions: list[Question]
    start: Solution
    given: Literal["points", "boundary", "solution"]
    answer: Solution
    explanation: str
    other: tuple[str, Solution] | None = None  # a named boundary to draw beside the answer

    @property
    def is_typed(self) -> bool:
        """Whether its answers are numbers, and not choices."""
        return not self.questions[0].choices


@lru_cache(maxsize=256)  # finding one takes many solves, and a whole class opens the same link
def exercise(kind: Kind, seed: int) -> Exercise:
    """The same exercise in every release."""
    return _MAKERS[kind](seed)


def setting(scene: Scene) -> str:
    """The form, in a few words."""
    model = scene.model
    return settings(model, model.parameters) if model.parameters else model.definition.title


def _name_the_cases(seed: int) -> Exercise:
    dice = Random(seed)
    may_coincide = dice.random() < SHARE_WITH_TIES

    def wanted(o: Optimum) -> bool:
        is_clear = not o.alpha_varies.any() and o.on_margin.sum() <= 3
        return is_clear and {"free", "bound"} <= set(o.cases) and (_is_plain(o) or may_coincide)

    solution = with_bystanders(dice, tidy_scene(dice, 4, wanted, C=pick(dice, (0.5, 1, 2))), 2)
    o = optimum(solution)
    choices: dict[str, str] = {case: solution.scene.case_names[case] for case in CASES[:3]}
    questions = [
        Question(f"Point {i + 1}", str(case), choices, _why_case(o, i)) for i, case in enumerate(o.cases)
    ]
    optimal = f"$w = {vector(w_of(solution))}$ and $b = {number(o.b)}$"
    prompt = f"With {setting(solution.scene)}, the optimum has {optimal}. Name each point's case."
    explanation = (
        f"The scores $y·f$ are {vector(o.margins.tolist())}, and $α$ = {vector(alpha_of(solution))}."
    )
    return Exercise(prompt, questions, solution, "boundary", solution, explanation)


def _is_plain(o: Optimum) -> bool:
    """Whether α is unique and every point on the margin is free."""
    return not any(flags.any() for flags in (o.alpha_varies, *coincidences(o)))


def _why_case(o: Optimum, i: int) -> str:
    score = f"point {i + 1} has $y·f$ = {number(o.margins[i])}"
    if o.inside[i]:
        return f"Complementary slackness: {score}, below 1. It has slack, so its $α$ must be $C$."
    if not o.on_margin[i]:
        return f"Complementary slackness: {score}, above 1. It has room to spare, so its $α$ must be 0."
    on_margin = points_named(np.flatnonzero(o.on_margin))
    return (
        f"Stationarity: $y·f$ is exactly 1 at {on_margin}, which allows any case. "
        "Put the other points' $α$ into $w = Σ α_i y_i x_i$ and $Σ α_i y_i = 0$, and solve for the rest."
    )


def _find_the_optimum(seed: int) -> Exercise:
    dice = Random(seed)
    C = pick(dice, (None, None, 0.25, 0.5, 1))
    model: dict[str, object] = {"C": C} if C else {"form": "hard"}
    solution = tidy_scene(dice, pick(dice, (3, 3, 4)), lambda o: o.inside.sum() <= 2, **model)
    o, w, alpha = optimum(solution), w_of(solution), alpha_of(solution)
    names = ["w₁", "w₂", "b", *(f"α{subscript(i + 1)}" for i in range(len(alpha)))]
    questions = [
        Question(f"${name}$", str(value)) for name, value in zip(names, [*w, o.b, *alpha], strict=True)
    ]
    low, high = o.b_interval
    explanation = (
        f"$w$ = {vector(w)}, $b$ = {number(o.b)} and $α$ = {vector(alpha)} meet every KKT condition."
    )
    if low != high:
        explanation += f" So does any $b$ from {number(low)} to {number(high)}."
    if o.alpha_varies.any():
        explanation += " Other $α$ do too."
    prompt = f"Find an optimum with {setting(solution.scene)}."
    return Exercise(prompt, questions, solution, "points", solution, explanation)


def _predict(seed: int) -> Exercise:
    dice = Random(seed)
    change = pick(dice, (_move_a_point, _move_a_point, _raise_c))
    needs_slack = dice.random() < SHARE_WITH_SLACK

    def wanted(o: Optimum) -> bool:
        return _has_one_boundary(o) and _is_plain(o) and (any(o.inside) or not needs_slack)

    while True:
        core = tidy_scene(dice, 4, wanted, C=pick(dice, (0.5, 1, 2)))
        if found := change(dice, with_bystanders(dice, core, 2)):
            return found


def _has_one_boundary(o: Optimum) -> bool:
    return o.norm2 > 0 and o.b_interval[0] == o.b_interval[1]


def _move_a_point(dice: Random, start: Solution) -> Exercise | None:
    scene = start.scene
    i, X = pick(dice, range(scene.n)), scene.X.copy()
    X[i] = pick(dice, [x for x in GRID if x not in scene.points and abs(X[i] - x).max() <= 2])
    end = certify(scene.with_points(X, scene.y))
    before, after = optimum(start), optimum(end)
    if not _has_one_boundary(after):
        return None
    why, choices = _old_optimum(start, end), {"stay": "stay", "change": "change"}
    questions = [
        Question("$w$ and $b$", "stay" if has_same_f(start, end) else "change", choices, why),
        _trend("The optimal value", before.objective, after.objective, ("falls", "stays", "rises"), why),
    ]
    prompt = f"With {setting(scene)}, point {i + 1} moves to {vector(X[i])}. What happens?"
    outcome = f"The optimal value {_change(before.objective, after.objective)}."
    return Exercise(prompt, questions, start, "solution", end, f"{why} {outcome}", ("before", start))


def _raise_c(dice: Random, start: Solution) -> Exercise | None:
    end = certify(start.scene.with_model(C=start.scene.model.C * pick(dice, (2, 4, 10))))
    before, after = optimum(start), optimum(end)
    if not _has_one_boundary(after):
        return None
    why, slack = _old_optimum(start, end), (before.slack.sum(), after.slack.sum())
    questions = [
        _trend("The margin", 1 / before.norm2, 1 / after.norm2, ("narrows", "stays", "widens"), why),
        _trend("The total slack", *slack, ("falls", "stays", "rises"), why),
    ]
    prompt = f"This is the optimum with {setting(start.scene)}. What happens with {setting(end.scene)}?"
    outcome = f"The width {_change(before.width, after.width)}, and the slack {_change(*slack)}."
    return Exercise(prompt, questions, start, "solution", end, f"{why} {outcome}", ("before", start))


def _change(before: Number | None, after: Number | None) -> str:
    return (
        f"stays at {number(before)}" if before == after else f"goes from {number(before)} to {number(after)}"
    )


def _trend(label: str, before: Number, after: Number, words: tuple[str, str, str], why: str) -> Question:
    less, same, more = words
    right = same
    if after != before:
        right = more if after > before else less
    return Question(label, right, {word: word for word in words}, why)


def _old_optimum(start: Solution, end: Solution) -> str:
    """Whether the old w, b and α still meet the conditions, and if not, one that they break."""
    broken = faults(end.scene, start, alpha_of(start))
    if not broken:
        return "The old $w$, $b$ and $α$ still meet all the KKT conditions, so they are still optimal."
    failure = f"The old optimum now breaks a condition. {broken[-1]}"
    return f"{failure} Another $α$ puts that right." if has_same_f(start, end) else failure


def _true_or_false(seed: int) -> Exercise:
    """Consecutive seeds deal out the whole pack, and then a fresh shuffle of it."""
    pack, card = divmod(seed - 1, len(STATEMENTS))
    statement = shuffled(Random(pack), STATEMENTS)[card]
    solution = certify(turned(Random(seed), statement.scene))
    holds, words, other = statement.test(solution)
    verdict = "true" if holds else "false"
    question = Question("The statement is", verdict, {"true": "true", "false": "false"}, statement.reason)
    explanation = f"It is {verdict}. {statement.reason} This scene has {setting(solution.scene)}. {words}"
    return Exercise(statement.claim, [question], solution, "points", solution, explanation, other)


_MAKERS: dict[Kind, Callable[[int], Exercise]] = {
    "cases": _name_the_cases,
    "solve": _find_the_optimum,
    "predict": _predict,
    "claims": _true_or_false,
}
