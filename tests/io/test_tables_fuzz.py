"""Any input gives a scene or a clear message, and a well-formed table gives back its points."""

import os
from functools import partial

from hypothesis import given, settings
from hypothesis import strategies as st

from svmviz.io.tables import ChoiceNeeded, Selection, following_suggestions, read_table, to_scene
from svmviz.model.limits import InputError
from svmviz.model.scene import Scene

fuzz = settings(
    max_examples=int(os.environ.get("FUZZ_EXAMPLES", 100)), derandomize=True, deadline=None, database=None
)

ODD_CELLS = ["", " ", "NA", "a", "B", "rest", "label", "id", '"', '"a b"', "#", "-", "\0", "\ud800", "1:2"]
ODD_CELLS += ["(1,4)", "[", "]", "[2 3]", "X =", "1/3", "1/0", "..."]
NUMBERS = ["0", "1", "-1", "2", "2.5", "0,5", "1,234", "1.234", "(3)", "1e308", "-1e308", "1e-320", "٣"]
separators = st.sampled_from([",", ";", "\t", " ", "  ", "|"])
cells = st.sampled_from(NUMBERS * 3 + ODD_CELLS) | st.sampled_from(NUMBERS) | st.text(max_size=3)
grids = st.integers(1, 5).flatmap(
    lambda width: st.lists(st.lists(cells, min_size=width, max_size=width + 1), max_size=7)
)
near_tables = st.builds(lambda rows, between: "\n".join(map(between.join, rows)), grids, separators)
near_libsvm = st.from_regex(r"([-+a]?[01]( [0-3]:[-0-9.,e]{1,3}){0,3}\n){1,5}", fullmatch=True)


def follow_suggestions(table):
    outcome, _, _ = following_suggestions(partial(to_scene, table), Selection())
    assert not isinstance(outcome, ChoiceNeeded)
    if isinstance(outcome, InputError):
        raise outcome
    return outcome


@fuzz
@given(near_tables | near_tables.map(lambda text: text.encode(errors="replace")) | near_libsvm | st.binary())
def test_any_input_gives_a_scene_or_a_message(data):
    try:
        table = read_table(data)
        imported = follow_suggestions(table)
    except InputError as error:
        assert str(error).isprintable() and str(error).endswith(".") and len(str(error)) < 2000
    else:
        assert Scene.from_json(imported.scene.to_json()) == imported.scene
        assert to_scene(table, imported.selection).scene == imported.scene


coordinates = st.floats(-1e9, 1e9) | st.integers(-3, 3)


@fuzz
@given(
    points=st.lists(st.tuples(coordinates, coordinates), min_size=2, max_size=8),
    separator=separators,
    classes=st.sampled_from([("1", "-1"), ("cat", "dog")]),
    has_header=st.booleans(),
    has_commas=st.booleans(),
)
def test_a_written_table_reads_back(points, separator, classes, has_header, has_commas):
    mark = "," if has_commas and separator != "," else "."
    rows = [[str(x).replace(".", mark) for x in point] + [classes[i % 2]] for i, point in enumerate(points)]
    text = "\n".join(map(separator.join, [["u", "v", "kind"]] * has_header + rows))
    scene = follow_suggestions(read_table(text)).scene
    assert scene.points == tuple(points)
    assert scene.labels == tuple((-1) ** i for i in range(len(points)))
