"""The solver and the playground at three sizes: `python -m tests.benchmarks.survey [PART …]`.

The parts are python, models, drags and pages. Scenes are generated moons with noise 0.4, and a seed that
nothing was tuned to. Times are in ms.
"""

import sys
import time
from collections import defaultdict
from contextlib import contextmanager
from statistics import median

import numpy as np

from svmviz import solve
from svmviz.engine.respond import follow_up
from svmviz.hosts.course import course
from svmviz.io import links
from svmviz.model import presets
from svmviz.model.scene import Source
from tests.benchmarks.latency import key_press
from tests.benchmarks.lessons import WARM_SECONDS, drag, held_place
from tests.browser.driver import App, Server, chromium
from tests.engine.tab import Tab

SIZES = (20, 200, 2000)
TABS = 5
KERNELS = ("linear", "poly", "rbf", "laplace")
FORMS = ("hard", "C", "lambda", "nu")

# From a click on a page's link to the rendered frame in which its pictures are drawn.
PAGE_SWITCH = """async title => {
    const link = selector => [...document.querySelectorAll(selector)].find(a => a.textContent === title);
    const isDrawn = canvas => {
        const { size, data } = canvas.closest('.plot').widget, graph = canvas.firstChild;
        const fits = String(size) === String([canvas.clientWidth, canvas.clientHeight]);
        const places = traces => String(traces.flatMap(trace => trace.x).filter(x => x !== null));
        return fits && graph.layout?.width === size[0] && places(graph.data) === places(data);
    };
    const canvases = () => [...document.querySelectorAll('.stage .canvas')], start = performance.now();
    link('.links a').click();
    do await new Promise(requestAnimationFrame);
    while (!link('.links a[aria-current]') || !canvases().every(isDrawn));
    await new Promise(done => setTimeout(done));
    return performance.now() - start;
}"""


def moons(n, **model):
    return presets.generated(Source("moons", n, 0.4, seed=977)).with_model(
        **{"lam": 0.01, "degree": 3} | model
    )


def elapsed(act, *arguments, **keywords):
    start = time.perf_counter()
    act(*arguments, **keywords)
    return 1000 * (time.perf_counter() - start)


def row(name, cells):
    print(
        f"{name:34}",
        *(f"{cell:>9.0f}" if isinstance(cell, float) else f"{cell:>9}" for cell in cells),
        flush=True,
    )


def python():
    row("svmviz.solve; * is undecided", FORMS)
    solve(moons(10))
    for n in SIZES:
        for kernel in KERNELS:
            cells = []
            for form in FORMS:
                start = time.perf_counter()
                mark = "" if solve(moons(n, form=form, kernel=kernel)).certified else "*"
                cells.append(f"{1000 * (time.perf_counter() - start):.0f}{mark}")
            row(f"{n} points, {kernel}", cells)


def models():
    """A drag's frame in Python at 200 points, as a multiple of RBF's: its picture, and with cvxpy too."""
    rbf, line = moons(200, kernel="rbf"), presets.generated(Source("band", 200, 0.4, seed=977))
    scenes = {
        "RBF": rbf,
        "weights": rbf.with_model(class_weights=[2, 1]).with_weights(1 + np.arange(200) % 3),
        "squared slack": rbf.with_model(loss="squared"),
        "squared slack, linear": moons(200, loss="squared"),
        "penalised b": rbf.with_model(offset="penalised"),
        "one class": rbf.converted(form="one-class", nu=0.2),
        "regression": presets.generated(Source("wave", 200, 0.4, seed=977)).with_model(kernel="rbf"),
        "on a line": line.with_model(kernel="rbf"),
        "typed map": moons(200, kernel="features", map="x1^2, sqrt(2)*x1*x2, x2^2"),
        "typed map, irrational": moons(200, kernel="features", map="sin(x1), x2, exp(x1/2), x1*x2"),
        "test points": moons(260, kernel="rbf").held_out(range(200, 260)),
    }
    row("a frame at 200 points", ["picture", "", "with cvxpy", ""])
    tabs = {name: Tab(scene=scene, follows_up=True).settle() for name, scene in scenes.items()}
    held, times = {name: solve(scene).support[0] for name, scene in scenes.items()}, defaultdict(list)
    for k in range(1, 41):  # in turns, as the machine's speed varies
        for name, tab in tabs.items():
            x, y = scenes[name].places[held[name]] + 0.01 * k
            picture = elapsed(tab.drag, int(held[name]), x, y)
            times[name].append((picture, picture + elapsed(follow_up, tab.memory)))
    medians = {name: np.median(taken, axis=0) for name, taken in times.items()}
    for name, pair in medians.items():
        ratios = [f"{ratio:.2f}×" for ratio in pair / medians["RBF"]]
        row(name, [pair[0], ratios[0], pair[1], ratios[1]])


def export_time(app):
    app.settle().page.get_by_role("button", name="Export").first.click()
    start = time.perf_counter()
    with app.page.expect_download():
        app.page.get_by_role("button", name="PDF", exact=True).click()
    return 1000 * (time.perf_counter() - start)


@contextmanager
def warm_app():
    with chromium() as chrome, Server() as server:
        app = App(chrome.new_page(viewport={"width": 1280, "height": 720}), server.url).open()
        time.sleep(WARM_SECONDS)
        yield app


def drags():
    results = defaultdict(list)
    with warm_app() as app:
        for n in SIZES:
            for kernel in KERNELS:
                scene = moons(n, kernel=kernel)
                results[f"drag, {kernel}: frames a second"].append(
                    float(drag(load(app, scene), held_place(scene))[0])
                )
            results["export a PDF"].append(export_time(app))
    row("in the playground", SIZES)
    for name, cells in results.items():
        row(name, cells)


def pages():
    """A tab's first and second visits to each page, as multiples of a slider's redraw at 50 points.

    Each is the median over some new tabs, in each of which the redraw is timed before and after.
    """
    titles, redraws, visits = list(course().titles.values())[::-1], [], []
    with warm_app() as warm:
        for _ in range(TABS):
            app = App(warm.page.context.browser.new_page(viewport=warm.page.viewport_size), warm.base)
            before = redraw_times(app)
            times = [[switch_time(app, title) for title in titles] for _ in range(2)]
            redraws.append(median(before + redraw_times(app)))
            visits.append(np.array(times) / redraws[-1])
            app.page.close()
    row("a slider's redraw", [float(median(redraws))])
    ratios = np.median(visits, axis=0)
    for name, pair in [*zip(titles, ratios.T, strict=True), ("the median", np.median(ratios, axis=1))]:
        row(name, [f"{ratio:.1f}×" for ratio in pair])


def redraw_times(app):
    app.open(scene=moons(50, kernel="rbf")).slider("C").focus()
    return [key_press(app.page)[1] for _ in range(15)]


def switch_time(app, title):
    app.page.wait_for_timeout(300)
    return float(app.settle().page.evaluate(PAGE_SWITCH, title))


def load(app, scene):
    """By its link, or pasted if it is too large for one."""
    if links.encode(scene.to_dict()) != links.TOO_LARGE:
        return app.open(scene=scene)
    app.press("Data").page.get_by_role("textbox", name="Or paste").fill(scene.to_json())
    app.page.keyboard.press("Tab")
    app.page.keyboard.press("Escape")
    return app.settle()


if __name__ == "__main__":
    parts = {part.__name__: part for part in (python, models, drags, pages)}
    for name in sys.argv[1:] or parts:
        parts[name]()
