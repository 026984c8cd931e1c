"""Measures the table of errors in docs/accuracy.md, and fails if a figure is worse than that page says."""
import argparse
import json
import math
import random
import subprocess
import sys
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta, timezone
from functools import cache, partial
from pathlib import Path
from typing import Any

import ephem.stars

from references import BODIES, PyEphem, Reference, Sight, Site, Skyfield, Swetest

ROOT = Path(__file__).resolve().parents[2]
RADIUS_KM = {'Sun': 696000, 'Moon': 1737.4, 'Mercury': 2439.7, 'Venus': 6051.8}
SUN_ALTITUDE_DEG = {'sunrise': -50 / 60, 'sunset': -50 / 60, 'civil_dawn': -6, 'civil_dusk': -6}
# Debian's references know the Earth's turning up to the end of this span.
OBSERVED_YEARS = (1973, 2021)
CENTURY = (1950, 2049)

Row = dict[str, Any]
Errors = Iterator[float]


def earthshine(*words: str, table: str = '') -> Any:
    run = subprocess.run([ROOT / 'build/earthshine', *words, '--json'], input=table, capture_output=True, text=True)
    if run.returncode:
        sys.exit(run.stderr)
    return json.loads(run.stdout)


def where(questions: list[tuple[str, Site, datetime]]) -> list[Row]:
    rows = [f'{body},{site.lat_deg},{site.lon_deg},{utc.isoformat()}' for body, site, utc in questions]
    return list(earthshine('where', '--batch', '-', table='\n'.join(['body,lat,lon,utc', *rows])))


def occasions(count: int, years: tuple[int, int]) -> list[tuple[Site, datetime]]:
    """Seeded, and even over the globe and the years."""
    draw = random.Random(count)
    first, last = (datetime(year, 1, 1, tzinfo=timezone.utc) for year in (years[0], years[1] + 1))
    return [(Site(round(math.degrees(math.asin(draw.uniform(-1, 1))), 4), round(draw.uniform(-180, 180), 4)),
             first + timedelta(seconds=draw.randrange(int((last - first).total_seconds())))) for _ in range(count)]


def angle_deg(lon_a: float, lat_a: float, lon_b: float, lat_b: float) -> float:
    a, b, across = math.radians(lat_a), math.radians(lat_b), math.radians(lon_a - lon_b)
    haversine = math.sin((a - b) / 2) ** 2 + math.cos(a) * math.cos(b) * math.sin(across / 2) ** 2
    return math.degrees(2 * math.asin(math.sqrt(haversine)))


@cache
def sights(reference: Reference, count: int, years: tuple[int, int]) -> list[tuple[Row, Sight]]:
    questions = [(BODIES[i % len(BODIES)], *occasion) for i, occasion in enumerate(occasions(count, years))]
    return list(zip(where(questions), (reference.look(*question) for question in questions), strict=True))


def places(count: int, years: tuple[int, int], reference: Reference) -> Errors:
    for ours, theirs in sights(reference, count, years):
        if not math.isnan(theirs.ra_icrs_deg):
            yield 3600 * angle_deg(ours['ra_icrs_deg'], ours['dec_icrs_deg'], theirs.ra_icrs_deg, theirs.dec_icrs_deg)


def directions(reference: Reference) -> Errors:
    for ours, theirs in sights(reference, 400, OBSERVED_YEARS):
        yield 3600 * angle_deg(ours['az_deg'], ours['alt_deg'], theirs.az_deg, theirs.alt_deg)


def magnitudes(reference: Reference) -> Errors:
    """The best 95%, since programs carry a phase law past its last measurement in their own ways."""
    pairs = sights(reference, 600, CENTURY)
    errors = sorted(abs(ours['vmag'] - theirs.vmag) for ours, theirs in pairs if not math.isnan(theirs.vmag))
    yield from errors[:len(errors) * 95 // 100]


def stars(reference: Reference) -> Errors:
    if not isinstance(reference, PyEphem):
        return
    names = sorted(name.replace('Formalhaut', 'Fomalhaut') for name in ephem.stars.STAR_NUMBER_NAME.values())
    questions = [(name, *occasion) for name, occasion in zip(names, occasions(len(names), CENTURY))]
    for (name, _, utc), ours in zip(questions, where(questions), strict=True):
        star = ephem.star(name, utc)
        yield 3600 * angle_deg(ours['ra_icrs_deg'], ours['dec_icrs_deg'], *map(math.degrees, (star.a_ra, star.a_dec)))


def large_moons(reference: Reference) -> Errors:
    """How far each is from its planet in the sky."""
    if not isinstance(reference, PyEphem):
        return
    planets = {'Io': 'Jupiter', 'Europa': 'Jupiter', 'Ganymede': 'Jupiter', 'Callisto': 'Jupiter', 'Titan': 'Saturn'}
    for name, planet in planets.items():
        sample = occasions(13, (2000, 2019))
        moons, centres = (where([(body, *occasion) for occasion in sample]) for body in (name, planet))
        for (_, utc), moon, centre in zip(sample, moons, centres, strict=True):
            theirs = getattr(ephem, name)(utc)
            apart_deg = angle_deg(*(row[key] for row in (moon, centre) for key in ('ra_icrs_deg', 'dec_icrs_deg')))
            yield abs(3600 * apart_deg - math.hypot(theirs.x, theirs.y) * centre['diameter_arcsec'] / 2)


@cache
def almanacs() -> list[tuple[Site, datetime, Row]]:
    hard_sites = [Site(78.2, 15.6), Site(69.6, 19), Site(-77.8, 166.7), Site(-16.8, 179.99), Site(51.9, -179.99)]
    sample = occasions(20, OBSERVED_YEARS)
    sample += [(site, utc) for site, (_, utc) in zip(hard_sites * 2, occasions(10, OBSERVED_YEARS))]
    return [(site, utc, earthshine('almanac', '--site', f'{site.lat_deg},{site.lon_deg}', '--from', utc.isoformat()))
            for site, utc in sample]


def sun_crossings(reference: Reference) -> Errors:
    """Infinite if we give no time on a day when the reference's Sun passes that altitude in that direction."""
    for site, start, almanac in almanacs():
        for key, level in SUN_ALTITUDE_DEG.items():
            def over(utc: datetime, seconds: int) -> float:
                return reference.look('Sun', site, utc + timedelta(seconds=seconds)).alt_deg - level

            if almanac[key]:
                before, after = (over(datetime.fromisoformat(almanac[key]), seconds) for seconds in (-10, 10))
                yield abs(10 * (before + after) / (after - before))
            else:
                past = [(over(start, 3600 * hour) > 0) == (key in ('sunrise', 'civil_dawn')) for hour in range(25)]
                yield math.inf if (False, True) in zip(past, past[1:]) else 0


@cache
def eclipses() -> list[tuple[Site, Row]]:
    """The solar eclipses and transits that can be seen from a few sites."""
    span = ('--from', f'{OBSERVED_YEARS[0]}-01-01', '--to', f'{OBSERVED_YEARS[1]}-12-31')
    return [(site, event) for site, _ in occasions(3, OBSERVED_YEARS) for event in
            earthshine('events', '--site', f'{site.lat_deg},{site.lon_deg}', '--kind', 'solar_eclipse,transit', *span)]


def discs(reference: Reference, site: Site, event: Row, seconds: int = 0) -> tuple[float, float, float]:
    """The distance between the centres, the Sun's radius and the other's, in degrees, that long after our peak."""
    utc = datetime.fromisoformat(event['peak']) + timedelta(seconds=seconds)
    sun, other = (reference.look(body, site, utc) for body in ('Sun', event['other']))
    return (angle_deg(sun.az_deg, sun.alt_deg, other.az_deg, other.alt_deg),
            math.degrees(math.asin(RADIUS_KM['Sun'] / sun.distance_km)),
            math.degrees(math.asin(RADIUS_KM[event['other']] / other.distance_km)))


def peaks(reference: Reference) -> Errors:
    """The square of the separation is a parabola in time."""
    step_s = 120
    for site, event in eclipses():
        before, now, after = (discs(reference, site, event, seconds)[0] ** 2 for seconds in (-step_s, 0, step_s))
        yield abs(step_s * (before - after) / (2 * (before - 2 * now + after)))


def covered_share(apart: float, sun: float, other: float) -> float:
    def segment(near: float, far: float) -> float:
        half_angle = math.acos(max(-1, min(1, (apart ** 2 + near ** 2 - far ** 2) / (2 * apart * near))))
        return near ** 2 * (half_angle - math.sin(2 * half_angle) / 2)
    return (segment(sun, other) + segment(other, sun)) / (math.pi * sun ** 2)


def obscurations(reference: Reference) -> Errors:
    for site, event in eclipses():
        yield abs(event['obscuration'] - covered_share(*discs(reference, site, event)))


# By the first cell of each row in the table.
QUANTITIES: dict[str, Callable[[Reference], Errors]] = {
    'Right ascension and declination of the Sun, Moon, planets and Pluto': partial(places, 400, OBSERVED_YEARS),
    'The same, over a century': partial(places, 600, CENTURY),
    'Their azimuth and altitude': directions,
    "The planets' magnitudes, at the 95th percentile": magnitudes,
    'The 57 navigational stars': stars,
    'The Galilean moons and Titan, from their planet in the sky': large_moons,
    'Sunrise, sunset and civil twilight, with polar days and the date line': sun_crossings,
    'The peak of solar eclipses and transits': peaks,
    'Their obscuration': obscurations,
}


def claims() -> dict[str, dict[str, str]]:
    """The table's cells, by row and then by column."""
    lines = (ROOT / 'docs/accuracy.md').read_text().splitlines()
    header, *rows = ([cell.strip() for cell in line.split('|')[1:-1]] for line in lines if line.startswith('| '))
    return {row[0]: dict(zip(header, row)) for row in rows}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument('swiss_folder', type=Path, help="the Swiss Ephemeris's files")
    parser.add_argument('kernel', type=Path, nargs='?', help='a JPL planetary ephemeris, such as de421.bsp')
    arguments = parser.parse_args()
    references: list[Reference] = [Swetest(arguments.swiss_folder), PyEphem()]
    if not arguments.kernel:
        print('For the Skyfield column, name a JPL ephemeris: make accuracy KERNEL=de421.bsp')
    elif arguments.kernel.is_file():
        references.insert(0, Skyfield(arguments.kernel))
    else:
        parser.error(f'{arguments.kernel} is not a file')

    claimed, all_hold = claims(), True
    for title, measure in QUANTITIES.items():
        print(f'{title} ({claimed[title]["Unit"]})')
        for reference in references:
            errors, claim = list(measure(reference)), claimed[title][reference.name]
            if errors or claim:
                holds = bool(errors and claim) and all(error <= float(claim) for error in errors)
                all_hold &= holds
                print(f'  {reference.name:9} {max(errors, default=math.nan):8.3g} at worst in {len(errors):3}, '
                      f'against {claim or "no claim"}{"" if holds else "  WORSE"}', flush=True)
    return 0 if all_hold else 1


if __name__ == '__main__':
    sys.exit(main())
