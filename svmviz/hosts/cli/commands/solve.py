"""Print the KKT table and the gap."""

import io
import json
import sys
from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from svmviz.hosts.cli.flags import add_scene_flags
from svmviz.model.text import in_notation, number, plain

if TYPE_CHECKING:
    from svmviz.solver import Solution


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    add_scene_flags(parser)


def run(args: Namespace) -> None:
    from svmviz import solver
    from svmviz.hosts.cli.source import scene_from

    solution = solver.solve(scene_from(args))
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # a pipe on Windows has no α
    print(json.dumps(solution.to_dict()) if args.json else _report(solution))


def _report(solution: "Solution") -> str:
    from svmviz.explain import readings, remarks, table

    scene, notation = solution.scene, solution.scene.display.notation
    rows = [[plain(cell) for cell in row] for row in (table.HEADER, *table.rows(solution, range(scene.n)))]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["  ".join([*map(str.rjust, row[:-1], widths), row[-1]]) for row in rows]
    facts: dict[str, str] = {"status": solution.status}
    facts |= {
        name: "  ".join(filter(None, reading)) for name, reading in readings.objectives(solution).items()
    }
    if solution.optimum and solution.certified:
        facts["optimum"] = number(solution.optimum.objective, 10)
    notes = [f"{name:8}{text}" for name, text in facts.items()]
    notes += [*readings.coefficients(solution), *remarks.remarks(solution)]
    return "\n".join([*lines, "", *(plain(in_notation(note, notation)) for note in notes)])
