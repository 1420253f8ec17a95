import pytest
from hypothesis import given
from hypothesis import strategies as st

from esglean.batch.places import Place
from esglean.batch.secrets import scrubbed, without_secrets


@pytest.mark.parametrize(
    ("url", "shown"),
    [
        ("sftp://ann:p@ss@host/a.pdf", "sftp://host/a.pdf"),
        ("https://host/a.pdf?X-Amz-Credential=AKIA&X-Amz-Signature=f00d", "https://host/a.pdf"),
        ("https://host/a.pdf?sv=2024&se=2030&sp=r&sig=f00d&id=7", "https://host/a.pdf?id=7"),
        (
            "https://host/get?code=600519&site=2&author=x",
            "https://host/get?code=600519&site=2&author=x",
        ),
        ("s3://bucket/a@b/what?.pdf", "s3://bucket/a@b/what?.pdf"),
    ],
)
def test_a_url_keeps_what_names_its_file(url, shown):
    assert without_secrets(url) == shown


def test_links_that_differ_only_in_a_token_stay_apart():
    first, second = (without_secrets(f"https://host/get?token={one}") for one in ("abcd1", "abcd2"))
    assert first != second
    assert "abcd" not in first + second


@given(
    st.text("QWXZ%+", min_size=4),
    st.sampled_from(["ann:{}@host/a", "{}@host/a", "host/a?api_key={}", "host/a?x=1&Signature={}"]),
)
def test_no_secret_is_shown(secret, form):
    url = f"https://{form.format(secret)}"
    place, error = Place.of(url), OSError(f"url='{url}' refused {secret}")
    assert secret not in f"{place} {place!r} {place.cause(error)} {scrubbed(str(error), url)}"
