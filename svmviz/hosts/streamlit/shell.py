"""What the server answers at each page's address.

It is a page of the app's own. Streamlit's front end would take longer to start than the whole app, and
would have nothing to do: its sliders report only on release, and its charts report no drags.
"""

import hashlib

import streamlit as st
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from svmviz.hosts.course import HOME, PAGES
from svmviz.hosts.front_end import web_page
from svmviz.hosts.streamlit import assets
from svmviz.hosts.streamlit.settings import settings


async def page(request: Request) -> Response:
    """The same for every page. Its addresses are relative, so that a proxy may put it under any path."""
    name = request.path_params.get("page")
    root = "../" if name and request.url.path.endswith("/") else "./"
    if name and name not in (*PAGES, settings.first_page):
        return RedirectResponse(f"{root}?{request.url.query}".removesuffix("?"))
    # A name for the first scene, by which a browser knows the work that it has done on that file.
    offer = settings.first_scene and hashlib.sha256(settings.first_scene.encode()).hexdigest()[:16]
    text = web_page("svmviz", f"{root}live/{assets.version()}/", "served.js", {"home": HOME, "offer": offer})
    return HTMLResponse(text, headers={"Cache-Control": "no-cache"})


def script() -> None:
    """Streamlit runs this only for an address that is no page's."""
    st.error("There is no such page.")
