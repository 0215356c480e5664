"""A plot with three axes, on the page.

mplot3d is not used. It sorts whole artists by depth, so a surface would hide either all of the points or
none, and it cannot write TikZ.
"""

from dataclasses import replace

from svmviz.figure.cube import Caption, Cube, Lettering, walls
from svmviz.figure.marks import Axis, Figure
from svmviz.figure.paper.labelling import labelled
from svmviz.figure.paper.page import SMALL, TICK, Frame, Grid, Item, Label, Layer, hairline
from svmviz.figure.paper.type import ASCENT, width
from svmviz.figure.solid import projection
from svmviz.model.display import Box


def axes(figure: Figure, box: Box, size: float, pixel: float) -> Layer:
    """The far walls, with their numbers and names."""
    lettering = Lettering(width, size, SMALL * size, TICK, may_read_upwards=True)
    grid, edges, numbers, names = walls(Cube(figure, box), lettering)
    labels = [_label(caption) for caption in [*numbers, *names] if caption.text]
    return Layer("axes", [Grid(grid), hairline(edges, pixel), *labels])


def contents(figure: Figure, box: Box, size: float, pixel: float) -> list[Layer]:
    """The marks, and their labels, which are placed as in a flat plot whose units are the page's."""
    behind, surfaces, sheets, before, texts = projection(figure, Cube(figure, box))
    items: list[Item] = [item for item in (*behind, *surfaces, *sheets, *before) if len(item.xy)]
    frame = Frame(Axis("", *box[:2]), Axis("", *box[2:]), box)
    labels = labelled([mark for mark in texts if len(mark.xy)], items, frame, SMALL * size, pixel)
    return [Layer("contents", items), replace(labels, frame=None)]


def _label(caption: Caption) -> Label:
    (x, y), to_baseline = caption.centre, (ASCENT - 0.5) * caption.size
    if caption.reads_upwards:
        return Label(caption.text, x + to_baseline, y, caption.size, upright=False)
    return Label(caption.text, x, y - to_baseline, caption.size)
