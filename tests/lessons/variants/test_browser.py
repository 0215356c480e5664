"""The lesson on variants, driven with a real mouse."""


def test_predicting_a_dual_and_stepping_the_perceptron(app):
    app.open("variants").press("Squared slack", "radio").press("The cap goes, and that is all")
    assert app.page.get_by_text("Not this one").is_visible()
    before = float(app.text("dual-value"))
    assert float(app.drag((-0.5, 1), (-3, 3)).text("dual-value")) > before

    app.press("The perceptron", "radio").press("Next mistake").press("To the end")
    assert app.page.get_by_text("It stopped after").is_visible()
    assert app.page.locator(".katex-error").count() == 0
