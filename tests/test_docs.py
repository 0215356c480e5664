"""The manual's samples run, and its links lead somewhere."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from svmviz import Scene
from svmviz.hosts.cli.arguments import parse
from svmviz.io.tables import read_table, to_scene

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def samples(kind):
    pattern = re.compile(rf"^```{kind}\n(.*?)^```", re.DOTALL | re.MULTILINE)
    found = [
        (page.name, code) for page in PAGES for code in pattern.findall(page.read_text(encoding="utf-8"))
    ]
    assert found
    return pytest.mark.parametrize("code", [code for _, code in found], ids=[name for name, _ in found])


@samples("python")
def test_python(code, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(code, {"__name__": __name__})


@pytest.mark.skipif(not shutil.which("bash"), reason="The shell samples need bash.")
@pytest.mark.slow
@samples("sh")
def test_shell(code, tmp_path):
    script = f'svmviz() {{ "{sys.executable}" -m svmviz "$@"; }}\n{code}'
    run = subprocess.run(["bash", "-ec", script], cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(ROOT)})
    assert run.returncode == 0


@samples("sh serve")
def test_the_flags_of_servers(code):
    for line in code.splitlines():
        assert parse(shlex.split(line.removesuffix("&"))[1:]).command == "serve"


@samples("json")
def test_scenes(code):
    assert Scene.from_json(code).n


@samples("csv")
def test_tables(code):
    assert to_scene(read_table(code)).scene.n == len(code.splitlines()) - 1


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    targets = re.findall(r"\]\(([^)#:]+)[#)]", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
