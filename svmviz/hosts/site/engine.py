"""svmviz's own part of what runs in the browser, and running it under Node."""

import json
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from svmviz.engine.course import LECTURE, Course
from svmviz.engine.protocol import Request
from svmviz.hosts.course import APP_ROOT
from svmviz.hosts.site import archives
from svmviz.hosts.site.programs import run
from svmviz.hosts.site.runtime import LIBRARIES, Runtime

HERE = Path(__file__).parent
PACKAGE = HERE.parents[1]
HOST_FILES = ("hosts/__init__.py", "hosts/course.py", "hosts/site/__init__.py", "hosts/site/adapter.py")


@dataclass(frozen=True)
class Engine:
    """A runtime, and the archive of the package with its pages and the lecture."""

    runtime: Runtime
    archive: Path

    @classmethod
    def build(cls, runtime: Runtime, course: Course, scratch: Path) -> "Engine":
        package = scratch / "source" / "svmviz"
        for name, path in archives.files_in(PACKAGE).items():
            if _is_needed(name):
                _copy(path, package / name)
        archives.compile_folder(runtime.for_node, package.parent, optimize=0)
        for name in course.order:
            _copy(APP_ROOT / "pages" / f"{name}.md", package / "_app" / "pages" / f"{name}.md")
        if course.lecture:
            course.page(LECTURE)  # reading it finds the files that it names
            _add_lecture(course.lecture, course.lecture_files, package / "_app")
        (archive := scratch / "engine").write_bytes(archives.pack(package.parent))
        return cls(runtime, archive)

    @property
    def command(self) -> list[Any]:
        """Answers each line of its input with one line."""
        node = self.runtime.for_node
        return ["node", HERE / "ask.mjs", node, node / LIBRARIES, self.archive]

    def ask(self, requests: list[Request]) -> list[dict[str, Any]]:
        """The replies that a visitor would get."""
        lines = msgspec.json.Encoder().encode_lines(requests).decode()
        replies = run("The engine did not run under Pyodide", *self.command, given=lines)
        return [json.loads(line) for line in replies.split("\n") if line]


def _is_needed(name: str) -> bool:
    is_for_a_host = name.startswith(("hosts/", "web/", "_app/"))
    return name in HOST_FILES or not (is_for_a_host or "__pycache__" in name)


def _add_lecture(lecture: Path, files: list[Path], app: Path) -> None:
    """Only the files that it names: the rest of its folder may hold the exam."""
    (app / "lecture.txt").write_text(lecture.name, encoding="utf-8")
    _copy(lecture, app / "lecture" / lecture.name)
    for path in set(files) - {lecture}:
        _copy(path, app / "lecture" / path.relative_to(lecture.parent.resolve()))


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)
