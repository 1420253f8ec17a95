import pytest

from tests.interface.study import furnished


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    with furnished(tmp_path_factory.mktemp("interface")) as folder:
        yield folder
