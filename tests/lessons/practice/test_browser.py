"""The practice page, driven with a real mouse and keyboard."""

from svmviz.lessons.practice.exercises import exercise


def test_a_shared_exercise_is_answered_wrongly_and_then_rightly(app, new_app):
    app.open("practice").press("Solve", "radio").press("New exercise")
    assert app.page.title() == "Practice · svmviz"
    student = new_app(app.base)
    student.page.goto(app.page.url)
    student.settle()

    boxes, side = student.page.locator(".side .field input"), student.page.locator(".side")
    answers = [question.right for question in exercise("solve", 2).questions]
    for box, answer in zip(boxes.all(), ["7/3", *answers[1:]], strict=True):
        box.click()
        student.page.keyboard.type(answer)
    student.press("Check")
    assert "Stationarity in" in side.inner_text()
    assert not {"free", "bound"} & set(student.drawn_cases().values())

    boxes.first.fill(answers[0])
    boxes.first.press("Enter")
    student.settle()
    assert "Right." in side.inner_text()
    assert {"free", "bound"} & set(student.drawn_cases().values())
    assert not student.page.locator(".katex-error").count()
