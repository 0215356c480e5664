"""A page as a handout: each step's words, and the plots that it starts with."""

from svmviz.engine.exporting import plots
from svmviz.engine.pace import Pace
from svmviz.engine.pages import Page, Step
from svmviz.engine.screen import Screen
from svmviz.figure.marks import Figure
from svmviz.io.export import Style, render
from svmviz.io.handout import Part, handout


def lecture_files(page: Page, extension: str, figure_name: str) -> tuple[str, dict[str, bytes]]:
    """The document's text, and its figures by name. `figure_name` has {} for each one's number."""
    parts, files = [], dict[str, bytes]()
    for step in page.steps:
        figures = _figures(step) if step.section.block else []
        style = Style("page" if len(figures) == 1 else "column")
        names = [figure_name.format(len(files) + k + 1) for k in range(len(figures))]
        for name, figure in zip(names, figures, strict=True):
            files[name] = render([figure], name.rpartition(".")[2], style)
        parts.append(Part(step.section, names, step.start.switches.notation))
    return handout(page.title, parts, extension), files


def _figures(step: Step) -> list[Figure]:
    state = step.start
    frame = step.lesson.frame(state, Screen(pace=Pace(defers_values=True), hides_answer=state.hidden))
    return [plot.figure.in_notation(state.switches.notation) for plot in plots(frame.stage)]
