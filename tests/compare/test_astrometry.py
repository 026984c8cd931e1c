"""A distorted wide frame, as astrometry.net and Astropy read it."""
import numpy as np
import pytest
from astropy.coordinates import SkyCoord
from astropy.io import fits
from astropy.table import Table
from astropy.wcs import WCS

WIDE = ["--site", "-24.6,-70.4,2600", "--time", "2026-05-16T04:00Z", "--aim", "Spica", "--roll", 20,
        "--camera", "Canon 6D", "--lens-model", "Canon EF 24-105mm f/4L IS USM", "--focal", 24,
        "--shutter", 8, "--iso", 1600, "--size", "2400x1600",
        "--view", "raw"]


def misses_px(header, stars):
    x, y = WCS(header).all_world2pix(stars["ra_icrs_deg"], stars["dec_icrs_deg"], 0, quiet=True)
    return x + 0.5 - stars["x"], y + 0.5


@pytest.mark.parametrize("mosaic", ["mono", "rggb"])
def test_the_header_puts_stars_where_they_are(mosaic, run, tmp_path):
    run("earthshine", "render", *WIDE, "--mosaic", mosaic, "-o", "wide.fits", "--truth", "wide.csv")
    with fits.open(tmp_path / "wide.fits") as file:
        file.verify("exception")
        header = file[0].header
    stars = Table.read(tmp_path / "wide.csv")
    across, rows = misses_px(header, stars)
    misses = np.hypot(across, (rows if header["ROWORDER"] == "TOP-DOWN" else 1600 - rows) - stars["y"])
    print(f"the header misses {len(stars)} stars by {np.median(misses):.3f} px, and by {misses.max():.3f} at worst")
    assert np.median(misses) < 0.1 and misses.max() < 1


def test_astrometry_net_solves_it_blind(run, tmp_path):
    run("earthshine", "render", *WIDE, "--mosaic", "mono", "--metadata", "off", "-o", "wide.fits")
    run("solve-field", "--no-plots", "--scale-low", 30, "--scale-high", 120, "--cpulimit", 60, "--crpix-center",
        "--tweak-order", 4, "wide.fits")
    solved = fits.getheader(tmp_path / "wide.wcs")
    miss = SkyCoord(solved["CRVAL1"], solved["CRVAL2"], unit="deg").separation(SkyCoord(201.2982, -11.1613, unit="deg"))
    print(f"astrometry.net puts the middle {miss.arcsec:.0f} arcsec from Spica; a pixel is 128")
    assert miss.arcsec < 128
