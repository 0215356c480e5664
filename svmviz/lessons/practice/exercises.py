"""The four kinds of exercise, each made from a seed."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Literal

from svmviz.explain.remarks import coincidences
from svmviz.explain.table import case_label
from svmviz.lessons.practice.conditions import broken, candidate, optimum, slackness, vector
from svmviz.lessons.practice.scenes import GRID, pick, shuffled, tidy_scene, turned, with_bystanders
from svmviz.lessons.practice.statements import STATEMENTS
from svmviz.model.forms import SYMBOL
from svmviz.model.scene import Scene
from svmviz.model.text import Number, as_written, number, subscript
from svmviz.solver import CASES, Optimum, Solution, solve

Kind = Literal["cases", "solve", "predict", "claims"]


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


def exercise(kind: Kind, seed: int) -> Exercise:
    """The same exercise in every release."""
    return _MAKERS[kind](seed)


def setting(scene: Scene) -> str:
    """The form, in a few words."""
    values = [f"${SYMBOL[name]} = {as_written(value)}$" for name, value in scene.model.parameters.items()]
    return values[0] if values else "a hard margin"


def _name_the_cases(seed: int) -> Exercise:
    dice = Random(seed)
    may_coincide = dice.random() < 0.3

    def wanted(o: Optimum) -> bool:
        is_clear = not o.alpha_varies.any() and o.on_margin.sum() <= 3
        return is_clear and {"free", "bound"} <= set(o.cases) and (_is_plain(o) or may_coincide)

    solution = with_bystanders(dice, tidy_scene(dice, 4, wanted, C=pick(dice, (0.5, 1, 2))), 2)
    o, (w, b, _) = optimum(solution), candidate(solution)
    choices: dict[str, str] = {case: case_label(case, "C") for case in CASES[:3]}
    questions = [
        Question(f"Point {i + 1}", str(case), choices, _why_case(o, i)) for i, case in enumerate(o.cases)
    ]
    prompt = f"With {setting(solution.scene)}, $w = {vector(w)}$ and $b = {number(b)}$. Name the cases."
    return Exercise(prompt, questions, solution, "boundary", solution, f"$α$ = {vector(o.alpha.tolist())}.")


def _is_plain(o: Optimum) -> bool:
    """Whether α is unique and every point on the margin is free."""
    return not any(flags.any() for flags in (o.alpha_varies, *coincidences(o)))


def _why_case(o: Optimum, i: int) -> str:
    if not o.on_margin[i]:
        return slackness(i, o.margins[i])
    return f"Stationarity: point {i + 1} is on the margin, so $w = Σ αyx$ and $Σ αy = 0$ decide."


def _find_the_optimum(seed: int) -> Exercise:
    dice = Random(seed)
    C = pick(dice, (None, None, 0.25, 0.5, 1))
    model: dict[str, object] = {"C": C} if C else {"form": "hard"}
    solution = tidy_scene(dice, pick(dice, (3, 3, 4)), lambda o: o.inside.sum() <= 2, **model)
    o, (w, b, alpha) = optimum(solution), candidate(solution)
    names = ["w₁", "w₂", "b", *(f"α{subscript(i + 1)}" for i in range(len(alpha)))]
    questions = [
        Question(f"${name}$", str(value)) for name, value in zip(names, [*w, b, *alpha], strict=True)
    ]
    low, high = o.b_interval
    explanation = (
        f"$w$ = {vector(w)}, $b$ = {number(b)} and $α$ = {vector(alpha)} meet every KKT condition."
        + f" So does any $b$ from {number(low)} to {number(high)}." * (low != high)
        + " Other $α$ do too." * bool(o.alpha_varies.any())
    )
    prompt = f"Find an optimum with {setting(solution.scene)}."
    return Exercise(prompt, questions, solution, "points", solution, explanation)


def _predict(seed: int) -> Exercise:
    dice = Random(seed)
    change = pick(dice, (_move_a_point, _move_a_point, _raise_c))
    needs_slack = dice.random() < 0.7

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
    end = solve(scene.with_points(X, scene.y))
    before, after = optimum(start), optimum(end)
    if not _has_one_boundary(after):
        return None
    stays = candidate(start)[:2] == candidate(end)[:2]
    why, choices = _old_optimum(start, end), {"stay": "stay", "change": "change"}
    questions = [
        Question("$w$ and $b$", "stay" if stays else "change", choices, why),
        _trend("The optimal value", before.objective, after.objective, ("falls", "stays", "rises"), why),
    ]
    prompt = f"With {setting(scene)}, point {i + 1} moves to {vector(X[i])}. What happens?"
    outcome = f"The optimal value goes from {number(before.objective)} to {number(after.objective)}."
    return Exercise(prompt, questions, start, "solution", end, f"{why} {outcome}", ("before", start))


def _raise_c(dice: Random, start: Solution) -> Exercise | None:
    end = solve(start.scene.with_model(C=start.scene.model.C * pick(dice, (2, 4, 10))))
    before, after = optimum(start), optimum(end)
    if not _has_one_boundary(after):
        return None
    why, slack = _old_optimum(start, end), (before.slack.sum(), after.slack.sum())
    questions = [
        _trend("The margin", 1 / before.norm2, 1 / after.norm2, ("narrows", "stays", "widens"), why),
        _trend("The total slack", *slack, ("falls", "stays", "rises"), why),
    ]
    prompt = f"This is the optimum with {setting(start.scene)}. What happens with {setting(end.scene)}?"
    outcome = (
        f"The width goes from {number(before.width, 3)} to {number(after.width, 3)}, "
        f"and the slack from {number(slack[0])} to {number(slack[1])}."
    )
    return Exercise(prompt, questions, start, "solution", end, f"{why} {outcome}", ("before", start))


def _trend(label: str, before: Number, after: Number, words: tuple[str, str, str], why: str) -> Question:
    return Question(label, words[(after >= before) + (after > before)], {word: word for word in words}, why)


def _old_optimum(start: Solution, end: Solution) -> str:
    """Whether the old w, b and α still meet the conditions, and if not, one that they break."""
    if not (faults := broken(end.scene, candidate(start))):
        return "The old $w$, $b$ and $α$ still meet stationarity, feasibility and complementary slackness."
    mended = " Another $α$ mends that." * (candidate(start)[:2] == candidate(end)[:2])
    return f"The old optimum now fails. {faults[-1]}{mended}"


def _true_or_false(seed: int) -> Exercise:
    """Consecutive seeds deal out the whole pack, and then a fresh shuffle of it."""
    pack, card = divmod(seed - 1, len(STATEMENTS))
    statement = shuffled(Random(pack), STATEMENTS)[card]
    solution = solve(turned(Random(seed), statement.scene))
    holds, words, other = statement.test(solution)
    verdict = "true" if holds else "false"
    question = Question("This is", verdict, {"true": "true", "false": "false"}, statement.reason)
    explanation = f"It is {verdict}. {statement.reason} This scene has {setting(solution.scene)}. {words}"
    return Exercise(statement.claim, [question], solution, "points", solution, explanation, other)


_MAKERS: dict[Kind, Callable[[int], Exercise]] = {
    "cases": _name_the_cases,
    "solve": _find_the_optimum,
    "predict": _predict,
    "claims": _true_or_false,
}
