"""Serve a Markdown file as a lesson with live pictures, or write its handout.

examples:
  svmviz lecture week5.md
  svmviz lecture week5.md -o handout.tex
"""

import re
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from svmviz.hosts.cli import output
from svmviz.hosts.cli.commands.serve import add_server_flags, serve
from svmviz.model.limits import InputError

if TYPE_CHECKING:
    from svmviz.engine.course import Course

_FIGURE_FORMATS = {".tex": "pdf", ".md": "svg"}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE.md", help="the lecture; saving it redraws the page")
    parser.add_argument(
        "-o", "--output", metavar="OUT", help="write a handout (.tex or .md), with its figures beside it"
    )
    add_server_flags(parser)


def run(args: Namespace) -> None:
    from svmviz.engine.course import LECTURE
    from svmviz.hosts.course import course

    path = Path(args.file).absolute()
    course(path).page(LECTURE)  # a mistake is told before anything starts
    if args.output:
        _write_handout(course(path), Path(args.output))
    else:
        serve(args, lecture=path)


def _write_handout(course: "Course", target: Path) -> None:
    from svmviz.engine.course import LECTURE
    from svmviz.engine.printing import lecture_files

    if (extension := target.suffix.lower()) not in _FIGURE_FORMATS:
        raise InputError("OUT must end in .tex or .md.")
    output.protect(target, course.lecture_files)
    stem = re.sub(r"[^A-Za-z0-9-]+", "-", target.stem)  # which both formats can name without quoting
    text, figures = lecture_files(
        course.page(LECTURE), extension[1:], f"{stem}-{{}}.{_FIGURE_FORMATS[extension]}"
    )
    files = {target.with_name(name): data for name, data in figures.items()} | {target: text.encode()}
    for path in files:
        output.protect(path, course.lecture_files)
    for path, data in files.items():
        output.write(path, data)
