"""The launcher: `streamlit run app.py`."""

import streamlit as st
from starlette.middleware import Middleware

from svmviz.hosts.streamlit.origin import KnownOrigins
from svmviz.hosts.streamlit.promptly import Promptly
from svmviz.hosts.streamlit.server import lifespan, routes
from svmviz.hosts.streamlit.shell import script

middleware = [Middleware(Promptly), Middleware(KnownOrigins)]
app = st.App(script, routes=routes(), middleware=middleware, lifespan=lifespan)
