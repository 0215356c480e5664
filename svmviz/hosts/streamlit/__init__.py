"""The web server: the Streamlit shell, the live component and its socket."""
