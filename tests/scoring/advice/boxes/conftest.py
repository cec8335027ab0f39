import pytest

from pipsight.scoring.advice.boxes import BoxAdviser
from pipsight.scoring.advice.tables import Tables


@pytest.fixture(scope="session")
def adviser(cache_folder):
    return BoxAdviser(Tables(cache_folder))
