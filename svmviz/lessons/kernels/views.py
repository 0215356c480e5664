"""The lesson on kernels: one layout for each of its pictures, and its handlers."""

from svmviz.engine import edits
from svmviz.engine.lesson import Handler
from svmviz.engine.screen import Screen
from svmviz.engine.widgets import Frame
from svmviz.lessons.kernels import gram
from svmviz.lessons.kernels.bumps import bumps_frame, primal_frame, ridge_frame, span_frame
from svmviz.lessons.kernels.features import gram_frame, lift_frame, sigmoid_frame
from svmviz.lessons.kernels.parts import KernelOptions, Layout, Lesson, Picture, excuse

__all__ = ["EVENTS", "KernelOptions", "Lesson", "layout"]

LARGEST = 400  # points; most pictures need the whole Gram matrix


def layout(state: Lesson, screen: Screen) -> Frame:
    """The chosen picture, or why this scene has none."""
    solution = screen.solve(state.scene)
    if not state.scene.n:
        return excuse(state, screen, solution, "There are no points yet. Add some of each class.")
    if state.scene.n > LARGEST:
        return excuse(state, screen, solution, f"This step draws at most {LARGEST} points.")
    return _LAYOUTS[state.options.picture](state, screen, solution)


def move_z(state: Lesson, value: tuple[int, float, float], screen: Screen) -> Lesson:
    return state.with_options(z=edits.place(state, screen, *value[1:]))


def use_quadratic(state: Lesson, _: None, screen: Screen) -> Lesson:
    kernel = gram.QUADRATIC
    return state.with_scene(
        state.scene.with_model(
            kernel=kernel.name, gamma=kernel.gamma, degree=kernel.degree, coef0=kernel.coef0
        )
    )


_LAYOUTS: dict[Picture, Layout] = {
    "lift": lift_frame,
    "gram": gram_frame,
    "sigmoid": sigmoid_frame,
    "bumps": bumps_frame,
    "span": span_frame,
    "primal": primal_frame,
    "ridge": ridge_frame,
}
EVENTS: dict[str, Handler] = {"move_z": move_z, "quadratic": use_quadratic}
