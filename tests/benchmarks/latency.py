"""Input to redrawn picture, beside the baseline: `python -m tests.benchmarks.latency`.

Both apps show scikit-learn's moons under RBF with γ = 1, in the same browser, in turns. The clock starts at
the browser's input event, on a value not seen before. It stops when Plotly has rewritten the plot's SVG
("redrawn"), and again when the browser has rendered the next frame ("rendered").
"""

import sys
import time
from statistics import median

from sklearn.datasets import make_moons

from svmviz import Scene
from tests.benchmarks.starting import BASELINE
from tests.browser.driver import App, Server, chromium

SIZES = (50, 200, 1000)
REPEATS = 20

# Resolves with both times, for the next input of this type.
STOPWATCH = """type => { window.timing = new Promise(done => addEventListener(type, event => {
    const watcher = new MutationObserver(changes => {
        if (!changes.some(change => change.target.closest('.js-plotly-plot .cartesianlayer'))) return;
        watcher.disconnect();
        const redrawn = performance.now() - event.timeStamp, channel = new MessageChannel();
        channel.port1.onmessage = () => done([redrawn, performance.now() - event.timeStamp]);
        requestAnimationFrame(() => channel.port2.postMessage(0));
    });
    watcher.observe(document.body, { subtree: true, childList: true, attributeFilter: ['d', 'transform'] });
}, { once: true, capture: true })) }"""


def timed(page, event_type, act):
    page.bring_to_front()
    page.evaluate(STOPWATCH, event_type)
    act()
    times = page.evaluate("window.timing")
    time.sleep(0.45)  # both apps come to rest, so that neither slows the other
    return times


def key_press(page):
    return timed(page, "keydown", lambda: page.keyboard.press("ArrowRight"))


def measure(browser, ours, baseline, n):
    """Median times in ms for the baseline's slider, our slider and our drag."""
    X, y = make_moons(n, noise=0.25, random_state=0)
    viewport = {"width": 1280, "height": 720}
    theirs, app = browser.new_page(viewport=viewport), App(browser.new_page(viewport=viewport), ours.url)
    theirs.goto(f"{baseline.url}/?n={n}&kernel=rbf")
    theirs.wait_for_selector(".js-plotly-plot .contour")
    theirs.get_by_role("slider").focus()
    app.open(scene=Scene.from_arrays(X.round(2), y, C=1, kernel="rbf", gamma=1)).slider("C").focus()
    time.sleep(4)
    rows = [(key_press(theirs), key_press(app.page)) for _ in range(REPEATS)]
    times = dict(zip(("baseline", "slide"), zip(*rows, strict=True), strict=True))

    x, y = app.pixel(next(place for place, case in app.drawn_cases().items() if case == "free"))
    app.page.mouse.move(x, y)
    app.page.mouse.down()
    moves = [lambda k=k: app.page.mouse.move(x + 8 + 2 * k, y + k) for k in range(REPEATS)]
    # The raw event comes before `pointermove`, and has the same time stamp.
    times["drag"] = [timed(app.page, "pointerrawupdate", move) for move in moves]
    theirs.close()
    app.page.close()
    return {name: [median(column) for column in zip(*pairs, strict=True)] for name, pairs in times.items()}


def main(sizes):
    with chromium() as browser, Server() as ours, Server(command=BASELINE) as baseline:
        print("points  gesture   redrawn: ms, ratio    rendered: ms, ratio")
        for n in sizes:
            times = measure(browser, ours, baseline, n)
            for name, own in times.items():
                cells = (
                    f"{ms:12.1f} {base / ms:5.1f}×" for ms, base in zip(own, times["baseline"], strict=True)
                )
                print(f"{n:6}  {name:9}", *cells, flush=True)


if __name__ == "__main__":
    main([int(n) for n in sys.argv[1:]] or SIZES)
