"""The page, driven with a real mouse and keyboard."""


def test_enter_submits_a_wrong_line_and_then_a_right_one(app):
    app.open("check")
    box, side = app.page.get_by_label("Boundary"), app.page.locator(".side")
    for equation, words in (("x1 + x2 = 6", "edge of the margin"), ("x2 = 4 - x1", "Right.")):
        box.click(click_count=3)
        app.page.keyboard.type(equation + "\n")
        assert words in app.settle().page.locator(".side").inner_text()
    assert "free" not in app.drawn_cases().values()
    app.press("Show answer")
    assert "free" in app.drawn_cases().values() and not side.locator(".katex-error").count()


def test_her_own_points_are_typed_in(app):
    app.open("check").page.get_by_text("My problem", exact=True).click()
    app.page.get_by_label("Your points").click()
    app.page.keyboard.type("0, 0, -1\n2, 0, 1\n3, 1, 1")
    app.press("Use these points").page.keyboard.press("Escape")
    app.type("Support vectors", "1, 2")
    assert "Right." in app.page.locator(".side").inner_text()
