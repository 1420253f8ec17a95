import pytest

from esglean.classification.texts import read_texts


@pytest.fixture
def read(tmp_path):
    def save_and_read(content, name, **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_texts(path, [], None, **options)

    return save_and_read
