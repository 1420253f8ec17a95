import shutil

import pytest

from esglean import Workspace, compare
from tests.peers import build_peers


@pytest.fixture(scope="session")
def peers_folder(tmp_path_factory):
    """Not to be changed."""
    return build_peers(tmp_path_factory.mktemp("peers") / "workspace")


@pytest.fixture
def peers(peers_folder, tmp_path):
    with Workspace(shutil.copytree(peers_folder, tmp_path / "workspace")) as opened:
        yield opened


@pytest.fixture(scope="session")
def compared(peers_folder):
    return compare(peers_folder)
