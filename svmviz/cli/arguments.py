"""The commands and their flags."""

import argparse
from collections.abc import Sequence
from typing import NoReturn

MODEL_FLAGS = ("form", "C", "lam", "nu", "offset", "kernel", "gamma", "degree", "coef0")

_FILE = "a scene (.json), a link, an exported SVG or PNG, or a table of points; - reads standard input"
_COMMANDS = {
    "serve": "Serve the app. This is what `svmviz [FILE]` does.",
    "solve": "Print the KKT table and the gap.",
    "export": "Write a figure, a worked solution, the KKT table or the scene.",
    "link": "Print the link that opens the scene.",
}
_EXPORT_EXAMPLES = """examples:
  svmviz export scene.json -o svm.pdf --size column --show alphas w
  svmviz export moons.csv --kernel rbf --gamma 2 --panel C 0.1 1 100 -o panel.svg
  svmviz export scene.json -o sheet.tex --homework"""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}. See {self.prog} --help.\n")


def parse(argv: Sequence[str]) -> argparse.Namespace:
    """The command and its flags. With no command, it is `serve`."""
    command, rest = (argv[0], argv[1:]) if argv and argv[0] in _COMMANDS else ("serve", argv)
    others = "\n".join(f"  svmviz {name + ' FILE':13}{text}" for name, text in list(_COMMANDS.items())[1:])
    parser = _Parser(
        prog="svmviz" if command == "serve" else f"svmviz {command}",
        description="See SVM duality. With no command, serve the app."
        if command == "serve"
        else _COMMANDS[command],
        epilog={"serve": f"commands, each with its own --help:\n{others}", "export": _EXPORT_EXAMPLES}.get(
            command
        ),
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.set_defaults(command=command)
    parser.add_argument("file", metavar="FILE", nargs="?" if command == "serve" else None, help=_FILE)
    {"serve": _serve, "solve": _solve, "export": _export, "link": _link}[command](parser)
    _model(parser)
    _table(parser)
    return parser.parse_args(rest)


def _serve(parser: _Parser) -> None:
    parser.add_argument("--port", type=int, metavar="N", help="default: 8501, or the next that is free")
    parser.add_argument(
        "--host", metavar="H", default="127.0.0.1", help="default: 127.0.0.1; 0.0.0.0 serves a room"
    )
    parser.add_argument("--base-path", metavar="P", default="", help="serve under /P, behind a proxy")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")


def _solve(parser: _Parser) -> None:
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def _link(parser: _Parser) -> None:
    parser.add_argument("--base", metavar="URL", help="the server and page; default: http://127.0.0.1:8501/")


def _export(parser: _Parser) -> None:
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


def _model(parser: _Parser) -> None:
    add = parser.add_argument_group(
        "the model, over the file's own (a table's is linear with C = 1)"
    ).add_argument
    add("--form", choices=("hard", "C", "lambda", "nu"), help="--C, --lam or --nu alone chooses its form")
    add("--C", type=float, metavar="X", help="the cost of slack")
    add("--lam", type=float, metavar="X", help="lambda, the weight of the norm")
    add("--nu", type=float, metavar="X", help="nu, in (0, 1]")
    add("--kernel", choices=("linear", "poly", "rbf", "laplace"))
    add("--gamma", type=float, metavar="X", help="for poly, rbf and laplace; default: 1")
    add("--degree", type=int, metavar="N", help="for poly; default: 2")
    add("--coef0", type=float, metavar="X", help="for poly; default: 1")
    add("--offset", action=argparse.BooleanOptionalAction, help="with or without b")


def _table(parser: _Parser) -> None:
    add = parser.add_argument_group("choosing from a table").add_argument
    add("--columns", nargs=2, metavar=("A", "B"), help="the coordinates, by name or by number from 1")
    add("--label", metavar="L", help="the column of classes")
    add("--classes", nargs=2, metavar=("POSITIVE", "NEGATIVE"), help="NEGATIVE may be: rest")
    add("--decimal", choices=("point", "comma"), help="decides numbers such as 1,234")
    add("--standardise", action="store_true", help="give both coordinates mean 0 and deviation 1")
    add("--sample", action="store_true", help="take a seeded sample of 10,000 points from more")
