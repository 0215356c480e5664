"""Pages as SVG, PDF, PNG or GIF, through matplotlib's backends."""

import io
import logging
import threading
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import matplotlib.style
import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image, ImageColor

from svmviz.figure import palette
from svmviz.figure.palette import Theme
from svmviz.figure.paper.artist import PageArtist, Recode
from svmviz.figure.paper.page import (
    Page,
)
from svmviz.solver import CASES

DPI = 400
GIF_DPI = 200
FRAME_MILLISECONDS, PAUSE_MILLISECONDS = 160, 1000  # a GIF rests at both ends before it repeats
# No date and no random ids, so that the same page gives the same bytes.
_UNDATED: dict[str, dict[str, Any]] = {
    "svg": {"Date": None, "Creator": "svmviz"},
    "pdf": {"CreationDate": None, "Creator": "svmviz", "Producer": None},
    "png": {"Software": "svmviz"},
}
_SETTINGS = {"svg.hashsalt": "svmviz", "pdf.fonttype": 42, "text.hinting": "no_hinting", "path.snap": False}
_LOCK = threading.RLock()  # matplotlib's settings, fonts and parser are global

# The Computer Modern files have odd dates, on which fontTools would remark in every PDF export.
logging.getLogger("fontTools.ttLib.tables._h_e_a_d").setLevel(logging.ERROR)


@contextmanager
def own_settings() -> Iterator[None]:
    """Lay out and draw within this, safe from the user's matplotlibrc and from other threads."""
    with _LOCK, matplotlib.style.context(["default", _SETTINGS]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # it is drawn as a box that names its script
        yield


def draw(pages: Sequence[Page], format: str, theme: Theme, metadata: dict[str, str]) -> bytes:
    """The file's bytes. Only a PDF or a GIF has more than one page."""
    file = io.BytesIO()
    if format == "pdf":
        _write_pdf(file, pages, theme, metadata)
    elif format == "gif":
        _write_gif(file, pages, theme)
    else:
        _figure(pages[0], theme).savefig(file, format=format, dpi=DPI, metadata=_UNDATED[format] | metadata)
    return file.getvalue()


def _write_pdf(file: io.BytesIO, pages: Sequence[Page], theme: Theme, metadata: dict[str, str]) -> None:
    from matplotlib.backends.backend_pdf import PdfPages  # these two import fontTools, which is slow

    from svmviz.figure.paper.unicode_fonts import in_unicode

    with PdfPages(file, metadata=_UNDATED["pdf"] | metadata) as pdf:
        for page in pages:
            pdf.savefig(_figure(page, theme, in_unicode))


def _write_gif(file: io.BytesIO, pages: Sequence[Page], theme: Theme) -> None:
    def frame(page: Page) -> Image.Image:
        canvas = FigureCanvasAgg(_figure(page, theme))
        canvas.figure.set_dpi(GIF_DPI)
        canvas.draw()
        return _in_256_colours(Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB"), theme)

    durations = [FRAME_MILLISECONDS] * len(pages)
    durations[0] = durations[-1] = PAUSE_MILLISECONDS
    first, *rest = map(frame, pages)
    first.save(file, "gif", save_all=True, append_images=rest, duration=durations, loop=0, optimize=False)


def _in_256_colours(image: Image.Image, theme: Theme) -> Image.Image:
    """Quantising would blend a rare colour with others, so each case's own is kept apart."""
    kept = [ImageColor.getrgb(palette.colour(case, theme)) for case in CASES]
    reduced = image.quantize(256 - len(kept))
    colours = list(reduced.getpalette() or ())
    indices, (red, green, blue) = np.array(reduced), map(np.asarray, image.split())
    for r, g, b, *_ in kept:
        indices[(red == r) & (green == g) & (blue == b)] = len(colours) // 3
        colours += [r, g, b]
    result = Image.fromarray(indices)
    result.putpalette(colours)
    return result


def _figure(page: Page, theme: Theme, recode: Recode = lambda run: run) -> Figure:
    left, right, bottom, top = page.box
    figure = Figure(((right - left) / 72, (top - bottom) / 72))
    figure.add_artist(PageArtist(page, theme, recode))
    return figure
