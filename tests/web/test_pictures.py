import io

import pytest
from PIL import Image

import esglean
from esglean.workspace import pictures


def test_the_words_are_drawn_where_their_boxes_say(workspace):
    unit = workspace.search("310,000").hits[0].passage.unit
    picture = workspace.page_picture(1, unit.page)
    image = Image.open(io.BytesIO(picture.jpeg)).convert("L")
    box = [round(edge * image.width / picture.width) for edge in unit.boxes[0].box]
    assert image.crop(box).getextrema()[0] < 100
    assert image.crop((0, 0, box[0] - 10, image.height)).getextrema()[0] > 200


def test_a_torn_picture_is_drawn_again_and_the_cache_is_bounded(workspace, monkeypatch):
    picture = workspace.page_picture(1, 1)
    (kept,) = workspace.folder.glob("cache/pages/*/*.jpg")
    kept.write_bytes(picture.jpeg[:-500])
    monkeypatch.setattr(pictures, "MAX_CACHE_BYTES", 1)
    assert workspace.page_picture(1, 1) == picture
    assert not kept.exists()


def test_a_lost_copy_is_named(workspace):
    entry = workspace.entry(1)
    entry.file.unlink()
    with pytest.raises(esglean.InputError, match=f"{entry.name}: its copy is missing"):
        workspace.page_picture(1, 1)
