"""What is chosen, what is asked, and what is reported."""

import numpy as np
import pytest

from svmviz.io.tables import REST, ChoiceNeeded, Selection, read_table, to_scene, to_test_points
from svmviz.model.limits import MAX_POINTS, InputError
from svmviz.model.scene import Model

BIRDS = """bird,wing,mass,tail,ringed
Tit,6.5,11,5.1,yes
Wren,4.5,9,3.2,no
tit,6.8,12,5.3,no
Jay,18.5,170,15.0,yes
WREN,NA,10,3.1,yes
Jay,18.1,165,14.5,no
"""


def load(text, **selection):
    return to_scene(read_table(text), Selection(**selection))


def question(text, **selection):
    with pytest.raises(ChoiceNeeded) as caught:
        load(text, **selection)
    return caught.value


def test_a_table_says_what_its_columns_can_be():
    table = read_table(BIRDS)
    assert table.numeric == ("wing", "mass", "tail")
    assert table.label_columns == ("bird", "mass", "ringed")
    assert table.classes("bird") == {"Tit": 2, "Wren": 2, "Jay": 2}


def test_a_wide_table_asks_and_suggests():
    asked = question(BIRDS)
    assert asked.suggestion == Selection(("wing", "mass"), "bird", ("Tit", REST))
    for words in ("--columns A B", "--label L", "--classes POSITIVE NEGATIVE", '"tail"', '"ringed"', '"Jay"'):
        assert words in str(asked)
    assert to_scene(read_table(BIRDS), asked.suggestion).scene.labels == (1, -1, 1, -1, -1)


def test_choices_by_number_or_in_any_case_and_classes_find_their_column():
    imported = load(BIRDS, columns=("4", "WING"), classes=("wren", "TIT"))
    assert imported.selection == Selection(("tail", "wing"), "bird", ("Wren", "Tit"))
    assert imported.scene.points == ((5.1, 6.5), (3.2, 4.5), (5.3, 6.8))
    assert (imported.scene.labels, imported.scene.display.classes) == ((-1, 1, -1), ("Wren", "Tit"))
    assert imported.notes[:2] == (
        "Left out 2 rows of other classes (lines 5, 7).",
        'Left out 1 row with no value for "wing" (line 6).',
    )


@pytest.mark.parametrize(
    ("selection", "message"),
    [
        ({"columns": ("wing", "beak")}, 'no column "beak"'),
        ({"columns": ("wing", "bird")}, '"bird" cannot be a coordinate'),
        ({"columns": ("wing", "2")}, "Both coordinates"),
        ({"columns": ("wing", "mass"), "label": "mass"}, "both a coordinate and the label"),
        ({"label": "bird", "classes": ("Owl", REST)}, 'no class "Owl"'),
        ({"label": "bird", "classes": ("Tit", "tit")}, "Both classes"),
    ],
)
def test_impossible_choices(selection, message):
    with pytest.raises(InputError, match=message):
        load(BIRDS, **selection)


@pytest.mark.parametrize(
    ("negative", "positive", "names"),
    [
        ("-1", "+1", None),
        ("0.0", "1.0", None),
        ("1", "2", ("2", "1")),
        ("No", "Yes", ("Yes", "No")),
        ("FALSE", "TRUE", ("TRUE", "FALSE")),
        ("-", "+", ("+", "-")),
        ("tested_negative", "tested_positive", ("tested_positive", "tested_negative")),
        ("no", "recurrence", ("recurrence", "no")),
        ("no-recurrence-events", "recurrence-events", ("recurrence-events", "no-recurrence-events")),
        ("NotSpam", "Spam", ("Spam", "NotSpam")),
        ("nonspam", "spam", ("spam", "nonspam")),
        ("south", "north", ("north", "south")),
        ("rest", "$<b>active", ("$<b>active", "rest")),
    ],
)
def test_which_class_is_positive(negative, positive, names):
    imported = load(f"1.5,2,{negative}\n2.5,4,{positive}\n3.5,5,{negative}\n")
    assert (imported.scene.labels, imported.scene.display.classes) == ((-1, 1, -1), names)
    assert any("is +1" in note for note in imported.notes) == bool(names)


def test_spellings_of_one_class():
    assert read_table("1,2,tit\n2,3,TIT\n3,4,ｔｉｔ\n4,5,wren\n").classes("3") == {"tit": 3, "wren": 1}


def test_a_class_called_rest_is_that_class():
    assert load("1,2,run\n2,3,rest\n3,4,walk\n", classes=("run", REST)).scene.points == ((1, 2), (2, 3))


def test_xor_takes_the_last_column_and_says_so():
    imported = load("0,0,0\n0,1,1\n1,0,1\n1,1,0\n")
    assert imported.scene.labels == (-1, 1, 1, -1)
    assert imported.notes == ('The labels come from "column 3".',)


@pytest.mark.parametrize(
    "text",
    [
        "-1,0.5,0\n1,1.5,1\n1,2.5,0\n",  # the label may be first or last
        "1.5,2,a\n2.5,3,b\n3.5,4,c\n",  # three classes
        "1,1.5,2.5,0\n2,2.5,3.5,1\n3,0.5,1.5,0\n",  # three features
    ],
)
def test_doubt_is_a_question(text):
    assert to_scene(read_table(text), question(text).suggestion).scene.n == 3


def test_row_names_are_no_coordinate():
    imported = load(",x,label\n0,1.5,1\n1,2.5,0\n2,3.5,1\n")
    assert imported.scene.points == ((1.5,), (2.5,), (3.5,))
    assert "lie on a line" in imported.notes[0]


def test_text_in_a_second_column_is_not_passed_over_in_silence():
    assert '"y" holds text such as "2 cm"' in str(question("x,y,label\n1.5,2 cm,1\n2.5,3 cm,0\n"))


def test_only_the_missing_choice_is_named():
    asked = question(BIRDS, columns=("wing", "tail"), label="bird")
    assert asked.missing == ("classes",)
    assert "--classes" in str(asked) and "--columns" not in str(asked) and "--label" not in str(asked)


REGRESSION, ONE_CLASS = Model(form="regression"), Model(form="one-class")


@pytest.mark.parametrize(
    ("text", "model", "selection", "points"),
    [
        ("dose,cured\n0.5,no\n2,yes\n", Model(), {}, ((0.5,), (2,))),
        ("0,5;no\n2,5;yes\n", Model(), {}, ((0.5,), (2.5,))),
        ("1,2,a\n3,4,b\n", Model(), {"columns": ("2",)}, ((2,), (4,))),
        ("1,5 2,5\n3,5 4,5\n", REGRESSION, {}, ((1.5, 2.5), (3.5, 4.5))),
        ("target,x\n1.5,2\n3.5,4\n", REGRESSION, {}, ((2, 1.5), (4, 3.5))),
        ("a,b,c\n1,2,3\n4,5,6\n", REGRESSION, {"columns": ("c",), "label": "a"}, ((3, 1), (6, 4))),
        ("1.5,2\n3,4\n", ONE_CLASS, {}, ((1.5, 2), (3, 4))),
        ("1.5,2,1\n3,4,-1\n", ONE_CLASS, {}, ((1.5, 2), (3, 4))),
        ("height\n1.5\n3\n", ONE_CLASS, {}, ((1.5,), (3,))),
    ],
)
def test_the_model_says_what_a_row_holds(text, model, selection, points):
    scene = to_scene(read_table(text), Selection(**selection), model).scene
    assert (scene.points, scene.model) == (points, model)


def test_weights():
    text = "x,y,weight,label\n1,2,3,a\n2,3,0,a\n3,5,0.5,b\n"
    imported = load(text, weights="weight")
    assert (imported.scene.points, imported.scene.weights) == (((1, 2), (3, 5)), (3, 0.5))
    assert "is not positive (line 3)" in imported.notes[0]
    assert load(text.replace("weight", "sample_weight")).scene.weights == (3, 0.5)
    assert question(text).missing == ("columns",)  # a weight may well be a measurement


@pytest.mark.parametrize(
    ("text", "labels"),
    [("mass,bird,wing\n10,wren,4\n12,tit,6\n", (1, -1)), ("mass,bird,wing\n10,TIT,4\n12,tit,6\n", (-1, -1))],
)
def test_test_points_are_read_by_the_scenes_names(text, labels):
    scene = load(BIRDS, columns=("wing", "mass"), classes=("wren", "tit")).scene
    test = to_test_points(read_table(text), Selection(), scene).scene
    assert (test.points, test.labels) == (((4, 10), (6, 12)), labels)


@pytest.mark.parametrize("cell", ["", "NA", "NaN", "inf", "1e999", "#DIV/0!", "#N/A", "about 3", "1_0"])
def test_a_bad_first_row_is_left_out_and_not_taken_for_a_header(cell):
    imported = load(f"{cell},2,1\n1.5,3,1\n2.5,4,0\n3.5,5,0\n")
    assert imported.scene.points == ((1.5, 3), (2.5, 4), (3.5, 5))
    [note] = imported.notes
    assert note.startswith("Left out 1 row") and '"column 1"' in note and "(line 1)" in note


@pytest.mark.parametrize(("cell", "as_point", "as_comma"), [("1,500", 1500, 1.5), ("1.500", 1.5, 1500)])
def test_an_unproven_decimal_mark_is_a_question(cell, as_point, as_comma):
    text = f"20;1;a\n{cell};2;b\n7;3;a\n"
    assert f'"{cell}" on line 2' in str(question(text))
    assert load(text, decimal="point").scene.points[1] == (as_point, 2)
    assert load(text, decimal="comma").scene.points[1] == (as_comma, 2)


@pytest.mark.parametrize(
    ("text", "x"),
    [
        ("1,234;1;a\n2,5;2;b\n", 1.234),
        ("1,234;0,5;a\n2;2;b\n", 1.234),
        ("1.234;0,5;a\n2;2;b\n", 1234),
        ("1.234,1,a\n2,2,b\n", 1.234),
    ],
)
def test_the_table_proves_its_decimal_mark(text, x):
    imported = load(text)
    assert imported.scene.points[0][0] == x
    assert any("is 1234" in note for note in imported.notes) == (x == 1234)


def test_standardising():
    text = "m,g,label\n1,1000,1\n2,2000,0\n3,6000,1\n"
    assert load(text).needs_standardising and not load(text.replace("000", "")).needs_standardising
    scene = load(text, standardise=True).scene
    assert scene.points == ((-1.2247, -0.9258), (0, -0.4629), (1.2247, 1.3887))
    assert scene.display.axes == ("m (standardised)", "g (standardised)")


def test_huge_coordinates_suggest_standardising():
    text = "1e300,5,a\n-1e300,5,b\n"
    asked = question(text)
    assert "line 1 is beyond the limit" in str(asked)
    assert to_scene(read_table(text), asked.suggestion).scene.points == ((1, 0), (-1, 0))


def test_too_many_points_can_be_sampled():
    table = read_table("x,y,z\n" + "".join(f"{i},{-i},{i % 2}\n" for i in range(MAX_POINTS + 500)))
    with pytest.raises(ChoiceNeeded, match="limit of 10,000"):
        to_scene(table)
    first, again = (to_scene(table, Selection(sample=True)) for _ in range(2))
    assert first == again and first.scene.n == MAX_POINTS
    assert first.notes == ("Took a seeded sample of the 10,500 points, to keep to the limit of 10,000.",)
    x = first.scene.X[:, 0]
    assert x[-1] > MAX_POINTS and (np.diff(x) > 0).all() and (first.scene.y == 2 * (x % 2) - 1).all()
