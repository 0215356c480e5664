"""The Streamlit script: it answers every page's URL with the one live component."""

import hashlib
from functools import cache
from typing import Any

import streamlit as st

from svmviz.hosts.course import course
from svmviz.hosts.streamlit import assets
from svmviz.hosts.streamlit.settings import settings

# Streamlit takes a component's script as text, which has no URL to find other modules by.
_ENTRY = """export default (component) => {{
  import(new URL("live/{version}/served.js", document.baseURI)).then((served) => served.default(component));
}}"""


@cache
def _component() -> Any:
    # Plotly and KaTeX style the document, so the component cannot live in a shadow root.
    script = _ENTRY.format(version=assets.version())
    return st.components.v2.component("svmviz_live", js=script, isolate_styles=False)


def shell() -> None:
    """Show the page that the URL names. From then on the component changes page by itself."""
    pages = course(settings.lecture)
    places = [
        st.Page(lambda: None, title=title, url_path=name, default=name == pages.home)
        for name, title in pages.titles.items()
    ]
    page = st.navigation(places, position="hidden")
    st.set_page_config(page_title=f"{page.title} · svmviz", page_icon=str(assets.WEB / "icon.svg"))
    # A name for the first scene, by which a browser knows the work that it has done on that file.
    offer = settings.first_scene and hashlib.sha256(settings.first_scene.encode()).hexdigest()[:16]
    _component()(key="app", data={"home": pages.home, "offer": offer})
