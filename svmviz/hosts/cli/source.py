"""From FILE and the flags to a scene. What reads a table is imported only for a table."""

import sys
from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from svmviz.hosts.cli.flags import CHOICE_FLAGS
from svmviz.hosts.cli.overriding import with_flags
from svmviz.io import links
from svmviz.io.files import read_file
from svmviz.model.limits import MAX_FILE_BYTES, InputError
from svmviz.model.scene import Scene
from svmviz.model.text import typed_number

if TYPE_CHECKING:
    from svmviz.hosts.cli.choosing import Training
    from svmviz.io.tables import Table


def scene_from(args: Namespace) -> Scene:
    """The file's scene, under the flags' model and with their test points."""
    content = _read(args.file, args.label_file, args.encoding)
    if not isinstance(content, Scene):
        from svmviz.hosts.cli.choosing import from_table

        imported = from_table(content, args)
        return _with_test_points(imported.scene, args, (content, imported))
    chooses = any(getattr(args, name) not in (None, False) for name in CHOICE_FLAGS)
    if args.standardise or args.weights or (chooses and not args.test):
        raise InputError("The flags that choose from a table do not apply: the file is a scene.")
    return _with_test_points(with_flags(content, args), args)


def _with_test_points(scene: Scene, args: Namespace, training: "Training | None" = None) -> Scene:
    if args.test_label_file and not args.test:
        raise InputError("--test-label-file goes with --test FILE.")
    if args.split_seed is not None and not args.hold_out:
        raise InputError("--split-seed goes with --hold-out SHARE.")
    if args.hold_out:
        from svmviz.explain.judging import hold_out

        return hold_out(scene, typed_number(args.hold_out), args.split_seed or 0)
    if args.test:
        from svmviz.hosts.cli.choosing import tested_on

        return tested_on(scene, _read(args.test, args.test_label_file, args.encoding), args, training)
    return scene


def _read(name: str, label_file: str | None, encoding: str | None) -> "Scene | Table":
    if label_file:
        from svmviz.io.tables import read_with_labels

        return read_with_labels((_bytes(name), name), (_bytes(label_file), label_file), encoding)
    return links.from_link(name) if links.is_link(name) else read_file(_bytes(name), name, encoding)


def _bytes(name: str) -> bytes:
    """Just enough of a file to know if it is past the limit."""
    try:
        if name == "-":
            return sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
        with Path(name).open("rb") as file:
            return file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read {name[:200]}: {error.strerror}.") from None
