"""The user's work is safe from pages, links, other tabs and awkward browsers."""

import pytest

from svmviz.model import presets
from tests.browser.driver import App

pytestmark = pytest.mark.slow

BLOCK_STORAGE = """for (const name of ['localStorage', 'sessionStorage'])
    Object.defineProperty(window, name, { get() { throw new DOMException('Denied', 'SecurityError'); } })"""
REFUSE_ADDRESS = """const replace = history.replaceState.bind(history);
history.replaceState = (...values) => {
    if (window.refuses) throw new DOMException('Too many calls', 'SecurityError');
    replace(...values);
}"""


def new_tab(app):
    return App(app.page.context.new_page(), app.base)


def test_a_lesson_works_on_a_copy_of_the_users_scene(app):
    own = app.open().click((-1, 1)).scene
    assert app.go("KKT cases").scene.points != own.points
    assert app.press("Use my scene", "checkbox").scene.points == own.points
    changed = app.type("exact C", "7").scene
    app.page.go_back()
    assert app.settle().scene == own and app.page.title() == "Playground · svmviz"
    app.page.go_forward()
    assert app.settle().scene == changed
    assert app.press("Data").press("Take this scene to the playground").scene.model.C == 7
    assert "/kkt" not in app.page.url
    assert app.press("Undo").scene.model == own.model


def test_a_link_opens_beside_the_users_own_work(app):
    own = app.open().click((-1, 1)).scene
    assert app.open(scene=presets.MOONS).click((0, 1.8)).scene.n == 51
    assert app.press("My work", "radio").scene == own
    app.page.reload()
    assert app.settle().press("The link", "radio").scene.n == 51


def test_work_outlives_its_tab_and_two_tabs_keep_their_own(app):
    first, second = new_tab(app).open(), new_tab(app).open()
    first.click((-1, 1))
    second.click((4, 2)).click((4, -2))
    for tab, count in ((first, "13"), (second, "14")):
        tab.page.reload()
        assert tab.settle().text("point-count") == count
        tab.page.close()
    assert app.open().scene.n == 14
    app.press("Other work").page.locator(".popup button").click()
    assert app.settle().scene.n == 13


def test_with_storage_blocked_the_address_keeps_the_work(app):
    app.page.add_init_script(BLOCK_STORAGE)
    assert app.open().click((-1, 1)).go("KKT cases").go("Playground").scene.n == 13
    app.page.reload()
    assert app.settle().scene.n == 13


def test_a_refused_address_loses_nothing_and_is_tried_again(new_app, server):
    app = new_app(server.url, permissions=["clipboard-read", "clipboard-write"])
    app.page.add_init_script(REFUSE_ADDRESS)
    app.open().page.evaluate("window.refuses = true")
    assert app.click((-1, 1)).scene.n == 12
    app.press("Copy link").page.get_by_text("Link copied").wait_for()
    copied = app.page.evaluate("window.refuses = false, navigator.clipboard.readText()")
    app.page.wait_for_url(copied)
    assert app.scene.n == 13
    app.page.evaluate("window.refuses = true")
    app.click((4, 2)).page.reload()
    assert app.settle().scene.n == 14
