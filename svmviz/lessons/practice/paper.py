"""An exercise on paper: its sheet, and its key."""

from collections.abc import Iterator

from svmviz.explain import table
from svmviz.explain.phrases import vector
from svmviz.io.worked import problem
from svmviz.io.worked.document import Block, Heading, Steps, Table
from svmviz.lessons.practice.exercises import Exercise, setting
from svmviz.lessons.practice.solved import alpha_of, optimum, w_of
from svmviz.model.text import number


def sheet(exercise: Exercise) -> Iterator[Block]:
    """The questions. What the page gives in its picture is given in numbers."""
    start, scene = exercise.start, exercise.start.scene
    yield f"A linear SVM, $f(x) = ⟨w, x⟩ + b$, is fitted to these points, with {setting(scene)}."
    yield Table(list(zip(problem.point_header(scene), *problem.point_rows(scene), strict=True)))
    if exercise.given == "solution":
        w, b, alpha = vector(w_of(start)), number(optimum(start).b), vector(alpha_of(start))
        yield f"It has $w$ = {w}, $b$ = {b} and $α$ = {alpha}."
    yield exercise.prompt
    yield "Choose one answer in each line, and give your reason."
    yield Steps([f"{q.label}: {'; '.join(q.choices.values())}." for q in exercise.questions])


def key(exercise: Exercise) -> Iterator[Block]:
    """The sheet, and then its answers."""
    yield from sheet(exercise)
    yield Heading("Answers")
    yield Steps([f"{q.label}: {q.choices[q.right]}." for q in exercise.questions])
    yield exercise.explanation
    solution = exercise.answer
    if solution.optimum:
        yield Table([table.header(solution.scene), *table.rows(solution, range(solution.scene.n))])
