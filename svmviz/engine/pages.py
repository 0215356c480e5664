"""From a file in the lecture format to steps, each with its lesson and the state in which it starts."""

import re
import zlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import msgspec

from svmviz.engine import documents
from svmviz.engine.lesson import Lesson
from svmviz.engine.state import State, Work
from svmviz.io import lecture, links
from svmviz.io.lecture import Block, LectureError, Section
from svmviz.model.limits import MAX_FILE_BYTES, InputError, check_file_size
from svmviz.model.scene import Scene, checked, parse_json
from svmviz.model.text import plain


@dataclass(frozen=True, eq=False)
class Step:
    """One step of a page: its words, the lesson that draws it, and the state that makes its point."""

    name: str  # in links
    section: Section
    lesson: Lesson
    start: State[Any]
    lesson_name: str
    was: int | None = None  # its number in the links of release 0.1, which counted steps from 0
    edition: int = 0  # of a lecturer's own picture, so that work on an earlier edition gives way to it


@dataclass(frozen=True, eq=False)
class Page:
    """A title and steps. A page with no `##` is one step without a name."""

    name: str
    title: str
    steps: list[Step]

    def find(self, which: str | int) -> Step | None:
        """The step with that name, or with that number in an old link."""
        by_place = {"first": self.steps[0], "last": self.steps[-1], 0: self.steps[0]}
        named = (step for step in self.steps if which in (step.name, step.was))
        return next(named, by_place.get(which))


class Heading(NamedTuple):
    """A page's title, and its place in the course."""

    title: str
    order: float


class Picture(msgspec.Struct, forbid_unknown_fields=True):
    """The block of one of the course's own steps, which names an example in its lesson's folder."""

    step: str = ""
    was: int | None = None
    example: str | None = None
    model: dict[str, Any] = {}  # changes to the example
    display: dict[str, Any] = {}
    options: dict[str, Any] = {}
    selected: int | None = None
    order: float = 0  # under the title


def read_heading(path: Path) -> Heading:
    """Reads only what comes before the first step, so that listing the pages is quick."""
    top = lecture.parse(path.read_text(encoding="utf-8").partition("\n## ")[0])[0]
    return Heading(top.title, _picture(top.block).order)


class PageReader:
    """Reads one file. `lesson` draws its steps, but for those that bring another page's by a link."""

    def __init__(self, path: Path, linked_page: Callable[[str], Page], lesson: Lesson) -> None:
        self.path, self.linked_page, self.lesson = path, linked_page, lesson
        self.files = [path]  # all that it has read

    def read(self, name: str, is_own: bool = False) -> Page:
        """One of the course's pages, or a lecturer's own."""
        try:
            top, *sections = lecture.parse(_bytes(self.path).decode("utf-8-sig"))
            if sections:
                sections[0].tokens[:0] = top.tokens
                sections[0].block = sections[0].block or top.block
            steps = self._own_steps(sections or [top]) if is_own else self._steps(sections or [top], name)
        except LectureError as error:
            raise InputError(f"{self.path.name}, {error}") from None
        except UnicodeDecodeError as error:
            line = error.object[: error.start].count(b"\n") + 1
            raise InputError(f"{self.path.name}, line {line}: Save the file as UTF-8.") from None
        return Page(name, top.title or "Lecture", steps)

    def _steps(self, sections: list[Section], lesson_name: str) -> list[Step]:
        steps = []
        for section in sections:
            picture = _picture(section.block)
            scene = self.lesson.examples[picture.example] if picture.example else Scene()
            scene = scene.with_model(**picture.model).with_display(**picture.display)
            start = State(Work(scene, self.lesson.options(), picture.step, picture.selected))
            start = start.with_scene(scene).with_options(**picture.options)
            steps.append(Step(picture.step, section, self.lesson, start, lesson_name, picture.was))
        return steps

    def _own_steps(self, sections: list[Section]) -> list[Step]:
        """A step with no block keeps the picture of the one before."""
        steps, last = list[Step](), self.linked_page("").steps[0]
        for section in sections:
            if section.block:
                try:
                    last = self._pictured(section.block.text)
                except InputError as error:
                    raise LectureError(section.block.line, error) from None
            name = _unique_name(section.title, {step.name for step in steps})
            start = last.start.with_work(step=name, mine=False)
            edition = zlib.crc32(msgspec.json.encode([last.lesson_name, documents.to_link(start)]))
            steps.append(replace(last, name=name, section=section, start=start, was=None, edition=edition))
        return steps

    def _pictured(self, text: str) -> Step:
        """The step that a block's link, JSON or file stands for."""
        page = self.linked_page("")
        if text.startswith("{"):
            document = parse_json(text, "scene")
            page = self.linked_page(str(document.get("page", "")))
        elif "?scene=" in text or links.is_link(text):
            document = links.document_in(text)
            page = self.linked_page(urlsplit(text).path.rstrip("/").rpartition("/")[2])
        else:
            document = self._scene_in_file(text).to_dict()
        step = documents.step_of_link(page, document)
        return replace(step, start=documents.from_link(step, document))

    def _scene_in_file(self, name: str) -> Scene:
        from svmviz.io.files import read_file
        from svmviz.io.tables import to_scene

        if not name or not name.isprintable():
            raise InputError("An svm block holds a scene's JSON, one file's name, or one link.")
        folder = self.path.parent.resolve()
        if not (path := (folder / name[:255]).resolve()).is_relative_to(folder):
            raise InputError(f"A lecture reads only files in its own folder, and {name[:200]} is not one.")
        self.files.append(path)
        content = read_file(_bytes(path), name)
        return content if isinstance(content, Scene) else to_scene(content).scene


def _picture(block: Block | None) -> Picture:
    return checked(parse_json(block.text, "block"), Picture, "block") if block else Picture()


def _unique_name(title: str, taken: set[str]) -> str:
    stem = re.sub(r"\W+", "-", plain(title).lower()).strip("-")[:60] or "step"
    names = (f"{stem}-{k}" if k > 1 else stem for k in range(1, len(taken) + 4))
    return next(name for name in names if name not in {*taken, "first", "last"})


def _bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path.name}: {error.strerror}.") from None
    check_file_size(len(data))
    return data
