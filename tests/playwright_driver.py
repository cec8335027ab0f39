"""A thread can run only one Playwright, so the pages' tests and the phone app's share it."""

import atexit
from functools import cache

from playwright.sync_api import sync_playwright


@cache
def playwright():
    driver = sync_playwright().start()
    atexit.register(driver.stop)
    return driver
