import shutil

import pytest

from esglean import Workspace
from tests.mills import MILLS
from tests.peers import build_peers


@pytest.fixture(scope="session")
def mills(tmp_path_factory):
    """The folder of a workspace that no test changes."""
    return build_peers(tmp_path_factory.mktemp("mills") / "workspace", MILLS)


@pytest.fixture
def workspace(mills, tmp_path):
    with Workspace(shutil.copytree(mills, tmp_path / "workspace")) as copy:
        yield copy
