"""Users' own tables of points: `read_table` finds the columns, and `to_scene` makes a scene of three."""

from svmviz.io.tables.importing import Imported, TooManyPoints, to_scene
from svmviz.io.tables.reading import read_table
from svmviz.io.tables.selection import REST, ChoiceNeeded, Selection
from svmviz.io.tables.table import Table

__all__ = [
    "REST",
    "ChoiceNeeded",
    "Imported",
    "Selection",
    "Table",
    "TooManyPoints",
    "read_table",
    "to_scene",
]
