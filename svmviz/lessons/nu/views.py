"""The layout and the handlers of the page about ν."""

from dataclasses import replace
from functools import cached_property, partial
from math import isclose
from typing import Literal

from svmviz.engine import panels
from svmviz.engine.parts import Solved, offer_example, readouts
from svmviz.engine.screen import Screen
from svmviz.engine.state import Options, State
from svmviz.engine.sweep import Kept, chart_plot, keep, lesson_frame, model_menu, refusal, steady_axis
from svmviz.engine.widgets import Button, Children, Frame, Group, Plot, Switch, Text, Widget, formula
from svmviz.explain.formulas import dual_tex, primal_tex
from svmviz.figure.marks import Figure
from svmviz.figure.sweep import Chart
from svmviz.lessons.nu import analysis as nu
from svmviz.lessons.nu import figures
from svmviz.model.parameters import PARAMETERS
from svmviz.model.scene import Scene
from svmviz.model.text import equals, exact_tex, number, relation, tex, to_float, worked
from svmviz.solver import Optimum

SAME_B = 1e-6  # two forms' b that differ by less agree in every digit shown
SHOWN_DECIMALS = 9  # beyond these, a coefficient in units of the margin is rounding


class NuOptions(Options, frozen=True):
    """What the page is about at the moment, and whether the equivalent C's solution is drawn too."""

    topic: Literal["primal", "fractions", "total", "width", "hulls", "limits", "equivalent"] = "fractions"
    overlay: bool = False
    over_all_nu: bool = False  # the width's chart, in place of f from the side


class Material(Solved[NuOptions]):
    """All that one frame is made from."""

    @property
    def optimum(self) -> Optimum | None:
        return self.solution.proved

    @cached_property
    def survey(self) -> Kept[nu.Survey]:
        return keep(self.scene, self.screen, "survey", lambda effort: nu.survey(self.scene, effort))

    def chart(self, chart: Chart, title: str) -> Plot:
        """The chart over all ν."""
        kept = self.survey
        figure = chart.figure(
            figures.NU, (kept.result.samples.curves if kept.result else {}) | figures.DIAGONAL
        )
        figure = replace(figure, y=steady_axis(self.screen, figure.y), title=f"{title} against $ν$")
        dots = chart.dots(self.scene.model.nu, nu.measure(self.solution))
        return chart_plot("nu", self.scene, figures.with_ranges(figure, kept.result), dots, kept.why_none)

    def frame(self, chart: Plot | None, side: Children, figure: Figure | None = None) -> Frame:
        """The scene, drawn as `figure` if there is one, beside the chart."""
        scene, main = self.scene, panels.scene_plot(self.state, self.screen, self.solution, figure)
        slider = replace(panels.parameter_slider(scene, "nu"), detail="")
        model = Group(
            [Switch("offset", "offset $b$", scene.model.has_b), model_menu(scene, [scene.model.form])], "row"
        )
        side = [slider, model, *side, self.survey.warning if chart and chart.scrub else None]
        return lesson_frame(self.state, self.screen, self.solution, [main, chart], side)


def layout(state: State[NuOptions], screen: Screen) -> Frame:
    """The scene beside what ν does to it."""
    if not state.scene.model.is_classifier:
        why = "This lesson is about the $ν$ form of a classifier, and this scene's points have no classes."
        return refusal(state, screen, why)
    return _TOPICS[state.options.topic](Material(state, screen, screen.certify(state.scene)))


def _primal(shown: Material) -> Frame:
    optimum = shown.optimum
    counts = {
        "$ρ$": number(optimum.level if optimum else None, 3),
        "with slack": f"{optimum.inside.sum()} of {shown.scene.n}" if optimum else "–",
    }
    return shown.frame(None, [_card(primal_tex(shown.scene, numbers=True)), readouts(counts)])


def _fractions_chart(shown: Material) -> Plot:
    return shown.chart(figures.FRACTIONS, "The fractions of support vectors and of margin errors")


def _fractions(shown: Material) -> Frame:
    optimum, n = shown.optimum, shown.scene.n
    if optimum is None or not optimum.level > 0:
        return shown.frame(_fractions_chart(shown), [])
    low, high = (
        rf"\underbrace{{\frac{{{chosen.sum()}}}{{{n}}}}}_{{\textstyle {name}}}"
        for chosen, name in ((optimum.inside, "ξ > 0"), (optimum.support, "α > 0"))
    )
    middle = rf"\underbrace{{\vphantom{{\frac11}}{exact_tex(shown.scene.model.nu)}}}_{{\textstyle ν}}"
    return shown.frame(_fractions_chart(shown), [_card(rf"{low} \;≤\; {middle} \;≤\; {high}")])


def _total(shown: Material) -> Frame:
    side: list[Widget] = [_card(dual_tex(shown.scene, numbers=True))]
    if optimum := shown.optimum:
        side.append(Text(f"This optimum has $Σα {equals(to_float(optimum.alpha.sum()))}$."))
    return shown.frame(shown.chart(figures.TOTAL, "The sum of the $α$"), side)


def _width(shown: Material) -> Frame:
    optimum, over_all_nu = shown.optimum, shown.state.options.over_all_nu
    switch = Switch("over_all_nu", "Chart both over all $ν$", over_all_nu)
    if over_all_nu:
        chart = shown.chart(figures.WIDTH, "$ρ$ and the margin's width")
    else:
        x, y = figures.section_axes(shown.solution, partial(steady_axis, shown.screen))
        section = figures.section(shown.solution, x, y)
        chart = Plot("section", section, section.title)
    if optimum is None or optimum.width is None:
        return shown.frame(chart, [switch])
    rho, norm = to_float(optimum.level), to_float(optimum.norm2) ** 0.5
    result = worked(optimum.width, r"\frac{{2 \cdot {}}}{{{}}}", rho, norm, digits=3, in_tex=True)
    sign = relation(rho, norm, digits=3)
    return shown.frame(
        chart, [_card(rf"\text{{width}} = \frac{{2ρ}}{{\lVert w\rVert}} {sign} {result}"), switch]
    )


def _hulls(shown: Material) -> Frame:
    scene, figure = shown.scene, _hull_figure(shown)
    if figure is None:
        why = "This model's hulls lie in a space of other features than the picture's, so they are not drawn."
        return shown.frame(None, [offer_example(shown.state, why)])
    top, cap = 2 if scene.model.b_is_free else 1, nu.weight_cap(scene)
    card = _card(rf"\text{{each weight}} \;≤\; \frac{{{top}}}{{nν}} {relation(cap, digits=3)} {tex(cap, 3)}")
    return shown.frame(None, [card if scene.n else None], figure)


def _hull_figure(shown: Material) -> Figure | None:
    model = shown.scene.model
    if not model.is_linear or model.b_is_penalised:
        return None
    return figures.with_hulls(shown.solution, shown.screen.view(shown.scene))


def _limits(shown: Material) -> Frame:
    survey = shown.survey.result
    ends = {
        "trivial up to": number(survey.trivial_up_to if survey else None),
        "feasible up to": number(shown.scene.nu_limit),
    }
    side: list[Widget] = [readouts(ends)]
    if survey and survey.trivial_up_to is None:
        side.append(Text("The end of the trivial range was not found exactly, so it is not shaded.", "small"))
    return shown.frame(_fractions_chart(shown), side, _hull_figure(shown))


def _equivalent(shown: Material) -> Frame:
    optimum, C, overlay = shown.optimum, nu.equivalent_C(shown.solution), shown.state.options.overlay
    chart = shown.chart(figures.EQUIVALENT, "The equivalent $C$")
    switch = Switch("overlay", "Overlay the $C$ form's solution", overlay)
    if optimum is None or C is None:
        return shown.frame(chart, [switch])
    result = worked(C, r"\frac{{1}}{{{} \cdot {}}}", shown.scene.n, optimum.level, in_tex=True)
    card: list[Widget] = [formula(rf"C = \frac{{1}}{{nρ}} {relation(optimum.level)} {result}")]
    scene, figure = nu.equivalent(shown.solution), None
    if scene is None:
        return shown.frame(chart, [switch, Group([*card, Text("That $C$ is too extreme to solve.")], "card")])
    if overlay:
        twin = shown.screen.certify(scene, "twin")
        figure = figures.with_twin(shown.solution, twin, shown.screen.view(shown.scene))
        if twin.optimum and twin.certified:
            card += _comparison(optimum, twin.optimum)
    settled = shown.screen.settled  # the scene's text is too long to send with each frame of a drag
    take = Button(
        "@to_playground",
        "Open this $C$ in the playground",
        scene.to_json() if settled else None,
        disabled=not settled,
    )
    return shown.frame(chart, [switch, Group(card, "card"), Group([take], "row")], figure)


_TOPICS = {
    "primal": _primal,
    "fractions": _fractions,
    "total": _total,
    "width": _width,
    "hulls": _hulls,
    "limits": _limits,
    "equivalent": _equivalent,
}


def _comparison(optimum: Optimum, twin: Optimum) -> list[Widget]:
    """Each form's own w and b, in units of its own margin."""

    def scaled(p: Optimum) -> str:
        values = [*p.w, p.b] if p.w is not None else [to_float(p.norm2) ** 0.5, p.b]
        return ", ".join(number(round(to_float(v / p.level), SHOWN_DECIMALS), 3) for v in values)

    pair = "(w, b)" if optimum.w is not None else "(‖w‖, b)"
    lines = [f"$ν$ form: ${pair}/ρ$ ≈ ({scaled(optimum)})", f"$C$ form: ${pair}$ ≈ ({scaled(twin)})"]
    words: list[Widget] = [Text(line) for line in lines]
    if not isclose(twin.b, optimum.b / optimum.level, rel_tol=SAME_B, abs_tol=SAME_B):
        words.append(Text("$b$ is not unique, and each form shows its own choice.", "small"))
    return words


def _card(maths: str) -> Group:
    return Group([formula(maths)], "card")


def scrub(state: State[NuOptions], place: tuple[float, float], screen: Screen) -> State[NuOptions]:
    """ν under the pointer, in hundredths."""
    slider = PARAMETERS["nu"].slider
    return state.with_scene(state.scene.with_model(nu=round(min(max(place[0], slider.low), slider.high), 2)))


def adopt(scene: Scene) -> Scene:
    """A classifier, in the ν form."""
    is_other_classifier = scene.model.is_classifier and not scene.model.margin_is_rho
    return scene.converted(form="nu") if is_other_classifier else scene
