"""From FILE and the flags to a scene."""

import sys
from argparse import Namespace
from pathlib import Path
from typing import Any

from svmviz.hosts.cli.flags import MODEL_FLAGS
from svmviz.io import links
from svmviz.io.files import read_file
from svmviz.io.tables import Selection, Table, TooManyPoints, to_scene
from svmviz.model.forms import SYMBOL
from svmviz.model.limits import MAX_FILE_BYTES, InputError
from svmviz.model.scene import Scene, implied_form


def scene_from(args: Namespace) -> Scene:
    """The file's scene, under the flags' model."""
    selection = Selection(**{name: _frozen(getattr(args, name)) for name in Selection.__struct_fields__})
    content = (
        links.from_link(args.file) if links.is_link(args.file) else read_file(_bytes(args.file), args.file)
    )
    if isinstance(content, Table):
        content = _from_table(content, selection)
    elif selection != Selection():
        raise InputError("The flags that choose from a table do not apply: the file is a scene.")
    return with_flags(content, args)


def with_flags(scene: Scene, args: Namespace) -> Scene:
    """The scene with its model changed. A flag that would do nothing is a mistake, and is refused."""
    changes = {name: value for name in MODEL_FLAGS if (value := getattr(args, name)) is not None}
    scene = scene.with_model(**implied_form(changes))
    for name in changes.keys() & SYMBOL.keys() - scene.model.parameters.keys():
        model = f"the {scene.model.form} form with the {scene.model.kernel.name} kernel"
        raise InputError(f"--{name} has no part in {model}. Set --form or --kernel to match.")
    return scene


def _from_table(table: Table, selection: Selection) -> Scene:
    try:
        imported = to_scene(table, selection)
    except TooManyPoints as error:
        raise InputError(f"{error} --sample takes a seeded sample.") from None
    advice = ["The two scales differ widely; --standardise would even them."]
    for note in (*imported.notes, *advice * (imported.scales_differ and not selection.standardise)):
        print(f"svmviz: {note}", file=sys.stderr)
    return imported.scene


def _bytes(name: str) -> bytes:
    """Just enough of a file to know if it is past the limit."""
    try:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
            return file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read {name[:200]}: {error.strerror}.") from None


def _frozen(value: object) -> Any:
    return tuple(value) if isinstance(value, list) else value
