"""Write the app as static files, for any web server.

The engine then runs in each visitor's browser. Building needs Node.js, with npm. The first build fetches
about 20 MB through your own npm and pip settings, and keeps it for the next.
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("-o", "--output", type=Path, metavar="DIR", required=True, help="a new folder, or an earlier site")
    add("--lecture", type=Path, metavar="FILE.md", help="your own lecture, shown at /lecture/")


def run(args: Namespace) -> None:
    import shlex

    from svmviz.hosts.site.building import build

    build(args.output, args.lecture and args.lecture.absolute(), lambda words: print(words, flush=True))
    print(f"Wrote {args.output}. To try it: python -m http.server -d {shlex.quote(str(args.output))}")
