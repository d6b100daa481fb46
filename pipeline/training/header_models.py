"""Make the header's two models from PP-OCR's: `python -m training.header_models FOLDER`.

Half precision halves the files. It also zeroes the tenth of the text detector's weights that are denormal,
which would make it three times slower on Intel processors.
"""

import argparse
from pathlib import Path

import onnx

from scoresheet.files.output import write_atomically
from scoresheet.recognition.header import ocr

from .export import halved


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.header_models", description=__doc__)
    parser.add_argument("folder", type=Path, help="rapidocr/models, from the wheel of rapidocr 3.10.0")
    folder = parser.parse_args().folder
    for job, shipped in (("det", ocr.FINDER), ("rec", ocr.READER)):
        write_atomically(
            shipped, halved(onnx.load(folder / f"PP-OCRv6_{job}_small.onnx")).SerializeToString()
        )


if __name__ == "__main__":
    main()
