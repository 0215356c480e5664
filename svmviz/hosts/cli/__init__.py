"""The `svmviz` command. Parsing imports nothing heavy, so that `--help` is instant."""

import sys
from collections.abc import Sequence

from svmviz.hosts.cli.arguments import parse
from svmviz.model.limits import InputError


def main(argv: Sequence[str] | None = None) -> None:
    """Run one command. Bad input exits with 2 and one message."""
    args = parse(sys.argv[1:] if argv is None else argv)
    try:
        args.run(args)
    except InputError as error:
        print(f"svmviz: {error}", file=sys.stderr)
        sys.exit(2)
    except BrokenPipeError:  # as under `svmviz solve FILE | head`
        sys.stdout = None
    except KeyboardInterrupt:
        sys.exit(130)
