"""The add-on, in a headless Blender."""
import json
import math
from pathlib import Path

import pytest

BUILD = Path(__file__).parents[2] / "build"


@pytest.mark.parametrize("site, start, end, weather, frames", [
    ("Nairobi", "2027-02-03 10:00", "10:00", "clear", 1),
    ("Tromso", "2027-05-03 13:00", "13:00", "overcast", 1),
    ("Perth", "2027-09-03 13:30", "17:30", "clear", 3),
    ("-24.6,-70.4", "2027-08-17 00:30", "00:30", "clear", 1),
])
def test_a_grey_card_has_the_skys_illuminance(site, start, end, weather, frames, run, tmp_path, monkeypatch):
    monkeypatch.setenv("BLENDER_USER_SCRIPTS", str(tmp_path / "scripts"))
    fields = json.dumps(dict(site=site, time=start, weather=weather, frames=frames, step=7200))
    printed = run("blender", "--background", "--factory-startup", "--python-exit-code", 1, "--python",
                  Path(__file__).with_name("grey_card.py"), "--", BUILD / "earthshine_sky.zip", BUILD / "earthshine",
                  tmp_path, fields).stdout.decode()
    result = json.loads(printed.split("RESULT")[1].splitlines()[0])
    sky = json.loads(run("earthshine", "sky", f"--site={site}", "--zone", "auto", "--time", f"{start[:11]}{end}",
                         "--weather", weather, "--json").stdout)
    luminance = sum(share * value for share, value in zip((0.2126, 0.7152, 0.0722), result["rgb"]))
    lux = 683 * math.pi * luminance / 0.18
    print(f"{site}: Blender {lux:.4g} lx, sky {sky['illuminance_lx']:.4g} lx")
    assert lux == pytest.approx(sky["illuminance_lx"], rel=0.05)
    east, north, _ = result["sun"]
    assert math.degrees(math.atan2(east, north)) % 360 == pytest.approx(sky["sun"]["az_deg"], abs=0.05)
    assert result["remark"] == ("Cloud hides the Sun" if weather == "overcast" else "")
