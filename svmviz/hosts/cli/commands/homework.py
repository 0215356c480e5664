"""Write seeded variants of an exercise, and their keys.

examples:
  svmviz homework scene.json --count 5 -o week5
  svmviz homework --kind predict --count 3 --seed 20 --format md -o week6

From a FILE, each variant has the same model and pattern of cases, small whole
numbers and another answer. From a --kind, they are the practice page's
exercises, numbered from the seed. It writes sheet-01.tex, key-01.tex and so on.
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from svmviz.hosts.cli import output
from svmviz.hosts.cli.flags import MODEL_FLAGS, add_scene_flags, files_read
from svmviz.model.limits import InputError, check_range

if TYPE_CHECKING:
    from svmviz.model.scene import Scene

MAX_COUNT, MAX_SEED = 99, 999_999_900

Papers = tuple[str, str]  # a sheet and its key


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("-o", "--output", metavar="DIR", type=Path, required=True, help="the folder to write to")
    add(
        "--kind",
        choices=("cases", "solve", "predict", "claims"),
        help="of practice exercise, in place of FILE",
    )
    add("--count", type=int, default=4, metavar="N", help=f"of variants, up to {MAX_COUNT}; default: 4")
    add("--seed", type=int, default=1, metavar="N", help="the same seed gives the same variants; default: 1")
    add("--format", choices=("tex", "md"), default="tex", help="LaTeX or Markdown; default: tex")
    add("--force", action="store_true", help="replace other sheets and keys that are in the folder")
    add_scene_flags(parser, needs_file=False)


def run(args: Namespace) -> None:
    if (args.file is None) == (args.kind is None):
        raise InputError("Give either a FILE or a --kind.")
    check_range("--count", args.count, 1, MAX_COUNT)
    check_range("--seed", args.seed, 1, MAX_SEED)
    files = {}
    for k, papers in enumerate(_from_kind(args) if args.kind else _from_file(args), 1):
        for name, text in zip(("sheet", "key"), papers, strict=True):
            files[args.output / f"{name}-{k:02}.{args.format}"] = text.encode()
    _write(files, args)
    print(f"Wrote {len(files)} files to {args.output}: a sheet and a key for each variant.")


def _from_file(args: Namespace) -> Iterator[Papers]:
    from svmviz.explain.lookalikes import lookalikes
    from svmviz.hosts.cli.source import scene_from
    from svmviz.io.worked import MAX_POINTS
    from svmviz.solver import certify

    scene = scene_from(args)
    if not 1 <= scene.n <= MAX_POINTS:
        raise InputError(f"An exercise takes from 1 to {MAX_POINTS} points, and this scene has {scene.n:,}.")
    variants = list(islice(lookalikes(certify(scene), args.seed), args.count))
    if len(variants) < args.count:
        raise InputError(
            f"Only {len(variants)} of {args.count} variants were found with this pattern of cases and tidy "
            "answers. Ask for fewer, try another seed, or use fewer points or rounder parameters."
        )
    for k, variant in enumerate(variants, 1):
        yield _worked(variant, f"{scene.display.title.strip()[:150] or 'Homework'}, variant {k}", args)


def _from_kind(args: Namespace) -> Iterator[Papers]:
    from svmviz.io.worked.document import to_latex, to_markdown
    from svmviz.lessons.practice import paper
    from svmviz.lessons.practice.exercises import exercise

    if any(getattr(args, name) is not None for name in MODEL_FLAGS):
        raise InputError("A practice exercise has its own model, so the model's flags need a FILE.")
    written = to_latex if args.format == "tex" else to_markdown
    for seed in range(args.seed, args.seed + args.count):
        task, title = exercise(args.kind, seed), f"Exercise {seed}"
        if task.is_typed:
            yield _worked(task.start.scene, title, args)
        else:
            yield written(title, [*paper.sheet(task)], "w"), written(f"{title}: key", [*paper.key(task)], "w")


def _worked(scene: "Scene", title: str, args: Namespace) -> Papers:
    from svmviz.io.worked import worked
    from svmviz.solver import Solution, solve

    sheet = Solution(scene.with_display(title=title), "hidden")
    key = solve(scene.with_display(title=f"{title}: key", hide_answer=False))
    return worked(sheet, args.format, answers=False), worked(key, args.format)


def _write(files: dict[Path, bytes], args: Namespace) -> None:
    """All of them or none. A key that is replaced may belong to a sheet that has been handed out."""
    try:
        for target, data in files.items():
            output.protect(target, files_read(args))
            if target.exists() and not args.force and target.read_bytes() != data:
                raise InputError(f"{target} exists already. Choose another folder, or add --force.")
        args.output.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot write to {args.output}: {error.strerror}.") from None
    for target, data in files.items():
        output.write(target, data)
