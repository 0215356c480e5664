"""One change to the primal: the student predicts the dual, and then sees it with its picture."""

from svmviz.engine import panels
from svmviz.engine.parts import offer_example
from svmviz.engine.screen import Screen
from svmviz.engine.widgets import Button, Children, Frame, Group, Readout, Slider, Text, Widget, formula
from svmviz.explain.formulas import Formulas, aligned
from svmviz.figure.plane import svm_figure
from svmviz.lessons.variants import figures
from svmviz.lessons.variants.options import Change, VariantsState
from svmviz.lessons.variants.questions import QUESTIONS
from svmviz.model.forms import FORMS
from svmviz.model.scene import Scene
from svmviz.model.text import number, subscript, to_float
from svmviz.solver import Solution

NEEDS_LABELS = "This step needs points of two classes, and this model has no labels."
PLAIN = "This step starts from the plain $C$ form on your points, and sets your model's other changes aside."


def plain(scene: Scene) -> Scene:
    """A classifier's points and kernel under the C form, with no change to its primal."""
    return scene.converted(form="C", loss="hinge", offset=True, class_weights=None).with_weights(None)


def changed(scene: Scene, change: Change) -> Scene:
    """The plain scene with this one change. Regression and one class are models of their own."""
    if change == "weights":
        return plain(scene).with_weights(scene.s)
    if change == "squared":
        return plain(scene).with_model(loss="squared")
    return plain(scene).with_model(offset="penalised") if change == "penalised" else scene


def set_weight(state: VariantsState, entry: tuple[int, float], screen: Screen) -> VariantsState:
    """Of one point. The slider shows it with its class's weight counted in, so those are merged first."""
    scene = state.scene
    if not scene.model.definition.takes_weights:
        scene = scene.converted(form="C")
    return state.with_scene(scene.with_weights(scene.s).with_model(class_weights=None).with_weight(*entry))


def cannot_show(state: VariantsState, screen: Screen, why: str, *cures: Widget) -> Frame:
    plot = panels.scene_plot(state, screen, screen.certify(state.scene))
    return Frame([plot], [offer_example(state, why, *cures)])


def predicting(state: VariantsState, screen: Screen, change: Change) -> Frame:
    """Until she has chosen, the picture shows nothing of the new dual."""
    scene, is_form = state.scene, change in FORMS
    if is_form and scene.model.form != change:
        convert = Button("form", "Change my model", change)
        return cannot_show(state, screen, f"This step needs the {FORMS[change].label} model.", convert)
    if not is_form and not scene.model.is_classifier:
        return cannot_show(state, screen, NEEDS_LABELS)
    after = changed(scene, change)
    before = Solution(scene, "undecided") if is_form else screen.certify(plain(scene), "before")
    question = _question(state, change)
    if state.options.prediction is None or state.hidden:
        board = _board("The new primal", Formulas(after).primal())
        caption = None if is_form else Text("Until you choose, the picture shows the old SVM.", "small")
        return Frame([board, panels.scene_plot(state, screen, before)], [*question, caption])
    solution, box = screen.picture(after), screen.view(scene)
    figure = figures.with_other_boundary(svm_figure(solution, box), before, box, "before the change")
    aside = None if is_form or _has_no_other_change(scene, after) else Text(PLAIN, "small")
    weight = weight_slider(state, after) if change == "weights" else None
    side = [
        *question,
        *panels.form_sliders(after),
        weight,
        values(screen, solution),
        *_trouble(solution),
        aside,
    ]
    return Frame([dual_board(after), panels.scene_plot(state, screen, solution, figure)], side)


def _question(state: VariantsState, change: Change) -> Children:
    predictions, k = QUESTIONS[change], state.options.prediction
    if k is None or state.hidden:
        buttons = [
            Button("prediction", each.claim, j, "primary" if j == k else "plain")
            for j, each in enumerate(predictions)
        ]
        return [Text("Predict the dual", "heading"), Group(buttons)]
    own = predictions[k]
    again = Group([Button("prediction", "Choose again", None)], "row")
    verdict = Text("✓ Right." if own.is_right else "✗ Not this one.", "good" if own.is_right else "warning")
    right = next(each for each in predictions if each.is_right)
    answer = None if own.is_right else Text(f"The answer: {right.claim}.")
    return [Group([Text(own.claim, "heading"), verdict, Text(own.reason), answer, again], "card")]


def _board(title: str, lines: list[str]) -> Group:
    first, constraint, *others = lines
    one_line = r", \quad ".join([constraint, *(line.removeprefix("&") for line in others)])
    return Group([Text(title, "heading"), formula(aligned([first, one_line], small_sums=True))], "card")


def dual_board(scene: Scene) -> Group:
    return _board("The new dual", Formulas(scene).dual())


def weight_slider(state: VariantsState, scene: Scene) -> Widget:
    if (i := state.selected) is None:
        return Text("Click a point to set its cost weight.", "note")
    return Slider("set_weight", f"$s{subscript(i + 1)}$", scene.s[i], 0.1, 10, 0.1, index=i)


def values(screen: Screen, solution: Solution) -> Group:
    """The two problems are solved apart, so that they agree is evidence for the dual."""
    o, shown = solution.optimum, panels.values(screen, solution, {"primal": "primal", "dual": "dual"})
    if o and solution.certified and solution.scene.model.is_classifier:
        is_b = solution.scene.model.b_is_penalised
        shown.append(
            Readout("$b$", number(o.b)) if is_b else Readout("largest $α$", number(to_float(o.alpha.max())))
        )
    return Group([Group(shown, "columns")], "card")


def _trouble(solution: Solution) -> Children:
    return [] if solution.optimum and solution.certified else panels.notes(solution)


def _has_no_other_change(scene: Scene, after: Scene) -> bool:
    return scene.problem in (after.problem, plain(scene).problem)
