"""The practice page's state, its answer sheet and its handlers."""

from typing import Annotated, Literal

from msgspec import Meta

from svmviz.engine import feedback
from svmviz.engine.lesson import Handler
from svmviz.engine.screen import MAIN, Screen
from svmviz.engine.state import Options, State
from svmviz.engine.widgets import Button, Choice, Field, Frame, Group, Menu, Plot, Table, Text, Widget
from svmviz.explain import table
from svmviz.explain.marking import Marking
from svmviz.lessons.practice.exercises import Exercise, Kind, Question, exercise
from svmviz.lessons.practice.figures import answer_figure, question_figure, view
from svmviz.lessons.practice.marking import mark, typed_answer
from svmviz.model.limits import InputError
from svmviz.model.text import literal

LAST_SEED, MAX_PARTS, MAX_ANSWER_LENGTH = 999_999_999, 8, 40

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
    task = exercise(kind, seed)
    answers = _padded(state, len(task.questions))
    stage = "open" if state.hidden else state.options.stage
    marking, told = _marked(task, answers) if stage == "checked" else (None, [])
    # After a wrong "true" or "false" there is nothing left to try.
    is_shown = stage == "revealed" or bool(marking and (marking.is_right or kind == "claims"))
    box = screen.view(view(task))
    if is_shown:
        figure, told = answer_figure(task, box), [_explanation(task, marking)]
    else:
        figure = question_figure(task, box, typed_answer(answers) if marking and task.is_typed else None)
    if stage == "revealed":
        answers = [question.right for question in task.questions]
    return Frame(
        tools=_pager(seed),
        stage=[Plot(MAIN, figure, "The exercise's points")],
        side=[
            Text(task.prompt, "heading"),
            _sheet(task, answers),
            _buttons(seed, is_shown, state.hidden),
            *([feedback.HIDDEN] if state.hidden else told),
        ],
        below=lambda: [_points(task, is_shown)],
    )


def _marked(task: Exercise, answers: list[str]) -> tuple[Marking | None, list[Widget]]:
    """The marking and its words, or else what keeps the sheet from being marked."""
    try:
        marking = mark(task, answers)
    except InputError as error:
        return None, [Text(literal(str(error)), "warning")]
    return marking, feedback.told(marking)


def _explanation(task: Exercise, marking: Marking | None) -> Text:
    if marking is None:
        return Text(task.explanation, "good")
    if marking.is_right:
        return Text(f"{marking.headline} {task.explanation}", "good")
    return Text(f"No. {task.explanation}", "warning")


def _buttons(seed: int, is_shown: bool, is_hidden: bool) -> Group:
    another = Button("seed", "New exercise", str(seed % LAST_SEED + 1), "primary" if is_shown else "plain")
    if is_shown:
        return Group([another], "row")
    check = Button("check", "Check", look="primary", disabled=is_hidden)
    return Group([check, Button("stage", "Show answer", "revealed", disabled=is_hidden), another], "row")


def _padded(state: Practice, count: int) -> list[str]:
    return [*state.options.answers, *[""] * count][:count]


def _pager(seed: int) -> list[Widget]:
    return [
        Button("seed", "‹", str(seed - 1), disabled=seed == 1, title="Previous exercise"),
        Text(f"Exercise {seed}", "heading"),
        Button("seed", "›", str(seed + 1), disabled=seed == LAST_SEED, title="Following exercise"),
        Menu("Go to", [Field("seed", "Exercise number", str(seed))]),
        Button("seed", "Start again", str(seed)),
    ]


def _sheet(task: Exercise, answers: list[str]) -> Group:
    """A row for each choice; or w and b in one row, and α in the next."""
    parts = [_part(i, question, answers[i]) for i, question in enumerate(task.questions)]
    if not task.is_typed:
        return Group(parts)
    return Group([Group(parts[:3], "columns"), Group(parts[3:], "columns")])


def _part(i: int, question: Question, answer: str) -> Widget:
    if question.choices:
        return Choice("answer", question.label, answer, list(question.choices.items()), index=i)
    return Field("answer", question.label, answer, index=i, submit="check")


def _points(task: Exercise, is_shown: bool) -> Table:
    """The coordinates and labels, and with the answer, the rest of the KKT table."""
    solution = task.answer if is_shown else task.start
    header = table.header(solution.scene)
    columns = len(header) if is_shown else len(table.given(solution.scene))
    rows = [row[:columns] for row in table.rows(solution, range(solution.scene.n))]
    return Table(
        header[:columns], rows, inks=solution.cases.tolist() if is_shown and solution.optimum else []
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


def check(state: Practice, _: None, screen: Screen) -> Practice:
    """Once the answer has been shown, the boxes no longer hold the student's own."""
    return state if state.options.stage == "revealed" else state.with_options(stage="checked")


def set_seed(state: Practice, text: str, screen: Screen) -> Practice:
    seed = text.strip()[:MAX_ANSWER_LENGTH]
    if not seed.isdecimal() or not 1 <= int(seed) <= LAST_SEED:
        raise InputError(f"An exercise's number is a whole number from 1 to {LAST_SEED:,}.")
    return state.with_options(seed=int(seed), answers=(), stage="open")


EVENTS: dict[str, Handler] = {"answer": set_answer, "check": check, "seed": set_seed}
