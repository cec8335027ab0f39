import pytest

from tests.contract.clients import KEY, ServerClient, serving


@pytest.fixture(scope="session")
def client(tmp_path_factory, cache_folder):
    with serving(tmp_path_factory.mktemp("contract"), "--key", KEY) as (port, _):
        yield ServerClient(port)
