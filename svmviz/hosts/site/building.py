"""Writing the static site.

    index.html, kkt/index.html, …    one small page each, which names the two folders below
    app/FINGERPRINT/                 the front end, the engine, the lecture and the first frames
    runtime/FINGERPRINT/             Python and the libraries
    service-worker.js, licences/

A file under a fingerprint never changes, so two versions cannot mix, and a new lecture costs no new runtime.
"""

import json
import shutil
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from svmviz.engine.course import Course
from svmviz.hosts.course import course as course_with
from svmviz.hosts.front_end import WEB, web_page
from svmviz.hosts.site import archives, destination
from svmviz.hosts.site.engine import HERE, Engine
from svmviz.hosts.site.prerendering import first_frames
from svmviz.hosts.site.runtime import Runtime, runtime
from svmviz.model.limits import InputError
from svmviz.model.text import plain


def build(target: Path, lecture: Path | None = None, report: Callable[[str], None] = print) -> None:
    """Write the site into `target`. If anything fails, that folder stays as it was."""
    course = course_with(lecture)
    for name in course.titles:
        course.page(name)  # a mistake in the lecture is reported before anything is fetched
    try:
        destination.check(target)
        prepared = runtime(report)
        report("Compiling the engine, and drawing each page's first picture…")
        with TemporaryDirectory() as scratch:
            site = Path(scratch, "site")
            assemble(site, Engine.build(prepared, course, Path(scratch)), course)
            destination.install(site, target)
    except OSError as error:
        raise InputError(f"Cannot write {error.filename or target}: {error.strerror or error}.") from None


def assemble(site: Path, engine: Engine, course: Course) -> None:
    """All the files of a site, in a new folder."""
    _write_app(site / "app" / "new", engine, course)
    shutil.copytree(engine.runtime.for_browsers, site / "runtime" / "new")
    folders = {name: _name_by_content(site, name) for name in ("app", "runtime")}
    plan = folders | {
        "home": course.home,
        "pages": list(course.titles),
        "sizes": {name: path.stat().st_size for name, path in archives.files_in(site).items()},
    }
    head = (HERE / "head.html").read_text(encoding="utf-8")
    for name in course.titles:
        folder, root = (site, "./") if name == course.home else (site / name, "../")
        title = f"{plain(course.page(name).title)} · svmviz"
        page = web_page(title, root + folders["app"], "site/site.js", plan, head)
        folder.mkdir(exist_ok=True)
        (folder / "index.html").write_text(page, encoding="utf-8")
    shutil.copyfile(WEB / "site" / "service-worker.js", site / "service-worker.js")
    (site / ".nojekyll").touch()  # GitHub Pages is to serve the files as they are
    _write_licences(site / "licences", engine.runtime)


def _write_app(app: Path, engine: Engine, course: Course) -> None:
    shutil.copytree(WEB, app, ignore=shutil.ignore_patterns("*.md", "LICENSE*", "package.json"))
    archives.write_compressed(engine.archive, app)
    (app / "first").mkdir()
    for name, reply in first_frames(engine, course).items():
        (app / "first" / f"{name}.json").write_text(json.dumps(reply, separators=(",", ":")))


def _name_by_content(site: Path, parent: str) -> str:
    folder = site / parent / "new"
    name = archives.fingerprint(archives.pack(folder))
    folder.rename(folder.with_name(name))
    return f"{parent}/{name}/"


def _write_licences(folder: Path, prepared: Runtime) -> None:
    shutil.copytree(prepared.licences, folder)
    shutil.copytree(HERE / "licences", folder, dirs_exist_ok=True)
    for path in WEB.glob("vendor/*/LICENSE*"):
        shutil.copyfile(path, folder / f"{path.parent.name}.txt")
