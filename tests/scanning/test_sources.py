import io

import numpy as np
import pytest
from PIL import Image

from scoresheet.errors import InputError
from scoresheet.scanning.sources import pages_in

GREY = np.full((60, 40), 255, np.uint8)
GREY[10:20, 5:15] = 0


def encoded(**options):
    file = io.BytesIO()
    Image.fromarray(GREY).save(file, "PNG", **options)
    return file


@pytest.mark.parametrize(
    "source",
    [
        encoded(),
        encoded().getvalue(),
        bytearray(encoded().getvalue()),
        Image.open(encoded()),
        GREY,
        GREY > 0,
        GREY / 255,
        GREY.astype(np.uint16) * 257,
        GREY[..., None],
        np.dstack([GREY] * 3),
        np.dstack([GREY / 255] * 3),
        np.dstack([GREY * 0] * 3 + [255 - GREY]),
    ],
    ids=lambda source: type(source).__name__,
)
def test_every_kind_of_source_gives_the_same_page_alone_or_in_a_list(source):
    for given in (source, [source]):
        (page,) = (waiting.load() for waiting in pages_in(given))
        assert page.source == "image 1" and np.array_equal(page.grey, GREY)


def test_an_open_file_keeps_its_name(tmp_path):
    (tmp_path / "a.png").write_bytes(encoded().getvalue())
    with (tmp_path / "a.png").open("rb") as file:
        assert [page.load().source for page in pages_in(file)] == [str(tmp_path / "a.png")]


def test_a_pillow_image_is_turned_by_its_exif_and_left_as_it_was():
    exif = Image.Exif()
    exif[0x0112] = 6
    image = Image.open(encoded(exif=exif))
    assert next(pages_in(image)).load().grey.shape == (40, 60)
    assert image.size == (40, 60)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (7, "is not a picture"),
        (io.StringIO("1. e4"), "open it with 'rb'"),
        (b"", "empty"),
        (np.zeros((3, 60, 40)), "is not an image"),
        (np.zeros((0, 40)), "no pixels"),
    ],
)
def test_what_is_no_picture_is_refused_with_the_cause(source, cause):
    with pytest.raises(InputError, match=f"image 1: .*{cause}"):
        [page.load() for page in pages_in(source)]
