"""The KKT lesson, with a real mouse."""

from svmviz import solve
from svmviz.model.text import number


def values(app):
    return app.page.locator(".side .readout .number").all_inner_texts()


def test_drag_a_point_through_the_cases_and_pick_another_on_the_step(app):
    app.open("kkt")
    assert app.page.title() == "KKT cases · svmviz"
    for case, x in (("zero", 3), ("free", 1), ("bound", -0.5)):
        place = app.drag(app.scene.points[0], (x, 0)).scene.points[0]
        assert app.drawn_cases()[place] == case
    assert values(app)[0] == "1/2"

    o = solve(app.press("The reason", "radio").scene).optimum
    i = int(o.margins.argmin())
    app.click((o.margins[i], 1), "step")
    assert app.state["controls"]["selected"] == i
    assert values(app) == ["1/2", "0", number(o.slack[i]), number(o.margins[i])]
    assert app.page.locator("tr[aria-selected=true] td").first.inner_text() == str(i + 1)
    assert app.page.locator(".katex-error").count() == 0
