"""Print the KKT table and the gap."""

import json
import math
import sys
from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from svmviz.hosts.cli.flags import add_scene_flags

if TYPE_CHECKING:
    from svmviz.explain.judging import LeaveOneOut


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--json", action="store_true", help="print the result as JSON")
    add("--leave-one-out", action="store_true", help="also judge each point by the model of all the others")
    add_scene_flags(parser)


def run(args: Namespace) -> None:
    from svmviz.explain.judging import LeaveOneOut
    from svmviz.hosts.cli.report import report
    from svmviz.hosts.cli.source import scene_from
    from svmviz.solver import solve

    solution = solve(scene_from(args))
    left_out = _finished(LeaveOneOut(solution)) if args.leave_one_out else None
    if not args.json:
        print(report(solution, left_out))
    elif left_out:
        print(json.dumps(solution.to_dict() | {"leave_one_out": _verdicts(left_out)}))
    else:
        print(json.dumps(solution.to_dict()))


def _finished(run: "LeaveOneOut") -> "LeaveOneOut":
    """All its fits, counted on a terminal while they take long."""
    while not run.advance(seconds=1).is_finished:
        if sys.stderr.isatty():
            print(f"{run.done} of {run.total} fits", end="\r", file=sys.stderr, flush=True)
    return run


def _verdicts(run: "LeaveOneOut") -> list[bool | None] | list[float | None]:
    """Whether each point is an error, or in regression its squared error."""
    if run.scene.model.is_classifier:
        return run.errors
    return [None if math.isnan(loss) else loss for loss in run.losses.tolist()]
