"""`svmviz site`: what it writes, and what it does when it cannot fetch."""

import gzip
import json
import os
import re
import shutil

import pytest

from svmviz import InputError
from svmviz.hosts.cli import main
from svmviz.hosts.course import course
from svmviz.hosts.site import fetching, runtime
from svmviz.hosts.site.archives import COMPRESSED, files_in

pytestmark = pytest.mark.slow


def failure(capsys, *arguments):
    with pytest.raises(SystemExit, match="2"):
        main(["site", *map(str, arguments)])
    return capsys.readouterr().err


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(runtime, "cache_folder", lambda: tmp_path / "cache")
    return tmp_path / "cache"


def stand_in_for_npm(script, folder, monkeypatch):
    (folder / "npm").write_text(f"#!/bin/sh\n{script}\n")
    (folder / "npm").chmod(0o755)
    monkeypatch.setenv("PATH", str(folder), prepend=os.pathsep)


def test_the_command_writes_the_same_site_again_with_nothing_to_fetch(site, lecture, tmp_path, monkeypatch):
    stand_in_for_npm("exit 1", tmp_path, monkeypatch)
    main(["site", "-o", str(tmp_path / "out"), "--lecture", str(lecture)])
    assert files_in(tmp_path / "out").keys() == files_in(site).keys() | {".svmviz-site"}


def test_there_is_a_page_and_a_first_frame_for_each_address(site):
    for name in [*course().order[1:], "lecture"]:
        assert (site / name / "index.html").is_file()
        (first,) = site.glob(f"app/*/first/{name}.json")
        assert {"stage", "prose"} <= {
            part for part, widgets in json.loads(first.read_text())["frame"].items() if widgets
        }
    assert "<title>Week 5 &lt;b&gt; · svmviz</title>" in (site / "lecture/index.html").read_text()


def test_everything_that_a_visitor_loads_is_at_most_20_mb_gzipped(site):
    loaded = [path for name, path in files_in(site).items() if not name.startswith("licences/")]
    sizes = [
        len(p.read_bytes() if p.suffix == COMPRESSED else gzip.compress(p.read_bytes(), 6)) for p in loaded
    ]
    assert sum(sizes) <= 20_000_000


def test_a_lecture_brings_only_the_files_that_it_names(site, lecture):
    (archive,) = site.glob(f"app/*/engine{COMPRESSED}")
    contents = gzip.decompress(archive.read_bytes())
    names = [name for name, _ in json.loads(contents.partition(b"\n")[0])]
    assert [name.partition("_app/lecture/")[2] for name in names if "_app/lecture/" in name] == [
        "data/two.csv",
        "week5.md",
    ]
    assert str(lecture.parent).encode() not in contents


def test_each_work_comes_with_its_licence(site):
    licences = site / "licences"
    for wheel in fetching.PINS["pip"]:
        assert files_in(licences / "-".join(wheel.split("-")[:2])), wheel
    named = re.findall(r"[\w-]+\.txt", (licences / "README.txt").read_text())
    assert len(named) > 5 and all((licences / name).stat().st_size > 500 for name in named)


def test_a_mistake_in_the_lecture_is_told_first(tmp_path, capsys, empty_cache):
    (tmp_path / "bad.md").write_text("# T\n\n## S\n\n```svm\nmissing.csv\n```\n")
    assert "bad.md, line" in failure(capsys, "-o", tmp_path / "out", "--lecture", tmp_path / "bad.md")
    assert not empty_cache.exists() and not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("script", "words"),
    [
        (
            "echo 'npm error network is down' >&2; exit 1",
            "Could not fetch Pyodide. npm said:\n  npm error network",
        ),
        ('echo other > "$4/$(echo "$2" | tr @ -).tgz"', "is not the pinned file"),
    ],
)
def test_a_failed_fetch_leaves_nothing(script, words, tmp_path, monkeypatch, capsys, empty_cache):
    stand_in_for_npm(script, tmp_path, monkeypatch)
    assert words in failure(capsys, "-o", tmp_path / "out")
    assert not (tmp_path / "out").exists() and not files_in(empty_cache)


def test_without_node_it_says_what_to_install(tmp_path, monkeypatch, capsys, empty_cache):
    monkeypatch.setenv("PATH", "")
    assert "needs Node.js" in failure(capsys, "-o", tmp_path / "out")


def test_the_users_pip_settings_choose_the_source_and_a_damaged_wheel_is_fetched_again(
    engine, tmp_path, monkeypatch
):
    mirror, cache = tmp_path / "mirror", tmp_path / "cache"
    good = fetching.wheels(runtime.cache_folder() / "downloads")[0]
    shutil.copytree(good.parent, cache)
    (cache / good.name).write_bytes(b"cut short")
    mirror.mkdir()
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(mirror))
    with pytest.raises(InputError, match="Could not fetch the wheels"):
        fetching.wheels(cache)
    shutil.copy(good, mirror)
    assert fetching.wheels(cache)[0].read_bytes() == good.read_bytes()
