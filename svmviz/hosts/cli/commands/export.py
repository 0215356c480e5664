"""Write a figure, an animation, a worked solution, the KKT table or the scene.

examples:
  svmviz export scene.json -o svm.pdf --size column --show alphas w
  svmviz export moons.csv --kernel rbf --gamma 2 --panel C 0.1 1 100 -o panel.svg
  svmviz export scene.json -o sweep.gif --sweep C 0.1 100
  svmviz export scene.json -o sheet.tex --homework
  svmviz export scenes/*.json -o "figures/{name}.pdf"
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from svmviz.hosts.cli.flags import add_scene_flags, files_read
from svmviz.hosts.cli.output import is_same_file, note, protect, write
from svmviz.model.limits import InputError

if TYPE_CHECKING:
    from svmviz.figure.marks import Figure
    from svmviz.model.scene import Scene
    from svmviz.solver import Solution

_STILLS = ("svg", "pdf", "png", "tikz", "html")
_ENDINGS = (*_STILLS, "gif", "tex", "md", "csv", "json")
_SUITS = {  # the endings that a flag has a meaning for
    "homework": ("tex", "md"),
    "panel": _STILLS,
    "sweep": ("gif", "pdf"),
    "with_scene": ("svg", "png"),
}
_NAME = "{name}"  # in OUT, stands for each FILE's name


def add_arguments(parser: ArgumentParser) -> None:
    add, either = parser.add_argument, parser.add_mutually_exclusive_group().add_argument
    kinds = "a figure (.svg .pdf .png .tikz .html .gif), a solution (.tex .md .csv) or the scene (.json)"
    add("-o", "--output", metavar="OUT", required=True, help=f"{kinds}; {_NAME} stands for FILE's name")
    add("--size", choices=("column", "page", "slide"), default="page", help="of a figure; default: page")
    add("--grey", action="store_true", help="greyscale, with the three cases still distinct")
    names = "C, lam, nu, gamma or epsilon"
    either("--panel", nargs="+", metavar=("NAME", "VALUE"), help=f"side by side at values of {names}")
    either("--sweep", nargs=3, metavar=("NAME", "FROM", "TO"), help="an animation, as .gif or a .pdf's pages")
    add("--frames", type=int, metavar="N", help="of an animation; default: 25")
    overlays = ("size", "numbers", "alphas", "slack", "w", "width")
    add("--show", nargs="*", choices=overlays, metavar="WHAT", help=f"overlays, from: {' '.join(overlays)}")
    add("--hide-answer", action="store_true", default=None, help="the points alone, in any format")
    add("--with-scene", action="store_true", help="an SVG or PNG carries its scene even if it hides a part")
    add("--title", help="printed above the figure or the solution")
    add("--notation", choices=("w", "beta"), help="w and b, or beta and beta_0")
    add("--homework", action="store_true", help="leave the answers out of .tex or .md")
    add_scene_flags(parser)
    add("more", nargs="*", metavar="FILE", help=f"more files, each written to its own {_NAME}")


def run(args: Namespace) -> None:
    ending, files = _ending(args), [args.file, *args.more]
    targets = _targets(args.output, files)
    for target, file in zip(targets, files, strict=True):
        is_own_scene = ending == "json" and is_same_file(target, file) and _is_scene(target)
        protect(
            target, [name for name in (*files_read(args), *args.more) if not (is_own_scene and name == file)]
        )
    for target, file in zip(targets, files, strict=True):
        try:
            write(target, _contents(_scene(args, file), ending, args, target))
        except InputError as error:
            raise InputError(f"{file[:200]}: {error}" if args.more else str(error)) from None


def _ending(args: Namespace) -> str:
    """What OUT asks for. A flag that would do nothing there is a mistake, and is refused."""
    ending = Path(args.output).suffix.lower().removeprefix(".")
    if ending not in _ENDINGS:
        raise InputError(f"OUT must end in one of: .{', .'.join(_ENDINGS)}.")
    for flag, endings in _SUITS.items():
        if getattr(args, flag) and ending not in endings:
            raise InputError(f"--{flag.replace('_', '-')} is for .{', .'.join(endings)}, not for .{ending}.")
    if not args.sweep and (ending == "gif" or args.frames is not None):
        raise InputError("An animation needs a parameter and its ends, such as: --sweep C 0.1 100.")
    return ending


def _targets(pattern: str, files: list[str]) -> list[Path]:
    if len(files) > 1 and _NAME not in pattern:
        raise InputError(f'With several files, OUT must hold {_NAME}, such as: -o "figures/{_NAME}.pdf".')
    sources: dict[Path, str] = {}
    for file in files:
        target = Path(pattern.replace(_NAME, Path(file).stem))
        if target in sources:
            raise InputError(f"{sources[target]} and {file} would both be written to {target}.")
        sources[target] = file
    return list(sources)


def _is_scene(path: Path) -> bool:
    """A scene may be written over itself, as that loses nothing. A table in JSON may not."""
    from svmviz.model.scene import Scene

    try:
        Scene.from_json(path.read_bytes())
    except (InputError, OSError):
        return False
    return True


def _scene(args: Namespace, file: str) -> "Scene":
    from svmviz.hosts.cli.source import scene_from

    scene = scene_from(Namespace(**vars(args) | {"file": file}))
    shown = {
        "overlays": args.show,
        "hide_answer": args.hide_answer,
        "title": args.title,
        "notation": args.notation,
    }
    return scene.with_display(**{name: value for name, value in shown.items() if value is not None})


def _contents(scene: "Scene", ending: str, args: Namespace, target: Path) -> bytes:
    from svmviz.io.export import Style, animate, render, table_csv, worked
    from svmviz.solver import solve

    def warn(words: str) -> None:
        note(f"{target}: {words}")

    style = Style(args.size, args.grey, args.with_scene)
    match ending:
        case "json":
            return scene.to_json().encode()
        case "csv":
            return table_csv(_shown(scene))
        case "tex" | "md":
            answers = not (args.homework or scene.display.hide_answer)
            return worked(solve(scene) if answers else _shown(scene), ending, answers).encode()
    if args.sweep:
        return animate(_figures(scene, args), ending, style, warn)
    return render(_figures(scene, args), ending, style, scene, warn)


def _figures(scene: "Scene", args: Namespace) -> list["Figure"]:
    from svmviz.figure.plane import svm_figure
    from svmviz.figure.series import FRAMES, Series
    from svmviz.model.text import typed_number

    def draw(each: "Scene") -> tuple["Figure", str]:
        solution = _shown(each)
        return svm_figure(solution).in_notation(each.display.notation), solution.status

    if args.panel:
        name, *values = args.panel
        return Series.side_by_side(scene, name, list(map(typed_number, values))).figures(scene, draw)
    if args.sweep:
        name, first, last = args.sweep
        frames = FRAMES if args.frames is None else args.frames
        return Series.sweep(scene, name, typed_number(first), typed_number(last), frames).figures(scene, draw)
    return [draw(scene)[0]]


def _shown(scene: "Scene") -> "Solution":
    """The proved solution, which needs no cvxpy. A hidden one is not even computed."""
    from svmviz.solver import Solution, certify

    return Solution(scene, "hidden") if scene.display.hide_answer else certify(scene)
