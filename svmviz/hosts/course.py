"""The course that every host hands to the engine: each pages/NAME.md, drawn by svmviz/lessons/NAME/.

Importing this does not load the engine, so that a server can send its page while that loads.
"""

from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from svmviz.engine.course import Course
    from svmviz.engine.lesson import Lesson

_PACKAGE = Path(__file__).parents[1]
# A wheel carries app.py, pages/ and .streamlit/ inside the package; a checkout has them beside it.
APP_ROOT = _PACKAGE / "_app" if (_PACKAGE / "_app").is_dir() else _PACKAGE.parent
PAGES = {path.stem: path for path in (APP_ROOT / "pages").glob("*.md")}
HOME = "playground"  # the first page


@cache
def course(lecture: Path | None = None) -> "Course":
    """The built-in pages, and the lecturer's own file as the page "lecture"."""
    from svmviz.engine.course import Course

    return Course(PAGES, lesson, lecture)


def lesson(name: str) -> "Lesson":
    """The one that draws the page of that name."""
    return import_module(f"svmviz.lessons.{name}").LESSON
