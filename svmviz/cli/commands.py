"""What each command does. Each imports only what it needs."""

import io
import json
import sys
from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from svmviz.cli.source import scene_from, with_flags
from svmviz.io import links
from svmviz.limits import InputError
from svmviz.presets import THREE_CASES
from svmviz.scene import Scene
from svmviz.text import in_notation, number, plain, typed_number

if TYPE_CHECKING:
    from svmviz.solver import Solution

_DOCUMENTS = ("tex", "md", "csv", "json")


def serve(args: Namespace) -> None:
    scene = scene_from(args) if args.file else with_flags(THREE_CASES, args)
    from svmviz.ui.launch import launch

    launch(None if scene == THREE_CASES else scene, args.host, args.port, args.base_path, not args.no_browser)


def link(args: Namespace) -> None:
    print(links.to_link(scene_from(args), args.base or links.DEFAULT_BASE))


def solve(args: Namespace) -> None:
    scene = scene_from(args)
    from svmviz import solver

    solution = solver.solve(scene)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # a pipe on Windows has no α
    print(json.dumps(solution.to_dict()) if args.json else _report(solution))


def _report(solution: "Solution") -> str:
    from svmviz.analysis import readings, remarks, table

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


def export(args: Namespace) -> None:
    from svmviz.io.export import FIGURE_FORMATS

    output = Path(args.output)
    extension = output.suffix.lower().removeprefix(".")
    if extension not in (*FIGURE_FORMATS, *_DOCUMENTS):
        raise InputError(f"OUT must end in one of: .{', .'.join([*FIGURE_FORMATS, *_DOCUMENTS])}.")
    if args.homework and extension not in ("tex", "md"):
        raise InputError("--homework is for .tex and .md. For a figure, use --hide-answer.")
    if args.panel and extension not in FIGURE_FORMATS:
        raise InputError("--panel is for figures.")
    shown = {
        "overlays": args.show,
        "hide_answer": args.hide_answer,
        "title": args.title,
        "notation": args.notation,
    }
    scene = scene_from(args).with_display(
        **{name: value for name, value in shown.items() if value is not None}
    )
    data = _contents(scene, extension, args)
    try:
        if (
            output.exists()
            and Path(args.file[:1000]).exists()
            and output.samefile(args.file)
            and extension == "csv"
        ):
            raise InputError("OUT is the table that was read, and would replace it. Choose another name.")
        output.write_bytes(data)
    except OSError as error:
        raise InputError(f"Cannot write {output}: {error.strerror}.") from None


def _contents(scene: Scene, extension: Any, args: Namespace) -> bytes:
    from svmviz.figure.panel import panel
    from svmviz.figure.plane import svm_figure
    from svmviz.io.export import Style, render, table_csv, worked
    from svmviz.solver import solve

    if extension == "json":
        return scene.to_json().encode()
    if extension == "csv":
        return table_csv(solve(scene))
    if extension in ("tex", "md"):
        return worked(solve(scene), extension, answers=not args.homework).encode()
    if args.panel:
        figures = panel(solve, scene, args.panel[0], [typed_number(value) for value in args.panel[1:]])
    else:
        figures = [svm_figure(solve(scene))]
    figures = [figure.in_notation(scene.display.notation) for figure in figures]
    return render(figures, extension, Style(args.size, args.grey), scene)
