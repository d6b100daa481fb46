import io
import struct
import zlib

import numpy as np
import pillow_heif
import pytest
from PIL import Image, TiffImagePlugin
from reportlab.pdfgen.canvas import Canvas

from scoresheet.errors import InputError, LimitError
from scoresheet.scanning import files
from scoresheet.scanning.files import is_image, list_pages, load_page

pillow_heif.register_heif_opener()


def picture():
    """White, with a black patch at the top left."""
    grey = np.full((300, 200), 255, np.uint8)
    grey[20:80, 20:80] = 0
    return Image.fromarray(grey)


def shows_the_picture(page):
    small = np.asarray(Image.fromarray(page.grey).resize((200, 300)))
    return (
        page.grey.shape[0] > page.grey.shape[1] and small[30:70, 30:70].max() < 60 < 220 < small[100:].min()
    )


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "TIFF", "WEBP", "HEIF", "PDF", "AVIF", "GIF", "BMP"])
def test_a_file_is_known_by_its_content_under_any_name(tmp_path, kind):
    path = tmp_path / "партия 1 (50%).txt"
    picture().convert("RGB").save(path, kind)
    assert is_image(path)
    assert shows_the_picture(load_page(path))


@pytest.mark.parametrize(
    ("mode", "kind"),
    [("CMYK", "JPEG"), ("CMYK", "TIFF"), ("1", "TIFF"), ("P", "PNG"), ("LA", "PNG"), ("F", "TIFF")],
)
def test_every_colour_mode_gives_the_same_page(tmp_path, mode, kind):
    picture().convert(mode).save(tmp_path / "page", kind)
    assert shows_the_picture(load_page(tmp_path / "page"))


@pytest.mark.parametrize(("order", "kind"), [("<u2", "PNG"), ("<u2", "TIFF"), (">u2", "TIFF")])
def test_sixteen_bits_are_scaled_and_not_clipped(tmp_path, order, kind):
    Image.fromarray((np.asarray(picture(), int) * 240 + 3000).astype(order)).save(tmp_path / "page", kind)
    assert shows_the_picture(load_page(tmp_path / "page"))


def test_what_is_transparent_is_paper(tmp_path):
    image = Image.new("RGBA", (200, 300), "black")
    image.putalpha(picture().point(lambda level: 255 - level))
    image.save(tmp_path / "page.png")
    assert shows_the_picture(load_page(tmp_path / "page.png"))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "TIFF", "WEBP"])
def test_exif_rotation_is_applied(tmp_path, kind):
    exif = Image.Exif()
    exif[0x0112] = 6
    picture().rotate(90, expand=True).save(tmp_path / "page", kind, exif=exif)
    assert shows_the_picture(load_page(tmp_path / "page"))


def test_pale_green_ink_and_blue_ink_on_yellow_paper_come_out_dark(tmp_path):
    for paper, ink in (("white", (110, 230, 170)), ((250, 235, 120), (60, 80, 170))):
        image = Image.new("RGB", (200, 300), paper)
        image.paste(ink, (20, 20, 80, 80))
        image.save(tmp_path / "page.png")
        grey = load_page(tmp_path / "page.png").grey
        assert grey[50, 50] < 0.65 * grey[200, 100]


@pytest.mark.parametrize("kind", ["TIFF", "PDF", "HEIF"])
def test_each_page_of_a_file_is_named_by_its_number(tmp_path, kind):
    picture().save(tmp_path / "round", kind, save_all=True, append_images=[picture().rotate(180)])
    first, second = (load_page(tmp_path / "round", index, "round") for index in range(2))
    assert (first.source, second.source) == ("round page 1", "round page 2")
    assert shows_the_picture(first) and not shows_the_picture(second)


def test_a_large_photo_is_reduced_and_says_by_how_much(tmp_path):
    picture().resize((4000, 6000)).save(tmp_path / "page.jpg")
    page = load_page(tmp_path / "page.jpg")
    assert (page.grey.shape, page.scale) == ((3000, 2000), (0.5, 0.5))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "TIFF", "WEBP", "HEIF", "PDF", "AVIF", "GIF", "BMP"])
def test_a_truncated_file_is_refused_by_name(tmp_path, kind):
    whole = io.BytesIO()
    Image.effect_noise((200, 300), 60).convert("RGB").save(whole, kind)
    (tmp_path / "half").write_bytes(whole.getvalue()[: whole.tell() // 2])
    with pytest.raises(InputError, match=r"half: .* truncated"):
        load_page(tmp_path / "half")


def test_an_encrypted_pdf_is_refused(tmp_path):
    canvas = Canvas(str(tmp_path / "locked.pdf"), encrypt="secret")
    canvas.showPage()
    canvas.save()
    with pytest.raises(InputError, match=r"locked\.pdf: the PDF is encrypted"):
        list_pages(tmp_path / "locked.pdf")


def test_too_many_pixels_are_refused_from_the_header_alone(tmp_path):
    def chunk(name, body):
        return struct.pack(">I", len(body)) + name + body + struct.pack(">I", zlib.crc32(name + body))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", 50_000, 50_000, 8, 0, 0, 0, 0))
    (tmp_path / "vast.png").write_bytes(b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", b""))
    with pytest.raises(LimitError, match="megapixels"):
        load_page(tmp_path / "vast.png")


@pytest.mark.parametrize("kind", ["TIFF", "PDF"])
def test_too_many_pages_or_bytes_are_refused(tmp_path, monkeypatch, kind):
    picture().save(tmp_path / "round", kind, save_all=True, append_images=[picture()] * 3)
    monkeypatch.setattr(files, "MOST_PAGES", 3)
    with pytest.raises(LimitError, match="more than 3 pages"):
        list_pages(tmp_path / "round")
    monkeypatch.setattr(files, "MOST_BYTES", 100)
    with pytest.raises(LimitError, match="larger than"):
        list_pages(tmp_path / "round")


def test_text_that_begins_with_bm_is_no_bitmap(tmp_path):
    (tmp_path / "players.csv").write_text("BMW chess club,Rating\nAdams,2100\n")
    assert not is_image(tmp_path / "players.csv")


def test_the_primary_picture_of_a_heic_is_its_first_page(tmp_path):
    turned = picture().rotate(180)
    turned.save(tmp_path / "two", "HEIF", save_all=True, append_images=[picture()], primary_index=1)
    assert [shows_the_picture(load_page(tmp_path / "two", index)) for index in range(2)] == [True, False]


@pytest.mark.parametrize(("size", "subfile"), [((400, 600), 1), ((100, 150), 0)])
def test_a_tiffs_thumbnail_is_no_page(tmp_path, size, subfile):
    with TiffImagePlugin.AppendingTiffWriter(tmp_path / "scan", True) as file:
        for frame_size, kind in ((size, subfile), ((800, 1200), 0)):
            picture().resize(frame_size).save(file, "TIFF", tiffinfo={254: kind})
            file.newFrame()
    assert list_pages(tmp_path / "scan", "scan") == {1: "scan"}
    assert load_page(tmp_path / "scan").grey.shape == (1200, 800)


@pytest.mark.parametrize("kind", ["TIFF", "PNG"])
def test_a_faxs_oblong_pixels_are_made_square(tmp_path, kind):
    picture().resize((200, 144)).convert("1").save(tmp_path / "fax", kind, dpi=(204, 98))
    page = load_page(tmp_path / "fax")
    assert page.grey.shape == (300, 200) and shows_the_picture(page)
    assert page.to_picture((200, 300)) == pytest.approx((200, 144), abs=0.5)


def test_a_fax_on_its_side_is_stretched_the_right_way(tmp_path):
    fax = picture().resize((200, 144)).rotate(90, expand=True)
    fax.save(tmp_path / "fax", "TIFF", dpi=(98, 204), tiffinfo={0x0112: 6})
    assert load_page(tmp_path / "fax").grey.shape == (300, 200)
