"""Worked solutions and homework sheets, in LaTeX or Markdown."""

from typing import Literal

from svmviz.model.limits import InputError
from svmviz.solver import Solution

MAX_POINTS = 20  # the dual of n points has n(n + 3)/2 terms


def worked(solution: Solution, format: Literal["tex", "md"], answers: bool = True) -> str:
    """The worked solution as a document. Without `answers`, or if they are hidden, the homework sheet.

    format: "tex" or "md".

    >>> Path("solution.tex").write_text(worked(svmviz.solve(scene), "tex"))
    """
    from svmviz.io.worked import answer, problem, programs  # here, so that a figure does not wait for them
    from svmviz.io.worked.document import to_latex, to_markdown

    scene = solution.scene
    if format not in ("tex", "md"):
        raise InputError("A worked solution's format must be tex or md.")
    if not 1 <= scene.n <= MAX_POINTS:
        raise InputError(
            f"A worked solution takes from 1 to {MAX_POINTS} points, and this scene has {scene.n:,}."
        )
    answers = answers and solution.shown.status != "hidden"
    title = problem.name(scene.display.title.strip()) or ("Worked solution" if answers else "Homework")
    blocks = list(problem.statement(scene))
    blocks += [*programs.sections(scene), *answer.sections(solution)] if answers else problem.tasks(scene)
    return (to_latex if format == "tex" else to_markdown)(title, blocks, scene.display.notation)
