"""A page inked on any of matplotlib's renderers.

The layout is done, so there is no need of matplotlib's figures and artists, which are slow even to import.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import matplotlib
import numpy as np
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.colors import to_rgba
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Bbox

from svmviz.figure import palette
from svmviz.figure.marks import Area, Arrow, Dots, Line
from svmviz.figure.palette import Theme
from svmviz.figure.paper.page import (
    BACKING,
    CORNERS,
    DASHES,
    Grid,
    Item,
    Label,
    Page,
    Tiles,
    extremes,
    paint,
    radii,
    strokes,
)
from svmviz.figure.paper.type import ASCENT, BUNDLED, DESCENT, Run, typeset
from svmviz.figure.solid import Facets
from svmviz.model.kernels import Array

Recode = Callable[[Run], Run]  # gives the same glyphs under other codes


def ink(page: Page, renderer: RendererBase, theme: Theme, recode: Recode = lambda run: run) -> None:
    """Draw the page on white, layer by layer."""
    pen = _Pen(renderer, page, theme, recode)
    pen.fill(_rectangle(Affine2D(), *Bbox(extremes(page.box)).padded(1).bounds), to_rgba("white"))
    for layer in page.layers:
        pen.clip = Bbox(extremes(layer.frame.box)) if layer.frame and layer.clipped else None
        renderer.open_group(layer.name.replace(" ", "-"))
        for item in layer.items:
            pen.draw(item)
        renderer.close_group(layer.name.replace(" ", "-"))


class _Pen:
    """Inks one item at a time."""

    def __init__(self, renderer: RendererBase, page: Page, theme: Theme, recode: Recode) -> None:
        self.renderer, self.theme, self.pixel, self.recode = renderer, theme, page.pixel, recode
        self.zoom = float(renderer.points_to_pixels(1.0))  # type: ignore[arg-type]
        self.transform = Affine2D().translate(-page.box[0], -page.box[2]).scale(self.zoom)
        self.clip: Bbox | None = None

    def draw(self, item: Item) -> None:
        match item:
            case Grid():
                self.stroke(item.xy, palette.GRID[self.theme], 0.35)
            case Line():
                self.stroke(
                    item.xy, palette.colour(item.ink, self.theme), item.width * self.pixel, DASHES[item.dash]
                )
            case Area():
                self.fill(_path(item.xy), to_rgba(palette.colour(item.ink, self.theme), item.opacity))
            case Dots():
                self.dots(item)
            case Arrow():
                self.arrow(item)
            case Label():
                self.label(item)
            case Tiles():
                self.tiles(item)
            case Facets():
                self.facets(item)

    @contextmanager
    def context(self, colour: str = "black", width: float = 0) -> Iterator[GraphicsContextBase]:
        gc = self.renderer.new_gc()
        gc.set_foreground(colour)
        gc.set_linewidth(width)
        gc.set_snap(False)
        gc.set_clip_rectangle(self.clip and self.clip.transformed(self.transform))
        yield gc
        gc.restore()

    def stroke(self, xy: Array, colour: str, width: float, dashes: tuple[float, ...] = ()) -> None:
        with self.context(colour, width) as gc:
            gc.set_dashes(0, [width * length for length in dashes] or None)
            self.renderer.draw_path(gc, _path(xy), self.transform)

    def fill(self, path: Path, rgba: tuple[float, float, float, float]) -> None:
        with self.context() as gc:
            self.renderer.draw_path(gc, path, self.transform, rgba)

    def dots(self, dots: Dots) -> None:
        fill, edge, width = paint(dots, self.theme, self.pixel)
        shape = Path.unit_circle() if dots.shape == "circle" else _polygons(CORNERS[dots.shape][None])
        each = radii(dots, self.pixel)
        for radius in np.unique(each)[::-1]:
            with self.context(edge, width) as gc:
                gc.set_joinstyle("miter")
                scale, at = Affine2D().scale(radius * self.zoom), Path(dots.xy[each == radius])
                self.renderer.draw_markers(gc, shape, scale, at, self.transform, fill and to_rgba(fill))

    def arrow(self, arrow: Arrow) -> None:
        colour, width = palette.colour(arrow.ink, self.theme), arrow.width * self.pixel
        length = np.hypot(*(arrow.xy[1] - arrow.xy[0]))
        head, shaft = min(2.8 + 3 * width, 0.45 * length), arrow.xy.copy()
        for end in (0, 1) if arrow.both_ends else (1,):
            back = (arrow.xy[1 - end] - arrow.xy[end]) * head / length
            side, tip = 0.36 * np.array([-back[1], back[0]]), arrow.xy[end]
            self.fill(_polygons(np.array([[tip, tip + back + side, tip + back - side]])), to_rgba(colour))
            shaft[end] += 0.9 * back
        self.stroke(shaft, colour, width)

    def tiles(self, tiles: Tiles) -> None:
        overlapping = tiles.boxes + 0.12 * np.array([-1, 1, -1, 1])  # or seams would show
        corners = overlapping[:, [[0, 2], [1, 2], [1, 3], [0, 3]]]
        for shade in np.unique(tiles.shades):
            self.fill(
                _polygons(corners[tiles.shades == shade]), to_rgba(palette.shaded(shade, self.theme).tolist())
            )

    def facets(self, facets: Facets) -> None:
        colours = palette.shaded(facets.shades, self.theme) * facets.lights[:, None]
        with self.context() as gc:
            gc.set_antialiased(False)  # or seams would show
            for corners, colour in zip(facets.xy, colours.tolist(), strict=True):
                self.renderer.draw_path(gc, Path(corners), self.transform, to_rgba(colour, facets.opacity))

    def label(self, label: Label) -> None:
        (runs, rules, width, _, _), colour = typeset(label.text), palette.colour(label.ink, self.theme)
        angle = 0 if label.upright else 90
        ems = Affine2D().translate(-label.align * width, 0).scale(label.size).rotate_deg(angle)
        ems.translate(label.x, label.y)
        if label.backed:
            self.fill(_rectangle(ems, 0, -DESCENT, width, ASCENT + DESCENT), to_rgba("white", BACKING))
        starts = (ems + self.transform).transform(np.reshape([(run.x, run.y) for run in runs], (-1, 2)))
        with self.context(colour) as gc:
            for run, (x, y) in zip(runs, starts.tolist(), strict=True):
                y = self.renderer.get_canvas_width_height()[1] - y if self.renderer.flipy() else y
                self.run(gc, self.recode(run), x, y, label.size, angle)
        for rule in rules:
            self.fill(_rectangle(ems, *rule), to_rgba(colour))

    def run(self, gc: GraphicsContextBase, run: Run, x: float, y: float, size: float, angle: float) -> None:
        """An SVG leaves characters that no bundled font has to its viewer, who is likelier to have one."""
        matplotlib.rcParams["svg.fonttype"] = "path" if (run.font or "").startswith(BUNDLED) else "none"
        font = FontProperties(family=["serif"], fname=run.font, size=size * run.size)
        self.renderer.draw_text(gc, x, y, run.text, font, angle)


def _path(xy: Array) -> Path:
    return Path.make_compound_path(*map(Path, strokes(xy)))


def _rectangle(transform: Affine2D, *bounds: float) -> Path:
    return Path(transform.transform(Bbox.from_bounds(*bounds).corners()[[0, 1, 3, 2]]))


def _polygons(corners: Array) -> Path:
    return Path.make_compound_path_from_polys(corners)
