"""Which columns and classes of a table make the scene: the user's choice, or the only one there is."""

from dataclasses import dataclass, field

import msgspec
from msgspec.structs import replace

from svmviz.io.tables import labels
from svmviz.io.tables.cells import Mark, is_word
from svmviz.io.tables.labels import BITS, REST, SIGNS
from svmviz.io.tables.table import MAX_CLASSES, Table
from svmviz.io.tables.wording import listed, quoted
from svmviz.model.limits import InputError
from svmviz.model.scene import Model

_WEIGHT_NAMES = ("sample_weight", "sample_weights")  # a column called weight is more often a measurement


class Selection(msgspec.Struct, frozen=True):
    """What to take from a table. None leaves it to the table. Columns are names, or numbers from 1.

    columns: two coordinates, or one for points on a line. In regression, the input.
    label: the column of classes, or a regression's target.
    classes: the positive and the negative class, which may be "rest".
    standardise: give each coordinate mean 0 and standard deviation 1.
    sample: take a seeded sample, where there are more points than a scene holds.
    decimal: "point" or "comma", which decides numbers such as 1,234.
    weights: the column of each point's weight, or "" for none.

    >>> Selection(columns=("wing", "mass"), classes=("tit", "rest")).label is None
    True
    """

    columns: tuple[str, ...] | None = None
    label: str | None = None
    classes: tuple[str, str] | None = None
    standardise: bool = False
    sample: bool = False
    decimal: Mark | None = None
    weights: str | None = None

    @property
    def axes(self) -> tuple[str, ...]:
        """The columns that place a point. In a complete selection, a label with no classes is a target."""
        target = (self.label,) if self.label and not self.classes else ()
        return (*(self.columns or ()), *target)

    def carried(self, source: Table, table: Table) -> "Selection":
        """This selection from `source`, for another table. If only one has a header, columns go by place."""
        has_header = {not each.unnamed.issuperset(each.columns[:2]) for each in (source, table)}
        if len(has_header) == 1 or len(source.columns) != len(table.columns):
            return self
        names = dict(zip(source.columns, table.columns, strict=True))
        columns = self.columns and tuple(names[name] for name in self.columns)
        return replace(self, columns=columns, label=self.label and names[self.label])


class ChoiceNeeded(InputError):
    """The table has several readings. `suggestion` selects one, and `missing` names its fields in doubt."""

    def __init__(self, message: str, suggestion: Selection, missing: tuple[str, ...]) -> None:
        super().__init__(message)
        self.suggestion, self.missing = suggestion, missing

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return type(self), (str(self), self.suggestion, self.missing)


@dataclass
class Choosing:
    """Completes a selection, and collects what to tell the user and what to ask."""

    table: Table
    wanted: Selection
    model: Model
    may_lack_a_class: bool = False  # as test points may
    notes: list[str] = field(default_factory=list)
    questions: dict[str, str] = field(default_factory=dict)  # by the field of Selection that answers

    def resolve(self) -> Selection:
        """The selection complete and in the table's own spelling, or else `ChoiceNeeded`."""
        given, weights = self._given_columns(), self._weights()
        if weights in given:
            raise InputError(f"{quoted(str(weights))} cannot be both a coordinate and the weights.")
        taken = [*given, weights] if weights else given
        label, classes = None, None
        if self.model.is_classifier:
            label = self._label(taken)
            classes = self._classes(label)
            columns = given or self._coordinates(besides=[*taken, label], count=2)
        elif self.wanted.classes:
            raise InputError(f"The {self.model.form} form has no classes to choose.")
        elif self.model.is_regression:
            if len(given) == 2 and self.wanted.label:
                raise InputError("Regression takes one input and one target, but three columns are chosen.")
            label = given.pop() if len(given) == 2 else self._target(taken, needs_input=not given)
            columns = given or self._coordinates(besides=[*taken, label, *self._unused_classes()], count=1)
        else:
            columns = given or self._coordinates(besides=[*taken, *self._unused_label()], count=2)
        selection = replace(
            self.wanted, columns=tuple(columns), label=label, classes=classes, weights=weights
        )
        if self.questions:
            raise ChoiceNeeded(" ".join(self.questions.values()), selection, tuple(self.questions))
        return selection

    def _given_columns(self) -> list[str]:
        table = self.table
        if not table.features and not self.wanted.columns:
            raise InputError(f"The table has no column of numbers for a coordinate.{self._where_is_text()}")
        columns = [self._numbers(name, "a coordinate") for name in self.wanted.columns or ()]
        if len(columns) > 2:
            raise InputError(f"A point has one or two coordinates, not {len(columns)}.")
        if len(set(columns)) < len(columns):
            raise InputError(f"Both coordinates are {quoted(columns[0])}. Choose two different columns.")
        return columns

    def _numbers(self, wanted: str, role: str) -> str:
        name = self.table.column(wanted)
        if name not in self.table.numeric:
            raise InputError(f"{quoted(name)} cannot be {role}. Choose from {listed(self.table.numeric)}.")
        return name

    def _weights(self) -> str | None:
        if self.wanted.weights:
            return self._numbers(self.wanted.weights, "the weights")
        if self.wanted.weights is None and self.model.definition.takes_weights:
            for name in self.table.numeric:
                if name.casefold() in _WEIGHT_NAMES:
                    self.notes.append(f"The weights come from {quoted(name)}.")
                    return name
        return self.wanted.weights

    def _label(self, taken: list[str]) -> str:
        table = self.table
        if self.wanted.label:
            label = table.column(self.wanted.label)
            if label in taken:
                raise InputError(f"{quoted(label)} cannot be both a coordinate and the label.")
            if not (1 if self.may_lack_a_class else 2) <= len(table.classes(label)) <= MAX_CLASSES:
                raise labels.no_label(table, label)
            return label
        likely = labels.likely_labels(table, taken)
        if self.wanted.classes:
            likely = [
                name for name in likely if labels.has_class(table, name, self.wanted.classes[0])
            ] or likely
        if len(likely) > 1:
            self.questions["label"] = f"Choose the label with --label L, from {listed(likely)}."
        elif not self._is_plainly_label(likely[0]):
            self.notes.append(f"The labels come from {quoted(likely[0])}.")
        return likely[0]

    def _is_plainly_label(self, label: str) -> bool:
        table = self.table
        rivals = (name for name in table.label_columns if name != label and len(table.classes(name)) == 2)
        return labels.is_called_label(table, label) or (label == table.columns[-1] and not any(rivals))

    def _classes(self, label: str) -> tuple[str, str]:
        names = list(self.table.classes(label))
        if wanted := self.wanted.classes:
            if self.may_lack_a_class and any(labels.has_class(self.table, label, name) for name in wanted):
                names = [*(name for name in wanted if name != REST), *names]
            return labels.given_classes(self.table, names, wanted)
        classes = labels.default_classes(names)
        if len(names) > 2:
            self.questions["classes"] = (
                f"Choose the classes with --classes POSITIVE NEGATIVE, from {listed(names)} in "
                f"{quoted(label)}; NEGATIVE may be {REST}."
            )
        elif classes not in (SIGNS, BITS):
            self.notes.append(f"Class {quoted(classes[0])} is +1, and {quoted(classes[1])} is −1.")
        return classes

    def _unused_classes(self) -> list[str]:
        """The last column, if it holds the classes of a table that was made for a classifier."""
        table, last = self.table, self.table.columns[-1]
        holds_classes = last not in table.numeric or labels.is_signs_or_bits(table, last)
        return [last] if holds_classes and len(table.columns) > 2 else []

    def _unused_label(self) -> list[str]:
        """The column that the one-class SVM passes over, if the table has a label."""
        if self.wanted.label:
            return [self.table.column(self.wanted.label)]
        called = [name for name in self.table.columns if labels.is_called_label(self.table, name)]
        found = called or self._unused_classes()
        self.notes += [f"The {self.model.form} form does not use the label {quoted(name)}." for name in found]
        return found

    def _target(self, taken: list[str], needs_input: bool) -> str:
        """A regression's target: the column that is named or called so, or else the last."""
        table = self.table
        if self.wanted.label:
            target = self._numbers(self.wanted.label, "the target")
            if target in taken:
                raise InputError(f"{quoted(target)} cannot be both the input and the target.")
            return target
        spare = [name for name in table.features if name not in taken]
        needed = 2 if needs_input else 1
        if len(spare) < needed:
            raise InputError("Regression needs two columns of numbers: the input and the target.")
        if len(spare) > needed:
            spare = [name for name in spare if name not in self._unused_classes()]
        if called := [name for name in spare if labels.is_called_label(table, name)]:
            return called[-1]
        if len(spare) > needed:
            self.questions["label"] = f"Choose the target with --label T, from {listed(spare)}."
        return spare[-1]

    def _coordinates(self, besides: list[str], count: int) -> list[str]:
        """At most `count` of the remaining columns. Of more, ids and constants are not suggested."""
        table = self.table
        features = [name for name in table.features if name not in besides]
        if not features:
            raise InputError(f"No column of numbers is left for a coordinate.{self._where_is_text()}")
        if len(features) > count:
            flag = "--columns A B" if count == 2 else "--columns X"
            self.questions.setdefault(
                "columns", f"Choose the coordinates with {flag}, from {listed(features)}."
            )
            varied = [name for name in features if not table.is_constant(name)]
            return ([name for name in varied if not table.may_be_id(name)] or varied or features)[:count]
        if len(features) < count:
            self._explain_the_line(features[0], besides)
        elif features[0] in table.unnamed and table.counts_rows(features[0]) and count == 2:
            self.notes.append(f"{quoted(features[0])} is a coordinate, though it may only count the rows.")
        return features

    def _explain_the_line(self, coordinate: str, besides: list[str]) -> None:
        """Points lie on a line, unless a column of text was meant as their second coordinate."""
        sentence = f"Only {quoted(coordinate)} can be a coordinate, so the points lie on a line."
        if text := self._where_is_text(besides):
            self.questions["columns"] = f"{sentence}{text} If that is right, confirm it with --columns A."
        else:
            self.notes.append(sentence)

    def _where_is_text(self, besides: list[str] | None = None) -> str:
        table, passed = self.table, (*self.table.numeric, *self.table.ids, *(besides or ()))
        examples = {
            name: cell for name in table.columns if name not in passed for cell in table.probed(name)[:1]
        }
        sentences = [
            f" {quoted(n)} holds text such as {quoted(c)}." for n, c in examples.items() if is_word(c)
        ]
        return "".join(sentences[:3])
