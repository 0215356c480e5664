"""Mark your own answer to a problem, or any part of one.

example:
  svmviz check scene.json --w=1/2,1/2 --b=-2 --alpha=1/4,0,1/4

Any optimal answer is right. A decimal counts as rounded to the digits typed.
Exits with 0 if the answer is right, 1 if it is wrong or there is no optimum,
and 2 for bad input or an answer that cannot be decided.
"""

import sys
from argparse import ArgumentParser, Namespace

from svmviz.hosts.cli.flags import add_scene_flags

_EXIT_CODES = {"right": 0, "rounded": 0, "wrong": 1, "no optimum": 1, "undecided": 2}


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument_group(
        "your answer", "Write = before a value that starts with a minus."
    ).add_argument
    add("--w", metavar="W1,W2", help="for the linear kernel, or in a typed map's coordinates")
    add("--b", metavar="B", help="in f(x) = <w, x> + b")
    add("--rho", metavar="R", help="in the nu and one-class forms")
    add("--alpha", metavar="A1,A2,...", help="one for each point, in the file's order")
    add("--support", metavar="I,J,...", help="the support vectors' numbers, from 1; or: none")
    add("--boundary", metavar="EQUATION", help='such as "x1 + x2 = 4", or in regression "t = 2x + 1"')
    add_scene_flags(parser)


def run(args: Namespace) -> None:
    from svmviz.explain.marking import NAMES, Answer, mark
    from svmviz.hosts.cli.source import scene_from
    from svmviz.model.text import in_notation, plain
    from svmviz.solver import certify

    scene = scene_from(args)
    answer = Answer.read(scene, {name: getattr(args, name) or "" for name in NAMES})
    marking = mark(certify(scene), answer)
    for sentence in (marking.headline, *marking.slips, *marking.faults, *marking.notes):
        print(plain(in_notation(sentence, scene.display.notation)).replace("_i", "ᵢ").replace("^2", "²"))
    if code := _EXIT_CODES[marking.verdict]:
        sys.exit(code)
