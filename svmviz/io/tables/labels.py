"""Which column is the label, and which of its classes is +1."""

import re

from svmviz.io.tables.cells import class_name, folded, number
from svmviz.io.tables.table import MAX_CLASSES, Table
from svmviz.io.tables.wording import listed, quoted
from svmviz.model.limits import InputError

REST = "rest"
SIGNS, BITS = ("1", "-1"), ("1", "0")

_LABEL_NAMES = {"label", "labels", "class", "classes", "target", "category"}
_AFFIRMING = {"+", "+ve", "positive", "pos", "true", "yes", "ja", "oui", "sí", "sim", "present"}
_DENYING = {"-", "-ve", "negative", "neg", "false", "no", "not", "non", "none", "nein", "absent", "without"}
_DENYING_PREFIXES = ("non", "not", "no", "un", "in", "ab")  # nonspam, unstable, abnormal
_WORD = re.compile(r"[A-Z]?[^\W\d_A-Z]+|[A-Z]+")  # also of camelCase


class NoLabel(InputError):
    """No column of the table holds classes. A model that needs none may still read it."""


def is_called_label(table: Table, name: str) -> bool:
    return name == table.label or name.casefold() in _LABEL_NAMES


def is_signs_or_bits(table: Table, name: str) -> bool:
    return name in table.label_columns and set(table.classes(name)) in (set(SIGNS), set(BITS))


def has_class(table: Table, label: str, name: str) -> bool:
    return folded(class_name(str(name))) in map(folded, table.classes(label))


def likely_labels(table: Table, taken: list[str]) -> list[str]:
    """The columns with a claim to be the label, best first. Just one means that there is no doubt."""
    possible = [name for name in table.label_columns if name not in taken and _leaves(table, name, 1)]
    if table.label and table.label not in taken:
        if table.label not in possible:
            raise no_label(table, table.label)
        return [table.label]
    if named := [name for name in possible if is_called_label(table, name)]:
        return named
    for name in table.columns:
        if is_called_label(table, name) and name not in taken and table.is_constant(name):
            raise no_label(table, name)
    possible = [name for name in possible if _leaves(table, name, 2)] or _on_a_line(table, possible)
    if not possible or _lacks_a_second_class(table, possible):
        spare = [name for name in table.columns if name not in (*table.ids, *(taken or table.features[:2]))]
        raise no_label(table, spare[-1] if spare else None)
    return _ranked(table, possible)


def no_label(table: Table, name: str | None) -> NoLabel:
    """Why this column is no label, or that there is no column left to be one."""
    if name is None:
        return NoLabel("The table has coordinates but no label. Add a column with each row's class.")
    classes = table.classes(name)
    held = f"{len(classes):,} ({listed(classes, 3)})" if classes else "none"
    rule = f"A label column has 2 to {MAX_CLASSES} classes, such as 1 and -1 or words, and few gaps."
    return NoLabel(f"{rule} The different values in {quoted(name)} are {held}.")


def _leaves(table: Table, label: str, coordinates: int) -> bool:
    return sum(name != label for name in table.features) >= coordinates


def _on_a_line(table: Table, possible: list[str]) -> list[str]:
    """Beside one coordinate, numbers are a label only if they are two, and not as two points' heights."""
    repeat = len(table.lines) > 2
    return [
        name
        for name in possible
        if name not in table.numeric
        or is_signs_or_bits(table, name)
        or (repeat and len(table.classes(name)) == 2)
    ]


def _lacks_a_second_class(table: Table, possible: list[str]) -> bool:
    """The middle one of three columns does not stand in for a last one that has only one class."""
    return len(table.columns) == 3 and possible == [table.columns[1]] and table.is_constant(table.columns[2])


def _ranked(table: Table, possible: list[str]) -> list[str]:
    """Repeated words and numbers with two values, if there are any, and else all."""
    classes = {name: table.classes(name) for name in possible}
    words = [name for name in possible if name not in table.numeric]
    numbers = [name for name in reversed(possible) if name in table.numeric]
    groups = [name for name in words if len(classes[name]) < max(sum(classes[name].values()), 3)]
    pairs = [name for name in numbers if len(classes[name]) == 2]
    first, last = table.features[0], table.columns[-1]
    if last in pairs and is_signs_or_bits(table, last):
        # In a tiny example a coordinate may have two values too. By custom the label is last.
        is_outdone = first != last and set(classes.get(first, ())) == set(SIGNS) != set(classes[last])
        if len(table.features) <= 3 and not groups and not is_outdone:
            return [last]
        return [last, *groups, *pairs[1:]]
    return groups + pairs or words + numbers


def default_classes(names: list[str]) -> tuple[str, str]:
    """Of two classes, the one that affirms is +1; else the larger number; else the first from A to Z."""
    if len(names) > 2:
        return names[0], REST if REST not in names else names[1]
    one, other = names
    stance = {one: _stance(one, other), other: _stance(other, one)}
    positive, negative = sorted(names, key=lambda name: (-stance[name], -(number(name) or 0), folded(name)))
    return positive, negative


def _stance(name: str, other: str) -> int:
    """+1 for a name such as yes or tested_positive, −1 for one such as no-recurrence, and else 0."""
    words = {name.casefold(), *map(str.casefold, _WORD.findall(name))}
    if words & _DENYING or any(name.casefold() == prefix + other.casefold() for prefix in _DENYING_PREFIXES):
        return -1
    if words & _AFFIRMING or name.casefold() in ("t", "y"):
        return 1
    return 0


def given_classes(table: Table, names: list[str], wanted: tuple[str, str]) -> tuple[str, str]:
    """The classes that the user names, in the table's own spelling."""
    titled = {folded(table.class_names[name]): name for name in names if name in table.class_names}
    known = titled | {folded(name): name for name in names}
    found = []
    for name, choices in zip(wanted, (known, {REST: REST} | known), strict=True):
        if (key := folded(class_name(str(name)))) not in choices:
            raise InputError(f"There is no class {quoted(str(name))}. The classes are {listed(names)}.")
        found.append(choices[key])
    if found[0] == found[1]:
        raise InputError(f"Both classes are {quoted(found[0])}. Choose two different ones.")
    return found[0], found[1]
