"""A table of text cells, and what each of its columns can be."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from svmviz.io.tables.cells import class_name, is_missing, is_numeric, number
from svmviz.io.tables.grid import probe
from svmviz.io.tables.wording import listed, quoted
from svmviz.model.limits import InputError

MAX_CLASSES = 100


@dataclass(frozen=True)
class Table:
    """Columns of cells by name, and each row's line in the file."""

    cells: dict[str, list[str]]
    lines: list[int]
    notes: tuple[str, ...] = ()
    unnamed: frozenset[str] = frozenset()  # columns whose names are not the file's
    row_names: str | None = None
    separator: str = " "

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(self.cells)

    @cached_property
    def rows(self) -> tuple[tuple[str, ...], ...]:
        return tuple(zip(*self.cells.values(), strict=True))

    @cached_property
    def numeric(self) -> tuple[str, ...]:
        """The columns that can be coordinates."""
        return tuple(name for name in self.cells if name != self.row_names and is_numeric(self.probed(name)))

    @cached_property
    def label_columns(self) -> tuple[str, ...]:
        """The columns that can be the label, leaving two for the coordinates."""
        spare = (name for name in self.cells if len(self.numeric) - (name in self.numeric) >= 2)
        return tuple(name for name in spare if name != self.row_names and self._holds_classes(name))

    def classes(self, label: str) -> dict[str, int]:
        """How many rows each class has, in order of appearance."""
        label = self.column(label)
        names, counts = self.class_of(label), Counter[str]()
        for cell, count in Counter(self.cells[label]).items():
            counts[names[cell]] += count
        return {name: count for name, count in counts.items() if name}

    def class_of(self, label: str) -> dict[str, str]:
        """The class of each cell of a column: its first spelling in any case, or "" if it is missing."""
        names = {cell: class_name(cell) for cell in dict.fromkeys(self.cells[label])}
        first: dict[str, str] = {}
        return {cell: first.setdefault(name.casefold(), name) for cell, name in names.items()}

    def column(self, wanted: str | int) -> str:
        """The column with this name, in any case, or else with this number, counted from 1."""
        numbered = {str(i): name for i, name in enumerate(self.cells, 1)}
        names = numbered | {name.casefold(): name for name in self.cells}
        if (wanted := str(wanted)) in self.cells:
            return wanted
        if found := names.get(wanted.strip().casefold()):
            return found
        raise InputError(f"There is no column {quoted(wanted)}. The columns are {listed(self.cells)}.")

    def probed(self, name: str) -> list[str]:
        """Some cells of a column, spread over those that are filled."""
        filled = list(filter(None, self.cells[name]))
        return [filled[i] for i in probe(len(filled), len(self.cells))]

    def _holds_classes(self, name: str) -> bool:
        """Few values, in most rows. More than two numbers are classes only if they are whole."""
        if len(set(self.cells[name])) > 5 * MAX_CLASSES:  # a class has few spellings
            return False
        values = {number(cell) for cell in self.probed(name) if not is_missing(cell)} - {None}
        if name in self.numeric and len(values) > 2 and any(value and value % 1 for value in values):
            return False
        classes = self.classes(name)
        return 2 <= len(classes) <= MAX_CLASSES and 2 * sum(classes.values()) >= len(self.lines)
