"""A solution as text for a terminal."""

import numpy as np

from svmviz.explain import readings, remarks, table
from svmviz.explain.judging import LeaveOneOut
from svmviz.model.text import in_notation, number, plain, plural
from svmviz.solver import Solution

_OPTIMUM_DIGITS = 10


def report(solution: Solution, left_out: LeaveOneOut | None = None) -> str:
    """The KKT table, the objectives, the coefficients, and what is worth remarking."""
    notes = [
        *(f"{name:8}{text}" for name, text in _objectives(solution).items()),
        *readings.coefficients(solution),
        *remarks.remarks(solution, beside_picture=False),
        *_on_test_points(solution),
        *(_on_leaving_out(left_out) if left_out else ()),
    ]
    notation = solution.scene.display.notation
    return "\n".join([*_kkt_table(solution), "", *(plain(in_notation(note, notation)) for note in notes)])


def _kkt_table(solution: Solution) -> list[str]:
    """Columns aligned to the right, but for the last, which names the case."""
    scene = solution.scene
    labels = [table.header(scene), *table.rows(solution, range(scene.n))]
    rows = [[plain(cell) for cell in row] for row in labels]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join([*map(str.rjust, row[:-1], widths), row[-1]]) for row in rows]


def _objectives(solution: Solution) -> dict[str, str]:
    facts: dict[str, str] = {"status": solution.status}
    for name, reading in readings.objectives(solution).items():
        facts[name] = "  ".join(filter(None, reading))
    if solution.optimum and solution.certified:
        facts["optimum"] = number(solution.optimum.objective, _OPTIMUM_DIGITS)
    return facts


def _on_test_points(solution: Solution) -> list[str]:
    if (wrong := solution.test_mistakes) is None:
        return []
    return [
        f"Test: {plural(int(wrong.sum()), 'error')} among {plural(len(wrong), 'point')}{_numbers(wrong)}."
    ]


def _on_leaving_out(run: LeaveOneOut) -> list[str]:
    unknown = np.isnan(run.losses)
    known, sentences = run.losses[~unknown], []
    if known.size and run.scene.model.is_classifier:
        errors = f"{plural(int(known.sum()), 'error')} among {plural(known.size, 'point')}"
        sentences.append(f"Leave-one-out: {errors}{_numbers(run.losses == 1)}.")
    elif known.size:
        sentences.append(f"Leave-one-out: the mean squared error is {number(float(known.mean()))}.")
    if run.bound is not None:
        sentences.append(f"The errors cannot be more than the support vectors, which are {run.bound:,}.")
    if unknown.any():
        points = plural(int(unknown.sum()), "point")
        sentences.append(f"For {points}{_numbers(unknown)}, the others have no proved optimum to judge by.")
    return sentences


def _numbers(chosen: np.ndarray) -> str:
    """The numbers of the chosen points, in brackets."""
    return f" ({', '.join(str(i + 1) for i in np.flatnonzero(chosen))})" if chosen.any() else ""
