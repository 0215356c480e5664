"""The front end's files, for a browser that can get them only through the kernel."""

import base64
import gzip
import re
from functools import cache
from importlib.resources import files
from pathlib import Path

import msgspec

WEB = Path(__file__).parents[2] / "web"
STYLES = ("style.css", "vendor/katex/katex.min.css")
KATEX = "vendor/katex/katex.min.js"


@cache
def bundle() -> bytes:
    """Each module's source, Plotly's, and the style with its fonts inside: as JSON, compressed."""
    modules = {path.relative_to(WEB).as_posix(): _text(path) for path in [*WEB.glob("*.js"), WEB / KATEX]}
    plotly = (files("plotly") / "package_data" / "plotly.min.js").read_text(encoding="utf-8")
    style = "\n".join(_with_fonts(WEB / name) for name in STYLES)
    return gzip.compress(msgspec.json.encode({"modules": modules, "plotly": plotly, "style": style}), 1)


def _with_fonts(sheet: Path) -> str:
    def inlined(match: re.Match[str]) -> str:
        font = base64.b64encode((sheet.parent / match[1]).read_bytes()).decode()
        return f"url(data:font/woff2;base64,{font})"

    return re.sub(r'url\("?([^")]+\.woff2)"?\)', inlined, _text(sheet))


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8")
