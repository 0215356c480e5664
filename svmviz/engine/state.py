"""All that a page remembers. The browser holds it, the link carries it, and the server keeps none of it."""

from typing import Any, Generic, Literal, Self, TypeVar

import msgspec
from msgspec.structs import replace

from svmviz.model.scene import Name, Scene, checked


class Options(msgspec.Struct, frozen=True, omit_defaults=True):
    """A page's own values. Subclass it with defaults; the fields' types check what links and events bring."""


O = TypeVar("O", bound=Options)  # noqa: E741


class Controls(msgspec.Struct, frozen=True, omit_defaults=True):
    """The values that every page has."""

    step: int = 0
    selected: int | None = None
    mine: bool = False  # the scene is the user's own, so it follows them from page to page
    presenter: bool = False
    label: Literal[1, -1] = 1  # of new points
    snap: bool = False
    first_row: int = 0
    size: Literal["column", "page", "slide"] = "page"
    grey: bool = False
    panel: Name = ""


class State(msgspec.Struct, Generic[O], frozen=True):
    """The scene, the page's options and the common controls."""

    scene: Scene
    options: O
    controls: Controls = Controls()

    @property
    def selected(self) -> int | None:
        """The selected point, if it exists."""
        i = self.controls.selected
        return i if i is not None and 0 <= i < self.scene.n else None

    @property
    def hidden(self) -> bool:
        """Whether the answer is hidden."""
        return self.scene.display.hide_answer

    def with_scene(self, scene: Scene) -> Self:
        return replace(self, scene=scene)

    def with_options(self, **changes: Any) -> Self:
        return replace(self, options=_changed(self.options, changes))

    def with_controls(self, **changes: Any) -> Self:
        return replace(self, controls=_changed(self.controls, changes))

    def to_dict(self) -> dict[str, Any]:
        """A scene's JSON with two more keys, so that whatever reads scenes reads this."""
        extras = msgspec.to_builtins({"options": self.options, "controls": self.controls})
        return self.scene.to_dict() | {key: part for key, part in extras.items() if part}


def _changed(struct: Any, changes: dict[str, Any]) -> Any:
    plain = msgspec.to_builtins(changes, enc_hook=lambda value: value.tolist())  # NumPy's, too
    return checked(msgspec.structs.asdict(struct) | plain, type(struct), "value")
