"""The Streamlit script: navigation, titles and the theme around one live component."""

from functools import cache, partial
from pathlib import Path
from typing import Any

import streamlit as st

from svmviz.engine.site import HOME, PAGES

STATIC = Path(__file__).parents[2] / "web"


@cache
def _component() -> Any:
    loader, style = ((STATIC / name).read_text(encoding="utf-8") for name in ("loader.js", "style.css"))
    # Plotly and KaTeX style the document, so the component cannot live in a shadow root.
    return st.components.v2.component("svmviz_live", js=loader, css=style, isolate_styles=False)


def shell() -> None:
    """Show the page that the URL names."""
    pages: dict[str, Any] = {}
    for name, title in PAGES.items():
        pages[name] = st.Page(partial(_show, name, pages), title=title, url_path=name, default=name == HOME)
    page = st.navigation(list(pages.values()), position="top")
    st.set_page_config(page_title=f"{page.title} · svmviz", page_icon=str(STATIC / "icon.svg"), layout="wide")
    page.run()


def _show(name: str, pages: dict[str, Any]) -> None:
    if _component()(key=name, data={"page": name, "home": HOME}, on_leave_change=lambda: None).leave:
        st.switch_page(pages[HOME])
