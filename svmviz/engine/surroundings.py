"""What every page has around its lesson's frame: the page links, the steps, the prose and the dialogs."""

from functools import lru_cache
from typing import Any

from svmviz.engine import importing, sharing, toolbar
from svmviz.engine.course import Course
from svmviz.engine.navigation import Navigation
from svmviz.engine.pages import Step
from svmviz.engine.protocol import Request
from svmviz.engine.screen import Screen
from svmviz.engine.state import State
from svmviz.engine.widgets import (
    Button,
    Children,
    Choice,
    Dialog,
    Frame,
    Group,
    Pages,
    Prose,
    Switch,
    Text,
    Widget,
)
from svmviz.io import lecture
from svmviz.model.text import Notation, literal

HIDDEN = "<p>The explanation is hidden with the answer. Press Reveal to read it.</p>"


def surround(
    frame: Frame, navigation: Navigation, state: State[Any], screen: Screen, request: Request
) -> dict[str, Children]:
    """The parts of the page, by the names under which the browser lays them out."""
    title = Text(literal(state.scene.display.title), "heading") if state.scene.display.title else None
    if request.embed is not None:
        chosen = [title, *sharing.chosen_controls(frame, request.embed), toolbar.reveal_button(state)]
        return {"nav": [], "tools": [], "prose": [], "stage": frame.stage, "side": chosen, "below": []}
    course, step = navigation.course, navigation.step_of(state)
    prose, above, beneath = _words(navigation, state)
    whose = Switch("@mine", "Use my scene", state.work.mine) if step.name and step.lesson.adopt else None
    parts: dict[str, Children] = {
        "nav": [Pages(list(course.titles.items()), navigation.page.name)],
        "tools": [*frame.tools, whose, toolbar.common_tools(state)],
        "prose": prose,
        "stage": frame.stage,
        "side": [*above, title, *frame.side, *beneath],
    }
    if request.sees_below or request.mode != "gesture":
        parts["below"] = [*frame.below(), importing.dialog(state, screen), _dialog(frame, navigation, state)]
    return parts


def _words(navigation: Navigation, state: State[Any]) -> tuple[Children, Children, Children]:
    """What goes in the reading column, and above and beneath the controls."""
    step, switches = navigation.step_of(state), state.switches
    words, task = (Prose(html) for html in _html(step, state.work.mine, switches.notation))
    told = None if switches.hidden else words  # they would give the answer away
    back, onward = (navigation.course.neighbour(navigation.page, step, offset) for offset in (-1, 1))
    if not step.name:
        start = Button("@go", "Start the course", onward, "primary", shortcut="PageDown") if onward else None
        welcome = [] if state.work.mine else [told, task]  # which speaks of the first scene
        return [], [], [] if switches.presenter else [*welcome, Group([start], "row")]
    steps = Choice(
        "step", "Step", step.name, [(s.name, s.section.title) for s in navigation.page.steps], "steps"
    )
    buttons = [
        _move("Back", back, navigation, shortcut="PageUp"),
        None if switches.presenter else Button("dialog", "Glossary", "glossary"),
        _move("Next", onward, navigation, shortcut="PageDown", look="primary"),
    ]
    if switches.presenter:
        return [], [steps, task], [Group(buttons, "row")]
    return [steps, told or Prose(HIDDEN), Group(buttons, "row")], [], [task]


def _move(label: str, to: tuple[str, str] | None, navigation: Navigation, **more: Any) -> Button:
    if to and to[0] == navigation.page.name:
        return Button("step", label, to[1], **more)
    return Button("@go", label, to, disabled=to is None, **more)


@lru_cache(maxsize=256)
def _html(step: Step, is_mine: bool, notation: Notation) -> tuple[str, str]:
    """The step's words; and its task, which stands beside the controls."""
    tokens = lecture.shown(step.section.tokens, is_mine)
    task = lecture.first_quote(tokens)
    words = [token for token in tokens if not any(token is part for part in task)]
    return lecture.to_html(words, notation), lecture.to_html(task, notation)


def _dialog(frame: Frame, navigation: Navigation, state: State[Any]) -> Dialog | None:
    children: Children
    match state.view.dialog:
        case "glossary":
            title, children = "Glossary", _glossary(navigation.course, state.switches.notation)
        case "embed":
            title, children = "Embed this picture", sharing.embed_choices(frame, state)
        case "block":
            title, children = "Add to my lecture", sharing.lecture_block(navigation.step_of(state), state)
        case _:
            return None
    return Dialog("close", title, [*children, Group([Button("close", "Close")], "row")])


def _glossary(course: Course, notation: Notation) -> list[Widget]:
    """Every page's definitions, in the order of the course."""
    entries = list[Widget]()
    for page in map(course.page, course.order):
        if tokens := [token for step in page.steps for token in lecture.definitions(step.section.tokens)]:
            entries += [Text(page.title, "heading"), Prose(lecture.to_html(tokens, notation))]
    return entries
