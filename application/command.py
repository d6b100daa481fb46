"""`scoresheet-cli`: the `scoresheet` command inside the application. Its worker processes run it too."""

import multiprocessing
import os
import sys

from scoresheet.cli import main

if __name__ == "__main__":
    # The browser and Tesseract must not load our libraries. A worker then has to find them afresh.
    if sys.platform == "linux":
        os.environ["LD_LIBRARY_PATH"] = os.environ.pop("LD_LIBRARY_PATH_ORIG", "")
        os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
    multiprocessing.freeze_support()
    sys.exit(main())
