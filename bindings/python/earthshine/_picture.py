"""One picture, as arrays and as files."""
import ctypes
import functools
import json
import os
from collections.abc import Mapping
from ctypes import POINTER, byref, c_bool, c_char_p, c_double, c_int, c_size_t, c_void_p
from typing import TYPE_CHECKING, Any

import numpy as np
import numpy.typing as npt

from ._fields import Value, settings
from ._library import Bytes, answer, call, library, on_one_thread, text

if TYPE_CHECKING:
    from ._world import World

Stars = npt.NDArray[np.void]

_STAR = np.dtype([("x", "f8"), ("y", "f8"), ("ra_icrs_deg", "f8"), ("dec_icrs_deg", "f8"), ("vmag", "f8"),
                  ("name", "U48"), ("projected", "?")])
_SAMPLES: dict[type, int] = {np.uint8: 0, np.float32: 2}
_PNG = 0


class _DrawnStar(ctypes.Structure):
    _fields_ = [*((name, c_double) for name in ("x", "y", "ra", "dec", "vmag")), ("name", c_char_p),
                ("projected", c_bool)]


_StarSink = ctypes.CFUNCTYPE(c_int, c_void_p, POINTER(_DrawnStar), c_void_p)
_RowSink = ctypes.CFUNCTYPE(c_int, c_void_p, c_void_p, c_int, c_void_p)


class _Options(ctypes.Structure):
    _fields_ = [("size", c_size_t), ("width", c_int), ("height", c_int), ("metered_cd_m2", c_double),
                ("mark", c_char_p), ("stars", _StarSink), ("stars_user", c_void_p), ("raw", c_bool)]


class _Command(ctypes.Structure):
    _fields_ = [("size", c_size_t), ("caller", c_int), ("name", c_char_p), ("arguments", c_char_p),
                ("data", c_void_p), ("data_size", c_size_t)]


@functools.cache
def _graphics() -> c_void_p:
    context = c_void_p()
    call("es_headless_open", byref(context))
    return context


class Picture:
    """A solved description, which is drawn when it is asked for pixels. Arrays have the top row first."""

    def __init__(self, world: "World", start: bytes | None, like: bytes | None, fields: Mapping[str, Value]) -> None:
        self._world = world
        view = world._view
        listed = settings(fields)
        call("es_view_set_fields", view, *settings(world._viewer))
        if like:
            call("es_view_take_after_file", view, like, *listed)
        else:
            call("es_view_start_over", view, start, *listed)
        #: Lines that say how what was not plain was taken, such as which Paris.
        self.notes: list[str] = library.es_view_notes(view).decode().splitlines()
        #: It opens the same picture in the planetarium or on the command line.
        self.link: str = library.es_view_link(view).decode()
        #: What `earthshine lens` prints.
        self.lens: dict[str, float | None] = json.loads(library.es_view_status(view))["lens"]
        self._viewer = {key: library.es_view_get(view, text(key)).decode() for key in world._viewer}
        width, height = self._viewer["size"].split("x")
        self.size = int(width), int(height)

    def __repr__(self) -> str:
        return f"Picture({self.link!r})"

    def _opened(self, **fields: Value) -> c_void_p:
        call("es_view_start_over", self._world._view, text(self.link), *settings({**self._viewer, **fields}))
        return self._world._view

    def _take(self, kind: type, options: _Options, **fields: Value) -> npt.NDArray[Any]:
        _graphics()
        pixels: npt.NDArray[Any] = np.empty((self.size[1], self.size[0], 4), kind)
        done = 0

        def take_rows(user: int, rows: int, count: int, error: int) -> int:
            nonlocal done
            ctypes.memmove(pixels[done:].ctypes.data, rows, count * pixels.strides[0])
            done += count
            return 0

        options.size = ctypes.sizeof(options)
        call("es_view_photograph_rows", self._opened(**fields), byref(options), _SAMPLES[kind], None,
             _RowSink(take_rows), None)
        return pixels

    @on_one_thread
    def pixels(self) -> npt.NDArray[np.uint8]:
        """As it is displayed: rows, columns and sRGB."""
        return self._take(np.uint8, _Options())[..., :3]

    @on_one_thread
    def radiance(self) -> npt.NDArray[np.float32]:
        """Rows, columns and linear Rec. 709, whose luminance is in cd/m2."""
        return self._take(np.float32, _Options(), view="radiance")[..., :3]

    @on_one_thread
    def counts(self) -> npt.NDArray[np.float32]:
        """The sensor's raw counts. They are whole unless frames are stacked."""
        return self._take(np.float32, _Options(raw=True))[..., 0]

    @on_one_thread
    def counts_and_stars(self) -> tuple[npt.NDArray[np.float32], Stars]:
        """Those, and every star drawn, with its place in pixels from the top left corner."""
        stars = []

        def take_star(user: int, drawn: Any, error: int) -> int:
            star = drawn.contents
            stars.append((star.x, star.y, star.ra, star.dec, star.vmag, star.name.decode(), star.projected))
            return 0

        counts = self._take(np.float32, _Options(raw=True, stars=_StarSink(take_star)))[..., 0]
        return counts, np.array(stars, _STAR)

    @on_one_thread
    def advice(self) -> dict[str, float | None]:
        """The faintest star, the sky's place on the histogram, and a suggested exposure."""
        command = _Command(size=ctypes.sizeof(_Command), name=b"advise_exposure")
        return dict(answer("es_view_command", self._opened(), byref(command)))

    @on_one_thread
    def save(self, path: str | os.PathLike[str]) -> None:
        """A .png, .jpg, .exr, .hdr, .fits or .dng file, with the link inside."""
        _graphics()
        call("es_view_write_image", self._opened(), text(path), None)

    @on_one_thread
    def _repr_png_(self) -> bytes:
        _graphics()
        file = Bytes()
        call("es_view_encode_image", self._opened(), _PNG, None, byref(file))
        try:
            return ctypes.string_at(file.data, file.size)
        finally:
            library.es_file_release(file)
