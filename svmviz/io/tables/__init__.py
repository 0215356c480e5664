"""Users' own tables of points.

    bytes ──formats──▶ Grid of cells ──layout──▶ Table of columns ──selection, importing──▶ Scene

`read_table` does the first two steps, and `to_scene` the last.
"""

from svmviz.io.tables.coordinates import Scales
from svmviz.io.tables.formats.text import CODE_PAGES
from svmviz.io.tables.importing import (
    Imported,
    following_suggestions,
    to_scene,
    to_test_points,
    with_test_points,
)
from svmviz.io.tables.label_file import read_pair, read_with_labels
from svmviz.io.tables.labels import REST, NoLabel
from svmviz.io.tables.reading import read_table
from svmviz.io.tables.selection import ChoiceNeeded, Selection
from svmviz.io.tables.table import Table

__all__ = [
    "CODE_PAGES",
    "REST",
    "ChoiceNeeded",
    "Imported",
    "NoLabel",
    "Scales",
    "Selection",
    "Table",
    "following_suggestions",
    "read_pair",
    "read_table",
    "read_with_labels",
    "to_scene",
    "to_test_points",
    "with_test_points",
]
