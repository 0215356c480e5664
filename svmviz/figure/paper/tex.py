"""Labels in TeX: the one place where Unicode mathematics and users' words become commands.

The output needs no package and no font encoding, so it compiles in any document.
"""

import re
import string
import unicodedata
from functools import lru_cache
from itertools import groupby

from pylatexenc.latexencode import UnicodeToLatexEncoder

from svmviz.model.text import segments

SUBSCRIPTS = "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ"
SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵈⁱʲᵏⁿᵀ"
SOFT_BREAK = "\u200b"

_encode = UnicodeToLatexEncoder(unknown_char_warning=False).unicode_to_latex
_GREEK = "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ"
# pylatexenc knows the names, but for those that it spells as text or that only a package defines.
_SYMBOLS = {c: _encode(c)[len(r"\ensuremath{") : -1] for c in _GREEK + "‖⟨⟩≤≥≠≈−∞∇⊥∈±∂ℓ⇒⇔∑≡∝∩∪⊂"} | {
    **{"·": r"\cdot", "×": r"\times", "½": r"\frac{1}{2}", "→": r"\rightarrow", "←": r"\leftarrow"},
    **{"…": r"\ldots", "′": "'", "µ": r"\mu", "°": r"{}^{\circ}", "√": r"\sqrt{\,}", "÷": r"\div"},
}
MATHEMATICAL = frozenset([*_SYMBOLS, *SUBSCRIPTS, *SUPERSCRIPTS])

_SCRIPTS = re.compile(rf"(?:[{SUBSCRIPTS}{SUPERSCRIPTS}]|(?<![\^{{ ])\*)+")
_ROOT = re.compile(rf"√(?:\(([^()]*)\)|([\d.]+|\w[{SUBSCRIPTS}]*))")
_FUNCTION = re.compile(r"(?<![\\a-zA-Z{])(max|min|exp|log|inf|sup|tanh|sign)(?![a-zA-Z])")
_SYMBOL = re.compile(f"([{''.join(_SYMBOLS)}])(?=([a-zA-Z]?))")

# LaTeX's default fonts have these letters and accents, and other glyphs in the places of $ " and |.
_LETTERS = string.printable + "ßøØłŁæÆœŒı–—‘’“”¡¿"
_SIGNS = "€§£¥¢¤©®™¶†‡•‰¦ªº"  # in the companion fonts, which LaTeX has loaded by itself since 2020
_ACCENTS = "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327"
_SPELLINGS = {"$": r"\ensuremath{\$}", '"': r"\texttt{\char34}", "|": r"\textbar{}", "`": "{`}"}
_SPELLINGS |= {SOFT_BREAK: r"\allowbreak{}", "[": "{[}"}


def maths(formula: str) -> str:
    """Unicode mathematics as commands that LaTeX, KaTeX and matplotlib all read. Commands pass through."""

    def command(match: re.Match[str]) -> str:
        name, next_letter = _SYMBOLS[match[1]], match[2]
        return f"{name} " if next_letter and name[-1].isalpha() else name

    formula = _ROOT.sub(lambda root: rf"\sqrt{{{root[1] or root[2] or ''}}}", formula)
    formula = _FUNCTION.sub(r"\\mathrm{\1}", _SCRIPTS.sub(_scripts, formula))
    return re.sub(r"(?<!\\)[%#]", r"\\\g<0>", _SYMBOL.sub(command, formula))


def latex(label: str) -> str:
    """A label for LaTeX's text mode."""
    return "".join(
        f"${latex_maths(part)}$" if is_maths else _words(part) for is_maths, part in segments(label)
    )


def latex_maths(formula: str) -> str:
    """A formula for LaTeX's mathematics mode, which takes nothing but ASCII."""
    return re.sub(r"[^\0-\x7f]+", lambda rest: rf"\mbox{{{_words(rest[0])}}}", maths(formula))


def printable(words: str) -> str:
    """The words on one line, with accents composed and a space for each control character."""
    unprintable = ("Cc", "Cs", "Cn", "Zl", "Zp", "Zs")
    composed = unicodedata.normalize("NFC", words)
    return "".join(" " if unicodedata.category(c) in unprintable else c for c in composed)


def unprintable_in_pdflatex(label: str) -> set[str]:
    """The label's characters that only XeLaTeX and LuaLaTeX can set."""
    return {character for character in printable(label) if _kind(character) == "other"}


def _scripts(run: re.Match[str]) -> str:
    below = "".join(c for c in run[0] if c in SUBSCRIPTS)
    above = "".join(c for c in run[0] if c not in SUBSCRIPTS).replace("ᵀ", r"\top ")
    parts = (f"{sign}{{{script.strip()}}}" for sign, script in (("_", below), ("^", above)) if script)
    return unicodedata.normalize("NFKD", "".join(parts))


def _words(words: str) -> str:
    spelt = []
    for kind, characters in groupby(printable(words), _kind):
        run = "".join(characters)
        if kind == "maths":
            spelt.append("$" + "{}".join(map(maths, re.findall(f"{_SCRIPTS.pattern}|.", run))) + "$")
        elif kind == "letter":
            spelt.append("".join(_SPELLINGS.get(c) or _encode(c) for c in run).replace("--", "-{}-{}"))
        else:  # XeLaTeX and LuaLaTeX can set these, and pdfLaTeX would stop at them
            spelt.append(rf"\ifdefined\Umathcode{{{run}}}\else{{{'?' * len(run)}}}\fi{{}}")
    return "".join(spelt)


@lru_cache(maxsize=1024)
def _kind(character: str) -> str:
    if character in MATHEMATICAL:
        return "maths"
    base, *accents = list(unicodedata.normalize("NFD", character))
    is_letter = base in _LETTERS and all(accent in _ACCENTS for accent in accents)
    if character in _SPELLINGS or character in _SIGNS or (is_letter and _encode(character).isascii()):
        return "letter"
    return "other"
