"""The lesson on kernels, driven with a real mouse."""

import numpy as np
import pytest

pytestmark = pytest.mark.slow


def test_a_dragged_point_is_lifted_and_a_step_off_the_span_adds_only_norm(app):
    app.open("kernels")
    assert app.page.title() == "Kernels · svmviz"
    app.press("The kernel trick", "radio")
    app.drag(app.scene.points[0], (-1.4, -1.4))
    assert app.traces("lift")[-1]["z"] == pytest.approx([1.4**2], abs=0.1)

    app.press("Why these bumps?", "radio")
    before = app.traces("costs")[-1]["y"]
    app.slide("t", 0.6)
    norm, slack = app.traces("costs")[-1]["y"]
    assert norm < before[0] and slack == pytest.approx(before[1])
    app.drag(app.state["options"]["z"], (0, 3))
    assert np.allclose(app.state["options"]["z"], (0, 3), atol=0.05)
    assert not app.page.locator(".katex-error").count()
