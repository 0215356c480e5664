"""How long each command takes: `python -m tests.benchmarks.commands [targets|sizes|others]`.

`targets` times `solve` and `export` on a small scene, each in turns with the bare import that it is measured
against. `sizes` runs the commands that take a scene on three sizes, and `others` the rest. Scenes are noisy
moons under RBF, on a seed that nothing was tuned to.
"""

import compileall
import os
import shlex
import subprocess
import sys
import tempfile
import time
from contextlib import chdir
from pathlib import Path
from statistics import median

from svmviz.model import presets
from svmviz.model.scene import Source
from tests.browser.driver import ROOT

ROUNDS = 5
SMALL, SIZES = 20, (20, 1000, 10_000)
FORMATS = ("svg", "pdf", "png", "tikz", "html")
MANY_FILES = 10
STEP = "## Step {0}\n\nWith $C = {0}$, some words.\n\n```svm\nmany/{0}.json\n```\n\n"


def write_inputs():
    def moons(n, seed=4099):
        return presets.generated(Source("moons", n, 0.35, seed)).with_model(kernel="rbf", C=3)

    for n in SIZES:
        Path(f"{n}.json").write_text((scene := moons(n)).to_json())
        rows = (f"{x},{z},{label}\n" for (x, z), label in zip(scene.points, scene.labels))
        Path(f"{n}.csv").write_text("".join(["x,z,label\n", *rows]))
    Path("many").mkdir()
    for k in range(1, MANY_FILES + 1):
        Path(f"many/{k}.json").write_text(moons(SMALL, k).with_model(C=k).to_json())
    for steps in (1, MANY_FILES):
        Path(f"{steps}.md").write_text("# Week\n\n" + "".join(map(STEP.format, range(1, steps + 1))))
    Path("exercise.json").write_text(presets.SEPARABLE.to_json())


def timed(*words):
    """The seconds that Python takes with these arguments, and its largest memory in MB, or ours if more."""
    start = time.perf_counter()
    process = subprocess.Popen([sys.executable, *words], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert os.waitstatus_to_exitcode(status) in ((0, 1) if "check" in words else (0,)), words  # 1 is "wrong"
    return time.perf_counter() - start, usage.ru_maxrss / 1000


def svmviz(line):
    return timed("-m", "svmviz", *shlex.split(line))


def targets():
    exports = [f"export {SMALL}.json -o out.{kind}" for kind in FORMATS]
    solves = [f"solve {SMALL}.json", f"solve {SMALL}.csv --kernel rbf"]
    for library, lines in (("cvxpy", solves), ("matplotlib.pyplot", exports)):
        rounds = [[timed("-c", f"import {library}"), *map(svmviz, lines)] for _ in range(ROUNDS)]
        for k, line in enumerate([f"python -c 'import {library}'", *lines]):
            ratio = median(row[k][0] / row[0][0] for row in rounds)
            print(f"{line:44}{median(row[k][0] for row in rounds):6.2f} s {ratio:6.2f}×", flush=True)


def sizes():
    print(f"{'points':44}", *(f"{n:16,}" for n in SIZES))
    lines = ["link {}.json", "solve {}.json", "solve {}.csv --kernel rbf --json", "check {}.json --b=0.1"]
    lines += [f"export {{}}.json -o out.{kind}" for kind in (*FORMATS, "csv")]
    for line in lines:
        fitting = [n for n in SIZES if n <= 1000 or not line.startswith("link")]
        cells = ("{:7.2f} s {:3.0f} MB".format(*svmviz(line.format(n))) for n in fitting)
        print(f"{line.format('FILE'):44}", *cells, flush=True)


def others():
    many = " ".join(f"many/{k}.json" for k in range(1, MANY_FILES + 1))
    for line in (
        "--help",
        f"export {many} -o 'many/{{name}}.pdf'",
        *(f"solve {n}.json --leave-one-out" for n in SIZES[:2]),
        *(f"export {n}.json -o out.gif --sweep C 0.1 100" for n in SIZES[:2]),
        f"export {SMALL}.json -o out.tex",
        *(f"homework exercise.json --count {count} -o sheets --force" for count in (4, 40)),
        *(f"homework --kind predict --count {count} -o sheets --force" for count in (4, 40)),
        *(f"lecture {steps}.md -o handout.tex" for steps in (1, MANY_FILES)),
        f"site -o site --lecture {MANY_FILES}.md",
    ):
        print(f"{line.replace(many, f'({MANY_FILES} files)'):60}", end="")
        print("{:7.2f} s {:4.0f} MB".format(*svmviz(line)), flush=True)


if __name__ == "__main__":
    os.environ["PYTHONPATH"] = str(ROOT)
    compileall.compile_dir(ROOT / "svmviz", quiet=1)  # as an installed copy is, and as the libraries are
    parts = {part.__name__: part for part in (targets, sizes, others)}
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        write_inputs()
        for name in sys.argv[1:] or parts:
            parts[name]()
