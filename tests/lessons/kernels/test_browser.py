"""The lesson on kernels, driven with a real mouse."""

import numpy as np
import pytest

from tests.browser.driver import PHONE

pytestmark = pytest.mark.slow


def test_a_dragged_point_is_lifted_and_a_step_off_the_span_adds_only_norm(app):
    app.open("kernels")
    assert app.page.title() == "Kernels · svmviz"
    app.press("The kernel trick", "radio")
    before = app.traces("lift")
    assert app.drag(app.scene.points[0], (-1.4, -1.4)).traces("lift") != before

    app.press("Why these bumps?", "radio")
    before = app.traces("costs")[-1]["y"]
    app.slide("t", 0.6)
    norm, slack = app.traces("costs")[-1]["y"]
    assert norm < before[0] and slack == pytest.approx(before[1])
    app.drag(app.state["options"]["z"], (0, 3))
    assert np.allclose(app.state["options"]["z"], (0, 3), atol=0.05)
    assert not app.page.locator(".katex-error").count()


def painted(app, plot):
    return app.page.get_by_test_id(f"{plot}-canvas").locator(".backdrop").evaluate("c => c.toDataURL()")


def test_the_surface_turns_by_mouse_and_keys_and_a_link_keeps_its_view(app):
    app.open("kernels").press("A sum of bumps", "radio")
    first = painted(app, "surface")
    around, up = app.drag((300, 300), (200, 250), "surface").state["controls"]["camera"]
    assert (around, up) == pytest.approx(
        (np.arctan2(-1.6, 0.8) + 0.8, np.arctan2(0.55, 3.2**0.5) + 0.4), abs=0.02
    )
    turned = painted(app, "surface")
    app.page.goto(app.page.url)
    assert painted(app.settle(), "surface") == turned != first
    app.page.get_by_test_id("surface-canvas").press("ArrowLeft")
    assert app.settle().state["controls"]["camera"] == pytest.approx([around + 0.15, up])
    app.page.keyboard.press("0")
    assert painted(app.settle(), "surface") == first


def test_a_finger_turns_it_too(new_app, server):
    app = new_app(server.url, **PHONE).open("kernels").press("The kernel trick", "radio")
    app.page.get_by_test_id("lift-canvas").scroll_into_view_if_needed()
    x, y = app.pixel((100, 100), "lift")
    assert "camera" in app.swipe((x, y), (x + 40, y), (x + 80, y)).state["controls"]


def test_each_cell_of_the_matrix_is_painted_in_its_shade(app):
    app.open("kernels").press("The Gram matrix", "radio").press("linear", "radio")
    read = "c => [...c.getContext('2d').getImageData(0, 0, 6, 6).data]"
    pixels = app.page.get_by_test_id("gram-canvas").locator(".backdrop").evaluate(read)
    K = app.scene.X @ app.scene.X.T
    ends = np.where(K[..., None] > 0, (0x3B, 0x7D, 0xD8), (0xA6, 0x6B, 0xC4))
    wanted = 255 + (ends - 255) * abs(K[..., None]) / K.max()
    assert np.reshape(pixels, (6, 6, 4))[..., :3] == pytest.approx(wanted, abs=2)
