"""The widget in JupyterLab, beside the served app: `python -m tests.benchmarks.notebook [POINTS …]`.

First picture: from running the cell to the first rendered frame with the points in it. The first size also
pays for `import svmviz` and for the front end's files. A frame: as in latency.py, from a key press on the
slider, in turns with the served app. Scenes are noisy moons under RBF, on a seed that nothing was tuned to.
"""

import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import nbformat

from svmviz.model import presets
from svmviz.model.scene import Source
from tests.benchmarks.latency import key_press
from tests.benchmarks.starting import FIRST_PICTURE
from tests.browser.driver import App, Server, chromium
from tests.hosts.notebook.lab import Widget, jupyterlab, open_notebook

SIZES = (50, 200, 2000)
REPEATS = 8
CELL = "import svmviz\nsvmviz.widget(svmviz.Scene.from_json(open('scene.json').read()))"
KERNEL = {"name": "python3", "display_name": "Python 3"}


def first_picture(page):
    page.bring_to_front()
    page.evaluate("document.querySelector('.svm')?.remove()")  # the last size's
    page.locator(".cm-content").first.focus()
    start = time.perf_counter()
    page.keyboard.press("Control+Enter")
    page.evaluate(FIRST_PICTURE)
    return 1000 * (time.perf_counter() - start)


def opened(app, path):
    """The served app with this file, which may be too large for a link."""
    app.open().press("Data")
    with app.page.expect_file_chooser() as chooser:
        app.page.get_by_role("button", name="Open").first.click()
    chooser.value.set_files(path)
    app.page.wait_for_timeout(300)
    return app.settle()


def main(sizes):
    notebook = nbformat.v4.new_notebook(
        cells=[nbformat.v4.new_code_cell(CELL)], metadata={"kernelspec": KERNEL}
    )
    with (
        TemporaryDirectory() as folder,
        Server() as server,
        jupyterlab(notebook, Path(folder)) as url,
        chromium() as browser,
    ):
        lab, tab = (browser.new_page(viewport={"width": 1280, "height": 900}) for _ in range(2))
        open_notebook(lab, url)
        time.sleep(5)  # both servers come to rest
        print("points  first picture     a frame    served   ratio")
        for n in sizes:
            scene = presets.generated(Source("moons", n, 0.35, 4099)).with_model(kernel="rbf", C=0.3)
            (path := Path(folder, "scene.json")).write_text(scene.to_json())
            first = first_picture(lab)
            apps = Widget(lab, 0).settle(), opened(App(tab, server.url), path)
            for app in apps:
                assert app.text("point-count").replace(",", "") == str(n)
                app.slider("C").focus()
            own, served = map(
                median, zip(*([key_press(app.page)[1] for app in apps] for _ in range(REPEATS)))
            )
            print(f"{n:6}{first:12.0f} ms{own:9.0f} ms{served:7.0f} ms{own / served:7.2f}×", flush=True)


if __name__ == "__main__":
    main([int(n) for n in sys.argv[1:]] or SIZES)
