import os
import subprocess
import sys
from pathlib import Path

import pillow_heif
from PIL import Image

from slimming import copy_slimmed

PROGRAM = """
import cv2, pillow_heif, sys
assert all("slimmed" in module.__file__ for module in (cv2, pillow_heif))
assert "(null)" in pillow_heif.libheif_info()["HEIF"], "the encoder gave a version"
sys.stdout.buffer.write(pillow_heif.read_heif("photo.heic").to_pillow().tobytes())
"""


def test_without_the_codecs_opencv_loads_and_a_heic_gives_the_same_pixels(tmp_path):
    photo = Image.open(Path(__file__).parents[1] / "samples/photo.jpg").reduce(4)
    pillow_heif.from_pillow(photo).save(tmp_path / "photo.heic")
    copy_slimmed(tmp_path / "slimmed")
    env = os.environ | {"PYTHONPATH": str(tmp_path / "slimmed")}
    done = subprocess.run([sys.executable, "-c", PROGRAM], cwd=tmp_path, env=env, capture_output=True)
    assert done.returncode == 0, done.stderr
    assert done.stdout == pillow_heif.read_heif(tmp_path / "photo.heic").to_pillow().tobytes()
