import pytest

from tests.newsroom import write_news


@pytest.fixture
def add(workspace, news_folder, tmp_path):
    """Adds rows to `workspace` as a file, and gives what became of it."""

    def added(rows, name="news.csv", to=workspace, **options):
        (result,) = to.news.add(write_news(tmp_path / name, rows), model=news_folder, **options)
        return result

    return added
