"""Opening files in the app, and the import dialog."""

import base64

import pytest

from svmviz.model import presets
from tests.engine.tab import Tab

ADS = "User ID,Gender,Age,Salary,Purchased\n" + "".join(
    f"{15624510 + 977 * i * i},{'MF'[i % 2]},{20 + 3 * i},{19 + 7 * (i % 5)},{int(i > 3)}\n" for i in range(8)
)


def files(*contents):
    encoded = (content.encode() if isinstance(content, str) else content for content in contents)
    return [{"name": f"file{i}", "data": base64.b64encode(data).decode()} for i, data in enumerate(encoded)]


def choose(tab, **choices):
    for name, value in choices.items():
        tab.send("choose", value, index=name)
    return tab


def test_the_dialog_plots_its_suggestion_and_leaves_the_scene():
    tab = Tab().send("open", files(ADS))
    assert tab.scene == presets.THREE_CASES
    assert "preview" in [plot["key"] for plot in tab.widgets("plot")]
    scene = tab.send("import").scene
    assert (scene.display.axes, scene.labels) == (("Age", "Salary"), (-1,) * 4 + (1,) * 4)


@pytest.mark.parametrize(
    ("choices", "first_point", "weights"),
    [
        ({"x": "Salary"}, (19, 20), None),
        ({"y": ""}, (20,), None),
        ({"y": "", "weights": "Salary"}, (20,), 19),
        ({"form": "regression"}, (20, 19), None),
        ({"form": "one-class"}, (20, 19), None),
        ({"y": "Purchased"}, (20, 0), None),
    ],
)
def test_choices(choices, first_point, weights):
    scene = choose(Tab().send("open", files(ADS)), **choices).send("import").scene
    assert (scene.points[0], scene.weights and scene.weights[0]) == (first_point, weights)
    assert scene.model.form == choices.get("form", "C")


def test_a_table_without_labels_offers_the_other_tasks():
    tab = Tab().send("open", files("1,2.5\n2,3.5\n4,4\n"))
    assert "choose another task" in tab.words
    assert choose(tab, form="regression").send("import").scene.t.tolist() == [2.5, 3.5, 4]


def test_the_model_on_screen_stays_where_it_can():
    model = presets.THREE_CASES.with_model(kernel="features", map="x1*x2", C=3)
    assert Tab(scene=model).send("paste", "1,2,1\n3,4.5,-1\n").scene.model == model.model
    assert Tab(scene=model).send("paste", "1.5,1\n3,-1\n").scene.points == ((1.5,), (3,))


def test_points_and_labels_dropped_together():
    scene = Tab().send("open", files("1\n-1\n1\n", "1 2\n3 4\n5 7\n")).scene
    assert (scene.points, scene.labels) == (((1, 2), (3, 4), (5, 7)), (1, -1, 1))
    assert "one file at a time" in Tab().send("open", files("1", "2", "3")).errors[0]


def test_a_file_as_test_points():
    scene = Tab().send("open_test", files("1,2.5,-1\n3,4,-1\n")).scene
    assert scene.points == presets.THREE_CASES.points
    assert (scene.test.points, scene.test.labels) == (((1, 2.5), (3, 4)), (-1, -1))


def test_a_code_page_can_be_chosen():
    tab = Tab().send("open", files("рост,вес,z\n1,2,1\n3,4.5,-1\n".encode("cp1251")))
    assert choose(tab, encoding="cp1251").send("import").scene.display.axes == ("рост", "вес")


@pytest.mark.parametrize("form", ["one-class", "regression"])
def test_of_two_columns_one_of_zeros_and_ones_is_no_label_for_a_model_without_labels(form):
    scene = presets.THREE_CASES.converted(form=form)
    pasted = Tab(scene=scene).send("paste", "0.5,1\n1,0\n2,1\n").scene
    assert (pasted.model.form, pasted.points) == (form, ((0.5, 1), (1, 0), (2, 1)))
    assert Tab(scene=scene).send("paste", "x,label\n0.5,1\n1,0\n2,1\n").send("import").scene.labels
