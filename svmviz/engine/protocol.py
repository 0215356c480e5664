"""What the browser sends over the live socket."""

from typing import Annotated, Any, Literal

import msgspec

from svmviz.engine.site import PAGES

Pixels = Annotated[float, msgspec.Meta(ge=0, le=100_000)]


class Event(msgspec.Struct):
    """What a widget reported. `typed` says that the value is text that should be a number."""

    key: str
    value: Any = None
    index: str | int | None = None
    typed: bool = False


class Request(msgspec.Struct):
    """The browser's whole situation, so that any server can answer it, at any time."""

    id: int
    page: str
    state: str | None = None  # None: the page's first state
    events: Annotated[list[Event], msgspec.Meta(max_length=16)] = []
    mode: Literal["gesture", "edit", "settle"] = "edit"
    sizes: dict[str, tuple[Pixels, Pixels]] = {}
    sees_below: bool = True  # false: a gesture's frame may leave out what lies under the window
    theme: Literal["light", "dark"] = "light"

    def __post_init__(self) -> None:
        if self.page not in PAGES:
            raise ValueError("There is no such page.")


def bare_reply(request: Request, messages: list[tuple[str, str]]) -> dict[str, Any]:
    """A reply with no frame, which leaves the screen as it is."""
    return {"id": request.id, "messages": messages, "settled": True}
