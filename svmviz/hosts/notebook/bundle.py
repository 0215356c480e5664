"""The front end's files, for a browser that can get them only through the kernel."""

import base64
import gzip
import re
from functools import cache
from pathlib import Path

import msgspec

from svmviz.hosts.front_end import WEB, modules

STYLES = ("style.css", "vendor/katex/katex.min.css")
KATEX = "vendor/katex/katex.min.js"
PLOTLY = "vendor/plotly/plotly-basic.min.js"


@cache
def bundle() -> bytes:
    """Each module's source, Plotly's, and the style with its fonts inside: as JSON, compressed."""
    sources = {name: _text(WEB / name) for name in (*modules("main.js"), KATEX)}
    style = "\n".join(_with_fonts(WEB / name) for name in STYLES)
    files = {"modules": sources, "plotly": _text(WEB / PLOTLY), "style": style}
    return gzip.compress(msgspec.json.encode(files), compresslevel=1)


def _with_fonts(sheet: Path) -> str:
    def inlined(match: re.Match[str]) -> str:
        font = base64.b64encode((sheet.parent / match[1]).read_bytes()).decode()
        return f"url(data:font/woff2;base64,{font})"

    return re.sub(r'url\("?([^")]+\.woff2)"?\)', inlined, _text(sheet))


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8")
