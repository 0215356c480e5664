"""`svmviz export`, as an author's Makefile calls it."""

import json
import shlex
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageSequence

from svmviz import Scene
from svmviz.hosts.cli import main
from tests.pdflatex import poppler

SCENE = Scene.from_arrays([[0, 0], [2, 2], [4, 1], [1, -1]], [-1, 1, 1, -1], C=1)
TABLE = "| a | b | y |\n|---|---|---|\n| 0 | 0 | -1 |\n| 2 | 2 | 1 |\n"


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("scene.json").write_text(SCENE.to_json())
    Path("table.md").write_text(TABLE)


def export(words):
    main(["export", *shlex.split(words)])


@pytest.fixture
def refusal(capsys):
    def refused(words):
        before = {path: path.read_bytes() for path in Path().iterdir()}
        with pytest.raises(SystemExit, match="2"):
            export(words)
        assert {path: path.read_bytes() for path in Path().iterdir()} == before
        return capsys.readouterr().err

    return refused


def test_the_file_that_was_read_is_safe_under_every_name(refusal):
    Path("soft.json").symlink_to("table.md")
    Path("hard.csv").hardlink_to("table.md")
    for target in ("table.md", f"../{Path.cwd().name}/table.md", "soft.json", "hard.csv"):
        assert "would replace it" in refusal(f"table.md -o {target}")


def test_standard_input_is_safe(refusal, monkeypatch):
    with Path("table.md").open() as file:
        monkeypatch.setattr(sys, "stdin", file)
        assert "would replace it" in refusal("- -o table.md")


def test_files_of_labels_and_of_test_points_are_safe(refusal):
    Path("X.csv").write_text("0,0\n2,2\n")
    Path("y.csv").write_text("-1\n1\n")
    assert "would replace it" in refusal("X.csv --label-file y.csv -o y.csv")
    assert "would replace it" in refusal("table.md --test X.csv -o X.csv")


def test_only_a_scene_may_replace_itself(refusal):
    Path("data.json").write_text(json.dumps({"X": [[0, 0], [2, 2]], "y": [-1, 1], "notes": "mine"}))
    assert "would replace it" in refusal("data.json -o data.json")
    export("scene.json -o scene.json --C 5")
    assert Scene.from_json(Path("scene.json").read_text()) == SCENE.with_model(C=5)


def test_one_call_takes_many_files(refusal):
    export("scene.json table.md -o {name}.kkt.csv")
    assert [len(Path(f"{name}.kkt.csv").read_bytes().splitlines()) for name in ("scene", "table")] == [5, 3]
    assert "must hold {name}" in refusal("scene.json table.md -o a.csv")
    assert "both be written" in refusal("scene.json scene.kkt -o {name}.csv")
    assert "would replace it" in refusal("scene.json table.md -o {name}.md")
    assert "missing.csv: " in refusal("missing.csv table.md -o {name}.json")


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("-o a.gif", "--sweep C"),
        ("-o a.pdf --frames 3", "--sweep C"),
        ("-o a.svg --sweep C 1 2", "--sweep is for .gif, .pdf"),
        ("-o a.pdf --with-scene", "--with-scene is for .svg, .png"),
        ("-o a.gif --sweep nu 0.1 0.5", "does not use nu"),
        ("-o a.pdf --sweep C 1 2 --panel C 1", "not allowed with"),
        ("-o a.doc", "must end in"),
    ],
)
def test_a_flag_that_cannot_work_is_refused(refusal, words, reason):
    assert reason in refusal(f"scene.json {words}")


@pytest.mark.slow
def test_a_sweep_is_a_gif_whose_colours_follow_the_cases():
    """At C = 0.001 all four points have α = C, and at C = 100 none has."""
    export("scene.json -o a.gif --sweep C 0.001 100 --frames 3 --size column")
    frames = [np.array(frame.convert("RGB"), int) for frame in ImageSequence.Iterator(Image.open("a.gif"))]
    plots = [frame[: int(0.8 * len(frame))] for frame in frames]  # above the legend
    has_vermilion = [(abs(plot - (0xD5, 0x5E, 0x00)).max(axis=2) < 8).any() for plot in plots]
    assert (len(frames), has_vermilion[0], has_vermilion[-1]) == (3, True, False)
    assert all((frame == (0xD5, 0x5E, 0x00)).all(axis=2).any() for frame in frames)  # in the legend, exactly
    assert all((frame[0] == 255).all() for frame in frames)


@pytest.mark.slow
def test_a_sweep_is_a_pdf_with_a_page_a_frame():
    export("scene.json -o a.pdf --sweep C 0.1 10 --frames 3")
    pages = poppler("pdftotext", "-raw", "a.pdf", "-").split("\f")[:-1]
    assert [page.splitlines()[0].replace(" ", "") for page in pages] == ["C=0.1", "C=1", "C=10"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "words",
    [
        "a.csv",
        "a.md",
        "a.tex",
        "a.svg",
        "a.png",
        "a.html",
        "a.tikz --panel C 1 2",
        "a.gif --sweep C 1 2 --frames 2",
    ],
)
def test_a_hidden_answer_is_in_no_file(words):
    """Two scenes with different answers, which differ in nothing that is shown, give the same bytes."""
    name, files = words.split()[0], []
    for flags in ("--offset", "--no-offset"):
        export(f"scene.json {flags} --hide-answer --show alphas w slack size -o {words}")
        files.append(Path(name).read_bytes())
    if name in ("a.md", "a.tex"):  # these state the model
        export(f"scene.json --no-offset --homework -o {name}")
        files[0] = Path(name).read_bytes()
    assert files[0] == files[1]


@pytest.mark.slow
def test_a_figure_needs_no_cvxpy_or_scipy():
    code = "import sys; sys.modules.update(cvxpy=None, scipy=None); from svmviz.hosts.cli import main; main()"
    subprocess.run([sys.executable, "-c", code, "export", "scene.json", "-o", "a.pdf"], check=True)
    assert Path("a.pdf").read_bytes().startswith(b"%PDF")
