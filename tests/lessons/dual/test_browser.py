"""The derivation, driven with a real mouse."""


def test_dragging_w_to_the_bottom_levelling_a_line_and_meeting_the_primal(app):
    app.open("dual").press("The bowl in w", "radio").drag((-1, 1), (2, 2), "chart")
    assert app.state["options"]["w"] == [2, 2]

    app.press("The cap", "radio").drag((0.5, 0.5), (1.5, 0.5), "chart")
    assert app.page.get_by_text("The slope is 0,").is_visible()

    before = float(app.press("The highest bound", "radio").text("bound"))
    assert before < float(app.slide("α₁", 0.17).text("bound")) < 1
    assert app.press("Best α").text("bound") == app.text("primal-value") == "1"
    assert app.page.locator(".katex-error").count() == 0
