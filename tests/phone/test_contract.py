"""The HTTP contract, through `window.pipsight.request`."""

import pytest

from tests.contract.test_http import *  # noqa: F403


@pytest.fixture
def client(tab):
    return tab
