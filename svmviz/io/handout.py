"""A lecture on paper: its prose as LaTeX or as Markdown, with a figure for each picture.

The prose is written afresh from its parse tree, so that whatever was text in the lecture is text here too.
"""

import re
from collections.abc import Sequence
from textwrap import indent
from typing import ClassVar, NamedTuple

from markdown_it.tree import SyntaxTreeNode

from svmviz.figure.paper.tex import latex, latex_maths, maths
from svmviz.io import lecture
from svmviz.io.lecture import LectureError, Section
from svmviz.io.safe_tex import check_formula
from svmviz.io.worked.document import escaped_markdown
from svmviz.model.limits import InputError
from svmviz.model.text import Notation, literal, segments

_PREAMBLE = r"""\documentclass[a4paper]{article}
\usepackage[margin=25mm]{geometry}
\usepackage{amsmath, amssymb, booktabs, graphicx}
\setlength{\parindent}{0pt}
\setlength{\parskip}{1ex}
\begin{document}"""


class Part(NamedTuple):
    """A step, and the names of its figures' files."""

    section: Section
    figures: Sequence[str]
    notation: Notation = "w"


def handout(title: str, parts: Sequence[Part], extension: str) -> str:
    """The whole document. `extension` is "tex" or "md"."""
    writer = _Latex() if extension == "tex" else _Markdown()
    blocks = [writer.heading(1, writer.label(title))]
    for section, figures, writer.notation in parts:
        if section.title != title:
            blocks.append(writer.heading(2, writer.label(section.title)))
        blocks += [writer.figures(figures)] if figures else []
        blocks += map(writer.write, SyntaxTreeNode(lecture.shown(section.tokens)).children)
    return writer.document("\n\n".join(blocks))


class _Writer:
    """What both formats share: the walk over the tree."""

    wrappers: ClassVar[dict[str, str]]  # for a node that only wraps its children's text
    notation: Notation = "w"
    line = 1

    def write(self, node: SyntaxTreeNode) -> str:
        self.line = node.map[0] + 1 if node.map else self.line
        match node.type:
            case "text":
                return self.words(node.content)
            case "math_inline" | "math_inline_double" | "math_block":
                assert node.token
                return self.formula(self._checked(lecture.tex_of(node.token, self.notation)), node.type)
            case "code_inline" | "code_block" | "fence":
                return self.code(node.content, is_block=node.type != "code_inline")
            case "heading":
                return self.heading(3, self.inner(node))
            case "link":
                return self.link(self.inner(node), str(node.attrs["href"]))
            case "table":
                rows = [row for part in node.children for row in part.children]
                return self.table([[self.inner(cell) for cell in row.children] for row in rows])
            case "bullet_list" | "ordered_list":
                return self.items([self.inner(item) for item in node.children], node.type == "ordered_list")
            case "blockquote":
                return self.quote(self.inner(node))
        return self.wrappers.get(node.type, "@").replace("@", self.inner(node))

    def inner(self, node: SyntaxTreeNode) -> str:
        return ("\n\n" if node.children and node[0].block else "").join(map(self.write, node.children))

    def label(self, label: str) -> str:
        return "".join(
            self.formula(self._checked(part), "math_inline") if is_maths else self.words(part)
            for is_maths, part in segments(label)
        )

    def _checked(self, tex: str) -> str:
        try:
            check_formula(tex)
        except InputError as error:
            raise LectureError(self.line, error) from None
        return " ".join(tex.split())

    def words(self, text: str) -> str:
        raise NotImplementedError

    def formula(self, tex: str, kind: str) -> str:
        raise NotImplementedError

    def code(self, text: str, is_block: bool) -> str:
        raise NotImplementedError

    def heading(self, level: int, text: str) -> str:
        raise NotImplementedError

    def link(self, text: str, address: str) -> str:
        raise NotImplementedError

    def table(self, rows: list[list[str]]) -> str:
        raise NotImplementedError

    def items(self, items: list[str], is_numbered: bool) -> str:
        raise NotImplementedError

    def quote(self, text: str) -> str:
        raise NotImplementedError


class _Latex(_Writer):
    wrappers: ClassVar = {
        "em": r"\emph{@}",
        "strong": r"\textbf{@}",
        "dt": r"\textbf{@}",
        "softbreak": "\n",
        "hardbreak": "\\newline\n",
        "hr": r"\hrulefill",
    }

    def document(self, body: str) -> str:
        return f"{_PREAMBLE}\n\n{body}\n\n\\end{{document}}\n"

    def figures(self, names: Sequence[str]) -> str:
        width = 0.7 if len(names) == 1 else 0.48
        graphics = (rf"\includegraphics[width={width}\linewidth]{{{name}}}" for name in names)
        return "\n".join([r"\begin{center}", *graphics, r"\end{center}"])

    def words(self, text: str) -> str:
        return latex(literal(text))

    def formula(self, tex: str, kind: str) -> str:
        return f"${latex_maths(tex)}$" if kind == "math_inline" else rf"\[{latex_maths(tex)}\]"

    def code(self, text: str, is_block: bool) -> str:
        lines = (rf"\texttt{{{self.words(line).replace(' ', '~')}}}" for line in text.splitlines())
        return "\\newline\n".join(lines)

    def heading(self, level: int, text: str) -> str:
        return rf"\{'sub' * (level - 1)}section*{{{text}}}"

    def link(self, text: str, address: str) -> str:
        return f"{text} ({self.code(address, is_block=False)})"

    def table(self, rows: list[list[str]]) -> str:
        header, *body = (" & ".join(row) + r" \\" for row in rows)
        opening = rf"\begin{{center}}\begin{{tabular}}{{{'l' * len(rows[0])}}}\toprule"
        return "\n".join([opening, header, r"\midrule", *body, r"\bottomrule\end{tabular}\end{center}"])

    def items(self, items: list[str], is_numbered: bool) -> str:
        kind = "enumerate" if is_numbered else "itemize"
        return "\n".join([rf"\begin{{{kind}}}", *(rf"\item {item}" for item in items), rf"\end{{{kind}}}"])

    def quote(self, text: str) -> str:
        return f"\\begin{{quote}}\n{text}\n\\end{{quote}}"


class _Markdown(_Writer):
    wrappers: ClassVar = {
        "em": "*@*",
        "strong": "**@**",
        "dt": "**@**",
        "softbreak": "\n",
        "hardbreak": "\\\n",
        "hr": "***",
    }

    def document(self, body: str) -> str:
        return body + "\n"

    def figures(self, names: Sequence[str]) -> str:
        return "\n".join(f"![]({name})" for name in names)

    def words(self, text: str) -> str:
        return escaped_markdown(text)

    def formula(self, tex: str, kind: str) -> str:
        tex = maths(tex).replace("<", r"\lt ").replace(">", r"\gt ").strip()  # so that it can hold no tag
        return f"${tex}$" if kind == "math_inline" else f"$${tex}$$"

    def code(self, text: str, is_block: bool) -> str:
        if is_block:
            return indent(text.rstrip(), "    ")
        ticks = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
        return f"{ticks} {text} {ticks}"

    def heading(self, level: int, text: str) -> str:
        return f"{'#' * level} {text}"

    def link(self, text: str, address: str) -> str:
        return f"[{text}](<{address}>)"

    def table(self, rows: list[list[str]]) -> str:
        header, *body = (f"| {' | '.join(row)} |" for row in rows)
        return "\n".join([header, "|" + " --- |" * len(rows[0]), *body])

    def items(self, items: list[str], is_numbered: bool) -> str:
        bullet = "1.  " if is_numbered else "-   "
        return "\n".join(bullet + indent(item, "    ").lstrip() for item in items)

    def quote(self, text: str) -> str:
        return indent(text, "> ", lambda line: True)
