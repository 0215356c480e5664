"""The app as static files. The engine runs in the visitor's browser, under Pyodide."""
