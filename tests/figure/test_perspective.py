"""3-D figures on the screen."""

import numpy as np
import pytest

from svmviz.figure.backdrop import WHOLE, flattened
from svmviz.figure.marks import Axis, Dots, Figure, Line, Surface
from svmviz.figure.perspective import HIGHEST, angles, perspective, turned

UNIT, SIZE = Axis("", 0, 1), (600, 500)
GROUND = np.linspace(0, 1, 31)
HILL = Surface(GROUND, GROUND, 0.9 * np.exp(-30 * ((GROUND - 0.5) ** 2 + (GROUND[:, None] - 0.5) ** 2)))
EAST, WEST = Dots(np.array([[0.9, 0.5, 0.1]]), "free"), Dots(np.array([[0.1, 0.5, 0.1]]), "bound")
FIGURE = Figure(
    [HILL, EAST, WEST, Line(np.array([[0.1, 0, 0.1], [0.1, 1, 0.1]]), "accent")], UNIT, UNIT, UNIT
)


def drawn(figure, kind):
    return [mark for mark in figure.marks if isinstance(mark, kind) and len(mark.xy)]


@pytest.mark.parametrize(("around", "behind"), [(0, "bound"), (np.pi, "free"), (np.pi / 2, None)])
def test_the_hill_veils_only_the_point_behind_it(around, behind):
    flat, _ = perspective(turned(FIGURE, (around, 0.2)), SIZE)
    veiled = {dots.ink: dots.is_veiled for dots in drawn(flat, Dots)}
    assert veiled == {"free": behind == "free", "bound": behind == "bound"}


def test_a_line_is_veiled_only_where_it_passes_behind_the_hill():
    flat, _ = perspective(turned(FIGURE, (0, 0.2)), SIZE)
    behind, before = (line.xy[:, 0] for line in drawn(flat, Line) if line.ink == "accent")
    assert np.nanmin(before) < np.nanmin(behind) < np.nanmax(behind) < np.nanmax(before)
    assert set(behind[[0, -2]]) <= set(before)  # the stretches meet


def test_the_painted_surface_lies_under_the_marks_that_are_on_it():
    top = Dots(np.array([[0.5, 0.5, 0.9]]))
    figure = Figure([HILL, top], UNIT, UNIT, UNIT)
    drawing = flattened(figure, SIZE, "light", lambda flat: {"top": drawn(flat, Dots)[0].xy[0]})
    across, down = (np.frombuffer(drawing["backdrop"]["corners"], "<u2").reshape(-1, 2) / WHOLE * SIZE).T
    assert [across[down.argmin()], SIZE[1] - down.min()] == pytest.approx(drawing["top"], abs=1.5)


def test_the_camera_goes_where_it_is_sent_but_not_over_the_pole():
    assert angles(turned(FIGURE, (1, -0.5))) == pytest.approx((1, -0.5))
    assert angles(turned(FIGURE, (1, 9))) == pytest.approx((1, HIGHEST))


@pytest.mark.parametrize("size", [SIZE, (20, 20)])
def test_every_view_has_as_many_marks_and_finite_type(size):
    views = [(around, up) for around in (0, 0.7, np.pi / 2) for up in (-9, 0, 0.4, 9)]
    flats = [perspective(turned(FIGURE, view), size)[0] for view in views]
    assert len({len(flat.marks) for flat in flats}) == 1
    assert not any(np.isinf(mark.xy).any() for flat in flats for mark in flat.marks)
