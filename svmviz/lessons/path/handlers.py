"""What the page's own gestures do."""

from svmviz.engine.lesson import Handler
from svmviz.engine.screen import Screen
from svmviz.engine.state import State
from svmviz.explain.judging import hold_out
from svmviz.explain.sweep import at
from svmviz.lessons.path.analysis import PATH_FORMS, in_form, prices_slack
from svmviz.lessons.path.material import PathOptions, kept_path
from svmviz.model.limits import MAX_PARAMETER, MIN_PARAMETER
from svmviz.model.scene import Scene

PathState = State[PathOptions]


def scrub(state: PathState, place: tuple[float, float], screen: Screen) -> PathState:
    """C or λ under the pointer, as a short decimal. At the 0 of a linear axis it stays as it is."""
    x = float(f"{place[0]:.3g}")
    return state.with_scene(at(state.scene, x)) if MIN_PARAMETER <= x <= MAX_PARAMETER else state


def go_to_breakpoint(state: PathState, k: int, screen: Screen) -> PathState:
    scene = state.scene
    screen.pace.settled = True  # a rough path has other breakpoints than the table
    path = kept_path(scene, screen).result if prices_slack(scene.model) and scene.model.has_cap else None
    if path is None or not 0 <= k < len(path.breakpoints):
        return state
    return state.with_scene(at(scene, path.breakpoints[k].stop(1)))


def change_form(state: PathState, form: str, screen: Screen) -> PathState:
    """The other form, at the value that keeps the solution."""
    scene = state.scene
    return state.with_scene(in_form(scene, form) if form in PATH_FORMS else scene.converted(form=form))


def plain_slack(state: PathState, _: None, screen: Screen) -> PathState:
    return state.with_scene(state.scene.with_model(loss="hinge"))


def set_aside(state: PathState, _: None, screen: Screen) -> PathState:
    return state.with_scene(hold_out(state.scene)).with_selected(None)


def adopt(scene: Scene) -> Scene:
    """A classifier whose slack has no price gets one."""
    if scene.model.is_classifier and not prices_slack(scene.model):
        return scene.converted(form=PATH_FORMS[0])
    return scene


HANDLERS: dict[str, Handler] = {
    "scrub": scrub,
    "breakpoint": go_to_breakpoint,
    "form": change_form,
    "plain_slack": plain_slack,
    "set_aside": set_aside,
}
