"""The lesson on ν, with a real mouse."""

import pytest

from svmviz import solve

pytestmark = pytest.mark.slow


def test_scrubbing_nu_moves_the_main_plot(app):
    app.open("nu").press("Bounds", "radio")
    assert app.page.title() == "Nu-SVM · svmviz"
    before, scene = app.drawn_cases(), app.drag((0.45, 0.1), (0.72, 0.1), "nu").scene
    assert scene.model.nu == 0.72
    assert before != app.drawn_cases() == dict(zip(scene.points, solve(scene).cases, strict=True))
    assert app.page.locator(".katex-error").count() == 0

    app.click((0.9, 0.1), "nu")
    assert app.page.get_by_text("is too large").is_visible()


def test_the_equivalent_C_opens_in_the_playground(app):
    ours = solve(app.open("nu").press("Equivalent C", "radio").scene).optimum
    app.page.get_by_role("button", name="in the playground").last.click()
    app.page.wait_for_url(lambda url: "/nu" not in url)
    scene = app.settle().scene
    assert scene.model.form == "C" and (solve(scene).optimum.w == ours.w / ours.level).all()
