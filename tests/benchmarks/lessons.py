"""Frames a second in each step of the lessons: `python -m tests.benchmarks.lessons [PAGE[:STEP,…] …]`.

A step gets 200 generated points. Each of its sliders is slid, and a support vector is dragged. A frame counts
only if every chart shows it, so a rate is that of the slowest chart. A chart that hardly changes is named as
still. The machine's speed varies, so the small playground is timed before and after.
"""

import argparse
import time
from statistics import median

from svmviz.engine import documents
from svmviz.hosts.course import course
from svmviz.io import links
from svmviz.model import presets
from svmviz.model.scene import Source
from svmviz.solver import certify
from tests.browser.driver import App, Server, chromium

WARM_SECONDS = 6  # until all the server's workers have started

# Keeps up a gesture for 1.5 s: a drag around a pixel, or else a slide of the slider that has the focus.
GESTURE = """async pixel => {
    const slider = document.activeElement, main = document.querySelector('[data-testid=svm-canvas]');
    const charts = [...document.querySelectorAll('.stage .canvas')].filter(c => c.clientWidth).map(canvas => {
        const chart = { canvas, frames: [], isRedrawn: false }, graph = canvas.firstChild;
        const everything = { subtree: true, childList: true, attributes: true, characterData: true };
        chart.observer = new MutationObserver(() => (chart.isRedrawn = true));
        chart.observer.observe(graph, everything);
        return chart;
    });
    const record = () => charts.forEach(chart => {
        const { data, backdrop } = chart.canvas.closest('.plot').widget;
        chart.frames.push({ data: [data, backdrop], isRedrawn: chart.isRedrawn });
        chart.isRedrawn = false;
    });
    const send = WebSocket.prototype.send, start = performance.now();
    let [frames, isNew, k] = [0, false, 0];
    const count = ({ data }) => (isNew ||= data.includes('"frame":'));
    WebSocket.prototype.send = function (message) {
        this.addEventListener('message', count);
        send.call(this, message);
    };
    const inputs = setInterval(() => {
        const phase = ++k / 12;
        if (pixel) {
            const [clientX, clientY] = [pixel[0] + 40 * Math.sin(phase), pixel[1] + 30 * Math.cos(phase)];
            return main.dispatchEvent(new PointerEvent('pointermove', { pointerId: 1, clientX, clientY }));
        }
        if (k % 40 < 20) slider.stepDown();
        else slider.stepUp();
        slider.dispatchEvent(new Event('input'));
    }, 12);
    record();
    while (performance.now() - start < 1500) {
        await new Promise(requestAnimationFrame);
        if (isNew) record();
        [frames, isNew] = [frames + isNew, false];
    }
    const seconds = (performance.now() - start) / 1000;
    clearInterval(inputs);
    WebSocket.prototype.send = send;

    let missed = 0;
    const still = [];
    for (const chart of charts) {
        chart.observer.disconnect();
        const texts = chart.frames.map(({ data }) => JSON.stringify(data));
        const changes = chart.frames.filter((_, i) => i > 0 && texts[i] !== texts[i - 1]);
        missed = Math.max(missed, changes.filter(({ isRedrawn }) => !isRedrawn).length);
        const name = chart.canvas.dataset.testid.replace('-canvas', '');
        if (changes.length < frames / 4) still.push(name);
    }
    return [(frames - missed) / seconds, still];
}"""


def slide(app, slider):
    """The frames a second, and the names of the charts that stood still."""
    slider.focus()
    return app.page.evaluate(GESTURE, None)


def drag(app, place):
    """The same for a drag of the point at this place."""
    app.page.mouse.move(*(pixel := app.pixel(place)))
    app.page.mouse.down()
    result = app.page.evaluate(GESTURE, pixel)
    app.page.mouse.up()
    return result


def held_place(scene):
    """A support vector's, as the other points change nothing."""
    optimum = certify(scene).optimum
    return scene.places[optimum.support][0] if optimum and optimum.support.any() else scene.places[0]


def enlarged(scene, options):
    """Generated points under the scene's model, or the usual one where that is no classifier in the plane."""
    large = presets.generated(Source(options.data, options.points, options.noise, seed=977))
    if scene.model.is_classifier and scene.dimension == 2:
        large = scene.with_points(large.X, large.y).with_display(view=None, overlays=())
    return large.with_model(kernel=options.kernel) if options.kernel else large


def gestures(app, name, step, options):
    """Each gesture's name, rate and still charts. Each starts from the step as it opens."""
    state, adopt = step.start, step.lesson.adopt
    if adopt:
        state = state.with_new_scene(adopt(enlarged(state.scene, options)))
    url = f"{app.base}/{name}?scene={links.encode(documents.to_link(state))}"
    app.page.goto(url)
    sliders = app.settle().page.locator(".side input[type=range]:visible")
    for k in range(0 if options.only == "drag" else sliders.count()):
        yield sliders.nth(k).get_attribute("aria-label"), *slide(app, sliders.nth(k))
        app.settle().page.keyboard.press("Control+z")
        app.settle()
    if adopt and options.only != "slide" and app.page.get_by_test_id("svm-canvas").count():
        yield "drag", *drag(app, held_place(state.scene))


def playground_rate(app):
    scene = presets.generated(Source("moons", 20, 0.4, seed=977)).with_model(kernel="rbf")
    return drag(app.open(scene=scene), held_place(scene))[0]


def time_page(app, name, numbers, options):
    rates = []
    for number, step in enumerate(course().page(name).steps, 1):
        if numbers and number not in numbers:
            continue
        cells = []
        for gesture, rate, still in gestures(app, name, step, options):
            rates.append(rate)
            cells.append(f"{gesture} {rate:.0f}" + (f" (still: {', '.join(still)})" if still else ""))
        print(f"{f'/{name} {number} {step.name}':28}", "   ".join(cells), flush=True)
    if rates:
        print(f"/{name}: median {median(rates):.0f}, worst {min(rates):.0f}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", nargs="*", default=course().order[1:], help="such as nu or kernels:3,8")
    parser.add_argument("--points", type=int, default=200, help="as many as a link holds")
    parser.add_argument("--data", default="moons", help="a generator's name")
    parser.add_argument("--noise", type=float, default=0.4)
    parser.add_argument("--kernel", help="in place of the step's own")
    parser.add_argument("--only", choices=["slide", "drag"])
    options = parser.parse_args()
    with chromium() as chrome, Server() as server:
        app = App(chrome.new_page(viewport={"width": 1280, "height": 720}), server.url)
        time.sleep(WARM_SECONDS)
        print(f"the small playground: {playground_rate(app):.0f}", flush=True)
        for page in options.pages:
            name, _, steps = page.partition(":")
            time_page(app, name, [int(number) for number in steps.split(",") if number], options)
        print(f"the small playground: {playground_rate(app):.0f}")


if __name__ == "__main__":
    main()
