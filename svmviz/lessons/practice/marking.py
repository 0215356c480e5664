"""Marking the answer sheet of an exercise."""

from collections.abc import Sequence

from svmviz.explain import marking
from svmviz.explain.marking import Answer, Marking
from svmviz.explain.marking.answer import read_number, rounded_alike
from svmviz.lessons.practice.exercises import Exercise
from svmviz.model.checking import listed
from svmviz.model.limits import InputError


def mark(exercise: Exercise, answers: Sequence[str]) -> Marking:
    """One answer for each question. An unfinished sheet is an InputError."""
    pairs = list(zip(exercise.questions, answers, strict=True))
    if any(not answer.strip() or (q.choices and answer not in q.choices) for q, answer in pairs):
        raise InputError("Answer every part first.")
    if exercise.is_typed:
        return marking.mark(exercise.answer, typed_answer(answers))
    wrong = [question for question, answer in pairs if answer != question.right]
    if not wrong:
        return Marking("right", "Right.")
    names = listed(question.label[0].lower() + question.label[1:] for question in wrong)
    reasons = list(dict.fromkeys(question.feedback for question in wrong))
    return Marking("wrong", f"Not yet. Think again about {names}.", faults=reasons)


def typed_answer(answers: Sequence[str]) -> Answer:
    """w₁, w₂, b and then each α."""
    w1, w2, b, *alpha = map(read_number, answers)
    return Answer(w=rounded_alike([w1, w2]), b=b, alpha=rounded_alike(alpha))
