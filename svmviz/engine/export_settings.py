"""What the user has chosen in the export menus."""

from typing import Literal

import msgspec

from svmviz.model.scene import Name


class Exporting(msgspec.Struct, frozen=True, omit_defaults=True):
    """A link carries these, and a widget whose key is a field's name sets it."""

    size: Literal["column", "page", "slide"] = "page"
    grey: bool = False
    panel: Name = ""
