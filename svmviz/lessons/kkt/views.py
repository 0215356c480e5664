"""The layouts of the KKT lesson. Each puts the scene beside a chart, and one point's story beside both."""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, Literal

from msgspec import Meta

from svmviz.engine import panels, toolbar
from svmviz.engine.parts import Solved, offer_example
from svmviz.engine.screen import Screen
from svmviz.engine.solving import problem_of
from svmviz.engine.state import Options, State
from svmviz.engine.widgets import Children, Choice, Frame, Group, Plot, Readout, Slider, Text, formula
from svmviz.explain.table import case_label
from svmviz.figure.marks import Figure, Handles
from svmviz.figure.plane import svm_figure
from svmviz.lessons.kkt import conditions as kkt
from svmviz.lessons.kkt import figures, reasoning
from svmviz.lessons.kkt.examples import ODDITIES
from svmviz.lessons.kkt.figures import Chart
from svmviz.lessons.kkt.reasoning import Reasoning
from svmviz.model.forms import PARAMETER
from svmviz.model.limits import InputError
from svmviz.model.scene import Scene
from svmviz.model.text import number
from svmviz.solver import Optimum

Picture = Literal["push", "step", "chain", "hinge", "offset", "checklist", "oddities"]


class KktOptions(Options, frozen=True):
    """Which picture shows, and how far the checklist's values are from the optimum."""

    picture: Picture = "push"
    alpha_nudge: Annotated[float, Meta(ge=-0.5, le=0.5)] = 0.0  # of the selected point, in caps
    b_nudge: Annotated[float, Meta(ge=-1, le=1)] = 0.0  # in margins


KktState = State[KktOptions]


class Lesson(Solved[KktOptions]):
    """The parts that the layouts share."""

    @property
    def o(self) -> Optimum | None:
        """The optimum, if there is one that may be shown."""
        return None if self.state.hidden else kkt.proved_optimum(self.solution)

    @property
    def point(self) -> Reasoning | None:
        i = self.state.selected
        return None if self.o is None or i is None else Reasoning(self.solution, self.o, i)

    def plane(self, pushes: bool = False) -> Figure:
        box = self.screen.view(self.scene)
        figure = svm_figure(self.solution, box)
        return figures.with_pushes(figure, self.scene, self.o, box) if pushes and self.o else figure

    def stage(self, plane: Figure, *charts: Plot) -> Children:
        """The scene, with the charts one above the other beside it."""
        main = panels.scene_plot(self.state, self.screen, self.solution, plane)
        return [Group([main, Group(charts) if len(charts) > 1 else charts[0]], "columns") if charts else main]

    def linked(self, key: str, chart: Chart, label: str) -> Plot:
        """A chart whose points share the scene's selection."""
        tips = panels.tips(self.state, self.screen, self.solution)
        points = [Handles(chart.places, pick="select", tips=tips, selected=self.state.selected)]
        return Plot(key, replace(chart.figure, handles=points if len(chart.places) else []), label)

    def step(self, trial: kkt.Trial | None = None) -> Plot:
        return self.linked("step", figures.step_chart(self.scene, self.o, trial), "α against y·f")

    def slider(self) -> Slider | None:
        """Of the form's C, λ or ν."""
        name = PARAMETER[self.scene.model.form]
        return panels.parameter_slider(self.scene, name) if name else None

    def card(self, names: tuple[str, ...], tell: Callable[[Reasoning], Children]) -> Children:
        """The selected point's values and what is told of it, or why there is nothing to tell."""
        if (point := self.point) is None:
            return self.excuse()
        shown = point.values
        values = [Readout(f"${name}$", shown[name]) for name in names if name in shown]
        heading = f"Point {point.i + 1}: {case_label(point.o.cases[point.i], self.scene.model.form)}"
        return [Group([Text(heading, "heading"), Group(values, "columns"), *tell(point)], "card")]

    def excuse(self) -> Children:
        if self.state.hidden:
            return [Text("Which points have $α = 0$, and which push as hard as they may?", "note")]
        if self.o:
            return [Text("Click a point, in a plot or in the table.", "note")]
        return [*panels.notes(self.solution), offer_example(self.state)]


def layout(state: KktState, screen: Screen) -> Frame:
    """The chosen picture, above the table."""
    lesson = Lesson(state, screen, screen.solve(state.scene))
    frame = _LAYOUTS[state.options.picture](lesson)
    table = panels.point_table(state, lesson.solution) if screen.sees_below else None
    return replace(frame, tools=toolbar.editing_tools(state), below=[*frame.below, table])


def _push(s: Lesson) -> Frame:
    return Frame(s.stage(s.plane(pushes=True)), [s.slider(), *s.card(("α", "y·f"), _verdict)])


def _step(s: Lesson) -> Frame:
    return Frame(s.stage(s.plane(), s.step()), [s.slider(), *s.card(("α", "y·f"), _verdict)])


def _verdict(point: Reasoning) -> Children:
    return [Text(point.verdict())]


def _chain(s: Lesson) -> Frame:
    def links(point: Reasoning) -> Children:
        return [Group([Text(rule, "small"), Text(follows, "good")]) for rule, follows in point.chain()]

    side = [s.slider(), *s.card(("α", "μ", "ξ", "y·f"), links)]
    return Frame(s.stage(s.plane(), s.step()), side, below=[_origin(s.scene)])


def _origin(scene: Scene) -> Group:
    words = (
        "The Lagrangian charges a price for each constraint: $α$ for a point's margin and, where there is "
        "slack, $μ$ for $ξ ≥ 0$. At the optimum its slope in every primal variable is 0, which is "
        "stationarity. And a constraint with room to spare has price 0, which is complementary slackness."
    )
    slopes = [formula(line) for line in reasoning.flat_slopes_tex(scene.model)]
    lagrangian = formula(reasoning.lagrangian_tex(scene.model))
    return Group(
        [Text("Where the rules come from", "heading"), lagrangian, Group(slopes, "columns"), Text(words)],
        "card",
    )


def _hinge(s: Lesson) -> Frame:
    def slope(point: Reasoning) -> Children:
        return [Text(point.on_the_hinge())]

    hinge = s.linked("hinge", figures.hinge_chart(s.scene, s.o, s.state.selected), "The hinge loss")
    return Frame(s.stage(s.plane(), hinge, s.step()), [s.slider(), *s.card(("α", "ξ", "y·f"), slope)])


def _offset(s: Lesson) -> Frame:
    if not s.scene.model.offset:
        return Frame(s.stage(s.plane()), [offer_example(s.state, "This model has no offset $b$ to find.")])
    axis = s.screen.steady("b axis", figures.b_axis(s.scene, s.o))
    chart = s.linked("offset", figures.b_chart(s.scene, s.o, axis), "The values of b that each point allows")
    demand = s.card((), lambda point: [Text(point.demand_on_b())])
    together = Text(reasoning.about_b(s.o), "good") if s.o else None
    return Frame(s.stage(s.plane(), chart), [s.slider(), *demand, together])


def _checklist(s: Lesson) -> Frame:
    scene, options, i = s.scene, s.state.options, s.state.selected
    if (o := s.o) is None:
        return Frame(s.stage(s.plane(), s.step()), s.excuse())
    shift = options.b_nudge if scene.model.offset else 0
    trial = kkt.nudged(scene, o, i, options.alpha_nudge, shift)
    checks = zip(kkt.residuals(scene, o, trial).items(), reasoning.conditions(scene.model), strict=True)
    rows = [row for (name, left), lines in checks for row in (_check(name, left), Text(lines, "small"))]
    values = [] if i is None else [f"$α_{{{i + 1}}}$ ≈ {number(trial.alpha[i])}"]
    values += [f"$b$ ≈ {number(trial.b)}"] * scene.model.offset
    alpha, b = figures.SHARE[scene.model.form], "$b / ρ$" if scene.model.form == "nu" else "$b$"
    side = [
        Text("Click a point to nudge its $α$.", "note")
        if i is None
        else Slider("alpha_nudge", f"nudge {alpha}", options.alpha_nudge, -0.5, 0.5, 0.05),
        Slider("b_nudge", f"nudge {b}", shift, -1, 1, 0.1) if scene.model.offset else None,
        Group(
            [Text("Residuals at " + ", ".join(values) if values else "Residuals", "heading"), *rows], "card"
        ),
    ]
    plane = figures.with_shifted_boundary(s.plane(), o, shift * trial.level, s.screen.view(scene))
    return Frame(s.stage(plane, s.step(trial)), side, below=[_origin(scene)])


def _check(name: str, residual: kkt.Residual) -> Text:
    if not residual.holds:
        return Text(f"✗ {name}: off by {number(residual.value, 3)}", "warning")
    return Text(f"✓ {name}: {number(residual.value, 1)}{' ≈ 0' * bool(residual.value)}", "note")


def _oddities(s: Lesson) -> Frame:
    key = next((key for key, odd in ODDITIES.items() if problem_of(odd.scene) == problem_of(s.scene)), "")
    gallery = Choice("oddity", "Odd case", key, [(key, odd.name) for key, odd in ODDITIES.items()], "bare")
    told: Children = panels.notes(s.solution)[:3] or [None if s.state.hidden else Text(_NOTHING_ODD, "note")]
    if odd := ODDITIES.get(key):  # its words hold only for its own scene
        answer = None if s.state.hidden else Text(f"False. {odd.truth}")
        told = [Group([Text(f"“{odd.slip}”", "heading"), answer], "card")]
    return Frame(s.stage(s.plane(), s.step()), [gallery, s.slider(), *told])


_NOTHING_ODD = "This scene has no tie: $α$ and $b$ are unique, and only free points are on a margin."

_LAYOUTS: dict[Picture, Callable[[Lesson], Frame]] = {
    "push": _push,
    "step": _step,
    "chain": _chain,
    "hinge": _hinge,
    "offset": _offset,
    "checklist": _checklist,
    "oddities": _oddities,
}


def show_oddity(state: KktState, key: str, screen: Screen) -> KktState:
    if key not in ODDITIES:
        raise InputError("There is no such example.")
    odd = ODDITIES[key]
    return state.with_new_scene(odd.scene, mine=False).with_selected(odd.point)
