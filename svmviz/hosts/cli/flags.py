"""FILE, and the flags that every command with a scene shares."""

import argparse
from collections.abc import Sequence
from itertools import takewhile

from svmviz.model.forms import FORMS
from svmviz.model.parameters import PARAMETERS

# Each is the keyword of `Model.changed` that has its name. The model checks the values.
MODEL_FLAGS = ("form", "kernel", "map", "loss", "offset", "class_weights", *PARAMETERS)
# Each is the field of a table's `Selection` that has its name.
CHOICE_FLAGS = ("columns", "label", "classes", "standardise", "sample", "decimal", "weights")

_FILE = "a scene (.json), a link, an exported SVG or PNG, or a table of points; - reads standard input"
_OFFSETS = {"free": True, "penalised": "penalised", "penalized": "penalised"}


def add_scene_flags(parser: argparse.ArgumentParser, needs_file: bool = True) -> None:
    """What `source.scene_from` reads."""
    parser.add_argument("file", metavar="FILE", nargs=None if needs_file else "?", help=_FILE)
    _model(parser)
    _table(parser)
    _test_points(parser)


def files_read(args: argparse.Namespace) -> list[str]:
    """The files that the flags name as input."""
    return [name for name in (args.file, args.label_file, args.test, args.test_label_file) if name]


def unambiguous(words: Sequence[str]) -> list[str]:
    """The words, so that a FILE after --offset or after --columns A B is not taken for one more value."""
    words = list(words)
    if "--columns" in words:
        at = words.index("--columns")
        files = list(takewhile(_is_no_flag, words[at + 1 :]))[2:]
        words[at : at + 3 + len(files)] = [*files, *words[at : at + 3]]
    following = [*words[1:], ""]
    return [
        "--offset=free" if word == "--offset" and value not in _OFFSETS else word
        for word, value in zip(words, following, strict=False)
    ]


def _is_no_flag(word: str) -> bool:
    return word == "-" or not word.startswith("-")


def _model(parser: argparse.ArgumentParser) -> None:
    about = "These override the file's own; a table's is linear with C = 1. Fractions such as 2/9 are exact."
    add = parser.add_argument_group("the model", about).add_argument
    add("--form", choices=FORMS, help="a form's parameter alone chooses it too")
    add("--kernel", metavar="K", help="linear, poly, rbf, laplace, or features, which --map implies")
    for name in PARAMETERS:
        forms = " or ".join(form for form, definition in FORMS.items() if name in definition.parameters)
        add(f"--{name}", metavar="X", help=f"of the form {forms}" if forms else "of the kernel")
    add("--map", metavar="FEATURES", help='such as "x1^2, sqrt(2)*x1*x2, x2^2"; on a line the variable is x')
    add("--loss", metavar="L", help="hinge, or squared for squared slack")
    add("--offset", type=_offset, metavar="[penalised]", help="with b, free or counted in the norm")
    add("--no-offset", dest="offset", action="store_const", const=False, help="without b")
    add("--class-weights", nargs=2, metavar=("POSITIVE", "NEGATIVE"), help="a factor on each class's slack")


def _offset(word: str) -> object:
    return _OFFSETS.get(word, word)


def _table(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("choosing from a table").add_argument
    columns = (
        "two coordinates, or one on a line, or a regression's input and target; by name or number from 1"
    )
    add("--columns", nargs="+", metavar=("A", "B"), help=columns)
    add("--label", metavar="L", help="the column of classes, or a regression's target")
    add("--label-file", metavar="FILE", help="the labels, where they have a file of their own")
    add("--classes", nargs=2, metavar=("POSITIVE", "NEGATIVE"), help="NEGATIVE may be: rest")
    add("--weights", metavar="W", help="the column of each point's weight")
    add("--decimal", choices=("point", "comma"), help="decides numbers such as 1,234")
    add("--encoding", metavar="NAME", help="such as cp1251; default: Unicode or Windows-1252")
    add("--standardise", action="store_true", help="give each coordinate mean 0 and deviation 1")
    add("--sample", action="store_true", help="take a seeded sample of 10,000 points from more")


def _test_points(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("test points, which are judged and never fitted")
    either = group.add_mutually_exclusive_group().add_argument
    either("--test", metavar="FILE", help="a table with the same columns and classes, or a scene")
    either("--hold-out", metavar="SHARE", help="this share of the points, such as 0.3")
    group.add_argument("--test-label-file", metavar="FILE", help="the labels of --test")
    group.add_argument("--split-seed", type=int, metavar="N", help="of --hold-out; default: 0")
