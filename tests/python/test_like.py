"""Photographs that exiftool has tagged as cameras do."""
from urllib.parse import parse_qsl

import pytest

import earthshine

PLACE = ["-GPSLatitude=37.5", "-GPSLatitudeRef=S", "-GPSLongitude=71.25", "-GPSLongitudeRef=W"]
CLOCK = ["-DateTimeOriginal=2024:08:12 23:10:05"]
NIKON = ["-Make=NIKON CORPORATION", "-Model=NIKON D7200", "-FocalLength=14", "-FNumber=2.8", "-ExposureTime=20",
         "-ISO=3200"]


@pytest.fixture
def like(run, tmp_path):
    def like(*tags, **fields):
        run("ffmpeg", "-y", "-f", "lavfi", "-i", "color=s=60x40", "-frames", 1, "photo.jpg")
        if tags:
            run("exiftool", "-overwrite_original", *tags, "photo.jpg")
        picture = earthshine.picture(like=tmp_path / "photo.jpg", **fields)
        return picture, dict(parse_qsl(picture.link[1:]))
    return like


@pytest.mark.parametrize("order", ["II", "MM"])
def test_a_camera_gives_its_place_time_heading_and_exposure(order, like):
    picture, fields = like(f"-ExifByteOrder={order}", *PLACE, *CLOCK, *NIKON, "-OffsetTimeOriginal=+02:00",
                           "-GPSImgDirection=201.5", "-Orientation#=6")
    stance = [fields[f"framing.surface.{key}"] for key in ("latitude", "longitude", "heading")]
    assert stance == ["-37.5", "-71.25", "201.5"]
    assert fields["time"] == "2024-08-12T21:10:05Z"
    assert (fields["lens.shutter"], fields["processing.mode"]) == ("20", "manual")
    # The 23.5 mm side is upright, behind 14 mm.
    assert picture.size == (40, 60) and picture.lens["fov_deg"] == pytest.approx(80.0, abs=0.2)
    assert [note for note in picture.notes if "has no" in note] == [
        "the photograph has no tilt, so the horizon is put low in the frame; give a pitch, or aim"]


def test_a_phones_other_camera_and_a_stale_fix(like):
    picture, fields = like(*PLACE, *CLOCK, "-Make=Apple", "-Model=iPhone 15 Pro", "-FocalLength=2.22",
                           "-FocalLengthIn35mmFormat=14", "-GPSDateStamp=2024:08:13", "-GPSTimeStamp=02:07:00")
    assert fields["time"] == "2024-08-13T02:10:05Z"
    assert picture.lens["horizontal_fov_deg"] == pytest.approx(104.25, abs=0.1)
    assert fields["processing.mode"] == "automatic" and any("no f-number" in note for note in picture.notes)


def test_what_is_lacking_is_said_and_can_be_given(like):
    for tags, cause in [((), "no EXIF"), (CLOCK, "no GPS position"), (PLACE, "no date")]:
        with pytest.raises(earthshine.BadInput, match=cause):
            like(*tags)
    picture, fields = like(*CLOCK, *NIKON, site="Tokyo", aim="Vega")
    assert fields["time"] == "2024-08-12T14:10:05Z"
    assert any("no offset from UTC" in note for note in picture.notes)
    assert not any("heading" in note for note in picture.notes)


def test_a_damaged_photograph_is_refused(like, tmp_path):
    like(*PLACE, *CLOCK)
    whole = (tmp_path / "photo.jpg").read_bytes()
    for data, cause in [(whole[:100], "damaged"), (b"", "no JPEG"), (b"II*\0" + whole, "no JPEG")]:
        (tmp_path / "photo.jpg").write_bytes(data)
        with pytest.raises(earthshine.BadInput, match=cause):
            earthshine.picture(like=tmp_path / "photo.jpg")


def test_the_command_line_never_writes_over_the_photograph(like, run, tmp_path):
    like(*PLACE, *CLOCK, *NIKON)
    before = (tmp_path / "photo.jpg").read_bytes()
    run("earthshine", "render", "--like", "photo.jpg", "-o", "photo.jpg", status=2)
    assert (tmp_path / "photo.jpg").read_bytes() == before
