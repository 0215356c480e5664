"""The scene that an exported SVG or PNG carries in its description."""

import io
import re
from typing import TYPE_CHECKING

import numpy as np

from svmviz.model.limits import InputError, check_file_size
from svmviz.model.scene import Scene

if TYPE_CHECKING:
    from svmviz.figure.marks import Figure

_PREFIX = "svmviz scene: "
_PNG = b"\x89PNG\r\n\x1a\n"
_SVG = re.compile(rb"(\xef\xbb\xbf)?\s*(?=<).{0,4000}?<svg[\s>/]", re.DOTALL)


def shows_all(figure: "Figure", scene: Scene) -> bool:
    """Whether the figure shows the answer and every point, so that carrying the scene gives nothing away."""
    if scene.display.hide_answer or figure.z:
        return False
    places = np.vstack([scene.places, scene.test.places]) if scene.test else scene.places
    low, high = np.sort([[axis.low, axis.high] for axis in (figure.x, figure.y)]).T
    return bool(((low <= places) & (places <= high)).all())


def description(scene: Scene) -> dict[str, str]:
    """The metadata with which a picture carries the scene."""
    return {"Description": _PREFIX + scene.to_json()}


def embedded_scene(data: bytes) -> Scene | None:
    """The scene in an SVG or a PNG, or None if the data are neither."""
    if not (data.startswith(_PNG) or _SVG.match(data[:5000])):
        return None
    check_file_size(len(data))
    for text in _descriptions(data):
        if text.startswith(_PREFIX):
            return Scene.from_json(text.removeprefix(_PREFIX))
    raise InputError(
        "This picture carries no scene. An SVG or PNG of svmviz's main plot does, if it shows "
        "every point and the answer, or was exported with --with-scene."
    )


def _descriptions(data: bytes) -> list[str]:
    """Pillow reads no pixels here and bounds the text that it inflates. defusedxml refuses entities."""
    from defusedxml import ElementTree

    try:
        if data.startswith(_PNG):
            return [_png_description(data)]
        found = ElementTree.fromstring(data).iter("{http://purl.org/dc/elements/1.1/}description")
        return [element.text or "" for element in found]
    except ImportError:
        raise InputError("Only the installed svmviz reads a PNG. Here, open the SVG or the scene.") from None
    except (SyntaxError, ValueError, LookupError, OSError):
        raise InputError("The picture is damaged, or holds parts that are not safe to read.") from None


def _png_description(data: bytes) -> str:
    from PIL.PngImagePlugin import PngImageFile

    return str(PngImageFile(io.BytesIO(data)).info.get("Description", ""))
