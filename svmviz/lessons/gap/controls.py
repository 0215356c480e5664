"""The sliders and buttons with which the student sets a line and an α, and runs SMO."""

from svmviz.engine.widgets import Button, Children, Choice, Group, Slider, Text, Timer, Widget
from svmviz.explain import multipliers
from svmviz.figure.view import round_step
from svmviz.lessons.gap.advice import line_in_words
from svmviz.lessons.gap.attempt import Attempt
from svmviz.lessons.gap.gestures import STOPS
from svmviz.model.text import subscript

SLIDERS_UP_TO = 5  # points; a larger scene has one slider, for the selected point
PLAY_MILLISECONDS = 8000  # for a whole run
STEP_MILLISECONDS = (30, 700)  # the least and the most for one step of it


def line(a: Attempt) -> Children:
    """The line in words, and a slider for each part of it that has no handle."""
    return [Text(f"Your {line_in_words(a.objectives, a.guess)}"), *line_sliders(a)] if a.holds_line else []


def line_sliders(a: Attempt) -> Children:
    if not a.holds_line:
        return []
    sliders, level = [], a.ruler.level
    if a.scene.dimension == 1:
        steepest = round_step(4 * a.ruler.usual_w)
        sliders.append(
            Slider("set_slope", "$w$", _shown(a.guess.w[0]), -steepest, steepest, steepest / STOPS)
        )
        if a.model.has_b:
            farthest = round_step(steepest * (abs(a.ruler.centre[0]) + a.ruler.extent / 4))
            sliders.append(Slider("b", "$b$", _shown(a.guess.b), -farthest, farthest, farthest / STOPS / 2))
    if a.model.has_rho:
        sliders.append(Slider("rho", "$ρ$", _shown(a.guess.level), 0, 5 * level, level / 50))
    return sliders


def alphas(a: Attempt, advised: int | None = None) -> Widget:
    """The marked part of each track is where that α may go. Many points share one slider."""
    if a.scene.n <= SLIDERS_UP_TO:
        return Group([_alpha(a, i) for i in range(a.scene.n)])
    i = next(i for i in (a.state.selected, advised, 0) if i is not None and i < a.scene.n)
    return Group([_alpha(a, i), Text("Pick a point to set its $α$.", "small")])


def best_line(a: Attempt) -> Button | None:
    return Button("best_line", "Best line", disabled=a.optimum is None) if a.holds_line else None


def best_alpha(a: Attempt) -> Button:
    return Button("best_alpha", "Best $α$", disabled=a.optimum is None)


def player(a: Attempt) -> Children:
    """For stepping through SMO's run."""
    known, k = a.ascent.steps if a.ascent else 0, a.iteration
    steps = max(known, a.screen.steady("steps", known))
    is_playing = a.options.playing and k < steps
    least, most = STEP_MILLISECONDS
    buttons = [
        Button("play", "Pause" if is_playing else "Play", not is_playing, "primary", disabled=not steps),
        Button("advance", "Step", disabled=k == steps),
        Choice("chart", "Chart", a.options.chart, [("values", "$P$, $D$"), ("gap", "gap")], "bare"),
        Timer("tick", min(max(PLAY_MILLISECONDS // steps, least), most)) if is_playing else None,
    ]
    return [Group(buttons, "row"), Slider("iteration", "step", k, 0, max(steps, 1), 1)]


def _alpha(a: Attempt, i: int) -> Slider:
    alpha, top = a.current_alpha, float(a.largest_alphas[i])
    low, high = multipliers.reach(a.objectives, alpha, i)
    shown, allowed = _shown(alpha[i]), (min(low, top), min(high, top))
    return Slider("set_alpha", f"$α{subscript(i + 1)}$", shown, 0, top, top / STOPS, allowed=allowed, index=i)


def _shown(value: float) -> float:
    """With few enough digits for a slider's box."""
    return float(f"{value:.4g}")
