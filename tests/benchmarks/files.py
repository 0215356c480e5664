"""Every export and every reader, through Python: `python -m tests.benchmarks.files [PART [NAME …]]`.

The parts are exports, readers and refusals. Each job runs at a usual size and at ten times that, or at
its limit. Times are the processor's, in ms, once the libraries are imported. Memory is the peak of what
Python and NumPy allocate, in MB. A job that grows as its input does has a growth of 10× at most.
"""

import bz2
import gzip
import io
import json
import sys
import tempfile
import time
import tracemalloc
import zipfile
from functools import partial
from pathlib import Path

import numpy as np
import openpyxl
from scipy.io import savemat

from svmviz import InputError, Scene
from svmviz.engine.course import LECTURE
from svmviz.engine.printing import lecture_files
from svmviz.figure.plane import svm_figure
from svmviz.hosts.course import course
from svmviz.io import export, links, tables
from svmviz.io.files import read_file
from svmviz.model.limits import MAX_FILE_BYTES, MAX_POINTS
from svmviz.solver import certify

SEED = 20270102  # nothing was tuned to it
REPEATS, LONG = 3, 1.0  # a job is not repeated once it has taken this many seconds in all


def sample(n, columns=2):
    """Two overlapping rings, with six decimals."""
    rng = np.random.default_rng([SEED, n])
    X = rng.normal(size=(n, columns))
    y = np.where(np.hypot(X[:, 0], X[:, 1]) + 0.3 * rng.normal(size=n) > 1.1, 1, -1)
    return X.round(6), y


def scene_of(n):
    return Scene.from_arrays(*sample(n), C=2, kernel="rbf", gamma=0.7)


# Exports. Each takes a size, does what is not its own work, and returns the job.


def still(format, overlays=()):
    def prepare(n):
        scene = scene_of(n).with_display(overlays=overlays)
        figures = [svm_figure(certify(scene))]
        return partial(export.render, figures, format, scene=scene, warn=lambda words: None)

    return prepare


def animation(format):
    def prepare(frames):
        scenes = (scene_of(60).with_model(C=C) for C in np.geomspace(0.1, 100, frames))
        return partial(export.animate, [svm_figure(certify(scene)) for scene in scenes], format)

    return prepare


def table(n):
    return partial(export.table_csv, certify(scene_of(n)))


def worked(format):
    def prepare(n):
        X, y = sample(n)
        y[:2] = 1, -1
        return partial(export.worked, certify(Scene.from_arrays(X.round(1), y, C=2, kernel="poly")), format)

    return prepare


def handout(steps):
    step = "## Step {0}\n\nThe margin is $2/‖w‖$ wide.\n\n```svm\n{1}```\n"
    text = "# A lecture\n\n" + "\n".join(step.format(k, scene_of(20 + k).to_json()) for k in range(steps))
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "lecture.md")).write_text(text, encoding="utf-8")
        return partial(lecture_files, course(path).page(LECTURE), "tex", "figure-{}.pdf")


EXPORTS = {
    **{format: (still(format), "points", 200, 2000) for format in export.FIGURE_FORMATS},
    "svg with α": (still("svg", ("alphas", "size")), "points", 50, 500),
    "gif": (animation("gif"), "frames", 6, 60),
    "pdf pages": (animation("pdf"), "frames", 6, 60),
    "csv": (table, "points", 200, 2000),
    "worked tex": (worked("tex"), "points", 6, 20),
    "worked md": (worked("md"), "points", 6, 20),
    "handout": (handout, "steps", 3, 30),
}


# Readers. Each of these writes n points in one format.


def rows(n, pattern, header="", columns=2):
    X, y = sample(n, columns)
    return (header + "".join(pattern.format(*x, y=label) + "\n" for x, label in zip(X, y))).encode()


def csv(n):
    return rows(n, "{},{},{y}", "wing,mass,label\n")


def wide_csv(n):
    return rows(n, "{}," * 30 + "{y}", "".join(f"f{k}," for k in range(30)) + "label\n", columns=30)


def european_csv(n):
    return rows(n, "{};{};{y}", "Flügel;Masse;Klasse\n").decode().replace(".", ",").encode("cp1252")


def arff(n):
    header = "@relation rings\n@attribute a real\n@attribute b real\n@attribute class {1,-1}\n@data\n"
    return rows(n, "{},{},{y}", header)


def printed(n):
    X, y = sample(n)
    with np.printoptions(threshold=sys.maxsize):
        return f"X = {X!r}\ny = {y!r}\n".encode()


def saved(save):
    def write(n):
        save(file := io.BytesIO(), *sample(n))
        return file.getvalue()

    return write


def save_workbook(file, X, y):
    book = openpyxl.Workbook()
    for row in [["wing", "mass", "label"], *np.column_stack([X, y]).tolist()]:
        book.active.append(row)
    book.save(file)


def zipped(data):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("points.csv", data)
    return file.getvalue()


def records(n):
    X, y = sample(n)
    return json.dumps([{"a": a, "b": b, "label": c} for (a, b), c in zip(X.tolist(), y.tolist())]).encode()


def picture(format):
    return lambda n: still(format)(n)()


def read(data):
    """What opening a file does, with each question answered as suggested."""
    content = read_file(data)
    if isinstance(content, Scene):
        return content
    outcome, _, _ = tables.following_suggestions(partial(tables.to_scene, content), tables.Selection())
    if isinstance(outcome, InputError):
        raise outcome
    return outcome.scene


def reader(write, usual=1000):
    def prepare(n):
        data = write(n)
        assert read(data).n == min(n, MAX_POINTS)
        return partial(read, data)

    return prepare, "points", usual, 10 * usual


READERS = {
    "csv": reader(csv),
    "csv, sampled": reader(csv, 20_000),
    "csv, 31 columns": reader(wide_csv),
    "csv, European": reader(european_csv),
    "aligned text": reader(partial(rows, pattern="{:12.6f} {:12.6f} {y:4}")),
    "libsvm": reader(partial(rows, pattern="{y:+} 1:{} 2:{}")),
    "arff": reader(arff),
    "xlsx": reader(saved(save_workbook)),
    "npy": reader(saved(lambda file, X, y: np.save(file, np.column_stack([X, y])))),
    "npz": reader(saved(lambda file, X, y: np.savez_compressed(file, X=X, y=y))),
    "npz, 31 columns": reader(saved(lambda file, X, y: np.savez(file, X=sample(len(y), 30)[0], y=y))),
    "mat": reader(saved(lambda file, X, y: savemat(file, {"X": X, "y": y}, do_compression=True))),
    "printed arrays": reader(printed),
    "json records": reader(records),
    "zip": reader(lambda n: zipped(csv(n))),
    "gzip": reader(lambda n: gzip.compress(csv(n))),
    "bzip2": reader(lambda n: bz2.compress(csv(n))),
    "scene": reader(lambda n: scene_of(n).to_json().encode()),
    "link": reader(lambda n: links.to_link(scene_of(n)).encode(), 50),
    "svg": reader(picture("svg"), 200),
    "png": reader(picture("png"), 200),
}


def too_many_points():
    X, y = sample(15 * MAX_POINTS)
    return json.dumps(scene_of(2).to_dict() | {"points": X.tolist(), "labels": y.tolist()}).encode()


REFUSALS = {
    "a file past 5 MB": lambda: bytes(MAX_FILE_BYTES + 1),
    "a scene of 150,000 points": too_many_points,
    "800,000 rows": lambda: b"1,2,1\n" * 800_000,
    "2,000 columns": lambda: (b"1," * 1999 + b"1\n") * 1000,
    "2.4 million cells": lambda: (b"1," * 11 + b"1\n") * 200_000,
    "a zip of 100 MB": lambda: zipped(b"1,2,1\n" * 16_000_000),
    "an npy of 600,000 rows": partial(saved(lambda file, X, y: np.save(file, np.int8(X))), 600_000),
    "libsvm's feature 5,000": lambda: b"1 1:2\n" * 200_000 + b"1 5000:1\n",
    "a link of 100,000 letters": lambda: b"?scene=1." + b"A" * 100_000,
}


def refuse(data):
    try:
        read(data)
    except InputError as error:
        return str(error)
    raise AssertionError("It was not refused.")


def milliseconds(job):
    """The best of a few runs."""
    times = []
    while len(times) < REPEATS and sum(times) < LONG:
        start = time.process_time()
        job()
        times.append(time.process_time() - start)
    return 1000 * min(times)


def megabytes(job):
    tracemalloc.start()
    job()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def growth(jobs, names):
    print("| job | usual size | ms | MB | large size | ms | MB | time grows | memory grows |")
    print("|---" * 9 + "|")
    for name in names or jobs:
        prepare, unit, *sizes = jobs[name]
        runs = list(map(prepare, sizes))
        runs[0]()  # imports its libraries
        (ms, mb), (large_ms, large_mb) = ((milliseconds(run), megabytes(run)) for run in runs)
        usual, large = (f"{size:,} {unit}" for size in sizes)
        cells = f"{usual} | {ms:.0f} | {mb:.1f} | {large} | {large_ms:.0f} | {large_mb:.1f}"
        print(f"| {name} | {cells} | {large_ms / ms:.1f}× | {large_mb / mb:.1f}× |", flush=True)


def refusals(names):
    print("| input | ms | message |\n|---|---|---|")
    for name in names or REFUSALS:
        job = partial(refuse, REFUSALS[name]())
        print(f"| {name} | {milliseconds(job):.0f} | {job()} |", flush=True)


if __name__ == "__main__":
    parts = {"exports": partial(growth, EXPORTS), "readers": partial(growth, READERS), "refusals": refusals}
    for part in sys.argv[1:2] or parts:
        parts[part](sys.argv[2:])
        print()
