"""The front end's files, and the web page that the server and the static site both put it in."""

import html
import json
import posixpath
import re
from functools import cache
from pathlib import Path
from string import Template
from typing import Any

WEB = Path(__file__).parents[1] / "web"

_IMPORT = re.compile(r'^(?:import|\}) [^"\n]*"(\.[^"]+)";$', re.MULTILINE)


def web_page(title: str, app: str, entry: str, plan: dict[str, Any], head: str = "") -> str:
    """HTML that hands its body and the `plan` to the module `entry`. `app` is the URL of web/."""
    # Named here, the modules load together. Otherwise each would wait for the one that imports it.
    links = (f'<link rel="modulepreload" href="{app}{name}" />' for name in modules(entry))
    return Template((Path(__file__).parent / "page.html").read_text(encoding="utf-8")).substitute(
        title=html.escape(title),
        head=head,
        app=app,
        entry=entry,
        modules="\n    ".join(links),
        plan=json.dumps(plan).replace("<", r"\u003c"),
    )


@cache
def modules(entry: str) -> tuple[str, ...]:
    """The module and all that it needs, by their names in web/."""
    found = [entry]
    for name in found:  # which grows meanwhile
        for relative in _IMPORT.findall((WEB / name).read_text(encoding="utf-8")):
            if (imported := posixpath.normpath(f"{name}/../{relative}")) not in found:
                found.append(imported)
    return tuple(found)
