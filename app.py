"""The launcher: `streamlit run app.py`."""

import streamlit as st
from starlette.middleware import Middleware

from svmviz.hosts.streamlit.assets import Preloading
from svmviz.hosts.streamlit.origin import KnownOrigins
from svmviz.hosts.streamlit.server import lifespan, routes
from svmviz.hosts.streamlit.shell import shell

app = st.App(
    shell, routes=routes(), middleware=[Middleware(KnownOrigins), Middleware(Preloading)], lifespan=lifespan
)
