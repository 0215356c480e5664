"""Command to first picture, beside the baseline: `python -m tests.benchmarks.starting [ROUNDS]`.

The clock starts with the command. The browser is already open, with an empty cache, and goes to the address
as soon as the port answers. The clock stops at the first frame that it renders with the points in it. The
commands take turns, and each ratio is the median over the rounds.
"""

import sys
import time
from statistics import median

from tests.browser.driver import ROOT, Server, chromium

ROUNDS = 5
STREAMLIT_RUN = [sys.executable, "-m", "streamlit", "run"]
BASELINE = [*STREAMLIT_RUN, str(ROOT / "tests/benchmarks/baseline_app.py"), "--server.port"]
COMMANDS = {
    "the baseline": BASELINE,
    "svmviz": [sys.executable, "-m", "svmviz", "--no-browser", "--port"],
    "streamlit run app.py": [*STREAMLIT_RUN, "app.py", "--server.port"],
}
# Resolves when the browser has rendered a frame with the points in it.
FIRST_PICTURE = """async () => {
    do await new Promise(requestAnimationFrame);
    while (!document.querySelector('.scatterlayer .point')?.checkVisibility({ visibilityProperty: true }));
    await new Promise(done => setTimeout(done));
}"""


def first_picture(browser, command):
    """Seconds until the port answers, and until the picture."""
    with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
        page = context.new_page()
        time.sleep(0.5)  # the new tab comes to rest
        start = time.perf_counter()
        with Server(command=command) as server:
            listening = time.perf_counter() - start
            page.goto(server.url, wait_until="commit")
            page.evaluate(FIRST_PICTURE)
            return listening, time.perf_counter() - start


def main(rounds=ROUNDS):
    with chromium() as browser:
        rows = [[first_picture(browser, command) for command in COMMANDS.values()] for _ in range(rounds)]
    print(f"{'':22}listening   picture   against the baseline")
    for k, name in enumerate(COMMANDS):
        listening, picture = (median(row[k][stage] for row in rows) for stage in (0, 1))
        ratio = median(row[k][1] / row[0][1] for row in rows)
        print(f"{name:22}{listening:7.2f} s {picture:7.2f} s   {ratio:.2f}×")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
