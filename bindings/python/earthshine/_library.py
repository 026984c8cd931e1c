"""The C library: loading it, calling it, and its errors."""
import ctypes
import functools
import json
import os
from concurrent.futures import ThreadPoolExecutor
from ctypes import byref, c_char, c_char_p, c_int, c_size_t, c_void_p
from pathlib import Path
from typing import Any, Callable, ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class Error(Exception):
    """Anything that Earthshine refuses or fails at."""


class BadInput(Error, ValueError):
    """A value, a name or a file that was given."""


class BadData(Error):
    """The data pack is missing or damaged."""


class GraphicsError(Error):
    """There is no usable OpenGL ES driver."""


class _OutOfMemory(Error, MemoryError):
    pass


class _FileError(Error, OSError):
    pass


class Failure(ctypes.Structure):
    _fields_ = [("status", c_int), ("message", c_char * 1020)]


class Bytes(ctypes.Structure):
    _fields_ = [("data", c_void_p), ("size", c_size_t)]


_ERRORS = {1: BadInput, 2: BadData, 3: _OutOfMemory, 4: GraphicsError, 5: _FileError}
_BUNDLED = Path(__file__).parent / "lib" / "libearthshine.so.0"

library = ctypes.CDLL(os.environ.get("EARTHSHINE_LIBRARY") or str(_BUNDLED if _BUNDLED.exists() else _BUNDLED.name))
for _name in ("es_version", "es_view_link", "es_view_get", "es_view_notes", "es_view_status"):
    getattr(library, _name).restype = c_char_p


def version() -> str:
    return str(library.es_version().decode())


def text(value: str | os.PathLike[str]) -> bytes:
    encoded = os.fsencode(value)
    if b"\0" in encoded:
        raise BadInput(f"{value!r} has a NUL in it")
    return encoded


def call(name: str, *arguments: object) -> None:
    """For a function that returns a status, and takes an error last."""
    failure = Failure()
    status = getattr(library, name)(*arguments, byref(failure))
    if status:
        raise _ERRORS.get(status, Error)(failure.message.decode(errors="replace"))


def answer(name: str, *arguments: object) -> Any:
    """For one that gives JSON, which the caller frees."""
    result = c_char_p()
    call(name, *arguments, byref(result))
    try:
        return json.loads(result.value or b"null")
    finally:
        library.es_answer_free(result)


@functools.cache
def _thread(process: int) -> ThreadPoolExecutor:
    return ThreadPoolExecutor(1, "earthshine")


def on_one_thread(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """A world takes one thread at a time, and a GL context belongs to the thread that made it."""
    @functools.wraps(function)
    def run(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Result:
        return _thread(os.getpid()).submit(function, *arguments, **keywords).result()
    return run
