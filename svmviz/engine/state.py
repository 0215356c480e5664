"""All that a page remembers, in three parts with three lifetimes. The browser holds them; the server none.

| part     | undo                  | a page change or a loaded file            |
|----------|-----------------------|-------------------------------------------|
| work     | one gesture at a time | each page has its own                     |
| view     | leaves it             | may reset it                              |
| switches | leaves them           | leaves them; only Reveal shows an answer  |
"""

import dataclasses
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, ClassVar, Generic, Literal, Self, TypeVar

import msgspec
import numpy as np
from msgspec.structs import asdict, replace

from svmviz.engine.export_settings import Exporting
from svmviz.engine.upload import Importing
from svmviz.model.scene import Box, Name, Overlay, Scene, checked
from svmviz.model.text import Notation

Angle = Annotated[float, msgspec.Meta(ge=-1e6, le=1e6)]  # radians


class Options(msgspec.Struct, frozen=True, omit_defaults=True):
    """A lesson's own values. Subclass it with defaults; their types check what links and events bring."""

    # The fields that fit only the points on which they were set. Another scene resets them.
    of_the_points: ClassVar[tuple[str, ...]] = ()


O = TypeVar("O", bound=Options)  # noqa: E741
S = TypeVar("S", bound=msgspec.Struct)


class Work(msgspec.Struct, Generic[O], frozen=True):
    """What the user has made on one page."""

    scene: Scene
    options: O
    step: str = ""
    selected: int | None = None
    mine: bool = False  # the scene is not the step's example, so it stays from step to step
    parked: dict[str, str] = {}  # the work on other steps, as text


class View(msgspec.Struct, frozen=True, omit_defaults=True):
    """How the user looks at it."""

    box: Box | None = None  # None fits the points
    overlays: tuple[Overlay, ...] = ()
    label: Literal[1, -1] = 1  # of new points
    snap: bool = False
    camera: tuple[Angle, Angle] | None = None  # of a 3-D plot that the user has turned
    first_row: int = 0
    dialog: Literal["", "glossary", "embed", "block"] = ""
    left_out: Annotated[tuple[Name, ...], msgspec.Meta(max_length=50)] = ()  # of the embed code's controls
    exporting: Exporting = Exporting()
    importing: Importing | None = None


class Switches(msgspec.Struct, frozen=True, omit_defaults=True):
    """The lecturer's switches, which all pages share."""

    presenter: bool = False
    hidden: bool = False
    notation: Notation = "w"

    def joined(self, scene: Scene) -> "Switches":
        """With those that a file or a lecture's step has on. Neither can turn one off."""
        notation = self.notation if scene.display.notation == "w" else scene.display.notation
        return Switches(self.presenter, self.hidden or scene.display.hide_answer, notation)


@dataclass(frozen=True)
class State(Generic[O]):
    """The three parts. No change of scene can reach the switches."""

    work: Work[O]
    view: View = View()  # noqa: RUF009
    switches: Switches = Switches()  # noqa: RUF009

    @cached_property
    def scene(self) -> Scene:
        """The work's scene, shown as the view and the switches say."""
        scene, view, switches = self.work.scene, self.view, self.switches
        display = replace(
            scene.display,
            view=view.box,
            overlays=view.overlays,
            hide_answer=switches.hidden,
            notation=switches.notation,
        )
        return scene if display == scene.display else replace(scene, display=display)

    @property
    def options(self) -> O:
        return self.work.options

    @property
    def selected(self) -> int | None:
        """The selected point, if it exists."""
        i = self.work.selected
        return i if i is not None and 0 <= i < self.work.scene.n else None

    @property
    def hidden(self) -> bool:
        """Whether the answer is hidden. A view seldom needs to ask: `Screen` withholds the answer."""
        return self.switches.hidden

    def with_scene(self, scene: Scene) -> Self:
        """An edit of the scene."""
        view = replace(self.view, box=scene.display.view, overlays=scene.display.overlays)
        return dataclasses.replace(self, work=replace(self.work, scene=scene), view=view)

    def with_new_scene(self, scene: Scene, mine: bool = True) -> Self:
        """Another scene altogether. What referred to the old points goes with them."""
        fresh = type(self.options)()
        options = replace(self.options, **{name: getattr(fresh, name) for name in fresh.of_the_points})
        state = self.with_work(options=options, selected=None, mine=mine)
        return state.with_scene(scene).with_view(first_row=0)

    def with_file(self, scene: Scene) -> Self:
        """A scene from a file."""
        return dataclasses.replace(self, switches=self.switches.joined(scene)).with_new_scene(scene)

    def with_selected(self, i: int | None) -> Self:
        return self.with_work(selected=i)

    def with_options(self, **changes: Any) -> Self:
        return self.with_work(options=changed(self.options, changes))

    def with_work(self, **changes: Any) -> Self:
        return dataclasses.replace(self, work=replace(self.work, **changes))

    def with_view(self, **changes: Any) -> Self:
        return dataclasses.replace(self, view=changed(self.view, changes))

    def with_switches(self, **changes: Any) -> Self:
        return dataclasses.replace(self, switches=changed(self.switches, changes))


def changed(struct: S, changes: dict[str, Any]) -> S:
    """A copy with these fields changed, and checked against their types."""
    plain = msgspec.to_builtins(changes, enc_hook=lambda value: np.asarray(value).tolist())  # NumPy's, too
    return checked(asdict(struct) | plain, type(struct), "value")
