"""A small document, written out as LaTeX or as Markdown. All its text is labels of `svmviz.model.text`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from svmviz.explain.numerals import width
from svmviz.figure.paper.tex import SOFT_BREAK, latex, latex_maths, maths, printable
from svmviz.model.text import Notation, in_notation, segments

_TABLE_WIDTH = 83  # digits that fit on the page beside a table's first column
_COLUMN_GAP = 2.5


@dataclass(frozen=True)
class Heading:
    text: str
    minor: bool = False


@dataclass(frozen=True)
class Display:
    """Lines of mathematics, each aligned at its &."""

    lines: Sequence[str]


@dataclass(frozen=True)
class Table:
    """The first row is the header. A table too wide for the page is split, and repeats its first column."""

    rows: Sequence[Sequence[str]]


@dataclass(frozen=True)
class Steps:
    """A numbered list."""

    items: Sequence[str]


Block = str | Heading | Display | Table | Steps

_PREAMBLE = r"""\documentclass[a4paper]{article}
\usepackage[margin=22mm]{geometry}
\usepackage{amsmath, booktabs}
\allowdisplaybreaks
\setlength{\parindent}{0pt}
\setlength{\parskip}{1ex}
\renewcommand{\arraystretch}{1.35}
\begin{document}
\raggedright"""


def to_latex(title: str, blocks: Sequence[Block], notation: Notation) -> str:
    """A whole document for pdflatex."""

    def text(label: str) -> str:
        return latex(in_notation(label, notation))

    def written(block: Block) -> Iterator[str]:
        match block:
            case str():
                yield "\n" + text(block)
            case Heading():
                yield f"\n\\{'subsubsection' if block.minor else 'subsection'}*{{{text(block.text)}}}"
            case Display():
                lines = " \\\\\n".join(latex_maths(_renamed(line, notation)) for line in block.lines)
                yield f"\\begin{{align*}}\n{lines}\n\\end{{align*}}"
            case Steps():
                yield from (r"\begin{enumerate}", *(rf"\item {text(item)}" for item in block.items))
                yield r"\end{enumerate}"
            case Table():
                for part in _parts(block):
                    header, *rows = (" & ".join(map(text, row)) + r" \\" for row in part)
                    yield from (r"\begin{center}", rf"\begin{{tabular}}{{{'r' * len(part[0])}}}")
                    yield from (r"\toprule", header, r"\midrule", *rows, r"\bottomrule")
                    yield from (r"\end{tabular}", r"\end{center}")

    body = (line for block in blocks for line in written(block))
    return "\n".join([_PREAMBLE, rf"\section*{{{text(title)}}}", *body, "\n\\end{document}\n"])


def to_markdown(title: str, blocks: Sequence[Block], notation: Notation) -> str:
    """Markdown with tables and $…$, as GitHub, Pandoc and Jupyter read it."""

    def text(label: str) -> str:
        parts = segments(in_notation(label, notation))
        return "".join(_inline(part) if is_maths else escaped_markdown(part) for is_maths, part in parts)

    def written(block: Block) -> Iterator[str]:
        match block:
            case str():
                yield text(block)
            case Heading():
                yield f"{'###' if block.minor else '##'} {text(block.text)}"
            case Display():
                lines = " \\\\\n".join(maths(_renamed(line, notation)) for line in block.lines)
                yield f"$$\n\\begin{{aligned}}\n{lines}\n\\end{{aligned}}\n$$"
            case Steps():
                yield "\n".join(f"{i}. {text(item)}" for i, item in enumerate(block.items, 1))
            case Table():
                for part in _parts(block):
                    header, *rows = (f"| {' | '.join(map(text, row))} |" for row in part)
                    yield "\n".join([header, "|" + " --: |" * len(part[0]), *rows])

    return "\n\n".join([f"# {text(title)}", *(part for block in blocks for part in written(block))]) + "\n"


def _inline(formula: str) -> str:
    """A formula in a line of Markdown, where a bar would end a table's cell."""
    return "$" + maths(formula).replace("|", r"\vert{}") + "$"


def _renamed(formula: str, notation: Notation) -> str:
    return in_notation(f"${formula}$", notation)[1:-1]


def escaped_markdown(words: str) -> str:
    """A user's words, which Markdown then shows as they are."""
    return re.sub(r"[\\`*_{}\[\]<>#|~^$&@]", r"\\\g<0>", printable(words).replace(SOFT_BREAK, ""))


def _parts(table: Table) -> Iterator[list[tuple[str, ...]]]:
    """The table in parts that each fit the page."""
    first, *columns = zip(*table.rows, strict=True)
    part, used = [first], 0.0
    for column in columns:
        wide = max(map(width, column)) + _COLUMN_GAP
        if used + wide > _TABLE_WIDTH:
            yield list(zip(*part, strict=True))
            part, used = [first], 0.0
        part, used = [*part, column], used + wide
    yield list(zip(*part, strict=True))
