import pytest

from esglean.reading.files import read_file


@pytest.fixture
def read(tmp_path):
    def read(content, name="report"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_file(path)[0].report

    return read


@pytest.fixture
def outline(read):
    """Each unit as its role and its text."""
    return lambda *file: [f"{unit.role}: {unit.text}" for unit in read(*file).units]
