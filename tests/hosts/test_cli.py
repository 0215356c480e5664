"""The `svmviz` command, and the Python interface."""

import json
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import svmviz
from svmviz.hosts.cli import main
from svmviz.io import links
from svmviz.model import presets
from svmviz.model.forms import FORMS
from svmviz.model.kernels import KERNELS
from svmviz.model.svm import KEYWORDS, LOSSES

FILES = Path(__file__).parents[1] / "io" / "files"
EXPECTED = json.loads((FILES / "expected.json").read_text())

FLOWERS = "length,width,height,kind\n" + "".join(
    f"{i / 2},{i * i % 7 / 4},{i % 4 + 0.5},{'abc'[i % 3]}\n" for i in range(12)
)


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs a command line in a folder with scene.json and flowers.csv; gives the exit code and the output."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "scene.json").write_text(presets.THREE_CASES.to_json())
    (tmp_path / "flowers.csv").write_text(FLOWERS)

    def command(line):
        code = 0
        try:
            main(shlex.split(line))
        except SystemExit as stop:
            code = stop.code
        return code, *capsys.readouterr()

    return command


def test_solve_prints_the_table_and_the_gap(run):
    code, out, _ = run("solve scene.json")
    assert code == 0
    assert out.splitlines()[1].split()[:7] == ["1", "1", "2", "+1", "1/9", "1", "0"]
    assert "41/18" in out and "rounding" in out


def test_flags_override_the_model_and_a_link_carries_it(run):
    _, link, _ = run(
        "link scene.json --nu 0.4 --kernel rbf --gamma 2 --no-offset --base https://example.org/svm"
    )
    assert link.startswith("https://example.org/svm?scene=1.")
    expected = svmviz.solve(
        presets.THREE_CASES.with_model(form="nu", nu=0.4, kernel="rbf", gamma=2, offset=False)
    )
    assert json.loads(run(f"solve {link} --json")[1]) == expected.to_dict()


def test_an_infeasible_problem_is_a_result(run):
    code, out, _ = run("solve scene.json --form hard --kernel poly --coef0 0 --json")
    assert (code, json.loads(out)["status"]) == (0, "infeasible")


def test_a_table_with_choices(run):
    code, out, err = run("solve flowers.csv --columns length 3 --label kind --classes a c --json")
    assert (code, len(json.loads(out)["cases"])) == (0, 8)
    assert "4 rows" in err


def scene_of(run, words):
    code, out, err = run(f"link {words}")
    assert code == 0, err
    return links.from_link(out)


@pytest.mark.parametrize("name", [name for name in EXPECTED if "points" in EXPECTED[name]])
def test_the_files_that_courses_hand_out(run, monkeypatch, name):
    monkeypatch.chdir(FILES)
    expected = EXPECTED[name]
    scene = scene_of(run, shlex.join([name, *expected.get("flags", [])]))
    assert (scene.X.tolist(), list(scene.labels)) == (expected["points"], expected["labels"])
    assert "axes" not in expected or list(scene.display.axes) == expected["axes"]


@pytest.mark.parametrize(
    ("table", "given", "named"),
    [
        (FLOWERS, "", {"--columns", "--classes"}),
        (FLOWERS, "--columns 1 2 --C 1/3", {"--classes"}),
        (FLOWERS, "--classes a b", {"--columns"}),
        (FLOWERS, "--form regression", {"--columns", "--label"}),
        (FLOWERS, "--form regression --columns width", {"--label"}),
        (FLOWERS, "--form regression --label width", {"--columns"}),
        (FLOWERS, "--form one-class", {"--columns"}),
        ("it's $x;-y;z;k\n1,500;1e12;1;-a\n2;3;2;b c\n5;4;3;d\n", "--label k", {"--columns", "--classes"}),
    ],
)
def test_a_missing_choice_is_named_with_a_command_that_works(run, table, given, named):
    Path("my table.csv").write_text(table)
    code, _, err = run(f"link 'my table.csv' {given}")
    question, command = err.splitlines()
    assert code == 2 and {word for word in question.split() if word.startswith("--")} == named
    assert run(command.strip().removeprefix("svmviz "))[0] == 0


def test_the_file_may_follow_the_flags(run):
    first = scene_of(run, "flowers.csv --classes a b --columns 1 2")
    assert scene_of(run, "--classes a b --columns 1 2 flowers.csv") == first
    assert scene_of(run, "--offset scene.json") == presets.THREE_CASES


@pytest.mark.parametrize(
    ("flags", "model"),
    [
        ("--C 2/9", {"C": "2/9"}),
        ("--loss squared --offset penalised", {"loss": "squared", "offset": "penalised"}),
        ("--class-weights 1/3 2", {"class_weights": ["1/3", 2]}),
        ("--map 'x1^2, x2'", {"kernel": {"name": "features", "map": ["x1^2", "x2"]}}),
        ("--epsilon 1/3", {"form": "regression", "epsilon": "1/3"}),
        ("--form one-class --nu 0.25", {"form": "one-class", "nu": 0.25}),
    ],
)
def test_the_flags_of_each_model(run, flags, model):
    Path("t.csv").write_text("1,2,1\n2,3.5,-1\n4,1,1\n")
    for file in ("scene.json", "t.csv"):
        fields = scene_of(run, f"{file} {flags}").model.to_dict()
        assert {name: fields[name] for name in model} == model


def test_a_parameter_keeps_the_files_form_if_that_has_it(run):
    Path("r.json").write_text(scene_of(run, "scene.json --form regression").to_json())
    assert scene_of(run, "r.json --C 5").model.form == "regression"


def test_help_names_all_that_a_model_can_be(run):
    text = run("solve --help")[1]
    assert all(name in text for name in (*KERNELS, *LOSSES))
    assert all(f"--{name.replace('_', '-')}" in text for name in KEYWORDS)


def test_test_points_are_standardised_as_the_scenes_were(run):
    Path("train.csv").write_text("u,v,k\n0,10,cat\n2,30,dog\n")
    Path("test.csv").write_text("v,u,k\n40,1,dog\n")
    test = scene_of(run, "train.csv --standardise --test test.csv").test
    assert (test.points, test.labels) == (((0, 2),), (-1,))


@pytest.mark.parametrize("flags", [f"--form {form}" for form in FORMS] + ["--loss squared", "--map x1^2,x2"])
def test_solve_prints_every_model(run, flags):
    Path("t.csv").write_text("0,0,-1\n1,0.5,-1\n2,2,1\n4,1,1\n")
    code, out, _ = run(f"solve t.csv {flags}")
    rows, facts = out.split("\n\n")
    assert code == 0 and [row.split()[0] for row in rows.splitlines()] == ["i", "1", "2", "3", "4"]
    assert facts.startswith("status  optimal") and "$" not in out


def test_leave_one_out_on_a_line(run):
    """Without the point at 1 the boundary is at 0.9, midway between −0.2 and 2, so that point is an error."""
    Path("t.csv").write_text("-3,-1\n-0.2,-1\n1,-1\n2,1\n2.5,1\n")
    result = json.loads(run("solve t.csv --form hard --leave-one-out --json")[1])
    assert result["leave_one_out"] == [False, False, True, False, False]
    assert "Leave-one-out: 1 error among 5 points (3)." in run("solve t.csv --form hard --leave-one-out")[1]


def test_test_points_from_a_file_or_held_out(run):
    Path("t.csv").write_text("".join(f"{x},{int(x > 0)}\n" for x in range(-4, 6)))
    Path("test.csv").write_text("3,1\n-2,1\n")
    assert json.loads(run("solve t.csv --test test.csv --json")[1])["test_errors"] == 1
    assert "1 error among 2 points (2)" in run("solve t.csv --test test.csv")[1]
    scene = scene_of(run, "t.csv --hold-out 2/5")
    assert (scene.n, sorted(scene.test.labels)) == (6, [-1, -1, 1, 1])
    assert (
        scene == scene_of(run, "t.csv --hold-out 0.4") != scene_of(run, "t.csv --hold-out 0.4 --split-seed 1")
    )


def test_an_exported_picture_is_a_scene_again(run):
    assert run("export scene.json -o figure.svg --C 0.5 --show w alphas")[0] == 0
    assert run("solve figure.svg --json")[1] == run("solve scene.json --C 0.5 --json")[1]


@pytest.mark.parametrize("output", ["a.pdf", "a.png", "a.tikz", "a.html", "a.tex", "a.md", "a.csv", "a.json"])
def test_export(run, tmp_path, output):
    assert run(f"export scene.json -o {output}") == (0, "", "")
    assert (tmp_path / output).stat().st_size > 200


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("solve missing.json", "Cannot read missing.json"),
        ("solve .", "Cannot read"),
        ("solve flowers.csv", "--columns A B"),
        ("solve scene.json --C -1", "C must be between"),
        ("solve scene.json --C much", "not a number"),
        ("solve scene.json --C 1 --nu 0.5", "Give only one"),
        ("solve scene.json --gamma 2", "--gamma has no part"),
        ("solve scene.json --kernel rbf --map x1", "--map has no part"),
        ("solve scene.json --form one-class --no-offset", "--offset has no part"),
        ("solve scene.json --nu 0.5 --loss squared", "cannot have squared slack"),
        ("solve scene.json --kernel sigmoid", "rbf"),
        ("solve scene.json --split-seed 1", "goes with --hold-out"),
        ("solve flowers.csv --encoding klingon", "no encoding"),
        ("solve scene.json --label y", "the file is a scene"),
        ("solve http://127.0.0.1/?scene=1.abc", "damaged"),
        ("link scene.json --base nowhere", "web address"),
        ("export scene.json -o missing/a.svg", "Cannot write"),
        ("export scene.json -o a.svg --panel mass 1 2", "mass"),
        ("export flowers.csv --columns 1 2 --classes a b -o flowers.csv", "would replace it"),
        ("--port 70000 --no-browser", "The port"),
    ],
)
def test_bad_input_exits_with_2_and_names_the_cause(run, line, cause):
    code, out, err = run(line)
    assert (code, out) == (2, "")
    assert cause in err and "Traceback" not in err


def imports_of(code):
    script = f"import sys\ntry:\n    {code}\nfinally:\n    print(*sys.modules)"
    return subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout.split()


def test_help_imports_nothing_heavy():
    assert "numpy" not in imports_of("import svmviz.hosts.cli; svmviz.hosts.cli.main(['--help'])")


def test_arrays_to_a_plotly_figure_without_streamlit():
    modules = imports_of("import svmviz as s; s.plot(s.solve(s.Scene.from_arrays([[0, 0], [1, 1]], [0, 1])))")
    assert "plotly.graph_objs" in modules and "streamlit" not in modules


@pytest.mark.parametrize("headers", [("c,a,b\n", ""), ("", "c,a,b\n")])
def test_test_points_go_by_place_if_only_one_file_has_a_header(run, headers):
    Path("train.csv").write_text(headers[0] + "no,0,0.5\nyes,2,2\nyes,3,1\n")
    Path("test.csv").write_text(headers[1] + "yes,5,6\nno,7,8\n")
    assert run("export train.csv --test test.csv -o out.json")[0] == 0
    assert json.loads(Path("out.json").read_text())["test"] == {"points": [[5, 6], [7, 8]], "labels": [1, -1]}


def test_missing_labels_and_columns_are_told_with_their_cause(run):
    Path("wave.json").write_text(presets.WAVE.to_json())
    assert "this regression scene has none" in run("solve wave.json --form hard")[2]
    assert "Test points need labels" in run("solve scene.json --test wave.json")[2]
    Path("train.csv").write_text("a,b,label\n0,0.5,-1\n2,2,1\n")
    assert 'flowers.csv: There is no column "a"' in run("solve train.csv --test flowers.csv")[2]
