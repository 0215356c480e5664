"""The lecture format, in which the course's own pages are written too.

`#` gives the title and each `##` starts a step. The prose is Markdown with `$…$`, and raw HTML stays text.
A fenced block marked `svm` holds the step's picture. Three containers, fenced by `:::`, are special:
`example` shows only beside the step's own example, `mine` only beside the reader's scene, and `glossary`
holds definitions that are gathered from all pages.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from html import escape
from typing import Any, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.container import container_plugin
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

from svmviz.model.limits import InputError
from svmviz.model.text import Notation, in_notation, literal

CONTAINERS = ("example", "mine", "glossary")
MAX_STEPS = 200


class Block(NamedTuple):
    """What a fenced block marked `svm` holds, and the line on which that starts."""

    text: str
    line: int


class LectureError(InputError):
    """A mistake in a lecture, told with its line."""

    def __init__(self, line: int, mistake: object) -> None:
        super().__init__(f"line {line}: {mistake}")


@dataclass
class Section:
    """A heading, as a label, and all that follows it up to the next."""

    title: str = ""
    line: int = 1
    tokens: list[Token] = field(default_factory=list)
    block: Block | None = None


def parse(text: str) -> list[Section]:
    """The part under the title, and then the steps."""
    sections, tokens = [Section()], iter(_markdown().parse(text))
    for token in tokens:
        section, line = sections[-1], token.map[0] + 1 if token.map else 0
        if token.type == "heading_open" and token.tag in ("h1", "h2") and not token.level:
            title, _ = _label(next(tokens)), next(tokens)
            if token.tag == "h2":
                sections.append(Section(title, line))
            elif section.title or len(sections) > 1:
                raise LectureError(line, "A lecture has one # title, at its top. Start a step with ##.")
            else:
                section.title = title
        elif token.type == "fence" and token.info.strip().lower() == "svm":
            if section.block:
                raise LectureError(line, "A step has one svm block. Start another step with ##.")
            section.block = Block(token.content.strip(), line + 1)
        else:
            section.tokens.append(token)
        if len(sections) > MAX_STEPS + 1:
            raise LectureError(line, f"A lecture has at most {MAX_STEPS} steps.")
    return sections


def shown(tokens: Sequence[Token], is_mine: bool = False) -> list[Token]:
    """The prose that belongs beside the reader's own scene, or else beside the example."""
    wanted = {None, "mine" if is_mine else "example"}
    return [token for container, token in _by_container(tokens) if container in wanted]


def definitions(tokens: Sequence[Token]) -> list[Token]:
    """What the `glossary` containers hold."""
    return [token for container, token in _by_container(tokens) if container == "glossary"]


def first_quote(tokens: Sequence[Token]) -> list[Token]:
    """The first block quote, which is the one line that the presenter view keeps."""
    ends = [i for i, token in enumerate(tokens) if token.tag == "blockquote"]
    if not ends:
        return []
    end = next(i for i in ends[1:] if tokens[i].level == tokens[ends[0]].level)
    return list(tokens[ends[0] : end + 1])


def to_html(tokens: Sequence[Token], notation: Notation = "w") -> str:
    """The prose as HTML. The text of each element of class "math" is TeX."""
    markdown = _markdown()
    return str(markdown.renderer.render(tokens, markdown.options, {"notation": notation}))


def tex_of(token: Token, notation: Notation) -> str:
    """A formula's TeX, in that notation."""
    return in_notation(f"${token.content.strip()}$", notation)[1:-1]


def _by_container(tokens: Sequence[Token]) -> list[tuple[str | None, Token]]:
    inside, found = list[str | None]([None]), []
    for token in tokens:
        if not token.type.startswith("container_"):
            found.append((inside[-1], token))
        elif token.nesting > 0:
            inside.append(token.type.split("_")[1])
        else:
            inside.pop()
    return found


def _label(inline: Token) -> str:
    parts = inline.children or []
    return "".join(f"${t.content}$" if t.type.startswith("math") else literal(t.content) for t in parts)


@cache
def _markdown() -> MarkdownIt:
    """CommonMark with tables. An image would be a request to another host, so it is only a link."""
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")
    # Pandoc's rule for dollars, under which "$5 and $10" is no formula.
    markdown.use(
        dollarmath_plugin, allow_labels=False, allow_space=False, allow_digits=False, double_inline=True
    )
    markdown.use(deflist_plugin)
    for name in CONTAINERS:
        markdown.use(container_plugin, name)
    for rule in ("math_inline", "math_inline_double", "math_block"):
        markdown.add_render_rule(rule, _formula)
    markdown.add_render_rule("link_open", _link)
    return markdown


def _formula(renderer: Any, tokens: Sequence[Token], i: int, options: Any, env: dict[str, Any]) -> str:
    look = "math" if tokens[i].type == "math_inline" else "math display"
    return f'<span class="{look}">{escape(tex_of(tokens[i], env["notation"]))}</span>'


def _link(renderer: Any, tokens: Sequence[Token], i: int, options: Any, env: dict[str, Any]) -> str:
    return f'<a href="{escape(str(tokens[i].attrs["href"]))}" target="_blank" rel="noopener noreferrer">'
