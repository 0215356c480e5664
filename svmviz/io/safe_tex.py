"""Letting a user's formula into a LaTeX file. TeX is a programming language, so only mathematics may pass."""

import re
from functools import cache
from itertools import accumulate

from pylatexenc.latexencode import get_builtin_uni2latex_dict

from svmviz.model.limits import InputError

_STRUCTURE = """
    frac tfrac dfrac binom sqrt left right middle big Big bigg Bigg bigl bigr Bigl Bigr begin end quad qquad
    text textbf textit textrm mathrm mathbf mathit mathsf mathtt mathcal mathbb mathfrak boldsymbol
    operatorname hat widehat bar overline underline tilde widetilde vec dot ddot underbrace overbrace
    overset underset
    stackrel substack boxed phantom vphantom displaystyle textstyle scriptstyle limits nolimits tag hline
    min max arg inf sup lim exp log ln sin cos tan tanh det dim ker deg Pr bmod pmod
    le ge ne lt gt to gets iff implies impliedby land lor neg not mid colon dots ldots cdots vdots ddots
    lvert rvert lVert rVert vert Vert lbrace rbrace top bot perp ast star prime circ emptyset epsilon phi
    succeq preceq succ prec setminus mapsto Longrightarrow longrightarrow Longleftrightarrow
"""
_ENVIRONMENTS = (
    "aligned",
    "gathered",
    "cases",
    "array",
    "matrix",
    "pmatrix",
    "bmatrix",
    "vmatrix",
    "smallmatrix",
)


def check_formula(tex: str) -> None:
    """Refuse a formula that could do more than show mathematics, or that would not end where it should."""
    for command, argument in re.findall(r"\\([a-zA-Z]+|.)\s*(?:\{([^{}\\]*)\})?", tex, re.DOTALL):
        if command in ("begin", "end") and argument not in _ENVIRONMENTS:
            raise InputError(f"A handout's formula may use only the environments {', '.join(_ENVIRONMENTS)}.")
        if command in "()[]" or (command.isalpha() and command not in _commands()):
            raise InputError(f"\\{command[:40]} is not a command of mathematics that a handout may use.")
    bare = re.sub(r"\\.", "", tex)
    depths = list(accumulate((1 if brace == "{" else -1 for brace in re.findall("[{}]", bare)), initial=0))
    if min(depths) < 0 or depths[-1] or "$" in bare or "^^" in bare:
        raise InputError("A formula has a brace without its partner, a $ inside it, or ^^.")


@cache
def _commands() -> frozenset[str]:
    """The above, and every command by which LaTeX spells a mathematical symbol of Unicode."""
    spellings = " ".join(get_builtin_uni2latex_dict().values())
    return frozenset([*_STRUCTURE.split(), *re.findall(r"\\ensuremath\{\\([a-zA-Z]+)\}", spellings)])
