"""FILE, and the flags that every command with a scene shares."""

import argparse

MODEL_FLAGS = ("form", "C", "lam", "nu", "offset", "kernel", "gamma", "degree", "coef0")

_FILE = "a scene (.json), a link, an exported SVG or PNG, or a table of points; - reads standard input"


def add_scene_flags(parser: argparse.ArgumentParser, needs_file: bool = True) -> None:
    """What `source.scene_from` reads."""
    parser.add_argument("file", metavar="FILE", nargs=None if needs_file else "?", help=_FILE)
    _model(parser)
    _table(parser)


def _model(parser: argparse.ArgumentParser) -> None:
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


def _table(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("choosing from a table").add_argument
    add("--columns", nargs=2, metavar=("A", "B"), help="the coordinates, by name or by number from 1")
    add("--label", metavar="L", help="the column of classes")
    add("--classes", nargs=2, metavar=("POSITIVE", "NEGATIVE"), help="NEGATIVE may be: rest")
    add("--decimal", choices=("point", "comma"), help="decides numbers such as 1,234")
    add("--standardise", action="store_true", help="give both coordinates mean 0 and deviation 1")
    add("--sample", action="store_true", help="take a seeded sample of 10,000 points from more")
