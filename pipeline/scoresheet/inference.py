"""Running the ONNX models."""

import os
import sys
import threading
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scoresheet.errors import MissingProgramError

_MOST_THREADS = 4
_loading: defaultdict[Path, threading.Lock] = defaultdict(threading.Lock)


def thread_count() -> int:
    """SCORESHEET_THREADS if it is set, or else the cores that this process may use."""
    asked = os.environ.get("SCORESHEET_THREADS", "")
    if asked.isdecimal() and int(asked):
        return int(asked)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, _MOST_THREADS)


@cache
def _load(path: Path) -> Any:
    import onnxruntime

    onnxruntime.disable_telemetry_events()  # For Windows' own tracing, which ignores the variable.
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = thread_count()
    options.log_severity_level = 3
    # Input sizes vary from call to call, so planned memory would only pile up.
    options.enable_mem_pattern = False
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return onnxruntime.InferenceSession(path.read_bytes(), options, providers=["CPUExecutionProvider"])


def load_model(path: Path) -> Any:
    """The file's model, which is loaded once. Raises MissingProgramError."""
    try:
        with _loading[path]:
            return _load(path)
    except MemoryError:
        raise
    except Exception as error:  # onnxruntime's errors have no common base.
        remedy = "install scoresheet again"
        if sys.platform == "win32" and isinstance(error, ImportError):
            remedy = "install the Microsoft Visual C++ runtime (vc_redist.x64.exe, from microsoft.com)"
        cause = f"the model cannot be loaded ({' '.join(str(error).split())})"
        raise MissingProgramError(cause, source=path.name, remedy=remedy) from error


def run_model(model: Any, batch: NDArray[np.float32], outputs: Sequence[str]) -> list[NDArray[np.float32]]:
    return list(model.run(list(outputs), {model.get_inputs()[0].name: batch}))


def forget_models() -> None:
    """Load each model afresh on its next use, as after training has replaced its file."""
    _load.cache_clear()
