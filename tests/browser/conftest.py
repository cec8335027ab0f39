"""A real server, and phones that reach it under a name other than localhost, as they do on a lawn."""

import os
import socket
from contextlib import suppress
from itertools import cycle, islice

import pytest

from tests.browser.chromium import find_chromium, launch
from tests.browser.phone import Phone, is_handheld
from tests.browser.renders import clear_photos
from tests.browser.site import HOST, KEY, ScriptedReader, Site
from tests.playwright_driver import playwright


def without_a_browser(reason):
    if os.environ.get("PIPSIGHT_REQUIRE_BROWSER") == "1":
        pytest.fail(f"PIPSIGHT_REQUIRE_BROWSER is set, and this test {reason}")
    pytest.skip(reason)


@pytest.fixture(scope="session")
def launch_chromium():
    """`launch_chromium(*flags)` starts a browser that lasts until the end of the run."""
    executable = find_chromium()
    if executable is None:
        without_a_browser("needs Chromium on the PATH")
    return lambda *flags: launch(playwright(), executable, *flags)


@pytest.fixture(scope="session")
def chromium(launch_chromium):
    return launch_chromium()


@pytest.fixture(scope="session")
def renders(reader):
    """`renders(5, suits)` goes round and round up to three photos of five dice whose values suit."""
    return lambda count, suits=lambda values: True: cycle(islice(clear_photos(reader, count, suits), 3))


@pytest.fixture
def app_options():
    """Override this to pass other arguments to `create_app`."""
    return {}


@pytest.fixture(scope="session")
def port():
    """One port for the whole run, so that phones keep what they have cached.

    It lies below the ports that the system hands out, so nothing takes it between two tests.
    """
    for number in range(20_000 + os.getpid() % 10_000, 32_000):
        with suppress(OSError), socket.create_server(("127.0.0.1", number)):
            return number
    pytest.fail("no free port")


@pytest.fixture
def site(tmp_path, cache_folder, app_options, port, reader):
    options = {
        "reader": ScriptedReader(reader),
        "cache_dir": cache_folder,
        "computer_pace": 0.05,
        **app_options,
    }
    with Site(tmp_path / "data", options, port) as running:
        yield running


@pytest.fixture(scope="session")
def wiped_phones():
    """A new browser context costs more than most tests do, so phones are wiped and used again."""
    return []


@pytest.fixture
def new_phone(site, chromium, wiped_phones):
    """`new_phone(path)` joins and opens `path`. A script error or a CSP violation fails the test."""
    phones, used_once = [], []

    def open_phone(path="/", *, browser=chromium, host=HOST, joined=True, width=360, **screen):
        origin = f"http://{host}:{site.port}"
        fitting = (old for old in wiped_phones if old.handheld == is_handheld(width))
        if browser is chromium and "locale" not in screen and (phone := next(fitting, None)):
            wiped_phones.remove(phone)
            phone.hand_on(origin, width, **screen)
        else:
            phone = Phone(browser, origin, width, **screen)
        phones.append(phone)
        if browser is not chromium or "locale" in screen:
            used_once.append(phone)
        phone.open(f"{path}{'&' if '?' in path else '?'}key={KEY}" if joined else path)
        return phone

    yield open_phone
    faults = [fault for phone in phones for fault in phone.faults]
    for phone in phones:
        if phone not in used_once:
            phone.wipe()
            wiped_phones.insert(0, phone)
        else:
            phone.context.close()
    assert faults == []
