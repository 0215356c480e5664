"""The practice page's state, its answer sheet and its handlers."""

from typing import Annotated, Literal

from msgspec import Meta

from svmviz.engine.lesson import Handler
from svmviz.engine.screen import MAIN, Screen
from svmviz.engine.state import Options, State
from svmviz.engine.widgets import Button, Choice, Field, Frame, Group, Menu, Plot, Table, Text, Widget
from svmviz.explain import table
from svmviz.lessons.practice.exercises import Exercise, Kind, Question, exercise
from svmviz.lessons.practice.figures import answer_figure, question_figure, view
from svmviz.lessons.practice.marking import Verdict, exact_number, mark
from svmviz.model.limits import InputError

LAST_SEED, MAX_PARTS, MAX_ANSWER_LENGTH = 999_999_999, 8, 40
FAULTS_SHOWN = 2

Stage = Literal["open", "checked", "revealed"]


class PracticeOptions(Options, frozen=True):
    """The kind and the seed name the exercise. The rest is the student's attempt."""

    kind: Kind = "cases"
    seed: Annotated[int, Meta(ge=1, le=LAST_SEED)] = 1
    answers: Annotated[
        tuple[Annotated[str, Meta(max_length=MAX_ANSWER_LENGTH)], ...], Meta(max_length=MAX_PARTS)
    ] = ()
    stage: Stage = "open"


Practice = State[PracticeOptions]


def frame(state: Practice, screen: Screen) -> Frame:
    """The exercise, with its answer once that is found or asked for."""
    kind, seed = state.options.kind, state.options.seed
    task = screen.remember("exercise", (kind, seed), lambda: exercise(kind, seed))
    answers = _padded(state, len(task.questions))
    stage = "open" if state.hidden else state.options.stage
    verdict = mark(task, answers) if stage == "checked" else None
    # After a wrong "true" or "false" there is nothing left to try.
    is_over = verdict and verdict.is_complete and (not verdict.faults or kind == "claims")
    is_shown, box = bool(is_over) or stage == "revealed", screen.view(view(task))
    figure = (
        answer_figure(task, box)
        if is_shown
        else question_figure(task, box, verdict.guess if verdict else None)
    )
    buttons = [
        Button("stage", "Check", "checked", "plain" if is_shown else "primary", disabled=is_shown),
        Button("stage", "Show the answer", "revealed", disabled=is_shown),
        Button("seed", "Next", str(seed % LAST_SEED + 1), "primary" if is_shown else "plain"),
    ]
    return Frame(
        tools=_pager(seed),
        stage=[Plot(MAIN, figure, "The exercise's points")],
        side=[
            Text(task.prompt, "heading"),
            _sheet(task, [q.right for q in task.questions] if stage == "revealed" else answers),
            Group(buttons, "row"),
            *_feedback(task, verdict, is_shown),
        ],
        below=[_points(task, is_shown)],
    )


def _padded(state: Practice, count: int) -> list[str]:
    return [*state.options.answers, *[""] * count][:count]


def _pager(seed: int) -> list[Widget]:
    return [
        Button("seed", "‹", str(seed - 1), disabled=seed == 1, title="Previous exercise"),
        Text(f"Exercise {seed}", "heading"),
        Button("seed", "›", str(seed + 1), disabled=seed == LAST_SEED, title="Next exercise"),
        Menu("Go to", [Field("seed", "Exercise number", str(seed))]),
        Button("seed", "Start again", str(seed)),
    ]


def _sheet(task: Exercise, answers: list[str]) -> Group:
    """A row for each choice; or w and b in one row, and α in the next."""
    parts = [_part(i, question, answers[i]) for i, question in enumerate(task.questions)]
    if task.questions[0].choices:
        return Group(parts)
    return Group([Group(parts[:3], "columns"), Group(parts[3:], "columns")])


def _part(i: int, question: Question, answer: str) -> Widget:
    if question.choices:
        return Choice("answer", question.label, answer, list(question.choices.items()), index=i)
    return Field("answer", question.label, answer, index=i)


def _feedback(task: Exercise, verdict: Verdict | None, is_shown: bool) -> list[Widget]:
    if is_shown:
        opening = "" if verdict is None else "No. " if verdict.faults else "Right. "
        return [Text(opening + task.explanation, "good")]
    if verdict is None:
        return []
    first, *others = verdict.faults[:FAULTS_SHOWN]
    opening = "Not yet. " * verdict.is_complete
    return [Text(opening + first, "warning"), *(Text(fault, "note") for fault in others)]


def _points(task: Exercise, is_shown: bool) -> Table:
    """The coordinates and labels, and with the answer, the rest of the KKT table."""
    solution, columns = (task.answer, len(table.HEADER)) if is_shown else (task.start, 4)
    rows = [row[:columns] for row in table.rows(solution, range(solution.scene.n))]
    return Table(
        table.HEADER[:columns], rows, inks=solution.cases.tolist() if is_shown and solution.optimum else []
    )


def set_answer(
    state: Practice, value: tuple[Annotated[int, Meta(ge=0, lt=MAX_PARTS)], str], screen: Screen
) -> Practice:
    i, text = value
    if len(text) > MAX_ANSWER_LENGTH:
        raise InputError(f"An answer can have at most {MAX_ANSWER_LENGTH} characters.")
    answers = _padded(state, max(i + 1, len(state.options.answers)))
    answers[i] = text
    return state.with_options(answers=answers, stage="open")


def set_stage(state: Practice, stage: Stage, screen: Screen) -> Practice:
    return state.with_options(stage=stage)


def set_seed(state: Practice, text: str, screen: Screen) -> Practice:
    seed = exact_number(text[:MAX_ANSWER_LENGTH])
    if seed is None or seed.denominator > 1 or not 1 <= seed <= LAST_SEED:
        raise InputError(f"An exercise's number is a whole number from 1 to {LAST_SEED:,}.")
    return state.with_options(seed=int(seed), answers=(), stage="open")


EVENTS: dict[str, Handler] = {"answer": set_answer, "stage": set_stage, "seed": set_seed}
