"""The static site in a browser: `python -m tests.benchmarks.site [start|slider|pictures]`.

Start: a first visit, with an empty cache, from navigation until the engine's own first frame is drawn. The
plain build is the same site with another worker, which loads whole wheels and uncompiled source into Pyodide
as it comes. The two take turns. Both come over loopback, so the network costs nothing.

Slider: as in latency.py, at 50 points. Pictures: from a click on SVG or PNG until the file is saved, beside
the served app. site_engine.py times the lessons, the models, the readers and the other exports.
"""

import shutil
import sys
import tarfile
import time
from pathlib import Path
from statistics import median
from string import Template
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from zipfile import ZIP_DEFLATED, ZipFile

from svmviz.hosts.site import fetching
from svmviz.hosts.site.building import build
from svmviz.hosts.site.runtime import cache_folder
from tests.benchmarks import latency
from tests.benchmarks.notebook import opened
from tests.benchmarks.site_engine import generated
from tests.benchmarks.starting import BASELINE
from tests.browser.driver import ROOT, App, Server, chromium

VISITS = 5
PLAIN_WORKER = Template("""
self.onmessage = async ({ data: { root } }) => {
  const source = fetch(root + "plain/source.zip").then((response) => response.arrayBuffer());
  const { loadPyodide } = await import(root + "plain/pyodide.mjs");
  const pyodide = await loadPyodide();
  await pyodide.loadPackage($wheels.map((name) => root + "plain/" + name));
  pyodide.unpackArchive(await source, "zip");
  const { answer } = pyodide.pyimport("svmviz.hosts.site.adapter");
  self.onmessage = ({ data }) => postMessage({ reply: answer(data) });
  postMessage({ isReady: true });
};""")
# Resolves with the time since navigation.
WHEN_LIVE = """new Promise(done => {
    const look = () => document.querySelector(".svm[data-status=settled] .point") && done(performance.now());
    new MutationObserver(look).observe(document, { subtree: true, attributeFilter: ["data-status"] });
    look();
})"""


def plain_build(site, folder):
    shutil.copytree(site, folder)
    (plain := folder / "plain").mkdir()
    downloads = cache_folder() / "downloads"
    with tarfile.open(fetching.pyodide(downloads)) as tar:
        for member in filter(tarfile.TarInfo.isfile, tar):
            (plain / Path(member.name).name).write_bytes(tar.extractfile(member).read())
    wheels = [Path(shutil.copy(wheel, plain)).name for wheel in fetching.wheels(downloads)]
    with ZipFile(plain / "source.zip", "w", ZIP_DEFLATED) as source:
        for path in [*ROOT.glob("svmviz/**/*.py"), *ROOT.glob("pages/*.md")]:
            source.write(path, path.relative_to(ROOT))
    (worker,) = folder.glob("app/*/site/worker.js")
    worker.write_text(PLAIN_WORKER.substitute(wheels=wheels))


def first_visit(url):
    """Seconds until it is live. A new browser has no compiled WebAssembly left from the last visit."""
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        time.sleep(1)
        page.goto(url, wait_until="commit")
        return page.evaluate(WHEN_LIVE) / 1000


def start(server, folder):
    plain_build(folder / "site", folder / "plain")
    rows = [[first_visit(f"{server.url}/{name}/") for name in ("site", "plain")] for _ in range(VISITS)]
    ours, plain = map(median, zip(*rows))
    print(
        f"live after {ours:.2f} s; the plain build after {plain:.2f} s; ratio {ours / plain:.2f}", flush=True
    )


def slider(server, _folder):
    with chromium() as browser, Server(command=BASELINE) as baseline:
        times = latency.measure(browser, SimpleNamespace(url=f"{server.url}/site"), baseline, 50)
    for name, (redrawn, rendered) in times.items():
        ratios = [base / own for base, own in zip(times["baseline"], (redrawn, rendered))]
        print(f"{name:9} redrawn {redrawn:6.1f} ms {ratios[0]:4.1f}×", end=", ")
        print(f"rendered {rendered:6.1f} ms {ratios[1]:4.1f}×", flush=True)


def export_time(app, kind):
    app.page.bring_to_front()
    app.press("Export")
    begun = time.perf_counter()
    with app.page.expect_download():
        app.page.get_by_role("button", name=kind, exact=True).click()
    taken = time.perf_counter() - begun
    app.page.keyboard.press("Escape")
    return 1000 * taken


def pictures(server, folder):
    with chromium() as browser, Server() as served:
        pages = [browser.new_page(viewport={"width": 1280, "height": 720}) for _ in range(2)]
        for n in (20, 2000):
            (path := folder / "scene.json").write_text(generated("moons", n, kernel="rbf").to_json())
            apps = [
                opened(App(page, url), path) for page, url in zip(pages, (f"{server.url}/site", served.url))
            ]
            for kind in ("SVG", "PNG"):
                site, own = map(median, zip(*([export_time(app, kind) for app in apps] for _ in range(3))))
                print(f"{kind} of {n} points: {site:.0f} ms, {site / own:.1f}× the served app's", flush=True)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (start, slider, pictures)}
    files = [sys.executable, "-m", "http.server", "-b", "127.0.0.1"]
    with TemporaryDirectory() as scratch, Server(command=files, cwd=scratch) as file_server:
        build(Path(scratch, "site"))
        for part in sys.argv[1:] or parts:
            parts[part](file_server, Path(scratch))
