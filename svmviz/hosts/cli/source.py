"""From FILE and the flags to a scene."""

import os
import shlex
import subprocess
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from svmviz.explain.judging import hold_out
from svmviz.hosts.cli.flags import MODEL_FLAGS
from svmviz.io import links, tables
from svmviz.io.files import read_file
from svmviz.io.tables import ChoiceNeeded, Imported, NoLabel, Scales, Selection, Table
from svmviz.model.checking import checked
from svmviz.model.forms import FORMS
from svmviz.model.limits import MAX_FILE_BYTES, InputError
from svmviz.model.parameters import PARAMETERS
from svmviz.model.scene import Model, Scene, implied_form
from svmviz.model.text import typed_number


def scene_from(args: Namespace) -> Scene:
    """The file's scene, under the flags' model and with their test points."""
    content, selection = _read(args.file, args.label_file, args.encoding), _selection(args)
    if isinstance(content, Table):
        imported = _from_table(content, selection, args)
        scales = imported.scales if selection.standardise else None
        return _with_test_points(imported.scene, args, imported.selection, scales, content)
    if selection.standardise or selection.weights or (selection != Selection() and not args.test):
        raise InputError("The flags that choose from a table do not apply: the file is a scene.")
    return _with_test_points(with_flags(content, args), args, selection, None)


def with_flags(scene: Scene, args: Namespace) -> Scene:
    """The scene with its model changed."""
    model = _model(scene.model, args)
    if model.is_classifier and scene.n and not scene.model.is_classifier:
        raise InputError(f"The {model.form} form needs labels, and this {scene.model.form} scene has none.")
    if scene.model.is_classifier and not model.is_classifier:
        _note(f"The {model.form} form has no classes, so the scene's labels are not used as such.")
        scene = scene.converted(form=model.form)
    return replace(scene, model=model)


def _model(model: Model, args: Namespace) -> Model:
    """The model under the flags. One that would do nothing is a mistake, and is refused."""
    changes = {name: value for name in MODEL_FLAGS if (value := getattr(args, name)) is not None}
    changes |= {name: typed_number(changes[name]) for name in PARAMETERS if name in changes}
    of_forms = {name for form in FORMS.values() for name in form.parameters if name in changes}
    if of_forms <= set(model.definition.parameters):
        changes.setdefault("form", model.form)
    model = model.changed(**implied_form(changes))
    is_used = {name: name in model.parameters for name in PARAMETERS}
    is_used |= {"map": model.kernel.has_map, "offset": model.definition.takes_offset}
    if unused := [name for name in changes if not is_used.get(name, True)]:
        described = f"the {model.form} form with the {model.kernel.name} kernel"
        raise InputError(f"--{unused[0]} has no part in {described}. Set --form or --kernel to match.")
    return model


def _with_test_points(
    scene: Scene, args: Namespace, selection: Selection, scales: Scales | None, table: Table | None = None
) -> Scene:
    """If the scene comes from a table, the test points are read as that table was."""
    if args.test_label_file and not args.test:
        raise InputError("--test-label-file goes with --test FILE.")
    if args.split_seed is not None and not args.hold_out:
        raise InputError("--split-seed goes with --hold-out SHARE.")
    if args.hold_out:
        return hold_out(scene, typed_number(args.hold_out), args.split_seed or 0)
    if not args.test:
        return scene
    test = _read(args.test, args.test_label_file, args.encoding)
    if isinstance(test, Table):
        read = partial(tables.to_test_points, test, scene=scene, scales=scales)
        selection = selection.carried(table, test) if table else selection
        test = _answered(read, selection, args, about=f"{args.test}: ").scene
    return tables.with_test_points(scene, test)


def _read(name: str, label_file: str | None, encoding: str | None) -> Scene | Table:
    if label_file:
        return tables.read_with_labels((_bytes(name), name), (_bytes(label_file), label_file), encoding)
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


def _selection(args: Namespace) -> Selection:
    """Each field of a selection is the flag of that name."""
    flags = {name: getattr(args, name) for name in Selection.__struct_fields__}
    return checked(flags, Selection, "choice")


def _from_table(table: Table, selection: Selection, args: Namespace) -> Imported:
    model = _model(Model(), args)
    try:
        imported = _answered(partial(tables.to_scene, table, model=model), selection, args)
    except NoLabel as error:
        advice = "Labels in another file need --label-file; data without classes need another --form."
        raise InputError(f"{error} {advice}") from None
    if imported.needs_standardising:
        _note("The two scales differ widely; --standardise would even them.")
    if table.code_page and not args.encoding:
        _note("Read as Windows-1252. If names look garbled, name the code page, as in --encoding cp1251.")
    return imported


def _answered(
    read: Callable[[Selection], Imported], selection: Selection, args: Namespace, about: str = ""
) -> Imported:
    """What the selection gives. If a choice is missing, the message ends in a command that works."""
    try:
        imported = read(selection)
    except ChoiceNeeded as question:
        outcome, complete, missing = tables.following_suggestions(read, selection)
        if isinstance(outcome, InputError):
            raise InputError(f"{about}{question}") from None
        words = ["svmviz", *args.words, *_flags_for(complete, missing)]
        command = subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
        raise InputError(f"{about}{question} For example:\n  {command}") from None
    except InputError as error:
        raise type(error)(f"{about}{error}") from None
    for note in imported.notes:
        _note(about + note)
    return imported


def _flags_for(selection: Selection, names: tuple[str, ...]) -> Iterator[str]:
    for name in Selection.__struct_fields__:
        if name in names and (value := getattr(selection, name)):
            yield f"--{name}"
            if value is not True:
                yield from map(_as_a_value, [value] if isinstance(value, str) else value)


def _as_a_value(name: str) -> str:
    """A blank before a name such as -ve keeps it from being read as a flag, and names are trimmed."""
    return f" {name}" if name.startswith("-") and not name[1:].isdecimal() else name


def _note(words: str) -> None:
    print(f"svmviz: {words}", file=sys.stderr)
