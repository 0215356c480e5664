"""The pages that the engine is handed, each read from a file in the lecture format."""

from collections.abc import Callable, Mapping
from pathlib import Path

from svmviz.engine.lesson import Lesson
from svmviz.engine.pages import Page, PageReader, Step, read_heading
from svmviz.model.limits import InputError

LECTURE = "lecture"  # the page of a lecturer's own file


class Course:
    """Pages in their order. Each is read when it is first asked for, and a lecture again when it changes."""

    def __init__(
        self, files: Mapping[str, Path], find_lesson: Callable[[str], Lesson], lecture: Path | None = None
    ) -> None:
        self._files, self._find_lesson, self.lecture = files, find_lesson, lecture
        headings = {name: read_heading(path) for name, path in files.items()}
        self.order = sorted(files, key=lambda name: (headings[name].order, name))
        self.home = self.order[0]
        self._titles = {name: headings[name].title for name in self.order}
        self._pages: dict[str, Page] = {}
        self.lecture_files = [lecture] if lecture else []  # and those that it names
        self._read_at: object = None

    @property
    def titles(self) -> dict[str, str]:
        """Each page's name, which is also its address, and its title."""
        return self._titles | ({LECTURE: "Lecture"} if self.lecture else {})

    @property
    def revision(self) -> tuple[int, ...]:
        """Changes whenever the lecture, or a file that it names, is saved."""
        return tuple(_changed_at(path) for path in self.lecture_files)

    def page(self, name: str) -> Page:
        """The page of that name. A lecture with a mistake raises InputError."""
        if name == LECTURE and self.lecture:
            return self._lecture_page(self.lecture)
        if name not in self._files:
            raise InputError("There is no such page.")
        if name not in self._pages:
            self._pages[name] = PageReader(self._files[name], self.page, self._find_lesson(name)).read(name)
        return self._pages[name]

    def neighbour(self, page: Page, step: Step, offset: int) -> tuple[str, str] | None:
        """The page and the step that come just before (−1) or after (+1), through the whole course."""
        i = page.steps.index(step) + offset
        if 0 <= i < len(page.steps):
            return page.name, page.steps[i].name
        k = self.order.index(page.name) + offset if page.name in self.order else -1
        if 0 <= k < len(self.order):
            return self.order[k], "first" if offset > 0 else "last"
        return None

    def _lecture_page(self, path: Path) -> Page:
        if self._read_at != (revision := self.revision):
            reader = PageReader(path, self._linked_page, self.page(self.home).steps[0].lesson)
            try:
                self._pages[LECTURE] = reader.read(LECTURE, is_own=True)
            finally:
                self.lecture_files = reader.files
            self._read_at = revision
        return self._pages[LECTURE]

    def _linked_page(self, name: str) -> Page:
        """The page that a link's last word names. Any other word is the end of a server's sub-path."""
        if name == LECTURE:
            raise InputError("This is a link to a lecture. Use the block that “Add to my lecture” gives.")
        return self.page(name if name in self._files else self.home)


def _changed_at(path: Path) -> int:
    try:
        return path.stat().st_mtime_ns
    except OSError:  # an editor may remove a file for a moment, to save it
        return 0
