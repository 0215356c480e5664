"""Putting what is on screen somewhere else: in a slide, or in a lecture of one's own."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from svmviz.engine import documents
from svmviz.engine.pages import Step
from svmviz.engine.state import State
from svmviz.engine.widgets import (
    Button,
    Children,
    Choice,
    Code,
    Field,
    Frame,
    Group,
    Slider,
    Switch,
    Text,
    Widget,
)
from svmviz.io import links
from svmviz.model.text import plain

VALUES = "values"  # the name of the cards of read-outs, among the controls


def chosen_controls(frame: Frame, names: Sequence[str]) -> list[Widget]:
    """The side panel's controls that an embedded picture keeps."""
    return [widget for name, _, widget in _controls(frame.side) if name in names]


def embed_choices(frame: Frame, state: State[Any]) -> Children:
    """A switch for each control, and the button that copies the code."""
    labels: dict[str, str] = {}
    for name, label, _ in _controls(frame.side):
        labels.setdefault(name, label)
    wanted = [name for name in labels if name not in state.view.left_out]
    switches = [Switch("embed_control", label, name in wanted, name) for name, label in labels.items()]
    return [
        Text("The code shows the live picture in a slide or a web page, with the controls that you tick."),
        Group(switches, "row"),
        Group([Button("@embed", "Copy embed code", wanted, "primary")], "row"),
    ]


def lecture_block(step: Step, state: State[Any]) -> Children:
    """The lines that make this picture a step of a lecture."""
    document = documents.to_link(state.with_switches(presenter=False))
    if (code := links.encode(document)) == links.TOO_LARGE:
        picture = json.dumps(document | {"page": step.lesson_name})
    else:
        picture = f"/{step.lesson_name}?scene={code}"
    title = " ".join((state.scene.display.title or plain(step.section.title)).split())
    return [
        Text("Paste this into a Markdown file, write your words under it, and run: svmviz lecture FILE.md"),
        Code(f"## {title}\n\n```svm\n{picture}\n```\n"),
    ]


def _controls(children: Children) -> Iterator[tuple[str, str, Widget]]:
    """Each control with its name and label. Controls of one key, such as a slider for each α, go together."""
    for child in children:
        if isinstance(child, Group) and child.look == "card":
            yield VALUES, "the values", child
        elif isinstance(child, Group):
            yield from _controls(child.children)
        elif isinstance(child, Slider | Choice | Switch | Button | Field) and not child.key.startswith("@"):
            yield child.key, child.label, child
