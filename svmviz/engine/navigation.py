"""Arriving on a page, and moving through its steps."""

from typing import Any

from svmviz.engine.page import Handler, load
from svmviz.engine.screen import Screen, problem_of
from svmviz.engine.site import HOME
from svmviz.engine.state import State
from svmviz.io import links
from svmviz.model.limits import InputError
from svmviz.model.scene import Scene


def go_to_step(state: State[Any], index: int, screen: Screen) -> State[Any]:
    page = load(screen.page)
    if not 0 <= index < len(page.steps):
        raise InputError("This page has no such step.")
    return page.at_step(state, index)


def open_link(state: State[Any], code: str, screen: Screen) -> State[Any]:
    page = load(screen.page)
    state = page.read(links.decode(code))
    if screen.page == HOME:
        return state.with_controls(mine=problem_of(state.scene) != problem_of(page.scene))
    return state


def carry(state: State[Any], document: str | None, screen: Screen) -> State[Any]:
    """Take the user's scene from another page. None is the scene that the playground starts with."""
    page = load(screen.page)
    if page.adopt is None:
        return state
    scene = load(HOME).scene if document is None else Scene.from_json(document)
    state = (
        page.at_step(state, state.controls.step) if page.steps else state
    )  # options that fit no other scene go
    return state.with_scene(scene).with_controls(mine=True, selected=None)


NAVIGATION: dict[str, Handler] = {"step": go_to_step, "link": open_link, "carry": carry}
