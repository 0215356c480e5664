"""A real JupyterLab, and a widget in it, for the tests and the benchmark."""

import json
import secrets
import sys
from contextlib import contextmanager

import nbformat
from playwright.sync_api import expect

from tests.browser.driver import ROOT, App, Server

SETTINGS = {
    "notebook-extension/tracker": {"windowingMode": "none"},
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
}
FOLDERS = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")


@contextmanager
def jupyterlab(notebook, folder):
    """The notebook's address, on a server that keeps all its files in this folder."""
    nbformat.write(notebook, folder / "example.ipynb")
    for name, values in SETTINGS.items():
        path = folder / f".jupyter/lab/user-settings/@jupyterlab/{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True)
        path.write_text(json.dumps(values))
    token = secrets.token_hex()
    variables = [f"{name}={folder / '.jupyter'}" for name in FOLDERS]
    variables += [f"JUPYTER_TOKEN={token}", f"PYTHONPATH={ROOT}"]
    flags = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--LabApp.extension_manager=readonly"]
    command = ["env", *variables, sys.executable, "-m", "jupyterlab", *flags, "--port"]
    with Server(command=command, cwd=folder) as server:
        try:
            yield f"{server.url}/lab/tree/example.ipynb?token={token}"
        finally:
            server.process.terminate()  # which stops its kernel too
            server.process.wait()


def open_notebook(page, url):
    page.goto(url)
    page.get_by_text("| Idle").wait_for(timeout=120_000)


class Widget(App):
    """One widget of the notebook, driven as a tab is."""

    def __init__(self, page, index):
        super().__init__(page, None)
        self.root = page.locator(".svm").nth(index)

    def _graph(self, plot):
        return self.root.get_by_test_id(f"{plot}-canvas").locator(".js-plotly-plot")

    def settle(self):
        for _ in range(2):
            expect(self.root).to_have_attribute("data-status", "settled", timeout=120_000)
            self.page.wait_for_timeout(200)
        return self
