"""The margins lesson, with a real mouse."""

import numpy as np
import pytest

from svmviz import solve


def test_drag_your_own_line_onto_the_best(app):
    app.open("margins").press("Widest margin", "radio")
    assert app.page.title() == "Margins · svmviz"
    o = solve(app.scene).optimum
    assert float(app.text("your-width")) < 0.8 * o.width
    (w1, w2), b, grips = o.w, o.b, app.traces()[-1]
    for start, x2 in zip(np.array([grips["x"], grips["y"]]).T[:2], (-3, 3)):
        app.drag(start, ((-b - w2 * x2) / w1, x2))
    assert float(app.text("your-width")) == pytest.approx(o.width, rel=0.03)
    assert app.page.locator(".katex-error").count() == 0
