"""The launcher: `streamlit run app.py`."""

import streamlit as st
from starlette.middleware import Middleware

from svmviz.ui.origin import SameOrigin
from svmviz.ui.server import lifespan, routes
from svmviz.ui.shell import shell

app = st.App(shell, routes=routes(), middleware=[Middleware(SameOrigin)], lifespan=lifespan)
