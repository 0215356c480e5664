"""Write a figure, a worked solution, the KKT table or the scene.

examples:
  svmviz export scene.json -o svm.pdf --size column --show alphas w
  svmviz export moons.csv --kernel rbf --gamma 2 --panel C 0.1 1 100 -o panel.svg
  svmviz export scene.json -o sheet.tex --homework
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from svmviz.hosts.cli.flags import add_scene_flags
from svmviz.model.limits import InputError
from svmviz.model.text import typed_number

if TYPE_CHECKING:
    from svmviz.model.scene import Scene

_DOCUMENTS = ("tex", "md", "csv", "json")


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    kinds = "a figure (.svg .pdf .png .tikz .html), a solution (.tex .md .csv) or the scene (.json)"
    add("-o", "--output", metavar="OUT", required=True, help=kinds)
    add("--size", choices=("column", "page", "slide"), default="page", help="of a figure; default: page")
    add("--grey", action="store_true", help="greyscale, with the three cases still distinct")
    add("--panel", nargs="+", metavar=("NAME", "VALUE"), help="side by side at values of C, lam, nu or gamma")
    overlays = ("size", "numbers", "alphas", "slack", "w", "width")
    add("--show", nargs="*", choices=overlays, metavar="WHAT", help=f"overlays, from: {' '.join(overlays)}")
    add("--hide-answer", action="store_true", default=None, help="draw the points alone")
    add("--title", help="printed above the figure or the solution")
    add("--notation", choices=("w", "beta"), help="w and b, or beta and beta_0")
    add("--homework", action="store_true", help="leave the answers out of .tex or .md")
    add_scene_flags(parser)


def run(args: Namespace) -> None:
    from svmviz.hosts.cli.source import scene_from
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


def _contents(scene: "Scene", extension: Any, args: Namespace) -> bytes:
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
