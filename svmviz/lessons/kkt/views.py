"""The layouts of the KKT lesson. Each puts the scene beside a chart, and one point's story beside both."""

from collections.abc import Callable
from dataclasses import replace

from svmviz.engine import panels, toolbar
from svmviz.engine.parts import Solved, offer_example
from svmviz.engine.screen import Screen
from svmviz.engine.widgets import Children, Frame, Group, Plot, Readout, Slider, Text
from svmviz.figure.marks import Figure, Handles
from svmviz.lessons.kkt import conditions, figures, reasoning
from svmviz.lessons.kkt.figures import Chart
from svmviz.lessons.kkt.options import KktOptions, KktState, Picture
from svmviz.lessons.kkt.reasoning import Reasoning
from svmviz.lessons.kkt.vote import ballot
from svmviz.model.text import number
from svmviz.solver import Optimum


class Parts(Solved[KktOptions]):
    """What the layouts are made of."""

    @property
    def o(self) -> Optimum | None:
        return conditions.proved_optimum(self.solution)

    def plane(self) -> Figure:
        return panels.scene_figure(self.screen, self.solution)

    def stage(self, plane: Figure, *charts: Plot) -> Children:
        """The scene, with the charts beside it."""
        main = panels.scene_plot(self.state, self.screen, self.solution, plane)
        return [Group([main, *charts], "columns") if charts else main]

    def linked(self, key: str, chart: Chart, label: str) -> Plot:
        """A chart whose points share the scene's selection."""
        tips = panels.tips(self.state, self.screen, self.solution)
        points = [Handles(chart.places, pick="select", tips=tips, selected=self.state.selected)]
        return Plot(key, replace(chart.figure, handles=points if len(chart.places) else []), label)

    def step(self, trial: conditions.Trial | None = None) -> Plot:
        chart = figures.step_chart(self.scene, self.o, trial)
        return self.linked("step", chart, "Each point's weight $α$ against its score $y·f$")

    def card(self, names: tuple[str, ...], tell: Callable[[Reasoning], Children]) -> Children:
        """The selected point's values and what is told of it, or why there is nothing to tell."""
        if self.o is None or self.state.selected is None:
            return self.why_no_story()
        point = Reasoning(self.solution, self.o, self.state.selected)
        shown = point.values
        values = [Readout(f"${name}$", shown[name]) for name in names if name in shown]
        heading = f"Point {point.i + 1}: {self.scene.case_names[point.case]}"
        return [Group([Text(heading, "heading"), Group(values, "columns"), *tell(point)], "card")]

    def why_no_story(self) -> Children:
        if self.solution.status == "hidden":
            return [Text("Which points have $α = 0$, and which have as much weight as they may?", "note")]
        if self.o:
            return [Text("Click a point, in a plot or in the table.", "note")]
        return [*panels.notes(self.solution), offer_example(self.state)]


def layout(state: KktState, screen: Screen) -> Frame:
    """The chosen picture, above the table."""
    parts = Parts(state, screen, screen.certify(state.scene))
    if state.scene.model.is_classifier:
        frame = _LAYOUTS[state.options.picture](parts)
    else:
        why = "This lesson reasons from each point's label, and this model has no labels."
        frame = Frame(parts.stage(parts.plane()), [offer_example(state, why)])
    return replace(
        frame, tools=toolbar.editing_tools(state), below=lambda: [panels.point_table(state, parts.solution)]
    )


def _push(s: Parts) -> Frame:
    plane = figures.with_pushes(s.plane(), s.scene, s.o, s.screen.view(s.scene)) if s.o else s.plane()
    return Frame(s.stage(plane), [*panels.form_sliders(s.scene), *s.card(("α", "y·f"), _verdict)])


def _step(s: Parts) -> Frame:
    return Frame(
        s.stage(s.plane(), s.step()), [*panels.form_sliders(s.scene), *s.card(("α", "y·f"), _verdict)]
    )


def _verdict(point: Reasoning) -> Children:
    return [Text(point.verdict())]


def _chain(s: Parts) -> Frame:
    def links(point: Reasoning) -> Children:
        return [Group([Text(rule, "small"), Text(follows, "good")]) for rule, follows in point.chain()]

    return Frame(
        s.stage(s.plane(), s.step()), [*panels.form_sliders(s.scene), *s.card(("α", "μ", "ξ", "y·f"), links)]
    )


def _hinge(s: Parts) -> Frame:
    hinge = s.linked("hinge", figures.hinge_chart(s.scene, s.o, s.state.selected), "The loss of each point")
    card = s.card(("α", "ξ", "y·f"), lambda point: [Text(point.on_the_hinge())])
    return Frame(s.stage(s.plane(), hinge), [*panels.form_sliders(s.scene), *card])


def _offset(s: Parts) -> Frame:
    if not s.scene.model.has_b:
        return Frame(s.stage(s.plane()), [offer_example(s.state, "This model has no offset $b$ to find.")])
    axis = s.screen.steady("b axis", figures.b_axis(s.scene, s.o))
    chart = s.linked(
        "offset", figures.b_chart(s.scene, s.o, axis), "The values of $b$ that each point allows"
    )
    demand = s.card((), lambda point: [Text(point.demand_on_b())])
    together = Text(reasoning.about_b(s.scene, s.o), "good") if s.o else None
    return Frame(s.stage(s.plane(), chart), [*panels.form_sliders(s.scene), *demand, together])


def _checklist(s: Parts) -> Frame:
    scene, options, i = s.scene, s.state.options, s.state.selected
    if (o := s.o) is None:
        return Frame(s.stage(s.plane(), s.step()), s.why_no_story())
    shift = options.b_nudge if scene.model.has_b else 0
    trial = conditions.nudged(scene, o, i, options.alpha_nudge, shift)
    checks = zip(conditions.residuals(scene, o, trial).items(), reasoning.conditions(scene), strict=True)
    rows = [row for (name, left), lines in checks for row in (_check(name, left), Text(lines, "small"))]
    sliders, values = list[Slider | Text](), []
    if i is None:
        sliders.append(Text("Click a point to change its $α$.", "note"))
    else:
        sliders.append(Slider("alpha_nudge", "change $α$", options.alpha_nudge, -0.5, 0.5, 0.05))
        values.append(f"$α_{{{i + 1}}}$ ≈ {number(trial.alpha[i])}")
    if scene.model.has_b:
        sliders.append(Slider("b_nudge", "change $b$", shift, -1, 1, 0.1))
        values.append(f"$b$ ≈ {number(trial.b)}")
    heading = Text("Residuals at " + ", ".join(values) if values else "Residuals", "heading")
    plane = figures.with_shifted_boundary(s.plane(), o, shift * trial.level, s.screen.view(scene))
    return Frame(s.stage(plane, s.step(trial)), [*sliders, Group([heading, *rows], "card")])


def _check(name: str, residual: conditions.Residual) -> Text:
    if not residual.holds:
        return Text(f"✗ {name}: off by {number(residual.value, 3)}", "warning")
    return Text(f"✓ {name}: {'≈ 0' if residual.value else '0'}", "note")


def _claims(s: Parts) -> Frame:
    return Frame(
        s.stage(s.plane(), s.step()), [*ballot(s.state, s.screen, s.solution), *panels.form_sliders(s.scene)]
    )


_LAYOUTS: dict[Picture, Callable[[Parts], Frame]] = {
    "push": _push,
    "step": _step,
    "chain": _chain,
    "hinge": _hinge,
    "offset": _offset,
    "checklist": _checklist,
    "oddities": _claims,
}
