"""Type in Computer Modern, without TeX: which glyphs make a label, how wide it is, and where it breaks."""

import re
import string
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import matplotlib
from matplotlib.font_manager import FontProperties, fontManager, get_font
from matplotlib.ft2font import LoadFlags
from matplotlib.mathtext import MathTextParser

from svmviz.figure.paper.page import Label
from svmviz.figure.paper.tex import MATHEMATICAL, maths, printable
from svmviz.model.scene import Box
from svmviz.model.text import segments

ASCENT, DESCENT, LEADING = 0.75, 0.25, 1.25  # in ems

_FONTS = Path(matplotlib.get_data_path(), "fonts", "ttf")
_ROMAN, _STIX, _DEJAVU = (str(_FONTS / f"{name}.ttf") for name in ("cmr10", "STIXGeneral", "DejaVuSans"))
BUNDLED = str(_FONTS)
_IN_ROMAN = frozenset(string.ascii_letters + string.digits + " !#$%&'()*+,-./:;=?@[]")  # the rest is miscoded
_EM = 100  # the size at which glyphs are measured
_PARSER = MathTextParser("path")


class Run(NamedTuple):
    """Characters of one font, in ems from the start of the label's baseline."""

    text: str
    font: str | None  # None: no font on this computer has them
    x: float
    y: float = 0
    size: float = 1


class Setting(NamedTuple):
    """A line of type, in ems."""

    runs: list[Run]
    rules: list[tuple[float, ...]]  # x, y, width and height, for fractions and roots
    width: float
    rise: float = ASCENT  # of its ink above the baseline, at most
    fall: float = DESCENT


@lru_cache(maxsize=4096)
def typeset(label: str) -> Setting:
    """The glyphs of a label of one line."""
    runs, rules, x, rise, fall = list[Run](), list[tuple[float, ...]](), 0.0, ASCENT, DESCENT
    for is_maths, content in segments(label):
        for part in [_formula(content)] if is_maths else _words(printable(content)):
            runs += [run._replace(x=x + run.x) for run in part.runs]
            rules += [(x + left, *rest) for left, *rest in part.rules]
            x, rise, fall = x + part.width, max(rise, part.rise), max(fall, part.fall)
    return Setting(runs, rules, x, rise, fall)


def width(label: str, size: float) -> float:
    """In points."""
    return typeset(label).width * size


def label_box(label: Label, all_ink: bool = False) -> Box:
    """The box around a line of type. Accents, roots and scripts may stick out of it, unless `all_ink`."""
    setting = typeset(label.text)
    rise, fall = (setting.rise, setting.fall) if all_ink else (ASCENT, DESCENT)
    length, up, down = setting.width * label.size, rise * label.size, fall * label.size
    before, after = label.align * length, (1 - label.align) * length
    if label.upright:
        return label.x - before, label.x + after, label.y - down, label.y + up
    return label.x - up, label.x + down, label.y - before, label.y + after


def wrapped(label: str, room: float, size: float, max_lines: int = 3) -> tuple[list[str], float]:
    """The label as a few lines that fit the room, and their size, which shrinks only if it must."""
    paragraphs = [line for line in label.splitlines() if line.strip()]
    if len(paragraphs) > max_lines:
        paragraphs = [" ".join(paragraphs)]
    while True:
        lines = [line for paragraph in paragraphs for line in _lines(paragraph, room / size)]
        if size < 2 or (len(lines) <= max_lines and all(width(line, size) <= room for line in lines)):
            return lines, size
        size *= 0.9


def _lines(paragraph: str, room: float) -> Iterator[str]:
    line, used = "", 0.0
    for word in re.findall(r"\s*(?:\$[^$]*\$|\\.|[^\s$\\])+", paragraph):
        for piece in [word] if width(word, 1) <= room else re.findall(r"\$[^$]*\$|\\.|.", word):
            if line.strip() and used + width(piece, 1) > room:
                yield line.strip()
                line, used, piece = "", 0.0, piece.lstrip()
            line, used = line + piece, used + width(piece, 1)
    yield line.strip()


def _formula(formula: str) -> Setting:
    """Parsing is slow and all digits are equally wide, so formulas that differ only in digits share one."""
    tex = maths(formula)
    if "}^" in tex:  # stacked scripts are not set in the order of writing
        return _parsed(tex)
    digits, shape = iter(re.findall("[0-9]", tex)), _parsed(re.sub("[0-9]", "0", tex))
    is_digit = [run.text == "0" and run.font == _ROMAN for run in shape.runs]
    pairs = zip(shape.runs, is_digit, strict=True)
    return shape._replace(runs=[run._replace(text=next(digits)) if digit else run for run, digit in pairs])


@lru_cache(maxsize=1024)
def _parsed(tex: str) -> Setting:
    # In the Computer Modern files ⟨ and Ω have the code of the soft hyphen, which is never drawn.
    # matplotlib's \perp is a look-alike of ⊥.
    for name, character in ((r"\langle", "⟨"), (r"\rangle", "⟩"), (r"\Omega", "Ω"), (r"\perp", "⊥")):
        tex = tex.replace(name, character)
    with _only_bundled_fonts():
        parse = _PARSER.parse(f"${tex.strip() or '{}'}$", 72, FontProperties(size=_EM, math_fontfamily="cm"))
    runs = [
        Run(chr(code), str(font.fname), x / _EM, y / _EM, size / _EM)
        for font, size, code, *_, x, y in parse.glyphs
    ]
    rules = [tuple(length / _EM for length in rule) for rule in parse.rects]
    return Setting(runs, rules, parse.width / _EM, (parse.height - parse.depth) / _EM, parse.depth / _EM)


@contextmanager
def _only_bundled_fonts() -> Iterator[None]:
    """The parser seeks 18 fonts by name. Among all the computer's that is slow, and may find a namesake."""
    installed = fontManager.ttflist
    fontManager.ttflist = [font for font in installed if font.fname.startswith(BUNDLED)] or installed
    try:
        yield
    finally:
        fontManager.ttflist = installed


def _words(words: str) -> Iterator[Setting]:
    """Computer Modern has no accented letters, so words that need one are all set in STIX."""
    is_foreign = any(c.isalpha() and c not in _IN_ROMAN | MATHEMATICAL and _has(_STIX, c) for c in words)

    def font_of(character: str) -> str | None:
        if not is_foreign and character in MATHEMATICAL:
            return "maths"
        return _ROMAN if not is_foreign and character in _IN_ROMAN else _fallback(character)

    for font, characters in groupby(words, font_of):
        run = "".join(characters)
        if font == "maths":
            yield _formula(run if len(run) > 1 else f"{{{run}}}")
        else:
            rise = ASCENT if font == _ROMAN else 1  # an accented capital is taller
            yield Setting([Run(run, font, 0)], [], sum(_advance(font, c) for c in run), rise)


@cache
def _fallback(character: str) -> str | None:
    """Fonts that come with matplotlib are the same everywhere. Only CJK and the like need the computer's."""
    upright = (f for f in fontManager.ttflist if f.style == "normal" and f.weight == 400)
    installed = sorted(
        {f.fname for f in upright if not f.fname.startswith(BUNDLED) and Path(f.fname).exists()}
    )
    return next((font for font in (_STIX, _DEJAVU, *installed) if _has(font, character)), None)


def _has(font: str, character: str) -> bool:
    return ord(character) in _characters(font)


@cache
def _characters(font: str) -> frozenset[int]:
    return frozenset(get_font(font).get_charmap())


@cache
def _advance(font: str | None, character: str) -> float:
    if font is None:
        return 1.15  # the box that stands for a missing glyph
    face = get_font(font)
    face.set_size(_EM, 72)
    return face.load_char(ord(character), LoadFlags.NO_HINTING).linearHoriAdvance / 2**16 / _EM
