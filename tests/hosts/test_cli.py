"""The `svmviz` command, and the Python interface."""

import json
import subprocess
import sys

import pytest

import svmviz
from svmviz.hosts.cli import main
from svmviz.model import presets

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
            main(line.split())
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
        ("solve scene.json --C much", "invalid float"),
        ("solve scene.json --C 1 --nu 0.5", "only one of"),
        ("solve scene.json --gamma 2", "--gamma has no part"),
        ("solve scene.json --label y", "the file is a scene"),
        ("solve http://127.0.0.1/?scene=1.abc", "damaged"),
        ("link scene.json --base nowhere", "web address"),
        ("export scene.json -o a.gif", "must end in"),
        ("export scene.json -o missing/a.svg", "Cannot write"),
        ("export scene.json -o a.svg --panel mass 1 2", "mass"),
        ("export flowers.csv --columns 1 2 --classes a b -o flowers.csv", "would replace it"),
        ("--port 70000 --no-browser", "The port"),
    ],
)
def test_bad_input_exits_with_2_and_names_the_cause(run, line, cause):
    code, out, err = run(line)
    assert (code, out) == (2, "")
    assert cause in err.splitlines()[-1]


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
