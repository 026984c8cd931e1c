"""The Python package."""
import datetime
import json
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import earthshine

GREENWICH = (51.4779, 0)
MOON = dict(at="Moon", time="2025-03-14T00:00Z", size=(48, 32))


def test_the_sun_culminates_at_the_solstice_where_geometry_puts_it():
    times = np.arange("2025-06-21T11:00", "2025-06-21T13:00", dtype="datetime64[m]")
    sun = earthshine.where("Sun", [[GREENWICH], [(23.4366, 0)]], times)
    assert sun.shape == (2, 120)
    assert sun["alt_deg"][0].max() == pytest.approx(90 - 51.4779 + 23.4366, abs=0.01)
    assert sun["alt_deg"][1].max() > 89.8


@pytest.mark.parametrize("time", ["2025-06-21T14:00+02:00", "2025-06-21 12:00", 1750507200,
                                  np.datetime64("2025-06-21T12"),
                                  datetime.datetime(2025, 6, 21, 12, tzinfo=datetime.timezone.utc)])
def test_any_spelling_of_a_time_gives_the_command_lines_answer(time, run):
    printed = json.loads(run("earthshine", "where", "Mars", "--site", "51.4779,0", "--time", "2025-06-21T12:00Z",
                             "--json").stdout)
    assert earthshine.where("Mars", GREENWICH, time)["az_deg"] == pytest.approx(printed["az_deg"], abs=1e-5)


@pytest.mark.parametrize("call, cause", [
    (lambda: earthshine.where("Marz", GREENWICH, 0), "Mars"),
    (lambda: earthshine.where("Mars", (91, 0), 0), "latitude"),
    (lambda: earthshine.where("Mars", GREENWICH, np.datetime64("NaT")), "time"),
    (lambda: earthshine.where("Mars", GREENWICH, "soon"), "soon"),
    (lambda: earthshine.where("Mars", [GREENWICH] * 2, [0, 1, 2]), "pair off"),
    (lambda: earthshine.picture(shuter=1), "shutter"),
    (lambda: earthshine.picture(camera="Nikon D7600"), "Nikon D7500"),
    (lambda: earthshine.picture(site="Paris\0"), "NUL"),
    (lambda: earthshine.almanac(site="Graz", date="2021-02-30"), "date"),
])
def test_bad_input_is_an_exception_that_names_it(call, cause):
    with pytest.raises(ValueError, match=cause) as raised:
        call()
    assert isinstance(raised.value, earthshine.BadInput)


def test_a_missing_pack_and_an_unwritable_file_are_exceptions(tmp_path):
    with pytest.raises(earthshine.BadData):
        earthshine.World(tmp_path).where("Sun", GREENWICH, 0)
    with pytest.raises(earthshine.Error, match="nowhere"):
        earthshine.picture(**MOON).save(tmp_path / "nowhere" / "moon.png")


def test_questions_give_what_their_commands_print(run):
    printed = json.loads(run("earthshine", "almanac", "--site", "Graz", "--date", "2021-03-28", "--json").stdout)
    assert earthshine.almanac(site="Graz", date=datetime.date(2021, 3, 28)) == printed
    assert earthshine.site("Lhasa")["zone"] == "Asia/Shanghai"
    assert earthshine.find("betelguese")[0]["name"] == "Betelgeuse"
    assert earthshine.events(site="Dallas", from_="2024-04-01", days=30, kind="solar_eclipse")[0]["type"] == "total"


def test_a_picture_is_the_command_lines_whatever_came_before_and_on_any_thread(run):
    moon = earthshine.picture(**MOON)
    earthshine.picture(camera="ASI120MM", labels=40, quality="low", size=(16, 16)).counts()
    run("earthshine", "render", "--at", "Moon", "--time", MOON["time"], "--size", "48x32", "-o", "moon.png")
    decoded = run("ffmpeg", "-i", "moon.png", "-f", "rawvideo", "-pix_fmt", "rgb24", "-").stdout
    with ThreadPoolExecutor(2) as threads:
        for pixels in threads.map(lambda _: moon.pixels(), range(2)):
            assert pixels.tobytes() == decoded
    assert moon._repr_png_().startswith(b"\x89PNG")
    assert earthshine.picture(at="Moon").size == (1920, 1080)


def test_radiance_adds_up_to_a_stars_magnitude():
    """V = 0 is 2.54e-6 lx (Allen), and Vega is 0.03."""
    vega = earthshine.picture(aim="Vega", time="2025-01-01", fov=0.2, size=(32, 32), faintest=2)
    luminance = vega.radiance() @ [0.2126, 0.7152, 0.0722]
    assert luminance.sum() / vega.lens["pixels_per_radian"] ** 2 == pytest.approx(2.54e-6 * 10 ** -0.012, rel=0.05)
