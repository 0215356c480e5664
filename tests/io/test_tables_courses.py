"""The forms in which courses hand out their data."""

import bz2
import gzip
import json
import pickle
import sys
import zipfile
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
from scipy import sparse
from scipy.io import savemat

from svmviz.io import links
from svmviz.io.files import read_file
from svmviz.io.tables import ChoiceNeeded, Selection, read_pair, read_table, read_with_labels, to_scene
from svmviz.model import presets
from svmviz.model.limits import InputError

FILES = Path(__file__).parent / "files"
EXPECTED = json.loads((FILES / "expected.json").read_text())

POINTS, LABELS = ((1, 4), (3, 5.5), (2, 7), (0, 1), (4, 2)), (1, 1, 1, -1, -1)
X, y = np.array(POINTS), np.array(LABELS)
CSV = "".join(f"{a},{b},{label}\n" for (a, b), label in zip(POINTS, LABELS))


def rows(template):
    return "".join(template.format(*point, label) + "\n" for point, label in zip(POINTS, LABELS))


def saved(save, *arrays, **named):
    save(file := BytesIO(), *arrays, **named)
    return file.getvalue()


def zipped(files):
    with zipfile.ZipFile(file := BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


SAME_POINTS = {
    "a point in a cell, in quotes": "point,label\n" + rows('"({}, {})",{}'),
    "a point in a cell, among commas": "x,y\n" + rows("({},{}),{}"),
    "a point in a cell, among blanks": rows("({}, {}) {:+}"),
    "a point in a cell, label first": rows("{2}\t[{0} {1}]"),
    "a point in a cell, typeset": "| $x$ | $y$ |\n|--|--|\n" + rows("| $({}, {})^T$ | {} |"),
    "a point in a cell, decimal commas": "(u; v)\tz\n" + rows("({}; {})\t{}").replace(".", ","),
    "rows in brackets, under a header": "u v label\n" + rows("[{}, {}, {}],"),
    "pairs of a point and a label": rows("(({}, {}), {:+})"),
    "a Python list on one line": str([(*point, label) for point, label in zip(POINTS, LABELS)]),
    "NumPy's print": str(np.c_[X, y]),
    "NumPy's print, twice": f"{X}\n{y}",
    "rows in brackets, decimal commas": rows("({}; {}; {})").replace(".", ","),
    "a point in a cell, and a colon": rows("({}, {}): {}"),
    "a point a column, classes 1 and 2": "1 3 2 0 4\n4 5.5 7 1 2\n2 2 2 1 1",
    "NumPy's repr": repr(np.c_[X, y].astype("float32")),
    "NumPy's scalars": str([tuple(row) for row in np.c_[X, y]]),
    "Python code": f"import numpy as np\nX = np.{X!r}  # points\ny = np.{y!r}\n",
    "MATLAB, commas": rows("{}, {}, {};"),
    "MATLAB, a matrix": "data = [\n" + rows("{} {} {};") + "];",
    "MATLAB, two": "% points\nX = [1 4; 3 5.5; 2 7; ...\n 0 1; 4 2];\ny = [1 1 1 -1 -1]';",
    "MATLAB, a point a column": "X = [1 3 2 0 4; 4 5.5 7 1 2];\nt = [1; 1; 1; -1; -1];",
    "a line of counts": "5,2,low,high\n" + CSV.replace("-1", "0"),
    "two counts": "5 2\n" + CSV.replace(",", " "),
    "an id last": "u,v,kind,PatientID\n" + rows("{0},{1},{2},9{0}0"),
    "a point a column, with names": "| | A | B | C | D | E |\n|-|-|-|-|-|-|\n| x1 | 1 | 3 | 2 | 0 | 4 |\n"
    "| x2 | 4 | 5.5 | 7 | 1 | 2 |\n| y | + | + | + | - | - |",
    "a point a column, in cells": "x (1,4) (3,5.5) (2,7) (0,1) (4,2)\ny 1 1 1 -1 -1",
    "npy, a point a column": saved(np.save, np.c_[X, y].T),
    "npy, with fields": saved(np.save, np.rec.fromarrays([*X.T, y], names="u,v,label")),
    "npz, compressed": saved(np.savez_compressed, labels=y > 0, data=X.astype("float32")),
    "npz, with a test set": saved(np.savez, X_test=X[:3], y_test=y[:3], X_train=X, y_train=y),
    "mat, compressed": saved(savemat, {"X": X, "y": y[:, None], "C": 1.0}, do_compression=True),
    "mat, sparse": saved(savemat, {"X": sparse.csc_array(X.T), "y": y}),
    "mat, one matrix": saved(savemat, {"data": np.c_[X, y]}),
    "JSON, rows": json.dumps(np.c_[X, y].tolist()),
    "JSON, records": json.dumps([{"x": p, "label": s} for p, s in zip(POINTS, LABELS)], indent=1),
    "JSON, columns": json.dumps({"u": X[:, 0].tolist(), "v": X[:, 1].tolist(), "class": LABELS}),
    "JSON, points and labels": json.dumps({"name": "five", "points": POINTS, "labels": LABELS}),
    "JSON, in a code fence": f"```json\n// five\n{json.dumps({'X': POINTS, 'y': LABELS})}\n```\n",
    "Mathematica": "{" + rows("{{{}, {}, {}}},").rstrip(",\n") + "}",
    "ARFF": "% five\n@RELATION r\n@ATTRIBUTE 'u u' REAL\n@ATTRIBUTE v REAL\n@ATTRIBUTE k {1,-1}\n@DATA\n"
    + CSV,
    "a zip from a Mac": zipped({"d/README.md": "Hello", "d/p.csv": CSV, "__MACOSX/d/._p.csv": "\0"}),
    "gzip": gzip.compress(CSV.encode()),
    "bzip2": bz2.compress(rows("{2} 1:{0} 2:{1}").encode()),
}


@pytest.mark.parametrize("form", SAME_POINTS)
def test_the_same_points_in_each_form(form):
    data = SAME_POINTS[form]
    scene = to_scene(read_file(data.encode() if isinstance(data, str) else data)).scene
    assert (scene.points, scene.labels) == (POINTS, LABELS)


@pytest.mark.parametrize("name", [name for name in EXPECTED if "preselected" in EXPECTED[name]])
def test_no_id_or_constant_is_preselected(name):
    with pytest.raises(ChoiceNeeded) as asked:
        to_scene(read_table((FILES / name).read_bytes()))
    suggestion = asked.value.suggestion
    assert {"columns": list(suggestion.columns), "label": suggestion.label} == EXPECTED[name]["preselected"]


def test_long_whole_numbers_in_an_unnamed_first_column_are_not_preselected():
    with pytest.raises(ChoiceNeeded) as asked:
        to_scene(read_table(rows("10{0}0425,{0},{1},{2}")))
    assert asked.value.suggestion.columns == ("column 2", "column 3")


def test_a_line_of_counts_names_the_classes():
    table = read_table((FILES / "count_line.csv").read_bytes())
    scene = to_scene(table, Selection(("1", "2"), classes=("cedar", "1"))).scene
    assert (scene.labels, scene.display.classes) == ((-1, -1, 1, 1), ("cedar", "birch"))


def test_three_points_in_columns_or_in_rows():
    expected = ((1, 4), (3, 5), (2, 7))
    assert to_scene(read_table("x1,1,3,2\nx2,4,5,7\ny,1,1,-1")).scene.points == expected
    assert to_scene(read_table("A,1,4,1\nB,3,5,1\nC,2,7,-1")).scene.points == expected
    assert to_scene(read_table("A,1,4,1\nB,3,5,-1\nC,1,1,-1")).scene.points[2] == (1, 1)


def test_a_first_point_is_not_taken_for_counts():
    assert to_scene(read_table("2,2,cat\n3,1,dog\n0,5,cat\n")).scene.n == 3


def test_an_accountants_minus_is_no_point():
    assert to_scene(read_table("(0,5);2,5;a\n(1,5);3;b\n")).scene.points == ((-0.5, 2.5), (-1.5, 3))


def test_fractions_stay_exact():
    scene = to_scene(read_table("2/9,−1/3,1\n0.1,(2/7),-1\n")).scene
    assert scene.to_dict()["points"] == [["2/9", "-1/3"], [0.1, "-2/7"]]


@pytest.mark.parametrize(
    "labels",
    [
        "1\n1\n1\n-1\n-1\n",
        "1 1 1 0 0",
        "[ 1  1  1 -1 -1]",
        "+\n+\n+\n-\n-\n",
        "bird\nblue tit\nblue tit\nblue tit\ncoal tit\ncoal tit\n",
        "0\n1\n1\n1\n-1\n-1\n",
        "id,kind\ne,no\nd,no\nc,yes\nb,yes\na,yes\n",
        saved(np.save, y),
    ],
)
def test_labels_in_a_file_of_their_own(labels):
    points = "id,u,v\n" + "".join(f"{name},{a},{b}\n" for name, (a, b) in zip("abcde", POINTS))
    files = (points.encode(), "X.csv"), (labels.encode() if isinstance(labels, str) else labels, "y")
    for table in (read_with_labels(*files), read_pair(*files), read_pair(*reversed(files))):
        scene = to_scene(table).scene
        assert (scene.points, scene.labels) == (POINTS, LABELS)


@pytest.mark.parametrize(
    ("labels", "cause"),
    [("1\n-1\n", "2 labels for the 5 rows"), ("1\n" * 6, "6 labels"), (CSV, "not a file of")],
)
def test_labels_that_do_not_fit(labels, cause):
    with pytest.raises(InputError, match=cause):
        read_with_labels((rows("{} {}").encode(), "X"), (labels.encode(), "y"))


@pytest.mark.parametrize("points", [rows("{} {}"), "u,v\n" + rows("{},{}"), rows("7,{},{}")])
@pytest.mark.parametrize("labels", ["1\n1\n1\n-1\n-1\n", "1 1 1 0 0", "kind\ntit\ntit\ntit\njay\njay\n"])
def test_swapped_files_are_told_as_that(points, labels):
    with pytest.raises(InputError, match='"y" seems to hold the labels, and "X" the points'):
        read_with_labels((labels.encode(), "y"), (points.encode(), "X"))


def test_doses_that_repeat_are_not_taken_for_labels():
    table = read_with_labels((b"1\n1\n2\n2\n", "x"), (b"a,no\nb,no\nc,no\nd,yes\n", "y"))
    assert to_scene(table).scene.labels == (-1, -1, -1, 1)


@pytest.mark.parametrize("pattern", ["X = {!r}\ny = {!r}", "X = {}\ny = {}", "{}\n{}"])
@pytest.mark.parametrize(("n", "columns"), [(61, 2), (48, 2), (30, 15)])
def test_arrays_that_numpy_wraps_at_the_end_of_a_line(pattern, n, columns):
    rng = np.random.default_rng(n)
    points, labels = rng.normal(size=(n, columns)).round(3), rng.choice([1, -1], n)
    chosen = Selection(columns=("1", str(columns)))
    scene = to_scene(read_table(pattern.format(points, labels)), chosen).scene
    assert scene.X.tolist() == points[:, [0, -1]].tolist() and scene.y.tolist() == labels.tolist()


def test_two_wrapped_vectors_are_points_on_a_line():
    x, labels = np.arange(40) / 8 + 0.01, np.repeat([1, -1], 20)
    scene = to_scene(read_table(f"x = {x!r}\ny = {labels!r}")).scene
    assert np.allclose(scene.X[:, 0], x) and scene.y.tolist() == labels.tolist()


def test_a_new_line_starts_a_row_in_matlab():
    scene = to_scene(read_table("X = [" + rows("{} {}").strip() + "];\ny = [1 1 1 -1 -1];")).scene
    assert (scene.points, scene.labels) == (POINTS, LABELS)


def test_a_complex_array_beside_the_points_is_named():
    table = read_table(saved(savemat, {"spectrum": X + 1j, "X": X + 0j, "y": y}))
    assert to_scene(table).scene.points == POINTS and table.notes == ('Did not use "spectrum".',)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le"])
def test_a_link_or_a_scene_as_notepad_saves_it(encoding):
    for text in (links.to_link(presets.THREE_CASES), presets.THREE_CASES.to_json()):
        assert read_file(f"{text}\r\n".encode(encoding)) == presets.THREE_CASES


class Trap:
    def __reduce__(self):
        return pytest.fail, ("The file was unpickled.",)


HUGE = np.zeros((400_000, 2))
REFUSED = [
    ("pickled Python objects", lambda: saved(np.save, np.array([Trap()]))),
    ("pickled Python objects", lambda: saved(np.savez, X=X, y=np.array([Trap()]))),
    ("is a pickle", lambda: pickle.dumps(Trap())),
    ("unpacks to more", lambda: saved(np.savez_compressed, X=HUGE)),
    ("unpacks to more", lambda: saved(savemat, {"X": HUGE}, do_compression=True)),
    ("unpacks to more", lambda: gzip.compress(HUGE.tobytes())),
    ("unpacks to more", lambda: zipped(dict.fromkeys("abc", "0" * 2_000_000))),
    ("2,000,000 cells", lambda: saved(savemat, {"X": sparse.csc_array((10**8, 10))})),
    ("250,000 rows", lambda: saved(np.save, np.zeros(300_000, "int8"))),
    ("archive inside archives", lambda: zipped({"a": zipped({"b": zipped({"c": CSV})})})),
    ('zip archive holds 2 files: "train.csv"', lambda: zipped({"train.csv": CSV, "test.csv": CSV})),
    ("zip archive, but is damaged", lambda: zipped({"a.csv": CSV})[:50]),
    ("NumPy file, but is damaged", lambda: saved(np.save, X)[:-9]),
    ("MATLAB file, but is damaged", lambda: saved(savemat, {"X": X})[:-9]),
    ('"X" holds complex numbers', lambda: saved(savemat, {"X": X @ [1, 1j], "y": y})),
    ("The file holds complex numbers", lambda: saved(np.save, X * 1j)),
    ("version 7.3", lambda: b"MATLAB 7.3 MAT-file" + bytes(500)),
    ('structs, here "data"', lambda: saved(savemat, {"data": {"X": X, "y": y}})),
    ('"X" is 5 × 2, "y" is 4 × 1', lambda: saved(np.savez, X=X, y=y[:4])),
    ("not printed", lambda: str(np.zeros((2000, 3)))),
    ("string attributes", lambda: "@relation r\n@attribute a string\n@data\nx\n"),
    ("old Office file", lambda: b"\xd0\xcf\x11\xe0" + bytes(500)),
]


@pytest.mark.parametrize(("cause", "make"), REFUSED)
def test_refusals_name_the_cause(cause, make):
    with pytest.raises(InputError, match=cause):
        read_table(make())


@pytest.mark.parametrize("name", ["matfile.mat", "arff_names.arff"])
def test_a_missing_library_is_named(name, monkeypatch):
    for module in ("scipy", "scipy.io", "scipy.io.arff"):
        monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(InputError, match="needs scipy"):
        read_table((FILES / name).read_bytes())


@pytest.mark.parametrize(
    "data",
    [
        json.dumps([POINTS, LABELS]),
        saved(np.savez, y_test=-y, X_test=X + 1, y_train=y, X_train=X),
        saved(np.savez, X=X, values=y, yval=-y),
        "patient_number,age,bp,sick\n"
        + "".join(f"{1043 + 7 * i * i},{row}\n" for i, row in enumerate(CSV.splitlines())),
    ],
    ids=["points then labels", "test arrays as long", "values", "a patient's number"],
)
def test_the_points_get_their_own_labels(data):
    scene = to_scene(read_table(data)).scene
    assert (scene.points, scene.labels) == (POINTS, LABELS)


def test_arff_quotes_only_the_values_that_need_it():
    header = "@relation r\n@attribute a real\n@attribute b real\n@attribute class {no,'yes, very'}\n@data\n"
    scene = to_scene(read_table(header + "1,2,no\n4,5,'yes, very'\n3,3,no\n")).scene
    assert (scene.points, scene.labels) == (((1, 2), (4, 5), (3, 3)), (-1, 1, -1))


def test_a_regression_with_a_point_in_each_column():
    table = read_table("x,1,2,3\nt,2.5,3,4.5\n")
    assert to_scene(table, model=presets.WAVE.model).scene.points == ((1, 2.5), (2, 3), (3, 4.5))
