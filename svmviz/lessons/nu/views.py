"""The layout and the handlers of the page about ν."""

from dataclasses import replace
from math import isclose
from typing import Literal

from svmviz.engine import panels
from svmviz.engine.parts import Solved, offer_example, readouts
from svmviz.engine.screen import Screen
from svmviz.engine.state import Options, State
from svmviz.engine.sweep import INCOMPLETE, Kept, chart_plot, keep, lesson_frame, model_menu
from svmviz.engine.widgets import Children, Frame, Group, Switch, Text, Widget, formula
from svmviz.explain.formulas import dual_tex
from svmviz.explain.sweep import measure
from svmviz.figure.marks import Figure
from svmviz.figure.sweep import Chart
from svmviz.lessons.nu import analysis as nu
from svmviz.lessons.nu import figures as pictures
from svmviz.model.scene import Scene
from svmviz.model.text import exact_tex, number, tex
from svmviz.solver import Optimum


class NuOptions(Options, frozen=True):
    """What the page is about at the moment, and whether the equivalent C's solution is drawn too."""

    topic: Literal["fractions", "total", "width", "hulls", "limits", "equivalent"] = "fractions"
    overlay: bool = False


class Lesson(Solved[NuOptions]):
    """All that one frame is made from."""

    @property
    def optimum(self) -> Optimum | None:
        """The optimum, where it is proved and may be shown."""
        return self.solution.optimum if self.solution.certified and not self.state.hidden else None

    @property
    def survey(self) -> Kept[nu.Survey]:
        return keep(self.state, self.screen, "survey", lambda: nu.survey(self.scene))

    def frame(self, chart: Chart | None, side: Children, figure: Figure | None = None) -> Frame:
        """The scene, drawn as `figure` if there is one, beside the chart."""
        scene, plots = self.scene, [panels.scene_plot(self.state, self.screen, self.solution, figure)]
        if chart:
            kept, dots = self.survey, chart.dots(scene.model.nu, measure(self.solution))
            plots.append(chart_plot("nu", scene, pictures.over_nu(chart, kept.result), dots, kept.excuse))
            if kept.current and not kept.current.samples.complete:
                side = [*side, Text(INCOMPLETE, "note")]
        slider = replace(panels.parameter_slider(scene, "nu"), detail="")
        menu = model_menu(scene, ["nu"])
        menu = replace(menu, label="Kernel", children=menu.children[1:])  # the offset is on show already
        model = Group([Switch("offset", "offset $b$", scene.model.offset), menu], "row")
        return lesson_frame(self.state, self.screen, self.solution, plots, [slider, model, *side])


def layout(state: State[NuOptions], screen: Screen) -> Frame:
    """The scene beside what ν does to it."""
    return _TOPICS[state.options.topic](Lesson(state, screen, screen.solve(state.scene)))


def _fractions(lesson: Lesson) -> Frame:
    o, n = lesson.optimum, lesson.scene.n
    if o is None or not o.level > 0:
        return lesson.frame(pictures.FRACTIONS, [])
    low, high = (
        rf"\underbrace{{\frac{{{chosen.sum()}}}{{{n}}}}}_{{\textstyle {name}}}"
        for chosen, name in ((o.inside, "ξ > 0"), (o.support, "α > 0"))
    )
    middle = rf"\underbrace{{\vphantom{{\frac11}}{exact_tex(lesson.scene.model.nu)}}}_{{\textstyle ν}}"
    return lesson.frame(pictures.FRACTIONS, [_card(rf"{low} \;≤\; {middle} \;≤\; {high}")])


def _total(lesson: Lesson) -> Frame:
    dual = _card(dual_tex(lesson.scene.model, lesson.scene.n))
    total = (
        Text(f"This optimum has $Σα$ = {number(float(o.alpha.sum()))}.") if (o := lesson.optimum) else None
    )
    return lesson.frame(pictures.TOTAL, [dual, total])


def _width(lesson: Lesson) -> Frame:
    o = lesson.optimum
    if o is None or o.width is None:
        return lesson.frame(pictures.WIDTH, [])
    rho, norm = tex(float(o.level), 3), tex(float(o.norm2) ** 0.5, 3)
    width = rf"\frac{{2ρ}}{{\lVert w\rVert}} = \frac{{2 \cdot {rho}}}{{{norm}}} = {tex(o.width, 3)}"
    return lesson.frame(pictures.WIDTH, [_card(rf"\text{{width}} = {width}")])


def _hulls(lesson: Lesson) -> Frame:
    scene, figure = lesson.scene, _hull_figure(lesson)
    if figure is None:
        words = "The hulls lie in the kernel's feature space, so only a linear kernel's can be drawn."
        return lesson.frame(None, [offer_example(lesson.state, words)])
    top = 2 if scene.model.offset else 1
    cap = _card(rf"\text{{each weight}} \;≤\; \frac{{{top}}}{{nν}} = {tex(nu.weight_cap(scene), 3)}")
    return lesson.frame(None, [cap if scene.n else None], figure)


def _limits(lesson: Lesson) -> Frame:
    survey = lesson.survey.current
    ends = {
        "trivial up to": number(survey.trivial_up_to if survey else None),
        "feasible up to": number(lesson.scene.nu_limit),
    }
    return lesson.frame(pictures.FRACTIONS, [readouts(ends)], _hull_figure(lesson))


def _equivalent(lesson: Lesson) -> Frame:
    o, shown = lesson.optimum, lesson.state.options.overlay
    scene = nu.equivalent(lesson.solution) if o else None
    twin = lesson.screen.solve(scene, "twin") if scene and shown else None
    side: list[Widget] = [Switch("overlay", "Overlay the $C$ form's solution", shown)]
    if o and o.level > 0:
        C = rf"C = \frac{{1}}{{nρ}} = \frac{{1}}{{{lesson.scene.n} \cdot {tex(float(o.level))}}}"
        card = [formula(f"{C} = {tex(float(1 / (lesson.scene.n * o.level)))}")]
        if twin and twin.optimum and twin.certified:
            card += _comparison(o, twin.optimum)
        side.append(Group(card if scene else [*card, Text("That $C$ is too extreme to solve.")], "card"))
    box = lesson.screen.view(lesson.scene)
    figure = pictures.with_twin(lesson.solution, twin, box) if shown and not lesson.state.hidden else None
    return lesson.frame(pictures.EQUIVALENT, side, figure)


_TOPICS = {
    "fractions": _fractions,
    "total": _total,
    "width": _width,
    "hulls": _hulls,
    "limits": _limits,
    "equivalent": _equivalent,
}


def _hull_figure(lesson: Lesson) -> Figure | None:
    is_linear = lesson.scene.model.kernel.name == "linear"
    return pictures.with_hulls(lesson.solution, lesson.screen.view(lesson.scene)) if is_linear else None


def _comparison(o: Optimum, twin: Optimum) -> list[Text]:
    """Each form's own w and b, in units of its own margin."""

    def scaled(p: Optimum) -> str:
        values = [*p.w, p.b] if p.w is not None else [float(p.norm2) ** 0.5, p.b]
        return ", ".join(number(round(float(v / p.level), 9), 3) for v in values)

    pair = "(w, b)" if o.w is not None else "(‖w‖, b)"
    lines = [Text(f"$ν$ form: ${pair}/ρ$ = ({scaled(o)})"), Text(f"$C$ form: ${pair}$ = ({scaled(twin)})")]
    if not isclose(twin.b, o.b / o.level, rel_tol=1e-6, abs_tol=1e-6):
        lines.append(Text("$b$ is not unique, and each form shows its own choice.", "small"))
    return lines


def _card(maths: str) -> Group:
    return Group([formula(maths)], "card")


def scrub(state: State[NuOptions], place: tuple[float, float], screen: Screen) -> State[NuOptions]:
    """ν under the pointer, in hundredths."""
    return state.with_scene(state.scene.with_model(nu=round(min(max(place[0], 0.01), 1), 2)))


def adopt(scene: Scene) -> Scene:
    """The scene in the ν form."""
    return scene if scene.model.form == "nu" else scene.with_model(form="nu")
