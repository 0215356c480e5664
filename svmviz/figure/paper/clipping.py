"""Marks moved onto the page, cut down to what their frame shows."""

import math
from dataclasses import replace

import numpy as np
from matplotlib.path import Path
from matplotlib.transforms import Bbox

from svmviz.figure.marks import Area, Arrow, Cells, Dots, Line
from svmviz.figure.paper.page import Frame, Item, Tiles, extremes, strokes
from svmviz.figure.paths import joined
from svmviz.model.kernels import Array

TOLERANCE = 0.05  # points by which a simplified path may stray


def placed(mark: Line | Area | Dots | Arrow | Cells, frame: Frame, max_cells: int) -> list[Item]:
    """The mark in the page's positions, or nothing if it is out of view."""
    if isinstance(mark, Cells):
        return [_tiles(mark.z, frame, max_cells)] if mark.z.size else []
    xy, bounds = frame.place(mark.xy), Bbox(extremes(frame.box)).padded(1)
    items: list[Line | Area | Dots | Arrow]
    match mark:
        case Dots():
            items = [_chosen(replace(mark, xy=xy), frame.holds(xy))]
        case Area():
            rings = (Path(np.vstack([ring, ring[:1]])).clip_to_bbox(bounds) for ring in strokes(xy))
            items = [replace(mark, xy=joined([_simplified(ring) for ring in rings if len(ring) > 3]))]
        case Line():
            items = [replace(mark, xy=_simplified(Path(xy), bounds))]
        case Arrow():
            items = _arrow(replace(mark, xy=xy), frame, bounds)
    return [item for item in items if len(item.xy)]


def _chosen(dots: Dots, which: Array) -> Dots:
    return replace(dots, xy=dots.xy[which], size=dots.size[which] if np.ndim(dots.size) else dots.size)  # type: ignore[index]


def _simplified(path: Path, bounds: Bbox | None = None) -> Array:
    path.simplify_threshold = TOLERANCE
    clip = (bounds.x0, bounds.y0, bounds.x1, bounds.y1) if bounds else None
    clean = path.cleaned(remove_nans=True, clip=clip, simplify=True)
    xy, codes = np.asarray(clean.vertices)[:-1], np.asarray(clean.codes)[:-1]
    moves = codes == Path.MOVETO
    keep = moves | (abs(np.diff(xy, axis=0, prepend=np.inf)).max(axis=1) > 1e-6)
    return joined([part for part in np.split(xy[keep], np.flatnonzero(moves[keep])) if len(part) > 1])


def _arrow(arrow: Arrow, frame: Frame, bounds: Bbox) -> list[Line | Area | Dots | Arrow]:
    """An end that is out of view loses its head."""
    shaft = _simplified(Path(arrow.xy), bounds)
    if len(shaft) < 2:
        return []
    tail, head = frame.holds(arrow.xy) & [arrow.both_ends, True]
    if tail or head:
        return [replace(arrow, xy=shaft if head else shaft[::-1], both_ends=bool(tail and head))]
    return [Line(shaft, arrow.ink, arrow.width)]


def _tiles(z: Array, frame: Frame, max_cells: int) -> Tiles:
    """A matrix of more than `max_cells` a side shows every kth row and column."""
    z, k = np.nan_to_num(z), math.ceil(max(z.shape) / max_cells)
    i, j = np.mgrid[0 : z.shape[0] : k, 0 : z.shape[1] : k].reshape(2, -1)
    first = np.column_stack([j, i])
    corners = np.stack(
        [frame.place(at + 0.5) for at in (first, np.minimum(first + k, z.shape[::-1]))], axis=2
    )
    ranges = np.reshape(frame.box, (2, 2))
    boxes = np.sort(corners.clip(ranges[:, :1], ranges[:, 1:])).reshape(-1, 4)
    seen = (boxes[:, 1] > boxes[:, 0]) & (boxes[:, 3] > boxes[:, 2])
    shades = np.round(50 * z[i, j] / (abs(z).max() or 1)) / 50
    return Tiles(boxes[seen], shades[seen])
