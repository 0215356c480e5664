"""What the browser sends to the engine, through whatever channel its host gives."""

from typing import Annotated, Any, Literal

import msgspec

Pixels = Annotated[float, msgspec.Meta(ge=0, le=100_000)]


class Event(msgspec.Struct):
    """What a widget reported. `typed` says that the value is text that should be a number."""

    key: str
    value: Any = None
    index: str | int | None = None
    typed: bool = False


class Parts(msgspec.Struct, frozen=True):
    """The three parts of `state`, as text that the browser keeps and never reads. None is a first visit."""

    work: str | None = None
    view: str | None = None
    switches: str | None = None


class Request(msgspec.Struct):
    """The browser's whole situation, so that any server can answer it, at any time."""

    id: int
    page: str
    state: Parts = Parts()
    events: Annotated[list[Event], msgspec.Meta(max_length=16)] = []
    mode: Literal["gesture", "edit", "settle"] = "edit"
    sizes: dict[str, tuple[Pixels, Pixels]] = {}
    sees_below: bool = True  # false: a gesture's frame may leave out what lies under the window
    theme: Literal["light", "dark"] = "light"
    embed: list[str] | None = None  # the only controls to show beside the picture
    sees_menus: bool = True  # false: a gesture's frame may leave out what the menus hold


def bare_reply(request: Request, messages: list[tuple[str, str]]) -> dict[str, Any]:
    """A reply with no frame, which leaves the screen as it is."""
    return {"id": request.id, "messages": messages, "settled": True}
