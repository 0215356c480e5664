import os

import pytest

from tests.browser.driver import CHROMIUM, App, Server, chromium


def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session")
def browser():
    if CHROMIUM is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Browser tests need chromium on the PATH.")
    with chromium() as instance:
        yield instance


@pytest.fixture(scope="session")
def server(browser):
    with Server() as running:
        yield running


@pytest.fixture
def new_app(browser):
    """Makes tabs, each with storage of its own. None may raise an error or call another host."""
    apps, outside = [], []

    def make(base, **options):
        context = browser.new_context(**{"viewport": {"width": 1280, "height": 720}} | options)
        context.on(
            "request",
            lambda r: r.url.startswith(("http://127.0.0.1:", "blob:", "data:")) or outside.append(r.url),
        )
        apps.append(App(context.new_page(), base))
        return apps[-1]

    yield make
    for app in apps:
        app.page.context.close()
    assert [error for app in apps for error in app.errors] == []
    assert outside == []


@pytest.fixture
def app(new_app, server):
    return new_app(server.url)
