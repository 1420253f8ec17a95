import os
import uuid

import fsspec
import pytest

from esglean import InputError, UsageError
from esglean.batch.listing import items_of
from esglean.batch.places import Place
from esglean.reading.folders import find_files
from tests.batch.sites import serving, write_manifest

REPORTS = ["a.pdf", "deep/er/b.docx", "page.html", "odd [1]*.txt"]
OTHERS = [".hidden.pdf", ".git/c.pdf", "page_files/frame.html", "README.md", "a.highlighted.pdf"]


def listed(source, skip="nowhere"):
    return list(items_of(Place.of(source), Place.of(skip)))


@pytest.fixture
def folder(tmp_path):
    for name in (*REPORTS, *OTHERS, "out/inner.txt"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("We saved water.")
    return tmp_path


def test_a_folder_gives_the_files_that_analyse_would_read(folder, caplog):
    urls = sorted(item.url for item in listed(folder, folder / "out"))
    assert "left out these files, which are not reports: README.md, a.highlighted" in caplog.text
    assert urls == sorted(str(folder / name) for name in REPORTS)
    assert urls == sorted(map(str, find_files([folder], folder / "out")))


def test_a_store_gives_the_same_files():
    root = f"memory://{uuid.uuid4().hex}"
    for name in (*REPORTS, *OTHERS, "out/inner.txt"):
        fsspec.filesystem("memory").pipe_file(f"{root}/{name}", b"We saved water.")
    urls = sorted(item.url for item in listed(f"{root}/", f"{root}/out"))
    assert urls == sorted(f"{root}/{name}" for name in REPORTS)


def test_a_file_has_one_name_from_anywhere(folder, monkeypatch):
    (folder / "link").symlink_to(folder / "deep")
    monkeypatch.chdir(folder / "out")
    names = ["../deep", "../link/", f"file://{folder}/deep", "../deep/er/b.docx"]
    assert {item.url for name in names for item in listed(name)} == {f"{folder}/deep/er/b.docx"}


def test_a_pipe_is_not_opened(folder):
    os.mkfifo(folder / "deep" / "pipe.pdf")
    assert [item.problem[:6] for item in listed(folder / "deep") if item.problem] == ["a pipe"]


def test_a_manifest_lists_paths_and_urls_and_what_is_missing(folder):
    with serving(folder) as site:
        site.status["down.pdf"] = 503
        rows = [f"{site.url}/{name}.pdf?sig=hush,Web,2021," for name in ("a", "gone", "down")]
        manifest = write_manifest(folder / "m.csv", r"Deep\er\b.docx,Acme,FY23,Mining", *rows)
        local, web, gone, down = listed(manifest)
        assert (local.url, local.row) == (f"{folder}/deep/er/b.docx", ["Acme", 2023, "Mining"])
        assert (web.url, web.size, web.problem) == (f"{site.url}/a.pdf", 15, None)
        assert (gone.problem, gone.unsure) == ("no such address. Check its name.", False)
        assert ("status 503" in down.problem, down.unsure) == (True, True)


def test_a_manifest_at_a_url_names_files_beside_it_and_none_here(folder):
    with serving(folder) as site:
        write_manifest(folder / "deep" / "m.csv", "er/b.docx,Acme,2023,")
        assert [item.url for item in listed(f"{site.url}/deep/m.csv")] == [
            f"{site.url}/deep/er/b.docx"
        ]
        write_manifest(folder / "m.csv", f"file://{folder}/a.pdf,Acme,2023,")
        with pytest.raises(InputError, match=rf"^{site.url}/m.csv: line 2: .* is a local path"):
            listed(f"{site.url}/m.csv")


def test_a_manifests_faults_come_together(folder):
    manifest = write_manifest(folder / "m.csv", "a.pdf,Acme,soon,", "s4://x/a.pdf,Acme,2023,")
    with pytest.raises(InputError, match=r"(?s)2 rows need.*line 2: The year.*line 3: .*no known"):
        listed(manifest)


def test_a_source_with_nothing_in_reach_is_an_error(tmp_path):
    with pytest.raises(InputError, match="it has no PDF"):
        listed(tmp_path)
    with pytest.raises(InputError, match="no such file or folder"):
        listed(tmp_path / "missing")
    with pytest.raises(InputError, match=r"none of its files can be read\. .*a\.pdf: no such"):
        listed(write_manifest(tmp_path / "m.csv", "a.pdf,Acme,2023,"))


def test_a_missing_package_is_named(monkeypatch):
    def lacking(scheme):
        raise ImportError("Install s3fs to access S3")

    monkeypatch.setattr(fsspec, "get_filesystem_class", lacking)
    with pytest.raises(UsageError, match=r'\[s3\] with: pip install .*"s3fs>='):
        Place.of("s3://bucket/in").check()
