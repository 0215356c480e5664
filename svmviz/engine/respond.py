"""One turn of the live loop: a state and some events come in, and the new state and its frame go out."""

import logging
from dataclasses import replace
from functools import cache
from typing import Any, get_type_hints

import msgspec

from svmviz.engine import exporting, importing, toolbar
from svmviz.engine.edits import EDITS
from svmviz.engine.navigation import NAVIGATION
from svmviz.engine.page import Handler, Page, load
from svmviz.engine.protocol import Event, Request, bare_reply
from svmviz.engine.screen import SETTLES_AT_ONCE, Memory, Screen, TooSlow, problem_of
from svmviz.engine.site import HOME
from svmviz.engine.state import Controls, State
from svmviz.engine.widgets import Frame
from svmviz.engine.wire import Wire
from svmviz.io import links
from svmviz.model.limits import InputError
from svmviz.model.scene import checked, parse_json
from svmviz.model.text import typed_number

PRESENTER_SCALE = 1.3

_SHARED = EDITS | importing.IMPORTS | exporting.EXPORTS | NAVIGATION

log = logging.getLogger(__name__)


def respond(
    request: Request, memory: Memory | None = None, alone: bool = True
) -> tuple[bytes | None, Memory]:
    """The reply as JSON, and the memory to keep. Unless `alone`, slow work is declined with None."""
    memory = memory or Memory()
    screen = Screen(
        request.page, replace(memory), request.sizes, settled=request.mode == "settle", alone=alone
    )
    try:
        return msgspec.json.encode(_turn(request, load(request.page), screen)), screen.memory
    except TooSlow:
        return None, replace(screen.memory, importing=memory.importing)


def _turn(request: Request, page: Page, screen: Screen) -> dict[str, Any]:
    before = None
    try:
        state = before = (
            page.start() if request.state is None else page.read(parse_json(request.state, "state"))
        )
        for event in request.events:
            screen.scale = PRESENTER_SCALE if state.controls.presenter else 1
            state = _apply(page, state, event, screen)
        return _reply(request, page, state, before, screen)
    except Exception as error:
        return _refusal(request, page, before or page.start(), screen, error)


def _apply(page: Page, state: State[Any], event: Event, screen: Screen) -> State[Any]:
    key, value = event.key, typed_number(str(event.value)) if event.typed else event.value
    value = value if event.index is None else (event.index, value)
    is_option = key in page.options.__struct_fields__
    if handler := page.events.get(key) or (None if is_option else _SHARED.get(key)):
        state = handler(state, checked(value, _value_type(handler), "value"), screen)
    elif is_option:
        state = state.with_options(**{key: value})
    elif key in Controls.__struct_fields__:
        state = state.with_controls(**{key: value})
    else:
        raise InputError("This page has no such control. Reload it.")
    return state.with_scene(page.adopt(state.scene)) if page.adopt else state


@cache
def _value_type(handler: Handler) -> Any:
    return list(get_type_hints(handler, include_extras=True).values())[1]


def _reply(
    request: Request, page: Page, state: State[Any], before: State[Any], screen: Screen
) -> dict[str, Any]:
    screen.settled |= request.mode == "edit" and state.scene.n <= SETTLES_AT_ONCE
    screen.scale = PRESENTER_SCALE if state.controls.presenter else 1
    edited = problem_of(state.scene) != problem_of(before.scene)
    if edited and request.page == HOME and request.events[-1].key != "link":
        state = state.with_controls(mine=True)
    screen.sees_below = request.sees_below or screen.settled or request.mode != "gesture"
    frame, wire = _framed(page, state, screen), Wire(state, screen, request.theme)
    document = state.to_dict()
    return {
        "id": request.id,
        "state": msgspec.json.encode(document).decode(),
        "link": links.encode(document),
        "undoable": edited or state.options != before.options,
        "edited": edited,
        "mine": state.controls.mine,
        "settled": screen.settled,
        "lecture": {"presenter": state.controls.presenter, "notation": state.scene.display.notation},
        "frame": {
            part: wire.widgets(children)
            for part, children in vars(frame).items()
            if part != "below" or screen.sees_below
        },
        "messages": screen.messages,
        "download": screen.download,
    }


def _framed(page: Page, state: State[Any], screen: Screen) -> Frame:
    """The page's frame, with what every page has."""
    frame = page.frame(state, screen)
    whose = toolbar.scene_switch(state) if page.steps and page.adopt else None
    asking = screen.memory.importing and importing.dialog(screen.memory.importing)
    return Frame(
        stage=frame.stage,
        side=[toolbar.steps(page, state) if page.steps else None, *frame.side],
        tools=[*frame.tools, whose, toolbar.common_tools(state)],
        below=[*frame.below, asking],
    )


def _refusal(
    request: Request, page: Page, before: State[Any], screen: Screen, error: Exception
) -> dict[str, Any]:
    """The message, with the frame as it was. If that is what fails, only the page's options are given up."""
    if not isinstance(error, InputError):
        log.error("A frame of %s failed", request.page, exc_info=error)
    screen.say(
        str(error) if isinstance(error, InputError) else "That did not work. The scene is unchanged.", "error"
    )
    for state in (before, msgspec.structs.replace(before, options=page.options())):
        try:
            return _reply(request, page, state, state, screen)
        except Exception:
            log.exception("A frame of %s failed", request.page)
    return bare_reply(request, screen.messages)
