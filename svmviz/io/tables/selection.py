"""Which columns and classes of a table make the scene: the user's choice, or the only one there is."""

import msgspec
from msgspec.structs import replace

from svmviz.io.tables.cells import Mark, class_name, is_word, number
from svmviz.io.tables.table import MAX_CLASSES, Table
from svmviz.io.tables.wording import listed, quoted
from svmviz.model.limits import InputError

REST = "rest"
SIGNS, BITS = ("1", "-1"), ("1", "0")

_LABEL_NAMES = {"label", "labels", "class", "classes", "target", "category"}
_AFFIRMATIVE = {"+", "positive", "pos", "true", "t", "yes", "y"}


class Selection(msgspec.Struct, frozen=True):
    """What to take from a table. None leaves it to the table. Columns are names, or numbers from 1."""

    columns: tuple[str, str] | None = None
    label: str | None = None
    classes: tuple[str, str] | None = None  # positive, negative; the negative may be REST
    standardise: bool = False
    sample: bool = False  # of MAX_POINTS, where there are more
    decimal: Mark | None = None  # decides numbers such as 1,234


class ChoiceNeeded(InputError):
    """The table has several readings. `suggestion` is a complete selection of one."""

    def __init__(self, message: str, suggestion: Selection) -> None:
        super().__init__(message)
        self.suggestion = suggestion

    def __reduce__(self) -> tuple[type, tuple[str, Selection]]:
        return type(self), (str(self), self.suggestion)


def resolve(table: Table, wanted: Selection) -> tuple[Selection, list[str]]:
    """The selection complete and in the table's own spelling, and notes on what was not obvious."""
    given = _given_columns(table, wanted)
    labels = _labels(table, wanted, given)
    label = labels[0]
    features = given or [name for name in table.numeric if name != label]
    names = list(table.classes(label))
    classes = _given_classes(names, wanted.classes) if wanted.classes else _default_classes(names)
    x, y = sorted(features, key=lambda name: not given and len(features) > 2 and _counts_rows(table, name))[
        :2
    ]
    selection = replace(wanted, columns=(x, y), label=label, classes=classes)
    if len(labels) > 1 or len(features) > 2 or (len(names) > 2 and not wanted.classes):
        raise ChoiceNeeded(_choices(table, label, names), selection)
    notes = []
    if not wanted.label and not _is_plainly_label(table, label):
        notes.append(f"The labels come from {quoted(label)}.")
    if not wanted.classes and classes not in (SIGNS, BITS):
        notes.append(f"Class {quoted(classes[0])} is +1, and {quoted(classes[1])} is −1.")
    return selection, notes


def _is_plainly_label(table: Table, label: str) -> bool:
    rivals = (name for name in table.label_columns if name != label and len(table.classes(name)) == 2)
    return label.casefold() in _LABEL_NAMES or (label == table.columns[-1] and not any(rivals))


def _choices(table: Table, label: str, classes: list[str]) -> str:
    return (
        "The table can be read in several ways. "
        f"Choose the coordinates with --columns A B, from {listed(table.numeric)}; "
        f"the label with --label L, from {listed(table.label_columns or [label])}; "
        f"and the classes with --classes POSITIVE NEGATIVE, where NEGATIVE may be {REST}. "
        f"The classes in {quoted(label)} are {listed(classes)}."
    )


def _given_columns(table: Table, wanted: Selection) -> list[str]:
    if len(table.numeric) < 2:
        words = [(name, cell) for name in table.columns for cell in table.probed(name)[:1] if is_word(cell)]
        hint = "".join(f" {quoted(name)} holds text such as {quoted(cell)}." for name, cell in words[:3])
        raise InputError(f"The table needs two columns of numbers, and has {len(table.numeric)}.{hint}")
    columns = [table.column(name) for name in wanted.columns or ()]
    for name in columns:
        if name not in table.numeric:
            raise InputError(f"{quoted(name)} cannot be a coordinate. Choose from {listed(table.numeric)}.")
    if len(set(columns)) == 1:
        raise InputError(f"Both coordinates are {quoted(columns[0])}. Choose two different columns.")
    return columns


def _labels(table: Table, wanted: Selection, columns: list[str]) -> list[str]:
    """The label that the user names, or the likely ones that have the class the user names."""
    if wanted.label:
        return [_given_label(table, wanted.label, columns)]
    likely = _likely_labels(table, columns)
    positive = class_name(str(wanted.classes[0])).casefold() if wanted.classes else ""
    return [name for name in likely if positive in map(str.casefold, table.classes(name))] or likely


def _given_label(table: Table, wanted: str, columns: list[str]) -> str:
    label = table.column(wanted)
    if label in columns or len(set(table.numeric) - {label}) < 2:
        raise InputError(f"{quoted(label)} cannot be both a coordinate and the label.")
    if not 2 <= len(table.classes(label)) <= MAX_CLASSES:
        raise InputError(_why_no_label(table, label))
    return label


def _why_no_label(table: Table, name: str) -> str:
    classes = table.classes(name)
    held = f"{len(classes):,} ({listed(classes, 3)})" if classes else "none"
    rule = f"A label column has 2 to {MAX_CLASSES} classes, such as 1 and -1 or words, and few gaps."
    return f"{rule} The different values in {quoted(name)} are {held}."


def _likely_labels(table: Table, columns: list[str]) -> list[str]:
    """The columns with a claim to be the label, best first. Just one means that there is no doubt."""
    possible = [name for name in table.label_columns if name not in columns]
    # The middle one of three columns does not stand in for a last one that has only one class.
    one_class = len(table.columns) == 3 and len(set(table.cells[table.columns[2]])) == 1
    if not possible or (one_class and not columns and possible == [table.columns[1]]):
        spare = [name for name in table.columns if name not in (columns or table.numeric[:2])]
        if not spare:
            raise InputError(
                "The table has two coordinates but no label. Add a column with each row's class."
            )
        raise InputError(_why_no_label(table, spare[-1]))
    classes = {name: table.classes(name) for name in possible}
    named = [name for name in possible if name.casefold() in _LABEL_NAMES]
    words = [name for name in possible if name not in table.numeric]
    groups = [name for name in words if len(classes[name]) < max(sum(classes[name].values()), 3)]
    pairs = [name for name in reversed(possible) if name in table.numeric and len(classes[name]) == 2]
    if len(pairs) > 1 and len(table.numeric) == 3 and pairs[0] == table.numeric[-1] and not groups:
        # In a tiny example a coordinate may have two values too. By custom the label is last.
        last, signed = set(classes[pairs[0]]), [name for name in pairs if set(classes[name]) == set(SIGNS)]
        if last == set(SIGNS) or (last == set(BITS) and table.numeric[0] not in signed):
            return named or pairs[:1]
    return named or groups + pairs or words + [name for name in reversed(possible) if name not in words]


def _counts_rows(table: Table, name: str) -> bool:
    """Whether the column only numbers the rows, which makes a dull coordinate."""
    return "".join(table.cells[name][:5]) in ("01234", "12345")


def _default_classes(names: list[str]) -> tuple[str, str]:
    """Of two classes, the larger number or the affirmative word is positive; else the first from A to Z."""
    if len(names) > 2:
        return names[0], REST if REST not in names else names[1]
    positive, negative = sorted(
        names, key=lambda name: (name.casefold() not in _AFFIRMATIVE, -(number(name) or 0), name.casefold())
    )
    return positive, negative


def _given_classes(names: list[str], wanted: tuple[str, str]) -> tuple[str, str]:
    known = {name.casefold(): name for name in names}
    found = []
    for name, choices in zip(wanted, (known, {REST: REST} | known), strict=True):
        if (key := class_name(str(name)).casefold()) not in choices:
            raise InputError(f"There is no class {quoted(str(name))}. The classes are {listed(names)}.")
        found.append(choices[key])
    if found[0] == found[1]:
        raise InputError(f"Both classes are {quoted(found[0])}. Choose two different ones.")
    return found[0], found[1]
