"""The layout of the page about the path."""

from dataclasses import replace

from svmviz.engine import panels
from svmviz.engine.parts import offer_example, readouts
from svmviz.engine.screen import Screen
from svmviz.engine.state import State
from svmviz.engine.sweep import lesson_frame, model_menu, refusal
from svmviz.engine.widgets import Button, Children, Choice, Frame, Group, Switch, Text, Widget, formula
from svmviz.explain.phrases import vector
from svmviz.explain.sweep import parameter, value
from svmviz.figure.marks import Figure, Key
from svmviz.figure.view import round_step
from svmviz.lessons.path import analysis, breakpoints, figures, measures
from svmviz.lessons.path.analysis import PATH_FORMS, Path
from svmviz.lessons.path.material import Material, PathOptions
from svmviz.model.exact import to_json_number
from svmviz.model.forms import FORMS
from svmviz.model.limits import MIN_PARAMETER
from svmviz.model.scene import Scene
from svmviz.model.text import equals, number, relation

LINEAR_STEPS = 400  # of the slider, on a linear axis


def layout(state: State[PathOptions], screen: Screen) -> Frame:
    """The scene beside its path."""
    scene = state.scene
    if not scene.model.is_classifier:
        return refusal(
            state, screen, "This lesson follows a classifier, and this scene's points have no classes."
        )
    if not scene.model.has_cap:
        why = "With squared slack $α$ has no cap, and its path is curved. This lesson needs plain slack."
        return refusal(state, screen, why, Button("plain_slack", "Use plain slack"))
    solution = screen.picture(scene) if state.options.topic == "values" else screen.certify(scene)
    shown = Material(state, screen, solution)
    chart, side = _TOPICS[state.options.topic](shown)
    main = panels.scene_plot(state, screen, shown.solution, _main_figure(shown))
    side = [*_controls(shown), *side]
    return lesson_frame(state, screen, shown.solution, [main, chart], side, lambda: _table(shown))


def _table(shown: Material) -> Children:
    scene, path = shown.scene, shown.path
    if not path or shown.nearest is None:
        return []
    return [Group([breakpoints.table(scene, path, shown.nearest), breakpoints.search(scene, path)])]


def _main_figure(shown: Material) -> Figure:
    figure, path = panels.scene_figure(shown.screen, shown.solution), shown.path
    if shown.state.options.topic != "breakpoints":
        return figure
    points = path.breakpoints[shown.nearest].points if path and shown.nearest is not None else []
    rings = figures.rings(shown.scene, points)
    return figure.added(over=[rings], keys=[Key("changes case", rings)])


def _controls(shown: Material) -> Children:
    scene, x, name = shown.scene, shown.axis, parameter(shown.scene).name
    slider = replace(panels.parameter_slider(scene, name), low=x.low, high=x.high)
    if not x.log:
        step = max(round_step(x.high / LINEAR_STEPS), MIN_PARAMETER)
        slider = replace(slider, low=step, step=step, log=False)

    def arrow(way: int, sign: str, title: str) -> Button:
        stop = shown.whole_path.next_stop(value(scene), way) if shown.whole_path else None
        return Button(name, sign, stop and to_json_number(stop), disabled=stop is None, title=title)

    options = shown.state.options
    row = [
        arrow(-1, "‹", "Previous breakpoint"),
        Text("breakpoint", "small"),
        arrow(1, "›", "Next breakpoint"),
        Switch("linear_axes", "linear axes", options.linear_axes) if shown.can_be_linear else None,
        model_menu(scene, [scene.model.form] if options.topic == "units" else PATH_FORMS),
    ]
    return [slider, Group(row, "row")]


def _about_the_path(shown: Material) -> Children:
    return [breakpoints.search(shown.scene, shown.path) if shown.path else None, shown.kept.warning]


def _support(shown: Material) -> str:
    return str(shown.optimum.support.sum()) if shown.optimum else "–"


def _alpha(shown: Material) -> tuple[Widget, Children]:
    path = shown.path
    count = "–" if path is None else f"{'' if path.is_exact else '≥ '}{len(path.breakpoints)}"
    counts = readouts({"breakpoints": count, "support vectors": _support(shown)})
    return shown.strands(), [counts, *_about_the_path(shown)]


def _breakpoints(shown: Material) -> tuple[Widget, Children]:
    scene, path, k = shown.scene, shown.path, shown.nearest
    if path is None or shown.whole_path is None:
        return shown.strands(), _about_the_path(shown)
    if k is None:
        return shown.strands(), [breakpoints.none_found(scene, path), shown.kept.warning]
    side = [breakpoints.card(scene, path, k), breakpoints.brief_table(scene, path, k)]
    return shown.strands(), [*side, *_about_the_path(shown)]


def _hard(shown: Material) -> tuple[Widget, Children]:
    optimum, path = shown.optimum, shown.path
    wrong, inside = (str(optimum.errors.sum()), str(optimum.inside.sum())) if optimum else ("–", "–")
    words = Text(_hard_margin(shown.scene, path)) if path and len(path.knots) else None
    return shown.strands(), [
        readouts({"misclassified": wrong, "with slack": inside}),
        words,
        shown.kept.warning,
    ]


def _hard_margin(scene: Scene, path: Path) -> str:
    dearest = f"{parameter(scene).label} = {number(path.dearest)}"
    if not path.reaches_hard_margin:
        end = "the last value allowed" if path.is_exact else "where the search ended"
        return f"Some $α$ is still at its cap at {dearest}, {end}, so the hard margin is not reached by then."
    if not path.breakpoints:
        return f"No $α$ is at its cap at {dearest}, so that is the hard margin."
    last = breakpoints.place(scene, path.breakpoints[0 if path.is_reversed else -1])
    if path.is_exact:
        return f"From {last} {'down' if path.is_reversed else 'on'}, this is the hard margin."
    return f"{'Below' if path.is_reversed else 'Above'} the range {last}, this is the hard margin."


def _values(shown: Material) -> tuple[Widget, Children]:
    solution, kept = shown.solution, shown.curves(measures.values, in_a_drag=measures.proved_value)
    if kept.is_rough:
        here = measures.proved_value(solution) if shown.optimum else {}
        chart = shown.chart(figures.PROVED_VALUE, kept, here, "The optimal value")
    else:
        here = measures.values(solution) if shown.optimum and solution.has_bounds else {}
        chart = shown.chart(figures.VALUES, kept, here, "The primal's and the dual's optimal value")
    evaluated = "Here cvxpy is not installed, so both curves are evaluated at the proved optimum."
    return chart, [
        panels.following_objectives(shown.screen, solution),
        Text(evaluated, "small") if shown.screen.values_for(solution).evaluated else None,
        kept.warning,
    ]


def _width(shown: Material) -> tuple[Widget, Children]:
    kept, here = shown.curves(measures.width), measures.width(shown.solution) if shown.optimum else {}
    curve = shown.state.options.curve
    if curve == "width":
        chart = shown.chart(figures.WIDTH, kept, here, "The margin's width")
    else:
        chart = shown.chart(figures.SUPPORT, kept, here, "The number of support vectors")
    choice = Choice("curve", "Chart", curve, [("width", "width"), ("support", "support vectors")])
    counts = readouts({"width": number(here.get("width"), 3), "support vectors": _support(shown)})
    return chart, [choice, counts, kept.warning]


def _errors(shown: Material) -> tuple[Widget, Children]:
    kept, here = shown.curves(measures.errors), measures.errors(shown.solution) if shown.optimum else {}
    chart, size = (
        shown.chart(figures.ERRORS, kept, here, "Training and test error"),
        measures.test_size(shown.scene),
    )
    if not size:
        why = "This scene has no test points, and no generator to draw fresh ones from."
        return chart, [offer_example(shown.state, why, Button("set_aside", "Hold out 30%"))]
    names = {"training": "training error", "test": f"test error, of {size:,}"}
    return chart, [readouts({names[k]: f"{here[k]:.1%}" if here else "–" for k in names}), kept.warning]


def _units(shown: Material) -> tuple[Widget, Children]:
    scene, optimum = shown.scene, shown.optimum
    forms = Choice("form", "Form", scene.model.form, [(name, FORMS[name].label) for name in PATH_FORMS])
    same = "C = 1/(nλ)" if analysis.is_reversed(scene) else "λ = 1/(nC)"
    side: list[Widget] = [Group([forms, Text(f"${same} {equals(analysis.twin_value(scene))}$")], "row")]
    if not scene.model.is_linear:
        side.append(offer_example(shown.state, "This step writes $w$ out, which needs the linear kernel."))
    elif optimum and optimum.w is not None:
        total, w = (
            f"&{relation(*entries)} {vector(entries)}"
            for entries in (analysis.weighted_sum(scene, optimum), optimum.w)
        )
        lines = rf"\sum α_i y_i x_i {total} \\ w = {scene.model.definition.w_factor}\sum α_i y_i x_i {w}"
        side.append(Group([formula(rf"\begin{{aligned}} {lines} \end{{aligned}}")], "card"))
    return shown.strands(), [*side, *_about_the_path(shown)]


_TOPICS = {
    "alpha": _alpha,
    "breakpoints": _breakpoints,
    "hard": _hard,
    "values": _values,
    "width": _width,
    "errors": _errors,
    "units": _units,
}
