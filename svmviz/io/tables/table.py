"""A table of text cells, and what each of its columns can be."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from svmviz.io.tables.cells import as_name, class_name, folded, is_missing, is_numeric, number
from svmviz.io.tables.grid import probe
from svmviz.io.tables.wording import listed, quoted
from svmviz.model.limits import InputError

MAX_CLASSES = 100
_SPELLINGS_OF_A_CLASS = 5  # yes, Yes, YES…: a column with more is not worth counting

_ID = re.compile(r"(?i:(?:^|[\W_])id$|^id[\W_]|(?:user|row)id|row.?names|^unnamed: 0$)|[a-z](?:Id|ID)$")
# These words could name a measurement too, so the column must look the part as well.
_SERIAL = re.compile(
    r"(?:#|i|n|n°|idx|index|no|nr|num|number|row|obs|observation|point|example|sample|instance|case|serial"
    r"|subject|patient|student|s\.? ?no|\w+[ _](?:no|nr|code number)"
    r"|(?:patient|student|subject|sample|case|serial|record|customer|account)[ _]?(?:number|num|code))\.?",
    re.IGNORECASE,
)
_ID_DIGITS = 6  # whole numbers this long, in an unnamed first column, are more likely ids than values


@dataclass(frozen=True)
class Table:
    """Columns of cells by name, and each row's line in the file."""

    cells: dict[str, list[str]]
    lines: list[int]
    notes: tuple[str, ...] = ()
    unnamed: frozenset[str] = frozenset()  # columns whose names are not the file's
    label: str | None = None  # where the format itself says which column is the label
    class_names: dict[str, str] = field(default_factory=dict)  # where the file names numbered classes
    separator: str = " "
    code_page: str | None = None  # where the text is not Unicode, so that its names may be garbled

    @classmethod
    def of(
        cls,
        columns: Iterable[tuple[str, list[str]]],
        lines: list[int],
        notes: Sequence[str] = (),
        ends_in_label: bool = False,
    ) -> "Table":
        """A table of the (title, cells) that have either, under unique names."""
        cells: dict[str, list[str]] = {}
        unnamed = set()
        for title, column in columns:
            if (title := as_name(title)) or any(column):
                name = title or f"column {len(cells) + 1}"
                while name in cells:
                    name += f" ({len(cells) + 1})"
                cells[name] = column
                if not title:
                    unnamed.add(name)
        if not cells or not lines:
            raise InputError(" ".join(["The table has no rows.", *notes]))
        return cls(cells, lines, tuple(notes), frozenset(unnamed), list(cells)[-1] if ends_in_label else None)

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(self.cells)

    @cached_property
    def numeric(self) -> tuple[str, ...]:
        """The columns of numbers, which the user may choose as coordinates."""
        return tuple(name for name in self.cells if is_numeric(self.probed(name)))

    @cached_property
    def ids(self) -> tuple[str, ...]:
        """The columns that only tell the rows apart."""
        return tuple(name for name in self.cells if self._is_id(name))

    @cached_property
    def features(self) -> tuple[str, ...]:
        """The columns of numbers that are not ids."""
        return tuple(name for name in self.numeric if name not in self.ids)

    @cached_property
    def label_columns(self) -> tuple[str, ...]:
        """The columns that can be the label."""
        return tuple(name for name in self.cells if name not in self.ids and self._holds_classes(name))

    def column(self, wanted: str | int) -> str:
        """The column with this name, in any case, or else with this number, counted from 1."""
        if (wanted := str(wanted)) in self.cells:
            return wanted
        numbered = {str(i): name for i, name in enumerate(self.cells, 1)}
        names = numbered | {name.casefold(): name for name in self.cells}
        if found := names.get(wanted.strip().casefold()):
            return found
        raise InputError(f"There is no column {quoted(wanted)}. The columns are {listed(self.cells)}.")

    def probed(self, name: str) -> list[str]:
        """Some cells of a column, spread over those that are filled."""
        filled = list(filter(None, self.cells[name]))
        return [filled[i] for i in probe(len(filled), len(self.cells))]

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
        return {cell: first.setdefault(folded(name), name) for cell, name in names.items()}

    def is_constant(self, name: str) -> bool:
        spellings = set(self.cells[name])
        return len(spellings) <= _SPELLINGS_OF_A_CLASS and len(set(map(class_name, spellings)) - {""}) < 2

    def counts_rows(self, name: str) -> bool:
        """Whether the column starts 0, 1, 2, … or 1, 2, 3, …"""
        start = [number(cell) for cell in self.cells[name][:20]]
        return len(start) > 2 and start in (list(range(len(start))), list(range(1, len(start) + 1)))

    def may_be_id(self, name: str) -> bool:
        """Whether the column's values look like ids, though its name does not say so."""
        if self.counts_rows(name):
            return True
        cells = self.probed(name)
        long = [cell for cell in cells if cell.isdecimal() and len(cell) >= _ID_DIGITS]
        return name == self.columns[0] and name in self.unnamed and 2 * len(long) > len(cells)

    def _is_id(self, name: str) -> bool:
        column = self.cells[name]
        different = len(set(column))
        if name == self.label or different < min(3, len(column)):
            return False
        leads = name == self.columns[0] and len(self.columns) > 2
        if name in self.unnamed:  # row names, under the blank corner of a header
            return leads and self.columns[1] not in self.unnamed
        if any("." in cell and number(cell) for cell in self.probed(name)):
            return False
        if _SERIAL.fullmatch(name):
            return self.counts_rows(name) or (leads and len(self.columns) > 3 and different == len(column))
        return bool(_ID.search(name)) and 2 * different > len(column)  # a "class id" repeats itself

    def _holds_classes(self, name: str) -> bool:
        """Few values, in most rows. More than two numbers are classes only if they are whole."""
        if len(set(self.cells[name])) > _SPELLINGS_OF_A_CLASS * MAX_CLASSES:
            return False
        values = {number(cell) for cell in self.probed(name) if not is_missing(cell)} - {None}
        if name in self.numeric and len(values) > 2 and any(value and value % 1 for value in values):
            return False
        classes = self.classes(name)
        return 2 <= len(classes) <= MAX_CLASSES and 2 * sum(classes.values()) >= len(self.lines)
