"""Marking a student's answers."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from svmviz.lessons.practice.conditions import Candidate, broken
from svmviz.lessons.practice.exercises import Exercise
from svmviz.model.text import literal

_DECIMAL = r"[-+]?(?:\d+\.?\d*|\.\d+)"
_NUMBER = re.compile(rf"({_DECIMAL})(?:\s*/\s*({_DECIMAL}))?", re.ASCII)


class Verdict(NamedTuple):
    """What is wrong with the answers, if anything, and the optimum that they propose."""

    faults: list[str]
    is_complete: bool = True
    guess: Candidate | None = None


def exact_number(text: str) -> Fraction | None:
    """−2, 0.25, 0,25 or 1/3 as a fraction, with no float in between. None if it is no such number."""
    match = _NUMBER.fullmatch(text.strip().replace("−", "-").replace(",", "."))
    bottom = Fraction(match[2] or 1) if match else 0
    return Fraction(match[1]) / bottom if match and bottom else None


def mark(exercise: Exercise, answers: Sequence[str]) -> Verdict:
    """One answer for each question. Typed ones are judged by the KKT conditions, so any optimum passes."""
    pairs = list(zip(exercise.questions, answers, strict=True))
    if any(not answer.strip() or (q.choices and answer not in q.choices) for q, answer in pairs):
        return Verdict(["Answer every part first."], is_complete=False)
    if exercise.questions[0].choices:
        return Verdict(list(dict.fromkeys(q.feedback for q, answer in pairs if answer != q.right)))
    values = []
    for answer in answers:
        if (value := exact_number(answer)) is None:
            return Verdict(
                [f"“{literal(answer)}” is not a number such as 2, -0.5 or 1/3."], is_complete=False
            )
        values.append(value)
    guess = Candidate(tuple(values[:2]), values[2], tuple(values[3:]))
    faults = broken(exercise.start.scene, guess)
    if faults and any(
        re.search(r"[.,]\d\d", a) and v.denominator > 10 for a, v in zip(answers, values, strict=True)
    ):
        faults.insert(1, "Answers are exact: type 1/3, not 0.33.")
    return Verdict(faults, guess=guess)
