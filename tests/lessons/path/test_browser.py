"""The lesson on the path, with a real mouse."""

import pytest

from svmviz import solve

pytestmark = pytest.mark.slow


def test_scrubbing_the_path_moves_the_main_plot(app):
    app.open("path")
    assert app.page.title() == "The C path · svmviz"
    before = app.drawn_cases()
    app.drag((0.2, 0.1), (0.1, 0.1), "path", release=False)
    scene = app.scene
    assert pytest.approx(0.1, abs=0.005) == scene.model.C
    assert before != app.drawn_cases() == dict(zip(scene.points, solve(scene).cases, strict=True))
    app.page.mouse.up()

    assert app.press("Next breakpoint").scene.to_dict()["model"]["C"] == "1/6"
    assert app.page.locator(".katex-error").count() == 0
