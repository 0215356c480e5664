"""Each page's first frame, from the site's own engine, for a visitor to read while that loads."""

from typing import Any

from svmviz.engine.course import Course
from svmviz.engine.exporting import plots
from svmviz.engine.protocol import Request
from svmviz.engine.screen import Screen
from svmviz.hosts.site.engine import Engine
from svmviz.model.limits import InputError

# The stage in a window of 1280 × 720, less a legend. The browser fits the picture to the room that it has.
WIDTH, WIDTH_BESIDE_PROSE, HEIGHT, LEGEND = 850, 530, 625, 50


def first_frames(engine: Engine, course: Course) -> dict[str, dict[str, Any]]:
    """The reply for each page. It also proves that the site works, before anyone is sent there."""
    requests = [Request(0, name, sizes=_sizes(course, name)) for name in course.titles]
    replies = dict(zip(course.titles, engine.ask(requests), strict=True))
    for name, reply in replies.items():
        if errors := [words for look, words in reply["messages"] if look == "error"]:
            raise InputError(f"The page “{name}” would not work in a browser. {' '.join(errors)}")
    return replies


def _sizes(course: Course, name: str) -> dict[str, tuple[float, float]]:
    step = course.page(name).steps[0]
    stage = list(plots(step.lesson.frame(step.start, Screen(hides_answer=step.start.hidden)).stage))
    width = WIDTH_BESIDE_PROSE if step.name else WIDTH
    return {plot.key: (width, HEIGHT // len(stage) - LEGEND) for plot in stage}
