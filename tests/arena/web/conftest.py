import shutil

import pytest

from tests.arena.web.drivers import Server, Visitor, launch_chromium


@pytest.fixture(scope="session")
def server():
    with Server() as running:
        yield running


@pytest.fixture(scope="module")  # Playwright's event loop must not outlive these tests
def browser():
    api = pytest.importorskip("playwright.sync_api")
    if not shutil.which("chromium"):
        pytest.skip("chromium is not on PATH")
    with api.sync_playwright() as playwright:
        chromium = launch_chromium(playwright)
        yield chromium
        chromium.close()


@pytest.fixture(scope="module")
def desktop(browser, server):
    return Visitor(browser, server, viewport={"width": 1130, "height": 620})


@pytest.fixture
def newcomer(browser, server):
    """Opens tabs in a browser that has stored nothing."""
    tabs = []

    def open_tab(game="chess", **details):
        tabs.append(Visitor(browser, server, game, beside=tabs[0] if tabs else None, **details))
        return tabs[-1]

    yield open_tab
    tabs[0].page.context.close()
    assert not [error for tab in tabs for error in tab.errors]


@pytest.fixture
def visitor(desktop):
    """One page for all tests, since a new one is costly; each test starts its own game."""
    yield desktop
    errors, desktop.errors[:] = list(desktop.errors), []
    assert not errors
