"""Other programs' answers to one question: how does a body look from a site at an instant?"""
import math
import subprocess
from collections.abc import Hashable
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Protocol

import ephem
import skyfield.api
from skyfield.magnitudelib import planetary_magnitude

AU_KM = 149597870.7
BODIES = ('Sun', 'Moon', 'Mercury', 'Venus', 'Mars', 'Jupiter', 'Saturn', 'Uranus', 'Neptune', 'Pluto')
PLANETS = BODIES[2:9]


@dataclass(frozen=True)
class Site:
    lat_deg: float
    lon_deg: float


@dataclass(frozen=True)
class Sight:
    """As `earthshine where` gives it. A figure that a reference does not have is NaN."""
    ra_icrs_deg: float
    dec_icrs_deg: float
    az_deg: float
    alt_deg: float
    distance_km: float
    vmag: float


class Reference(Hashable, Protocol):
    name: str

    def look(self, body: str, site: Site, utc: datetime) -> Sight:
        """`utc` is UT1 before 1972, as Earthshine's clock is."""


class Skyfield:
    """Independent of Earthshine in both its data and its arithmetic."""
    name = 'Skyfield'

    def __init__(self, kernel: Path) -> None:
        self.kernel = skyfield.api.load_file(str(kernel))
        self.timescale = skyfield.api.load.timescale(builtin=True)

    def look(self, body: str, site: Site, utc: datetime) -> Sight:
        clock = self.timescale.utc if utc.year >= 1972 else self.timescale.ut1
        eye = self.kernel['Earth'] + skyfield.api.wgs84.latlon(site.lat_deg, site.lon_deg)
        target = self.kernel[body if body in ('Sun', 'Moon') else f'{body} barycenter']
        seen = eye.at(clock(*utc.timetuple()[:6])).observe(target)
        ra, dec, distance = seen.radec()
        alt, az, _ = seen.apparent().altaz()
        vmag = float(planetary_magnitude(seen)) if body in PLANETS else math.nan
        return Sight(ra.hours * 15, dec.degrees, az.degrees, alt.degrees, distance.km, vmag)


class Swetest:
    """The pack is fitted to its ephemeris, so it checks the fit and our arithmetic, and not the orbits."""
    name = 'swetest'

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def ask(self, *flags: str) -> list[float]:
        words = ['swetest', f'-edir{self.folder}', '-head', '-ep', '-g,', *flags]
        printed = subprocess.run(words, check=True, capture_output=True, text=True).stdout
        if 'Moshier' in printed:  # it has no files, and has fallen back on a lesser theory
            raise FileNotFoundError(printed)
        # An angle comes twice, and the first form has a degree sign. A magnitude ends in m.
        return [float(cell.strip().rstrip('m')) for cell in printed.splitlines()[0].split(',') if '°' not in cell]

    def look(self, body: str, site: Site, utc: datetime) -> Sight:
        flags = (f'-p{BODIES.index(body)}', f'-b{utc:%d.%m.%Y}', f'-utc{utc:%H:%M:%S}',
                 f'-topo{site.lon_deg},{site.lat_deg},0')
        ra, dec, distance_au = self.ask(*flags, '-j2000', '-icrs', '-noaberr', '-nodefl', '-fadR')
        az_from_south, alt, vmag = self.ask(*flags, '-fih=')
        return Sight(ra, dec, az_from_south + 180, alt, distance_au * AU_KM, vmag if body in PLANETS else math.nan)


class PyEphem:
    """Independent, and coarser than Earthshine: it has analytic theories, and takes UTC for UT1."""
    name = 'PyEphem'

    def look(self, body: str, site: Site, utc: datetime) -> Sight:
        eye = ephem.Observer()
        eye.lat, eye.lon, eye.date, eye.pressure = math.radians(site.lat_deg), math.radians(site.lon_deg), utc, 0
        seen = getattr(ephem, body)(eye)
        # Its astrometric place is from the Earth's centre, and its magnitudes follow older laws.
        return Sight(math.nan, math.nan, math.degrees(seen.az), math.degrees(seen.alt),
                     seen.earth_distance * AU_KM, math.nan)
