"""The answer sheet beside the problem. The optimum is neither drawn nor stated until she asks for it."""

import zlib
from typing import Literal

from svmviz.engine import feedback, panels, toolbar
from svmviz.engine.lesson import Handler
from svmviz.engine.screen import Screen
from svmviz.engine.state import State
from svmviz.engine.widgets import Button, Field, Frame, Group, Menu, Text, Widget
from svmviz.explain import readings
from svmviz.explain.marking import NAMES, Answer, Marking, mark, unknowns
from svmviz.explain.phrases import settings, traits
from svmviz.figure.attempt import with_attempt
from svmviz.figure.plane import svm_figure
from svmviz.lessons.check.options import Attempt
from svmviz.model.checking import listed
from svmviz.model.forms import FORMS
from svmviz.model.kernels import KERNELS
from svmviz.model.limits import InputError
from svmviz.model.scene import Scene
from svmviz.model.text import as_written, literal
from svmviz.solver import Solution

QUICK_UP_TO = 20  # points, whose marking holds nobody else up
_ROWS = {"classification": "$x₁$, $x₂$, $y$", "regression": "$x$, $t$", "one-class": "$x₁$, $x₂$"}

Check = State[Attempt]


def frame(state: Check, screen: Screen) -> Frame:
    """Her own boundary is drawn as soon as it can be read, and marked when she asks."""
    scene, stage = state.scene, _stage(state)
    solution = Solution(scene, "hidden") if stage == "open" else screen.certify(scene)
    shown = solution if stage == "shown" else Solution(scene, "hidden")
    box = screen.view(scene)
    figure, marking, told = svm_figure(shown, box), None, list[Widget]()
    try:
        answer = Answer.read(scene, {name: getattr(state.options, name) for name in unknowns(scene)})
        if stage == "checked":
            marking = _marking(state, screen, solution, answer)
            told = feedback.told(marking) if marking else [feedback.HIDDEN]
        figure = with_attempt(figure, scene, _drawn(scene, answer, marking), box)
    except InputError as error:
        told = [Text(literal(str(error)), "warning")]
    if stage == "shown":
        told = _optimum(solution)
    return Frame(
        tools=[_problem_menu(scene), *toolbar.editing_tools(state)],
        stage=[panels.scene_plot(state, screen, shown, figure)],
        side=[Text(_problem(scene), "small"), _sheet(state, marking), _buttons(stage), *told],
        below=lambda: [panels.point_table(state, shown), panels.programs(scene)],
    )


def _stage(state: Check) -> str:
    """A changed problem is a new question, and so is open again."""
    options = state.options
    return options.stage if options.checked and options.checked == _fingerprint(state.scene) else "open"


def _fingerprint(scene: Scene) -> str:
    problem = scene.model.summary, scene.places.tolist(), scene.labels, scene.s.tolist()
    return f"{zlib.crc32(repr(problem).encode()):x}"


def _marking(state: Check, screen: Screen, solution: Solution, answer: Answer) -> Marking | None:
    scene = state.scene
    is_slow = scene.n > QUICK_UP_TO or not scene.model.is_linear
    key = scene.problem, state.options, screen.settled
    return screen.answer("marking", key, lambda: mark(solution, answer), is_slow)


def _drawn(scene: Scene, answer: Answer, marking: Marking | None) -> Answer:
    """To draw a right w or α with the b that suits it would be to give b away."""
    is_whole = {"b", "rho"} & set(unknowns(scene)) <= set(answer.parts)
    is_wrong = marking and marking.parts.get("w" if answer.w else "alpha") == "wrong"
    return answer if is_whole or is_wrong else answer.only("support", "boundary")


def _optimum(solution: Solution) -> list[Widget]:
    if solution.status == "hidden":
        return [feedback.HIDDEN]
    values = [*readings.coefficients(solution), "Scroll down for each $α$."] if solution.optimum else []
    return [Text("\u2003".join(values)), *panels.notes(solution)]


def _problem(scene: Scene) -> str:
    """The model, in a sentence."""
    model = scene.model
    parts = list(traits(model))
    if model.kernel.has_map:
        parts.append("a typed map")
    elif not model.is_linear:
        own = [name for name in model.parameters if name not in model.definition.parameters]
        parts.append(f"the {model.kernel.definition.label} kernel at {settings(model, own)}")
    if model.class_weights:
        positive, negative = map(as_written, model.class_weights)
        parts.append(f"the class weights {positive} (for +1) and {negative} (for −1)")
    if scene.weights:
        parts.append("a weight for each point")
    return f"This SVM has {listed(parts)}."


def _problem_menu(scene: Scene) -> Menu:
    model = scene.model
    changes = [panels.offset_choice(model), panels.loss_choice(model)]
    return Menu(
        "My problem",
        [
            Field("paste", f"Your points, one on each line, as {_ROWS[model.definition.task]}", lines=4),
            Group(
                [Button("use_points", "Use these points", look="primary"), Button("@open", "Open a file…")],
                "row",
            ),
            panels.model_controls(scene, tuple(FORMS), tuple(KERNELS), more=Group(changes, "row")),
        ],
    )


def _sheet(state: Check, marking: Marking | None) -> Group:
    """A box for each unknown of the model, with its verdict, as a phone may not show the words below."""
    scene = state.scene
    labels = NAMES | {
        "alpha": "$α$ of each point",
        "support": "Support vectors",
        "boundary": "Equation of $f$" if scene.model.is_regression else "Boundary",
    }
    if marking:
        labels |= {name: f"{labels[name]}: {verdict}" for name, verdict in marking.parts.items()}

    def row(*names: str) -> Group:
        fields = [
            Field("part", labels[name], getattr(state.options, name), index=name, submit="check")
            for name in names
            if name in unknowns(scene)
        ]
        return Group(fields, "columns")

    return Group([row("w", "b", "rho"), row("alpha"), row("support", "boundary")])


def _buttons(stage: str) -> Group:
    show = (
        Button("stage", "Hide it again", "open") if stage == "shown" else Button("show_answer", "Show answer")
    )
    return Group([Button("check", "Check", look="primary"), show], "row")


def type_part(
    state: Check, value: tuple[Literal["w", "b", "rho", "alpha", "support", "boundary"], str], screen: Screen
) -> Check:
    return state.with_options(**dict([value]), stage="open")


def check(state: Check, _: None, screen: Screen) -> Check:
    return state.with_options(stage="checked", checked=_fingerprint(state.scene))


def show_answer(state: Check, _: None, screen: Screen) -> Check:
    return state.with_options(stage="shown", checked=_fingerprint(state.scene))


def use_points(state: Check, _: None, screen: Screen) -> Check:
    """The box has sent its points already, as it lost the focus to this button."""
    return state


EVENTS: dict[str, Handler] = {
    "part": type_part,
    "check": check,
    "show_answer": show_answer,
    "use_points": use_points,
}
