"""Choosing from a table, as the flags say. A saved scene does not wait for the imports here."""

import os
import shlex
import subprocess
from argparse import Namespace
from collections.abc import Callable, Iterator
from functools import partial

from svmviz.hosts.cli.flags import CHOICE_FLAGS
from svmviz.hosts.cli.output import note
from svmviz.hosts.cli.overriding import model_under
from svmviz.io import tables
from svmviz.io.tables import ChoiceNeeded, Imported, NoLabel, Selection, Table
from svmviz.model.checking import checked
from svmviz.model.limits import InputError
from svmviz.model.scene import Model, Scene

Training = tuple[Table, Imported]  # the table that a scene came from, and how it was read


def from_table(table: Table, args: Namespace) -> Imported:
    """The table's scene, under the flags' model."""
    selection, model = _selection(args), model_under(Model(), args)
    try:
        imported = _answered(partial(tables.to_scene, table, model=model), selection, args)
    except NoLabel as error:
        advice = "Labels in another file need --label-file; data without classes need another --form."
        raise InputError(f"{error} {advice}") from None
    if imported.needs_standardising:
        note("The two scales differ widely; --standardise would even them.")
    if table.code_page and not args.encoding:
        note("Read as Windows-1252. If names look garbled, name the code page, as in --encoding cp1251.")
    return imported


def tested_on(scene: Scene, test: Scene | Table, args: Namespace, training: Training | None) -> Scene:
    """The scene with these test points. If it comes from a table, they are read as that table was."""
    if isinstance(test, Table):
        selection, scales = _selection(args), None
        if training:
            table, imported = training
            selection = imported.selection.carried(table, test)
            scales = imported.scales if args.standardise else None
        read = partial(tables.to_test_points, test, scene=scene, scales=scales)
        test = _answered(read, selection, args, about=f"{args.test}: ").scene
    return tables.with_test_points(scene, test)


def _selection(args: Namespace) -> Selection:
    return checked({name: getattr(args, name) for name in CHOICE_FLAGS}, Selection, "choice")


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
        typed = ["svmviz", *args.words, *_flags_for(complete, missing)]
        command = subprocess.list2cmdline(typed) if os.name == "nt" else shlex.join(typed)
        raise InputError(f"{about}{question} For example:\n  {command}") from None
    except InputError as error:
        raise type(error)(f"{about}{error}") from None
    for words in imported.notes:
        note(about + words)
    return imported


def _flags_for(selection: Selection, names: tuple[str, ...]) -> Iterator[str]:
    for name in CHOICE_FLAGS:
        if name in names and (value := getattr(selection, name)):
            yield f"--{name}"
            if value is not True:
                yield from map(_as_a_value, [value] if isinstance(value, str) else value)


def _as_a_value(name: str) -> str:
    """A blank before a name such as -ve keeps it from being read as a flag, and names are trimmed."""
    return f" {name}" if name.startswith("-") and not name[1:].isdecimal() else name
