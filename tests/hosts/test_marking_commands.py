"""`svmviz check` and `svmviz homework`."""

from collections import Counter
from itertools import islice

import numpy as np
import pytest
from sklearn.svm import SVC

from svmviz import Scene
from svmviz.explain.lookalikes import lookalikes
from svmviz.hosts.cli import main
from svmviz.model import presets
from svmviz.solver import certify
from tests.pdflatex import pdflatex

THREE = presets.two_classes([(3, 3), (4, 3)], [(1, 1)], form="hard")


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Gives the exit code, and all that was printed."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "three.json").write_text(THREE.with_display(hide_answer=True).to_json())

    def run(line):
        code = 0
        try:
            main(line.split())
        except SystemExit as stop:
            code = stop.code
        return code, "".join(capsys.readouterr())

    return run


@pytest.mark.parametrize(
    ("flags", "code", "words"),
    [
        ("--w=1/2,1/2 --b=-2 --alpha=1/4,0,1/4", 0, "Right."),
        ("--support 1,3 --boundary x1+x2=4", 0, "Right."),
        ("--C 1/6 --w 0.33,0.33", 0, "rounded"),
        ("--w=1,1 --b=-4", 1, "the scale"),
        ("--alpha=1/4,0,1/2", 1, "Stationarity in b: Σ αᵢ yᵢ is −1/4"),
        ("--nu 0.9 --b 0", 1, "no optimum"),
        ("--boundary (x1+x2-4)(x1-2)=0", 2, "cannot be decided"),
        ("--alpha=1,2", 2, "needs 3 numbers"),
        ("", 2, "nothing to mark"),
    ],
)
def test_check(run, flags, code, words):
    found, printed = run(f"check three.json {flags}")
    assert found == code and words in printed


@pytest.mark.slow
def test_variants_have_libsvms_pattern_and_different_tidy_answers():
    def fitted(scene):
        svc, alpha = SVC(kernel="linear", C=scene.model.C, tol=1e-12).fit(scene.X, scene.y), np.zeros(scene.n)
        alpha[svc.support_] = abs(svc.dual_coef_[0]) / scene.model.C
        return (
            Counter(zip(scene.labels, np.digitize(alpha, [1e-4, 1 - 1e-4]), strict=True)),
            svc.coef_[0],
            alpha,
        )

    original = presets.THREE_CASES
    variants = list(islice(lookalikes(certify(original), 1), 5))
    patterns, ws, alphas = zip(*map(fitted, [original, *variants]), strict=True)
    assert len(variants) == 5 and all(pattern == patterns[0] for pattern in patterns)
    assert len({(round(w @ w, 3), *np.sort(a).round(3)) for w, a in zip(ws, alphas, strict=True)}) == 6
    for scene, w in zip(variants, ws[1:], strict=True):
        assert scene.model == original.model and set(scene.X.ravel()) <= set(range(-6, 7))
        assert all(any(abs(x * q - round(x * q)) < 1e-3 for q in range(1, 51)) for x in w)


@pytest.mark.slow
@pytest.mark.parametrize(
    "scene",
    [
        Scene.from_arrays([1, 2, 3], [2, 3, 5], C=10, epsilon=0.5),
        Scene.from_arrays([1, 2, 4, 5, 6], [1, 1, -1, -1, 1], C=100, kernel="poly"),
        Scene.from_arrays([[100.5, 3], [140, 9], [170, 2]], [1, -1, -1], kernel="rbf", gamma=0.1),
    ],
    ids=repr,
)
def test_variants_in_other_models(scene):
    variants = list(islice(lookalikes(certify(scene), 3), 2))
    assert [Counter(certify(variant).cases) for variant in variants] == [Counter(certify(scene).cases)] * 2


@pytest.mark.slow
def test_homework_is_seeded_keeps_keys_apart_and_replaces_nothing(run, tmp_path):
    command = "homework three.json --count 2 --format md -o out"
    assert run(command)[0] == 0 and run(command)[0] == 0
    written = {path.name: path.read_text() for path in (tmp_path / "out").iterdir()}
    assert sorted(written) == ["key-01.md", "key-02.md", "sheet-01.md", "sheet-02.md"]
    assert all(("## Tasks" in text) == name.startswith("sheet") for name, text in written.items())
    assert "--force" in run(f"{command} --seed 2")[1]
    assert (tmp_path / "out/key-01.md").read_text() == written["key-01.md"]
    assert run(f"{command} --seed 2 --force")[0] == 0
    (tmp_path / "key-01.md").write_text(THREE.to_json())
    assert "was read" in run("homework key-01.md --format md --force -o .")[1]


@pytest.mark.slow
@pytest.mark.parametrize(
    "source", ["three.json", *(f"--kind {k}" for k in ("cases", "solve", "predict", "claims"))]
)
def test_homework_compiles(run, tmp_path, source):
    assert run(f"homework {source} --count 1 -o out")[0] == 0
    sheet, key = ((tmp_path / f"out/{name}-01.tex").read_text() for name in ("sheet", "key"))
    assert "Overfull" not in pdflatex(key, tmp_path) + pdflatex(sheet, tmp_path)
    assert "Answers" not in sheet and len(sheet) < len(key)


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("", "either"),
        ("three.json --kind solve", "either"),
        ("--kind solve --C 2", "its own model"),
        ("--kind solve --count 0", "between 1 and 99"),
        ("three.json --nu 0.9", "has none"),
    ],
)
def test_homework_refuses(run, tmp_path, flags, words):
    code, printed = run(f"homework {flags} -o out")
    assert code == 2 and words in printed and not (tmp_path / "out").exists()
