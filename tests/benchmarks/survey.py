"""Everything else that a user waits for: `python -m tests.benchmarks.survey [PART]`.

The parts are python, models, command, browser and lessons. Scenes are generated moons with noise 0.4,
and a seed that nothing was tuned to. Times are in ms.
"""

import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

import numpy as np

from svmviz import solve
from svmviz.engine import documents
from svmviz.engine.respond import follow_up
from svmviz.hosts.course import course
from svmviz.io import links
from svmviz.model import presets
from svmviz.model.scene import Source
from tests.browser.driver import App, Server, chromium
from tests.engine.tab import Tab

SIZES = (20, 200, 2000)
KERNELS = ("linear", "poly", "rbf", "laplace")
FORMS = ("hard", "C", "lambda", "nu")

# Keeps up a gesture for 1.5 s, and counts the new frames that the browser gets to render.
FRAME_RATE = """async ([x, y]) => {
    const slider = document.activeElement, canvas = document.querySelector('[data-testid=svm-canvas]');
    const send = WebSocket.prototype.send, start = performance.now();
    let [frames, isNew, k] = [0, false, 0];
    const count = ({ data }) => (isNew ||= data.includes('"frame":'));
    WebSocket.prototype.send = function (message) {
        this.addEventListener('message', count);
        send.call(this, message);
    };
    const inputs = setInterval(() => {
        const phase = ++k / 12, [clientX, clientY] = [x + 40 * Math.sin(phase), y + 30 * Math.cos(phase)];
        const move = new PointerEvent('pointermove', { pointerId: 1, clientX, clientY });
        if (x) return canvas.dispatchEvent(move);
        if (k % 40 < 20) slider.stepDown();
        else slider.stepUp();
        slider.dispatchEvent(new Event('input'));
    }, 12);
    while (performance.now() - start < 1500) {
        await new Promise(requestAnimationFrame);
        [frames, isNew] = [frames + isNew, false];
    }
    clearInterval(inputs);
    WebSocket.prototype.send = send;
    return (1000 * frames) / (performance.now() - start);
}"""

# From a click on a page's link to the rendered frame in which its pictures are drawn.
PAGE_SWITCH = """async title => {
    const link = selector => [...document.querySelectorAll(selector)].find(a => a.textContent === title);
    const isDrawn = canvas => canvas.firstChild._fullLayout?.width === canvas.clientWidth;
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


def command():
    def run(line, folder):
        arguments = [sys.executable, "-m", "svmviz", *line.split()]
        return median(elapsed(subprocess.run, arguments, cwd=folder, capture_output=True) for _ in range(3))

    row("svmviz, RBF", SIZES)
    with tempfile.TemporaryDirectory() as folder:
        for n in SIZES:
            Path(folder, f"{n}.json").write_text(moons(n, kernel="rbf").to_json())
        exports = [f"export {{}}.json -o out.{kind}" for kind in ("svg", "pdf", "png", "tikz", "html")]
        for line in ("--help", "link {}.json", "solve {}.json", *exports):
            row(line.format("FILE"), [run(line.format(n), folder) for n in SIZES])


def slide_rate(app, slider):
    slider.focus()
    return float(app.page.evaluate(FRAME_RATE, [0, 0]))


def drag_rate(app, place):
    app.page.mouse.move(*(pixel := app.pixel(place)))
    app.page.mouse.down()
    rate = app.page.evaluate(FRAME_RATE, pixel)
    app.page.mouse.up()
    return float(rate)


def export_time(app):
    app.settle().page.get_by_role("button", name="Export").first.click()
    start = time.perf_counter()
    with app.page.expect_download():
        app.page.get_by_role("button", name="PDF", exact=True).click()
    return 1000 * (time.perf_counter() - start)


def browser():
    with chromium() as chrome:
        page = chrome.new_page(viewport={"width": 1280, "height": 720})
        start = time.perf_counter()
        with Server() as server:
            page.goto(server.url)
            page.wait_for_selector(".scatterlayer .point")
            row("command to first picture", [1000 * (time.perf_counter() - start)])
            time.sleep(6)
            app = App(page, server.url).settle()
            switches = [switch_time(app, title) for title in list(course().titles.values())[::-1]]
            row("page switch: median, longest", [median(switches), max(switches)])
            row("in the playground", SIZES)
            results = {}
            for n in SIZES:
                for kernel in KERNELS:
                    scene = moons(n, kernel=kernel)
                    load(app, scene)
                    support = scene.X[solve(scene).optimum.support][0]
                    results.setdefault(f"drag, {kernel}: frames a second", []).append(drag_rate(app, support))
                results.setdefault("export a PDF", []).append(export_time(app))
            for name, cells in results.items():
                row(name, cells)


def lessons():
    """Each step's first slider, and dragging a point: the median over the steps, and the worst (step)."""
    row("frames a second at 200 points", ["slide", "worst", "drag", "worst"])
    with chromium() as chrome, Server() as server:
        app = App(chrome.new_page(viewport={"width": 1280, "height": 720}), server.url)
        for name in course().order[1:]:
            slides, drags = [], []
            for number, step in enumerate(course().page(name).steps, 1):
                state, adopt = step.start, step.lesson.adopt
                if adopt:
                    state = state.with_new_scene(adopt(enlarged(state.scene)))
                app.page.goto(f"{server.url}/{name}?scene={links.encode(documents.to_link(state))}")
                if (sliders := app.settle().page.locator(".side input[type=range]")).count():
                    slides.append((slide_rate(app, sliders.first), number))
                if adopt and app.settle().page.get_by_test_id("svm-canvas").count():
                    drags.append((drag_rate(app, state.scene.places[0]), number))
            cells = [
                (median(t for t, _ in ts), "{:.0f} ({})".format(*min(ts))) if ts else ("", "")
                for ts in (slides, drags)
            ]
            row(name, [cell for pair in cells for cell in pair])


def enlarged(scene):
    """200 points under the scene's model, or under the usual one where that is no classifier in the plane."""
    large = moons(200)
    if not scene.model.is_classifier or scene.dimension != 2:
        return large
    return scene.with_points(large.X, large.y).with_display(view=None, overlays=())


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
    parts = {part.__name__: part for part in (python, models, command, browser, lessons)}
    for name in sys.argv[1:] or parts:
        parts[name]()
