"""The `svmviz` command. Parsing imports nothing heavy, so that `--help` is instant."""

import atexit
import gc
import io
import sys
from collections.abc import Sequence

from svmviz.hosts.cli.arguments import parse
from svmviz.hosts.cli.output import note
from svmviz.model.limits import InputError

OBJECTS_BETWEEN_COLLECTIONS = 300_000  # more than the libraries make as they load, which leaves no garbage


def main(argv: Sequence[str] | None = None) -> None:
    """Run one command, by default the process's own. Bad input exits with 2 and one message."""
    if argv is None:
        _set_up_process()
    args = parse(sys.argv[1:] if argv is None else argv)
    try:
        args.run(args)
    except InputError as error:
        note(error)
        sys.exit(2)
    except BrokenPipeError:  # as under `svmviz solve FILE | head`
        sys.stdout = None
    except KeyboardInterrupt:
        sys.exit(130)


def _set_up_process() -> None:
    """Looking for garbage among the libraries' objects would take a fifth of a short command's time."""
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # nor is it looked for on the way out
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # a pipe on Windows has no α
