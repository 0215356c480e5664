"""The launcher: `streamlit run app.py`."""

import streamlit as st

from svmviz.ui.server import lifespan, routes
from svmviz.ui.shell import shell

app = st.App(shell, routes=routes(), lifespan=lifespan)
