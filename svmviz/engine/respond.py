"""One turn of the live loop: a state and some events come in, and the new state and its frame go out."""

import logging
from dataclasses import replace
from functools import cache
from typing import Any, get_args, get_type_hints

import msgspec

from svmviz.engine import documents, exporting, importing, panels, settings
from svmviz.engine.course import Course
from svmviz.engine.edits import EDITS
from svmviz.engine.lesson import Handler
from svmviz.engine.memory import Memory
from svmviz.engine.navigation import Navigation
from svmviz.engine.pace import Pace, TooSlow
from svmviz.engine.protocol import Event, Parts, Request, bare_reply
from svmviz.engine.screen import Screen
from svmviz.engine.solving import SETTLES_AT_ONCE, SHARED_SECONDS
from svmviz.engine.state import State
from svmviz.engine.surroundings import surround
from svmviz.engine.wire import Wire
from svmviz.io import links
from svmviz.model.exact import to_json_number
from svmviz.model.limits import InputError
from svmviz.model.scene import checked
from svmviz.model.text import plain, typed_number
from svmviz.solver import with_bounds

PRESENTER_SCALE = 1.3
VALUES_EVERY_FRAME_UP_TO = 200  # points; a larger scene gets cvxpy's values when its gesture pauses
PATIENCE = 1.0  # seconds; after so slow a proof, cvxpy is slow too
SHARED_HANDLERS = settings.SETTINGS | EDITS | importing.IMPORTS | exporting.EXPORTS

Json = dict[str, Any]

log = logging.getLogger(__name__)


def respond(
    course: Course,
    request: Request,
    memory: Memory | None = None,
    alone: bool = True,
    follows_up: bool = False,
) -> tuple[bytes | None, Memory]:
    """The reply as JSON, and the memory to keep. Unless `alone`, slow work is declined with None.

    A host that `follows_up` each reply with `follow_up` gets a picture that has not waited for cvxpy.
    """
    is_idle = request.mode == "settle"
    pace = Pace(settled=is_idle, alone=alone, is_idle=is_idle, defers_values=follows_up and not is_idle)
    pace.patience = PATIENCE
    screen = Screen(memory or Memory(), pace, sizes=request.sizes)
    screen.memory.owed = None
    try:
        turn = Turn(Navigation(course, course.page(request.page)), request, screen)
    except InputError as error:  # no such page, or a mistake in a lecture
        return msgspec.json.encode(bare_reply(request, [("error", str(error))])), screen.memory
    try:
        return msgspec.json.encode(turn.reply(), enc_hook=float), screen.memory  # for fractions
    except TooSlow:
        return None, screen.memory


def follow_up(memory: Memory) -> bytes | None:
    """cvxpy's values for the picture that was just sent, if it owes any, as a second message."""
    if memory.owed is None:
        return None
    (request_id, picture), memory.owed = memory.owed, None
    solution = with_bounds(picture, SHARED_SECONDS)
    if solution.solver_is_off:  # which may be for lack of time, so the settled frame tries again
        return None
    memory.valued = solution
    readouts = [vars(readout) for readout in panels.objectives(solution).children]
    return msgspec.json.encode({"id": request_id, "values": readouts})


class Turn:
    """One request to one page."""

    def __init__(self, navigation: Navigation, request: Request, screen: Screen) -> None:
        self.navigation, self.page, self.request, self.screen = navigation, navigation.page, request, screen

    def reply(self) -> Json:
        """The frame after the events; or, if they fail, a message with the frame as it was."""
        before = None
        try:
            state = before = self._state_sent()
            for event in self.request.events:
                state = self._apply(state, event)
            return self._frame(state, _undoable(state) != _undoable(before))
        except InputError as error:
            self.screen.outbox.say(str(error), "error")
        except Exception:
            log.exception("A frame of %s failed", self.page.name)
            self.screen.outbox.say("That did not work. The scene is unchanged.", "error")
        return self._frame_as_it_was(before)

    def _state_sent(self) -> State[Any]:
        """It is usually the one that the last reply held, and then it need not be read again."""
        key, state = self.screen.memory.last("state")
        return (
            state
            if key == self._key(self.request.state)
            else documents.from_parts(self.page, self.request.state)
        )

    def _key(self, parts: Parts) -> tuple[Any, ...]:
        return self.page.name, self.navigation.course.revision, parts

    def _apply(self, state: State[Any], event: Event) -> State[Any]:
        """A lesson's own handlers come first, then its options, and then the handlers that all share."""
        self._look_at(state)
        lesson, key = self.navigation.step_of(state).lesson, event.key
        if key not in lesson.events and key in lesson.options.__struct_fields__:
            return state.with_options(**{key: _value(event, float)})
        handler = (SHARED_HANDLERS | self.navigation.handlers | dict(lesson.events)).get(key)
        if handler is None:
            raise InputError("This page has no such control. Reload it.")
        value_type = _value_type(getattr(handler, "__func__", handler))
        state = handler(state, checked(_value(event, value_type), value_type, "value"), self.screen)
        adopt = self.navigation.step_of(state).lesson.adopt
        return state.with_scene(adopt(state.scene)) if adopt else state

    def _look_at(self, state: State[Any]) -> None:
        screen, step = self.screen, self.navigation.step_of(state)
        screen.hides_answer, screen.layout = state.hidden, step.lesson.frame
        screen.scale = PRESENTER_SCALE if state.switches.presenter else 1
        screen.name = f"{self.page.name}-{step.name}" if step.name else "svm"

    def _frame(self, state: State[Any], undoable: bool = False) -> Json:
        request, screen, step = self.request, self.screen, self.navigation.step_of(state)
        self._look_at(state)
        if request.mode == "edit" and state.scene.n <= SETTLES_AT_ONCE:
            screen.pace.settled = True
        parts = surround(step.lesson.frame(state, screen), self.navigation, state, screen, request)
        if screen.outbox.owed and state.scene.n <= VALUES_EVERY_FRAME_UP_TO:
            screen.memory.owed = request.id, screen.outbox.owed
        wire = Wire(state, screen, request.theme, request.sees_menus or request.mode != "gesture")
        kept = documents.to_parts(state, step)
        screen.memory.results["state"] = self._key(kept), state
        return {
            "id": request.id,
            "state": kept,
            "link": self._link(state),
            "title": plain(self.page.title),
            "undoable": undoable,
            "settled": screen.settled and not screen.pace.is_unfinished,
            "presenter": state.switches.presenter,
            "frame": {name: wire.widgets(children) for name, children in parts.items()},
            "messages": screen.outbox.messages,
            "download": screen.outbox.download,
        }

    def _link(self, state: State[Any]) -> str:
        """Finding a scene too large for a link takes long, so a gesture does it only once."""
        memory = self.screen.memory
        if self.request.mode != "gesture" or memory.last("link")[1] != links.TOO_LARGE:
            memory.results["link"] = None, links.encode(documents.to_link(state))
        return memory.last("link")[1]

    def _frame_as_it_was(self, before: State[Any] | None) -> Json:
        """If that frame is what fails, only the lesson's options are given up."""
        try:
            before = before or documents.from_parts(self.page, Parts(switches=self.request.state.switches))
        except InputError:
            before = self.page.steps[0].start
        plainer = replace(before, view=self.page.steps[0].start.view).with_work(
            options=type(before.options)()
        )
        for state in (before, plainer):
            try:
                return self._frame(state)
            except Exception:
                log.exception("A frame of %s failed", self.page.name)
        return bare_reply(self.request, self.screen.outbox.messages)


def _undoable(state: State[Any]) -> tuple[Any, ...]:
    """What a step of undo is worth taking for: all the work but the selection."""
    work, display = state.work, state.work.scene.display
    scene = msgspec.structs.asdict(work.scene) | {"display": (display.title, display.axes, display.classes)}
    return scene, work.options, work.step, work.mine


def _value(event: Event, wanted: Any) -> Any:
    """The event's value, after its index if it has one. A handler that takes Any gets a typed 2/9 as text."""
    value = event.value
    if event.typed:
        takes_any = Any in (wanted, *get_args(wanted))
        value = (to_json_number if takes_any else float)(typed_number(str(value)))
    return value if event.index is None else (event.index, value)


@cache
def _value_type(handler: Handler) -> Any:
    return list(get_type_hints(handler, include_extras=True).values())[1]
