"""A build replaces only what an earlier build wrote."""

import errno
import shutil

import pytest

from svmviz import InputError
from svmviz.hosts.site import destination
from svmviz.hosts.site.archives import files_in


def folder_of(path, contents):
    for name, text in contents.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_text(text)
    return path


def contents_of(folder):
    return {name: path.read_text() for name, path in files_in(folder).items() if name != destination.RECORD}


@pytest.fixture
def target(tmp_path):
    first = folder_of(
        tmp_path / "first", {"index.html": "1", "app/1/main.js": "1", "lecture/index.html": "1"}
    )
    destination.install(first, tmp_path / "target")
    return tmp_path / "target"


def test_an_upgrade_removes_the_old_site_and_leaves_the_users_files(target, tmp_path):
    own, new = {"CNAME": "svm.example", ".git/HEAD": "main"}, {"index.html": "2", "app/2/main.js": "2"}
    destination.check(folder_of(target, own))
    destination.install(folder_of(tmp_path / "second", new), target)
    assert contents_of(target) == own | new
    assert not (target / "lecture").exists() and not (target / "app" / "1").exists()


def test_a_users_file_is_never_replaced(target, tmp_path):
    before = contents_of(folder_of(target, {"kkt/index.html": "mine"}))
    with pytest.raises(InputError, match="in the way"):
        destination.install(
            folder_of(tmp_path / "second", {"index.html": "2", "kkt/index.html": "2"}), target
        )
    assert contents_of(target) == before


def test_a_full_disk_leaves_the_old_site(target, tmp_path, monkeypatch):
    def fill_up(source, scratch, **_):
        shutil.copy(source / "index.html", scratch)
        raise OSError(errno.ENOSPC, "No space left on device")

    before = contents_of(target)
    monkeypatch.setattr(shutil, "copytree", fill_up)
    with pytest.raises(OSError):
        destination.install(folder_of(tmp_path / "second", {"index.html": "2"}), target)
    assert contents_of(target) == before


def test_an_edited_record_reaches_nothing_outside(target, tmp_path):
    outside = folder_of(tmp_path, {"thesis.tex": "mine"}) / "thesis.tex"
    (target / destination.RECORD).write_text(f"index.html\n../thesis.tex\n{outside}\n\n")
    destination.install(folder_of(tmp_path / "second", {"index.html": "2"}), target)
    assert outside.read_text() == "mine"


def test_other_folders_and_files_are_refused(tmp_path):
    destination.check(folder_of(tmp_path, {".git/HEAD": "main"}))
    folder_of(tmp_path, {"index.html": "mine"})
    with pytest.raises(InputError, match="not an svmviz site"):
        destination.check(tmp_path)
    with pytest.raises(InputError, match="is a file"):
        destination.check(tmp_path / "index.html")
