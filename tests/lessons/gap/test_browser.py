"""The gap page, driven with a real mouse."""


def test_squeezing_the_optimum_by_hand_and_by_smo(app):
    app.open("gap")
    assert app.page.title() == "The gap · svmviz"
    assert float(app.text("primal-value")) > 3
    assert app.drag((0.5, 0), (1, 1)).text("primal-value") == "1.5"

    before = float(app.press("From below", "radio").text("dual-value"))
    assert before < float(app.slide("α₁", 0.7).text("dual-value")) < 1.5

    app.press("Three points", "radio").drag((0.1, 0.6), (0.3, 0.2), "polygon")
    assert (app.text("dual-value"), app.text("primal-value")) == ("0.5", "0.5")

    app.press("SMO", "radio").slide("step", 0.9).press("Play")
    app.page.get_by_text("has stopped rising").wait_for()
    assert app.text("dual-value") == "1.5"
    assert app.page.locator(".katex-error").count() == 0
