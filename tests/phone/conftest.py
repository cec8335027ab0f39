"""The built app on a static host, and one phone that has installed it."""

from types import SimpleNamespace

import pytest

from pipsight.webui.hosts.phone.publish import FetchError, build_app
from tests.browser.chromium import find_chromium
from tests.browser.conftest import without_a_browser
from tests.phone.device import Device
from tests.phone.site import StaticSite
from tests.playwright_driver import playwright

DAMAGED_AT_FIRST = "runtime/numpy.pack"


@pytest.fixture(scope="session")
def built_app(tmp_path_factory, cache_folder, pseudo_folder):
    """It has the made-up language too."""
    folder = tmp_path_factory.mktemp("app")
    try:
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr("pipsight.webui.languages.FOLDER", pseudo_folder)
            build_app(folder, cache_folder)
    except FetchError as error:
        without_a_browser(f"needs the phone app's runtime. {error}")
    return folder


@pytest.fixture(scope="session")
def static_site(built_app):
    site = StaticSite(built_app)
    yield site
    site.stop()


def visit_first(static_site, tmp_path_factory):
    """A phone after its first visit, during which one file first arrives damaged. It yields what it saw."""
    executable = find_chromium() or without_a_browser("needs Chromium on the PATH")
    device = Device(playwright(), executable, tmp_path_factory.mktemp("profile"))
    static_site.asked.clear()
    static_site.strays.clear()
    static_site.start().replaced[DAMAGED_AT_FIRST] = b"half a file"
    tab = device.open(static_site.address)
    tab.page.get_by_text("arrived damaged").wait_for()
    static_site.replaced.clear()
    tab.page.evaluate("window.pipsight.offlineReady")
    tab.page.get_by_text("Ready for the lawn").wait_for()
    yield SimpleNamespace(device=device, asked=list(static_site.asked), strays=list(static_site.strays))
    device.close()


first_visit = pytest.fixture(scope="session", name="first_visit")(visit_first)


@pytest.fixture
def device(first_visit, static_site):
    """The phone, with no network. A script error or a Python traceback fails the test."""
    static_site.stop()
    static_site.replaced.clear()
    yield first_visit.device
    faults, first_visit.device.faults = first_visit.device.faults, []
    assert faults == []


@pytest.fixture
def tab(device, static_site):
    """The open app. It is left running from test to test, because a start costs more than most of them."""
    return device.last_tab or device.open(static_site.address)
