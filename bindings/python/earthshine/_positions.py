"""Positions for arrays of sites and times."""
import ctypes
import datetime
from typing import Any

import numpy as np
import numpy.typing as npt

from ._library import BadInput, call, text

Positions = npt.NDArray[np.void]
Times = npt.ArrayLike | datetime.datetime | list[datetime.datetime]

FIGURES = ["ra_icrs_deg", "dec_icrs_deg", "az_deg", "alt_deg", "refracted_alt_deg", "distance_km", "vmag",
           "diameter_arcsec", "phase_angle_deg", "illuminated", "elongation_deg", "parallactic_angle_deg",
           "bright_limb_deg", "tilt_deg", "pole_angle_deg", "libration_lon_deg", "libration_lat_deg"]
_POSITION = np.dtype([("size", np.uintp), *((name, np.float64) for name in FIGURES)], align=True)


def _instant(time: Any) -> float:
    try:
        moment = datetime.datetime.fromisoformat(time) if isinstance(time, str) else time
        return float((moment if moment.tzinfo else moment.replace(tzinfo=datetime.timezone.utc)).timestamp())
    except (AttributeError, ValueError):
        raise BadInput(f"time: {time!r} is no datetime, ISO 8601 text or count of Unix seconds") from None


def _unix_seconds(times: Times) -> npt.NDArray[np.float64]:
    array = np.asarray(times)
    if array.dtype.kind == "M":
        return np.asarray((array.astype("datetime64[us]") - np.datetime64(0, "us")) / np.timedelta64(1, "s"))
    if array.dtype.kind in "iuf":
        return array.astype(np.float64)
    return np.array([_instant(time) for time in array.ravel().tolist()], dtype=np.float64).reshape(array.shape)


def _locations(sites: npt.ArrayLike) -> npt.NDArray[np.float64]:
    array = np.asarray(sites)
    if array.dtype.kind not in "iuf" or array.shape[-1:] not in ((2,), (3,)):
        raise BadInput("site: give a town's name, or latitude, longitude and perhaps height along the last axis")
    locations = np.zeros((*array.shape[:-1], 3))
    locations[..., :array.shape[-1]] = array
    return locations


def positions(world: ctypes.c_void_p, name: str, sites: npt.ArrayLike, times: Times) -> Positions:
    locations, seconds = _locations(sites), _unix_seconds(times)
    try:
        shape = np.broadcast_shapes(locations.shape[:-1], seconds.shape)
    except ValueError:
        raise BadInput(f"sites of shape {locations.shape[:-1]} do not pair off with times of {seconds.shape}") from None
    found = np.zeros(shape, _POSITION)
    if found.size:
        found["size"] = _POSITION.itemsize
        locations = np.ascontiguousarray(np.broadcast_to(locations, (*shape, 3)))
        seconds = np.ascontiguousarray(np.broadcast_to(seconds, shape))
        count = ctypes.c_size_t(found.size)
        call("es_where_many", world, text(name), locations.ctypes, count, seconds.ctypes, count, found.ctypes)
    return found[FIGURES]
