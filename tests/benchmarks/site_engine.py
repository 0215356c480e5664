"""The site's engine beside the installed one: `python -m tests.benchmarks.site_engine [PART]`.

The parts are lessons, models, readers and exports. The site's engine runs in Pyodide under Node, and the two
take each request in turns. Times are in ms, from request to reply; the browser then draws the same for both.
The installed engine's picture does not wait for cvxpy. Seeds are ones that nothing was tuned to.
"""

import base64
import sys
import time
from contextlib import nullcontext
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np

from svmviz.hosts.course import course
from svmviz.hosts.site.engine import Engine
from svmviz.hosts.site.runtime import runtime
from svmviz.model import presets
from svmviz.model.scene import Source
from svmviz.solver import certify
from tests.benchmarks import files
from tests.engine.tab import Tab
from tests.hosts.site.node_tab import answered_by, started

SEED, FRAMES = 4099, 7
READERS = {
    "csv": files.csv,
    "wide.csv": files.wide_csv,
    "european.csv": files.european_csv,
    "xlsx": files.saved(files.save_workbook),
    "npz": files.saved(lambda file, X, y: np.savez_compressed(file, X=X, y=y)),
    "json": files.records,
    "scene.json": lambda n: files.scene_of(n).to_json().encode(),
}


class Pair:
    """One page, in a tab of each engine."""

    def __init__(self, node, page="playground"):
        self.node, self.tabs = node, []
        self.opening = self._in_turns(lambda _: self.tabs.append(Tab(page, follows_up=True)))

    def _in_turns(self, act):
        times = []
        for k, engine in enumerate((answered_by(self.node), nullcontext())):
            with engine:
                start = time.perf_counter()
                act(k)
                times.append(1000 * (time.perf_counter() - start))
        return times

    def time(self, act):
        """The site's time for `act(tab)`, and the installed engine's."""
        times = self._in_turns(lambda k: act(self.tabs[k]))
        assert self.tabs[0].errors == self.tabs[1].errors, self.tabs[0].errors
        return times

    def send(self, *event, **fields):
        return self.time(lambda tab: tab.send(*event, **fields))

    def drag(self):
        """The median frame of a support vector's drag."""
        scene = self.tabs[0].scene
        held = int(next(iter(certify(scene).support), 0))
        places = (scene.places[held] + 0.02 * k for k in range(1, FRAMES + 1))
        frames = [self.time(lambda tab, place=place: tab.drag(held, *place)) for place in places]
        return [median(column) for column in zip(*frames)]


def generated(name, n, **model):
    return presets.generated(Source(name, n, 0.35, SEED)).with_model(**model)


def row(name, *pairs):
    print(f"{name:36}", *(f"{site:7.0f} ms {site / own:4.1f}×" for site, own in pairs), flush=True)


def lessons(node):
    print("each page: its first frame; a drag at 200 points in its median step; and in its slowest")
    for name in course().order[1:]:
        pair, drags = Pair(node, name), {}
        for step in course().page(name).steps:
            if step.lesson.adopt:
                pair.send("step", step.name)
                scene, large = pair.tabs[0].scene, generated("moons", 200)
                if scene.model.is_classifier and scene.dimension == 2:
                    large = scene.with_points(large.X, large.y).with_display(view=None, overlays=())
                pair.send("take", large.to_json())
                drags[step.name] = pair.drag()
        ranked = sorted(drags, key=drags.get)
        chosen = [ranked[len(ranked) // 2], ranked[-1]] if ranked else []
        row(" ".join([f"/{name}", *chosen[1:]]), pair.opening, *map(drags.get, chosen))


def models(node):
    print("a drag's frame at 50, 200 and 2,000 points")
    scenes = {
        **{name: ("moons", {"kernel": name}) for name in ("linear", "poly", "rbf", "laplace")},
        "ν": ("moons", {"kernel": "rbf", "form": "nu", "nu": 0.4}),
        "class weights": ("moons", {"kernel": "rbf", "class_weights": [2, 1]}),
        "squared slack": ("moons", {"kernel": "rbf", "loss": "squared"}),
        "penalised b": ("moons", {"kernel": "rbf", "offset": "penalised"}),
        "typed map": ("moons", {"kernel": "features", "map": "sin(x1), x2, exp(x1/2), x1*x2"}),
        "on a line": ("band", {"kernel": "rbf"}),
        "regression": ("wave", {"kernel": "rbf"}),
        "one class": ("moons", {"kernel": "rbf"}),
    }
    pair = Pair(node)
    for name, (data, model) in scenes.items():
        drags = []
        for n in (50, 200, 2000):
            scene = generated(data, n, **model)
            scene = scene.converted(form="one-class", nu=0.2) if name == "one class" else scene
            pair.send("take", scene.to_json())
            drags.append(pair.drag())
        row(name, *drags)


def readers(node):
    print("a file of 100 rows, which loads its reader; then of 1,000 and of 10,000, each until it is drawn")
    for ending, write in READERS.items():
        times = []
        for n in (100, 1000, 10_000):
            upload = {"name": f"points.{ending}", "data": base64.b64encode(write(n)).decode()}
            times.append(Pair(node).send("open", [upload]))
        row(ending, *times)


def exports(node):
    print("at 20 and at 2,000 points. A worked solution has a limit of 20. site.py times SVG and PNG")
    pair = Pair(node)
    for document, sizes in {"json": (20, 2000), "csv": (20, 2000), "tex": (20,), "md": (20,)}.items():
        times = []
        for n in sizes:
            pair.send("take", generated("moons", n, kernel="poly").to_json())
            pair.time(Tab.settle)
            times.append(pair.send("save", document))
        row(document, *times)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (lessons, models, readers, exports)}
    with (
        TemporaryDirectory() as folder,
        started(Engine.build(runtime(print), course(), Path(folder))) as node,
    ):
        Pair(node).time(Tab.settle)  # both engines have loaded, and the installed one has its cvxpy
        for part in sys.argv[1:] or parts:
            parts[part](node)
