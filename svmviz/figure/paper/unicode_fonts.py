"""Computer Modern under Unicode's codes, so that text copied from a PDF is what it shows.

matplotlib's files keep TeX's codes, by which α is ® and − is ¡, and a PDF passes a font's codes on.
"""

import unicodedata
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from fontTools import agl
from fontTools.ttLib import TTFont

from svmviz.figure.paper.type import BUNDLED, Run

# Glyphs whose names Adobe's list lacks, or gives to a look-alike.
_CHARACTERS = {
    "angbracketleft": "⟨",
    "angbracketright": "⟩",
    "asteriskmath": "*",
    "bardbl": "‖",
    "Delta": "Δ",
    "epsilon1": "ϵ",
    "latticetop": "ᵀ",
    "lscript": "ℓ",
    "mu": "μ",
    "openbullet": "°",
    "prime": "′",
    "quoteright": "'",
    "radicalbig": "√",
    "summationdisplay": "∑",
}
_PRIVATE_USE = 0xE000  # for glyphs that are no character, such as the parts of a tall bracket


def in_unicode(run: Run) -> Run:
    """The same glyphs, from a font in which each has its true code."""
    if not (run.font and run.font.startswith(str(Path(BUNDLED, "cm")))):
        return run
    font, codes = _recoded(run.font)
    return run._replace(font=font, text=run.text.translate(codes))


@cache
def _recoded(path: str) -> tuple[str, dict[int, int]]:
    """The path of a recoded copy of the font, and the new code of each old one."""
    font = TTFont(path, recalcBBoxes=False, recalcTimestamp=False)
    table = font["cmap"].getcmap(3, 1)  # the one for Unicode
    codes = {
        code: _true_code(name) or _PRIVATE_USE + font.getGlyphID(name) for code, name in table.cmap.items()
    }
    table.cmap = {codes[code]: name for code, name in table.cmap.items()}
    font["cmap"].tables = [table]
    font.save(copy := Path(_folder().name, Path(path).name))
    return str(copy), codes


def _true_code(glyph: str) -> int | None:
    character = unicodedata.normalize("NFC", _CHARACTERS.get(glyph) or agl.toUnicode(glyph))
    return ord(character) if len(character) == 1 else None


@cache
def _folder() -> TemporaryDirectory[str]:
    """It lasts until Python exits."""
    return TemporaryDirectory(prefix="svmviz-fonts-")
