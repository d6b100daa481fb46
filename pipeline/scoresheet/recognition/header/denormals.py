"""Zeroing an ONNX model's denormal weights, which are too small to change what it computes.

A tenth of the text detector's weights are such, and make it three times slower on Intel processors. The
runtime's own switch would change the arithmetic of the whole program, and the onnx package is slow to import.
"""

from typing import Any

import numpy as np
from google.protobuf.empty_pb2 import Empty
from google.protobuf.unknown_fields import UnknownFieldSet

_GRAPH, _INITIALIZER, _DATA_TYPE, _RAW_DATA, _FLOAT = 7, 5, 2, 9, 1
"""Numbers from onnx.proto."""
_EXPONENT = 0x7F800000


def _fields(message: bytes, number: int) -> list[Any]:
    return [
        field.data for field in UnknownFieldSet(Empty.FromString(message)) if field.field_number == number
    ]


def without_denormals(model: bytes) -> bytes:
    changed, start = bytearray(model), 0
    for tensor in _fields(_fields(model, _GRAPH)[0], _INITIALIZER):
        for raw in _fields(tensor, _RAW_DATA) if _fields(tensor, _DATA_TYPE) == [_FLOAT] else ():
            # They are changed where they lie, as the message cannot be written without its schema.
            start = model.index(raw, start)
            weights = np.frombuffer(changed, "<u4", len(raw) // 4, start)
            weights *= weights & _EXPONENT != 0
            start += len(raw)
    return bytes(changed)
