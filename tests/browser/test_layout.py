"""The lessons' layout, and the widgets that need a browser."""

import json

import pytest

from svmviz.hosts.course import course
from tests.browser.driver import KEEP_SOCKETS, PHONE

pytestmark = pytest.mark.slow


def is_in_sight(app, locator):
    box, window = locator.bounding_box(), app.page.viewport_size
    return (
        box["y"] >= 0
        and box["y"] + box["height"] <= window["height"]
        and box["x"] + box["width"] <= window["width"]
    )


def draw(app, **parts):
    """Show widgets of the test's own, as the answer to a request that is never sent."""
    frame = {name: [] for name in ("nav", "tools", "prose", "stage", "side", "below")} | parts
    app.page.evaluate(
        """frame => {
            window.events = [];
            live.send = text => {
                const { id, events, sizes } = JSON.parse(text);
                for (const plot of frame.stage) plot.size = sizes[plot.key];
                window.events.push(...events);
                window.drawn = id;
                const data = JSON.stringify({ id, frame, messages: [], settled: true, presenter: false });
                setTimeout(() => live.onmessage({ data }));
            };
            live.onmessage({ data: '{"revision": 1}' });
        }""",
        frame,
    )
    return app.settle()


@pytest.fixture
def blank(app):
    app.page.add_init_script(KEEP_SOCKETS)
    return app.open()


@pytest.mark.parametrize("size", [(1280, 720), (1024, 768)])
def test_a_lessons_pictures_controls_and_next_need_no_scrolling(new_app, server, size):
    app = new_app(server.url, viewport=dict(zip(("width", "height"), size))).open("kkt").press("Next")
    for _ in ("student", "presenter"):
        parts = [
            *app.page.locator(".stage .canvas").all(),
            app.slider("C"),
            app.page.get_by_role("button", name="Next"),
        ]
        assert len(parts) == 4 and all(is_in_sight(app, part) for part in parts)
        app.press("Lecture").press("Presenter view", "checkbox").page.keyboard.press("Escape")


def test_a_phone_reaches_every_page_and_none_is_too_wide(new_app, server):
    app = new_app(server.url, **PHONE).open()
    for title in course().titles.values():
        assert app.go(title).page.title() == f"{title} · svmviz"
        assert app.page.locator(".scroller").evaluate("node => node.scrollWidth") == 390
        assert app.page.locator(".katex-error").count() == 0


def test_enter_sends_a_fields_text_and_then_its_submit_event(blank):
    field = {"type": "field", "key": "answer", "label": "b", "value": "", "lines": 1, "submit": "mark"}
    draw(blank, side=[field]).type("b", "5e-1")
    assert [(event["key"], event.get("value")) for event in blank.page.evaluate("events")] == [
        ("answer", "5e-1"),
        ("mark", None),
    ]


def test_a_stale_value_is_replaced_only_by_its_own_frames(blank):
    value = {"type": "readout", "label": "gap", "aside": "", "detail": "", "testid": "gap-value"}
    draw(blank, side=[value | {"text": "old", "stale": True}])
    blank.page.locator(".dim").wait_for()
    drawn = blank.page.evaluate("drawn")
    for number, shown in ((drawn - 1, "old"), (drawn, "new")):
        message = json.dumps({"id": number, "values": [value | {"text": "new", "stale": False}]})
        blank.page.evaluate("data => live.onmessage({ data })", message)
        assert (blank.text("gap-value"), blank.page.locator(".stale.dim").count()) == (shown, shown == "old")


def test_a_link_in_the_prose_goes_to_its_step_in_place(blank):
    step = course().page("kkt").steps[2].name
    draw(blank, prose=[{"type": "prose", "html": f'<p><a href="/kkt#{step}" target="_blank">there</a></p>'}])
    blank.page.evaluate("delete live.send")
    assert blank.press("there", "link").state["controls"]["step"] == step
