"""Pages as SVG, PDF, PNG or GIF, through matplotlib's backends."""

import io
import logging
import threading
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import matplotlib.style
import numpy as np
from PIL import Image, ImageColor
from PIL.PngImagePlugin import PngInfo

from svmviz.figure import palette
from svmviz.figure.palette import Theme
from svmviz.figure.paper.page import INCH, Page
from svmviz.figure.paper.pen import ink
from svmviz.solver import CASES

Metadata = dict[str, str]

DPI = 400
GIF_DPI = 200
FRAME_MILLISECONDS, PAUSE_MILLISECONDS = 160, 1000  # a GIF rests at both ends before it repeats
# With no random ids, and no date in any file, the same page gives the same bytes.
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


def draw(pages: Sequence[Page], format: str, theme: Theme, metadata: Metadata) -> bytes:
    """The file's bytes. Only a PDF or a GIF has more than one page. Each backend is imported when needed."""
    if format == "pdf":
        return _pdf(pages, theme, metadata)
    if format == "gif":
        return _gif(pages, theme)
    return _svg(pages[0], theme, metadata) if format == "svg" else _png(pages[0], theme, metadata)


def _svg(page: Page, theme: Theme, metadata: Metadata) -> bytes:
    from matplotlib.backends.backend_svg import RendererSVG

    file = io.StringIO()
    renderer = RendererSVG(*page.size, file, metadata={"Date": None, "Creator": "svmviz"} | metadata)
    ink(page, renderer, theme)
    renderer.finalize()
    return file.getvalue().encode()


def _pdf(pages: Sequence[Page], theme: Theme, metadata: Metadata) -> bytes:
    from matplotlib.backends.backend_pdf import PdfFile, RendererPdf

    from svmviz.figure.paper.unicode_fonts import in_unicode

    file = io.BytesIO()
    pdf = PdfFile(file, metadata={"CreationDate": None, "Creator": "svmviz", "Producer": None} | metadata)
    for page in pages:
        width, height = (side / INCH for side in page.size)
        pdf.newPage(width, height)
        renderer = RendererPdf(pdf, DPI, height, width)
        ink(page, renderer, theme, in_unicode)
        renderer.finalize()
    pdf.finalize()
    pdf.close()
    return file.getvalue()


def _png(page: Page, theme: Theme, metadata: Metadata) -> bytes:
    file, notes = io.BytesIO(), PngInfo()
    for key, text in ({"Software": "svmviz"} | metadata).items():
        notes.add_text(key, text)
    _pixels(page, theme, DPI).save(file, "png", dpi=(DPI, DPI), pnginfo=notes)
    return file.getvalue()


def _gif(pages: Sequence[Page], theme: Theme) -> bytes:
    file, durations = io.BytesIO(), [FRAME_MILLISECONDS] * len(pages)
    durations[0] = durations[-1] = PAUSE_MILLISECONDS
    frames = (_in_256_colours(_pixels(page, theme, GIF_DPI), theme) for page in pages)
    first = next(frames)
    first.save(file, "gif", save_all=True, append_images=frames, duration=durations, loop=0, optimize=False)
    return file.getvalue()


def _pixels(page: Page, theme: Theme, dpi: int) -> Image.Image:
    from matplotlib.backends.backend_agg import RendererAgg

    width, height = (int(side / INCH * dpi) for side in page.size)
    renderer = RendererAgg(width, height, dpi)
    ink(page, renderer, theme)
    return Image.frombytes("RGB", (width, height), renderer.buffer_rgba(), "raw", "RGBX")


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
