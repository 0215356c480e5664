"""Putting a finished site in the user's folder. Only files that an earlier build wrote are ever replaced."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from svmviz.hosts.site.archives import files_in
from svmviz.model.limits import InputError

RECORD = ".svmviz-site"  # lists what a build wrote, so that a CNAME or a .git beside it is left alone


def check(target: Path) -> None:
    """Refuse anything but a new folder, one with only hidden files, or an earlier site."""
    if not target.exists() or (target / RECORD).is_file():
        return
    if not target.is_dir():
        raise InputError(f"{target} is a file. A site needs a folder.")
    if any(not path.name.startswith(".") for path in target.iterdir()):
        raise InputError(f"{target} is not empty, and is not an svmviz site. Choose a new or empty folder.")


def install(site: Path, target: Path) -> None:
    """Copy first and then rename, so that a full disk leaves the folder as it was."""
    new, old = list(files_in(site)), _written_before(target)
    for name in new:
        if name not in old and (target / name).exists() and (site / name).stat().st_size:
            raise InputError(f"{target / name} was not written by svmviz, and is in the way. Move it.")
    target.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=target, prefix=".") as scratch:
        shutil.copytree(site, scratch, dirs_exist_ok=True)
        _record(target, sorted({*old, *new}))
        for name in sorted(new, key=lambda name: name.endswith(".html")):  # a page after all that it needs
            (target / name).parent.mkdir(parents=True, exist_ok=True)
            Path(scratch, name).replace(target / name)
    for name in old.difference(new):
        _remove(target, name)
    _record(target, new)


def _written_before(target: Path) -> set[str]:
    if not (target / RECORD).is_file():
        return set()
    names = (target / RECORD).read_text(encoding="utf-8").splitlines()
    return {name for name in names if target.resolve() in (target / name).resolve().parents}


def _record(target: Path, names: list[str]) -> None:
    (target / RECORD).write_text("\n".join(names), encoding="utf-8")


def _remove(target: Path, name: str) -> None:
    """The file, and any folders that this empties."""
    (target / name).unlink(missing_ok=True)
    for parent in Path(name).parents[:-1]:
        if (folder := target / parent).is_dir() and not any(folder.iterdir()):
            folder.rmdir()
