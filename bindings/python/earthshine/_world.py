"""Everything that there is to look at, and the questions that can be asked of it."""
import ctypes
import functools
import json
import os
from collections.abc import Iterable, Mapping
from ctypes import byref, c_char_p, c_double, c_int, c_size_t, c_void_p
from typing import Any

import numpy.typing as npt

from ._fields import Value, settings, typed
from ._library import BadInput, answer, call, library, on_one_thread, text
from ._picture import Picture
from ._positions import Positions, Times, positions

Path = str | os.PathLike[str]

_VIEWER, _FIND_ALL, _HEIGHTS = 1, 3, 3


class _FieldInfo(ctypes.Structure):
    _fields_ = [("size", c_size_t), ("key", c_char_p), ("alias", c_char_p), ("type", c_int), ("scope", c_int),
                ("unit", c_char_p), ("low", c_double), ("high", c_double), ("logarithmic", ctypes.c_bool),
                ("takes_on", ctypes.c_bool), ("choices", c_char_p), ("blank", c_char_p), ("initial", c_char_p)]


class World:
    """The package's own functions use one of these. Make another for a data pack or files of your own.

    It opens on first use, and lasts as long as the program."""

    def __init__(self, data: Path | None = None, *, orbits: Iterable[Path] = (), satellites: Iterable[Path] = (),
                 ephemerides: Iterable[Path] = (), heights: Iterable[Path] = ()) -> None:
        def listed(paths: Iterable[Path]) -> list[bytes]:
            return [text(paths)] if isinstance(paths, (str, os.PathLike)) else [text(path) for path in paths]

        self._data = None if data is None else text(data)
        self._orbits, self._satellites = listed(orbits), listed(satellites)
        self._ephemerides, self._heights = listed(ephemerides), listed(heights)

    @functools.cached_property
    def _host(self) -> c_void_p:
        host = c_void_p()
        call("es_native_host_open", self._data, byref(host))
        return host

    @functools.cached_property
    def _world(self) -> c_void_p:
        world = c_void_p()
        call("es_world_open", self._host, byref(world))
        for path in self._ephemerides:
            call("es_world_load_ephemeris", world, self._host, path)
        for path in self._orbits:
            call("es_world_load_orbits", world, path)
        for path in self._satellites:
            call("es_world_load_satellites", world, path)
        return world

    @functools.cached_property
    def _view(self) -> c_void_p:
        """One serves every picture, which then share its shaders and its ground."""
        view = c_void_p()
        call("es_view_open", self._world, byref(view))
        for path in self._heights:
            call("es_view_load_file", view, self._host, _HEIGHTS, path)
        return view

    @functools.cached_property
    def _viewer(self) -> dict[str, Value]:
        """The defaults of the fields that a view keeps from one picture to the next."""
        defaults: dict[str, Value] = {}
        info, index = _FieldInfo(size=ctypes.sizeof(_FieldInfo)), 0
        while library.es_field_at(index, byref(info)) & 1:
            if info.scope == _VIEWER:
                defaults[info.key.decode()] = info.initial.decode()
            index += 1
        return defaults

    def _ask(self, command: str, flags: Mapping[str, Value]) -> Any:
        question = text(json.dumps({key.rstrip("_"): typed(key, value) for key, value in flags.items()}))
        if not self._heights:
            return answer(f"es_ask_{command}", self._world, question)
        call("es_view_start_over", self._view, None, *settings({"zone": ""}))
        return answer("es_view_ask", self._view, text(command), question)

    @on_one_thread
    def where(self, name: str, site: str | npt.ArrayLike, time: Times) -> Positions:
        """A record for each pair of a site and a time, which broadcast. Times with no zone are UTC."""
        if isinstance(site, str):
            place = self._ask("site", {"site": site})
            site = [place["lat_deg"], place["lon_deg"], place["elevation_m"]]
        return positions(self._world, name, site, time)

    @on_one_thread
    def picture(self, link: Path | None = None, *, preset: str | None = None, like: Path | None = None,
                **fields: Value) -> Picture:
        """From fields as the command line has them, and perhaps a link or a file, a preset, or a JPEG's EXIF."""
        if sum(start is not None for start in (link, preset, like)) > 1:
            raise BadInput("give only one of link, preset and like")
        loaded = c_char_p()
        if preset is not None:
            call("es_preset_text", text(preset), byref(loaded))
        if link is not None:
            call("es_picture_load", text(link), byref(loaded))
        start = loaded.value
        if link is not None:
            library.es_answer_free(loaded)
        return Picture(self, start, None if like is None else text(like), fields)

    @on_one_thread
    def almanac(self, **flags: Value) -> Any:
        """This and the next four take their command's flags, and give what it prints with --json."""
        return self._ask("almanac", flags)

    @on_one_thread
    def events(self, **flags: Value) -> Any:
        return self._ask("events", flags)

    @on_one_thread
    def site(self, site: Value, **flags: Value) -> Any:
        return self._ask("site", {"site": site, **flags})

    @on_one_thread
    def tonight(self, **flags: Value) -> Any:
        return self._ask("tonight", flags)

    @on_one_thread
    def stand(self, **flags: Value) -> Any:
        return self._ask("stand", flags)

    @on_one_thread
    def find(self, name: str, most: int = 8) -> Any:
        """The objects and towns whose names are nearest."""
        return answer("es_ask_find", self._world, text(name), _FIND_ALL, most)

    @on_one_thread
    def info(self, name: str, time: Value = "now") -> Any:
        """Everything on record about an object."""
        return answer("es_ask_record", self._world, text(name), text(typed("time", time)), None)
