"""Python's values as the text that fields take."""
import ctypes
import datetime
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import numpy.typing as npt

from ._library import text

Value = str | float | bool | datetime.date | np.generic | Sequence[float] | npt.NDArray[Any]


class Setting(ctypes.Structure):
    _fields_ = [("key", ctypes.c_char_p), ("value", ctypes.c_char_p)]


def typed(key: str, value: Value) -> str:
    """As it would be typed on the command line. NumPy's times are UTC."""
    if isinstance(value, (bool, np.bool_)):
        return "on" if value else "off"
    if isinstance(value, np.datetime64):
        return str(value) if key == "date" else f"{value.astype('datetime64[us]')}Z"
    if isinstance(value, datetime.date):
        return value.isoformat()
    if isinstance(value, (Sequence, np.ndarray)) and not isinstance(value, str):
        return ("x" if key in ("size", "sensor") else ",").join(map(str, value))
    return str(value)


def settings(fields: Mapping[str, Value]) -> tuple["ctypes.Array[Setting]", int]:
    rows = [Setting(text(key.replace("__", ".")), text(typed(key, value))) for key, value in fields.items()]
    return (Setting * len(rows))(*rows), len(rows)
