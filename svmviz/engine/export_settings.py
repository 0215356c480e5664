"""What the user has chosen in the export menus."""

from typing import Literal

import msgspec

from svmviz.model.scene import Name


class Exporting(msgspec.Struct, frozen=True, omit_defaults=True):
    """A link carries these, and a widget whose key is a field's name sets it."""

    size: Literal["column", "page", "slide"] = "page"
    grey: bool = False
    titled: bool = True  # false suits a figure that will get a caption
    with_scene: bool = False  # an SVG or PNG carries its scene even where it shows only a part
    series: Name = ""  # the values for side by side and for animations, as typed
