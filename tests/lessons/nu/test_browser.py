"""The lesson on ν, with a real mouse."""

from svmviz import solve


def test_scrubbing_nu_moves_the_main_plot(app):
    app.open("nu")
    assert app.page.title() == "Nu-SVM · svmviz"
    before, scene = app.drawn_cases(), app.drag((0.45, 0.1), (0.72, 0.1), "nu").scene
    assert scene.model.nu == 0.72
    assert before != app.drawn_cases() == dict(zip(scene.points, solve(scene).cases, strict=True))
    assert app.page.locator(".katex-error").count() == 0

    app.click((0.9, 0.1), "nu")
    assert app.page.get_by_text("is too large").is_visible()
