"""Any figure as Plotly's flat traces, over what is too fine for SVG: bytes for `web/backdrop.js` to paint."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from svmviz.figure import palette
from svmviz.figure.marks import Cells, Figure
from svmviz.figure.palette import Theme
from svmviz.figure.perspective import perspective
from svmviz.figure.solid import Facets

Json = dict[str, Any]

LEVELS = 100  # of shade on either side of 0, which are all that the eye can tell apart
OVERLAP = 0.7  # pixels by which each facet grows, or seams would show between them
WHOLE = 2**16 - 1  # a corner is given in so many parts of the plot's width and height, from the top left


def flattened(
    figure: Figure, size: tuple[float, float], theme: Theme, draw: Callable[[Figure], Json]
) -> Json:
    """The data and layout that `draw` gives, with any backdrop. A 3-D figure is projected at this size."""
    if figure.z:
        flat, surfaces = perspective(figure, size)
        return draw(flat) | ({"backdrop": _facets(surfaces, flat, theme)} if surfaces else {})
    if (matrix := next((mark for mark in figure.marks if isinstance(mark, Cells)), None)) is None:
        return draw(figure)
    others = [mark for mark in figure.marks if mark is not matrix]
    drawing = draw(replace(figure, marks=[Cells(matrix.z[:0]), *others]))  # which keeps a matrix's numbering
    for axis in ("xaxis", "yaxis"):
        drawing["layout"][axis]["showgrid"] = False
    return drawing | {"data": drawing["data"][1:], "backdrop": _cells(matrix, theme)}


def _cells(matrix: Cells, theme: Theme) -> Json:
    """A matrix that fills the axes, its first row on top: one byte a cell, which picks a colour."""
    z = np.nan_to_num(matrix.z)
    levels = np.rint(LEVELS * (z / (abs(z).max(initial=0) or 1)) + LEVELS)
    colours = palette.shaded(np.linspace(-1, 1, 2 * LEVELS + 1), theme)
    return {"columns": z.shape[1], "cells": _bytes(levels), "colours": _bytes(255 * colours), "opacity": 1}


def _facets(surfaces: list[Facets], flat: Figure, theme: Theme) -> Json:
    """The facets under a figure whose units are pixels: eight numbers and a colour for each."""
    xy = np.concatenate([surface.xy for surface in surfaces]) @ [1, 1j]
    outwards = xy - xy.mean(axis=1, keepdims=True)
    xy += OVERLAP * outwards / (abs(outwards) + np.finfo(float).eps)
    shares = np.stack([xy.real / flat.x.high, 1 - xy.imag / flat.y.high], axis=-1).clip(0, 1)
    colours = np.concatenate([palette.shaded(s.shades, theme) * s.lights[:, None] for s in surfaces])
    corners = (WHOLE * shares).astype("<u2").tobytes()
    return {"corners": corners, "colours": _bytes(255 * colours), "opacity": surfaces[0].opacity}


def _bytes(values: Any) -> bytes:
    return bytes(np.rint(values).astype(np.uint8).data)
