"""The web server: Streamlit's, with the app's own pages and socket."""
