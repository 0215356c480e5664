"""The Lagrange page, driven with a real mouse."""


def test_lifting_the_bound_and_balancing_the_gradients(app):
    app.open("lagrange")
    assert app.page.title() == "Lagrange · svmviz"
    app.press("The Lagrangian", "radio")
    assert (app.text("dual-value"), app.text("primal-value")) == ("3.5", "5")
    assert app.slide("α", 2.5 / 6.5).text("dual-value") == "5"

    app.press("KKT", "radio").drag((1.5, 3.25), (2, 5)).type("exact α", "2")
    assert app.page.get_by_text("All four hold and the problem is convex").is_visible()

    app.press("Your own problem", "radio").type("Minimise", "x1^2 + 2x2^2").press("Best α")
    assert app.text("dual-value") == app.text("primal-value") == "4/3"
    assert app.page.locator(".katex-error").count() == 0
